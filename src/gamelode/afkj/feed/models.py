"""The files of `api/`: the contract with the sites and bots that read the feed."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    Field,
    JsonValue,
    StrictFloat,
    StrictInt,
    StringConstraints,
    create_model,
)
from pydantic.alias_generators import to_snake

from gamelode.afkj.rules.facts import FEED_FACTS, Fact
from gamelode.afkj.rules.slots import SlotKey
from gamelode.kinds.models import Model

Slug = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=100)]
Number = StrictInt | StrictFloat
Slot = SlotKey
Day = Annotated[str, StringConstraints(pattern=r"^\d{4}-\d\d-\d\d$")]

T = TypeVar("T")
FourOf = Annotated[list[T], Field(min_length=4, max_length=4)]


class Level(Model):
    level: StrictInt
    description: str
    """`[[75%]]` marks a value and `[[label|keyword]]` a glossary term. `<ATK>` and `<HP>` name the stat
    that the next value is a share of, and `<sprite name="…">` an icon."""


def _rising(levels: list[Level]) -> list[Level]:
    if any(lower.level >= higher.level for lower, higher in pairwise(levels)):
        raise ValueError(f"a level is repeated in {[each.level for each in levels]}")
    return levels


Levels = Annotated[list[Level], Field(min_length=1), AfterValidator(_rising)]


class Refinement(Model):
    tier: StrictInt
    description: str


class Skill(Model):
    name: str | None
    levels: Levels


class HeroSkill(Skill):
    refinements: list[Refinement] = Field(default_factory=list)
    """Only on `ex`, for a hero with exclusive equipment."""


def facts_model(facts: Iterable[Fact]) -> Any:
    """A base class with a field for each of these facts of a hero."""
    types = {"text": str, "string": str, "integer": StrictInt, "number": Number, "day": Day}
    fields: dict[str, Any] = {}
    for fact in facts:
        held: Any = Literal[tuple(fact.words.values())] if fact.type == "word" else types[fact.type]
        field = Field(alias=fact.name, description=fact.about)
        fields[to_snake(fact.name)] = (held | None if fact.nullable else held, field)
    return create_model("HeroFacts", __base__=Model, **fields)


class Hero(facts_model(FEED_FACTS)):  # type: ignore[misc]
    """A fact is null when the build lacks its column, or has a value that this version has no word for."""

    slug: Slug
    skills: dict[Slot, HeroSkill]


class Terms(Model):
    """The game's own labels. `${1}` and `${2}` stand for values."""

    ultimate: str
    exclusive_equipment: str
    cooldown: str
    range: str
    range_global: str
    initial_energy: str


class Meta(Model):
    generated_at: str
    """When the content of this file last changed, in UTC."""
    locale: str
    hero_count: StrictInt
    terms: Terms
    keywords: dict[str, str]
    """The glossary: each `keyword` of a `[[label|keyword]]`, explained."""


class SkillsFile(Model):
    """`<language>/skills.json`."""

    meta: Meta = Field(alias="_meta")
    heroes: dict[Slug, Hero]


class Charm(Model):
    slug: Annotated[str, StringConstraints(min_length=1)]
    heroes: list[Slug]
    tiers: FourOf[str]


class CharmsFile(Model):
    """`<language>/charms.json`: this season's charms."""

    tier_names: FourOf[str]
    charms: list[Charm]


class StatBonus(Model):
    stat: str
    """The game's code, such as `HP` or `ATKHAST`."""
    name: str | None
    """As the game shows it in this language."""
    value: Number
    percent: bool
    """Whether `value` is a percentage of the hero's own stat, and not points."""


class Artifact(Model):
    slug: Slug
    set: Literal["pre-season", "season"]
    fairy_id: StrictInt
    season_type: StrictInt
    """1 is permanent, and 107 is season 7."""
    name: str | None
    max_level: StrictInt
    stat_bonuses: list[StatBonus]
    """At `maxLevel`."""
    levels: Levels


class ArtifactsFile(Model):
    """`<language>/artifacts.json`: the permanent artifacts and this season's."""

    artifacts: dict[Slug, Artifact]


class Phantimal(Model):
    slug: Slug
    name: str | None
    faction: str
    """As the game shows it in this language."""
    camp_slot: StrictInt
    season_type: StrictInt
    damage_type: Literal["AD", "AP"]
    attack_range: Number | None
    skills: list[Skill]


class PhantimalsFile(Model):
    """`<language>/phantimals.json`: this season's Phantimals."""

    phantimals: dict[Slug, Phantimal]


class LevelNumbers(Model):
    level: StrictInt
    cd: Number
    """The cooldown in seconds. 9999 and up means that the skill has no timer."""
    init_cd: Number
    """The wait before the first cast, likewise."""
    range: Number | None
    """In tiles. 0 is a real range."""


class HeroNumbers(Model):
    start_mp: Number
    """Energy at the start of a battle."""
    skills: dict[Slot, list[LevelNumbers]]


class SkillNumbersFile(Model):
    """`skillNumbers.json`: the slots and levels of `skills.json`, with the numbers beside their text."""

    heroes: dict[Slug, HeroNumbers]


class BuffUse(Model):
    hero: Slug
    slot: Slot
    level: StrictInt


class Buff(Model):
    id: StrictInt
    name: str | None
    """The game's internal name."""
    used_by: list[BuffUse]
    row: dict[str, JsonValue]
    """The whole `SkillBuff` row. Its columns are the game's, and may change with any patch."""


class BuffsFile(Model):
    """`buffs.json`: the buffs that the heroes' skills apply, by id."""

    buffs: dict[str, Buff]


PER_LANGUAGE: dict[str, type[Model]] = {
    "skills.json": SkillsFile,
    "charms.json": CharmsFile,
    "artifacts.json": ArtifactsFile,
    "phantimals.json": PhantimalsFile,
}
SHARED: dict[str, type[Model]] = {"skillNumbers.json": SkillNumbersFile, "buffs.json": BuffsFile}
