# Save as .github/workflows/watch.yml, in a PRIVATE repository: its baseline and cache hold unreleased heroes.
name: Watch AFK Journey
on:
  schedule:
    - cron: "17 */3 * * *" # GitHub may stop a schedule after 60 days without a commit
  workflow_dispatch:
concurrency: watch
permissions:
  contents: write
jobs:
  watch:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.ref }} # its newest commit, even if this run waited for another
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
      - run: pip install --requirement requirements.txt
      - name: Restore the last build, which only saves time
        id: cache
        uses: actions/cache/restore@v4
        with:
          path: |
            out/*
            !out/baseline
          key: out-${{ hashFiles('out/baseline/baseline.json') }}
          restore-keys: out-
      - run: bash watch.sh
        env:
          DISCORD_WEBHOOK: ${{ secrets.DISCORD_WEBHOOK }}
          GAMELODE_WIKI_USER: ${{ secrets.GAMELODE_WIKI_USER }}
          GAMELODE_WIKI_PASSWORD: ${{ secrets.GAMELODE_WIKI_PASSWORD }}
      - name: Save the build, once for each baseline
        if: steps.cache.outputs.cache-matched-key != format('out-{0}', hashFiles('out/baseline/baseline.json'))
        uses: actions/cache/save@v4
        with:
          path: |
            out/*
            !out/baseline
          key: out-${{ hashFiles('out/baseline/baseline.json') }}
