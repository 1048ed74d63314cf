"""The wiki's heroes. The site shows them on the pages of the feed's."""

from gamelode.afkj.kinds.heroes import fact_fields
from gamelode.afkj.rules.facts import FACTS
from gamelode.kinds.kind import Field, Kind

_TEXTS = ("stories", "charm", "skills", "exclusiveLevels", "statNames")

KIND = Kind(
    "wiki-heroes",
    "hero",
    plural="heroes",
    file="wiki/data/{language}/heroes.json",
    table="wiki_hero",
    record="gamelode.afkj.wiki.models:Hero",
    keyed=True,
    key=("slug",),
    listed=False,
    fields={**fact_fields(FACTS), "skins": Field(column=None), **dict.fromkeys(_TEXTS, Field(text=True))},
    order=64,
)
