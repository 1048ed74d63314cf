# Copy this to .github/workflows/ in a private copy of the repository: its cache holds unreleased heroes.
name: Watch AFK Journey
on:
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:
concurrency: watch
permissions:
  contents: read
  issues: write
jobs:
  feed:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.13", cache: pip }
      - run: pip install .
      - id: restore
        uses: actions/cache/restore@v4
        with: { path: out, key: out-none, restore-keys: out- }
      - id: build
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gamelode feed source=cdn
          gamelode diff
          build=$(jq .dataBuild out/raw/locales/_stage.json)
          if [ "$(jq '[.changes[] | select(.unreleased | not)] | length' out/build/diff.json)" != 0 ]; then
            head -n 400 out/build/diff.md | gh issue create --title "Data build $build" --body-file -
          fi
          gamelode accept
          echo "key=out-$(jq -r .fileTable out/raw/locales/_stage.json)-$GITHUB_SHA" >> "$GITHUB_OUTPUT"
      - if: steps.build.outputs.key != steps.restore.outputs.cache-matched-key
        uses: actions/upload-artifact@v4
        with: { name: feed, path: out/api }
      - if: steps.build.outputs.key != steps.restore.outputs.cache-matched-key
        uses: actions/cache/save@v4
        with: { path: out, key: "${{ steps.build.outputs.key }}" }
