"""The changes to each hero, boss and artifact, by version. The site shows them on their owners' pages."""

from gamelode.kinds.kind import Kind

KIND = Kind(
    "history",
    "change",
    file="wiki/data/en/history.json",  # the notes that `accept` keeps are in English
    table="wiki_history",
    record="gamelode.afkj.wiki.models:PastChange",
    key=("subject", "id"),
    listed=False,
    order=69,
)
