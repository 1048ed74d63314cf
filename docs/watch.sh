#!/usr/bin/env bash
# From a patch to the wiki. Run it at the top of a private git repository whose config.json names the wiki.
# If a step fails, nothing is accepted, and the next run tries again.
set -euo pipefail

commit() {
  git add --force "$1"
  if ! git diff --cached --quiet; then
    git -c user.name=gamelode -c user.email=gamelode@example.invalid commit --quiet --message "$2"
    git push --quiet
  fi
}

# Build, and pass the gates. Only this command names the source, so the later ones cannot meet a newer build.
if [ -d out/baseline ]; then
  gamelode feed diff wiki source=cdn
else
  gamelode feed wiki source=cdn
fi
build=$(jq .dataBuild out/raw/locales/_stage.json)
if jq --exit-status 'any(.findings[]; .code == "D3")' out/build/report.json >/dev/null; then
  echo "Data build $build is older than the baseline's, so nothing is published." >&2
  exit 1
fi

# Post the notes, whole. posted.txt keeps a run that fails later from posting them again.
if [ -n "${DISCORD_WEBHOOK:-}" ] && [ -d out/baseline ] && ! grep --quiet --no-messages --line-regexp "$build" posted.txt &&
  jq --exit-status 'any(.changes[]; .unreleased | not)' out/build/diff.json >/dev/null; then
  jq --compact-output '.[]' out/build/diff.discord.json | while IFS= read -r message; do
    curl --fail --silent --show-error --retry 5 --json "$message" "$DISCORD_WEBHOOK"
  done
  echo "$build" >>posted.txt
  commit posted.txt "Post the notes of data build $build"
fi

# Every run pushes, since a hero's release day can come without a patch.
gamelode wiki_push apply=1

gamelode accept
commit out/baseline "Accept data build $build"
