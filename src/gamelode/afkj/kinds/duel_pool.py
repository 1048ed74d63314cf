"""The heroes that can be played in the Honor Duel."""

from gamelode.kinds.kind import Kind

KIND = Kind(
    "duel-pool",
    "Honor Duel hero",
    file="wiki/data/{language}/modes.json",
    file_model="gamelode.afkj.wiki.models:Modes",
    within="duelPool",
    table="wiki_duel_hero",
    record="gamelode.afkj.wiki.models:DuelHero",
    keyed=True,
    plural="Honor Duel heroes",
    key=("hero",),
    listed=False,
    order=66,
)
