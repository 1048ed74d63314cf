"""What each rank of the Dream Realm earns."""

from gamelode.kinds.kind import Field, Kind

KIND = Kind(
    "dream-realm-ranks",
    "Dream Realm rank",
    file="wiki/data/{language}/modes.json",
    file_model="gamelode.afkj.wiki.models:Modes",
    within="dreamRealmRanks",
    table="wiki_dream_realm_rank",
    record="gamelode.afkj.wiki.models:DreamRealmRank",
    keyed=True,
    fields={"name": Field(text=True), "rewards": Field(text=True)},
    listed=False,
    order=68,
)
