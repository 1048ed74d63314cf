"""The files of `wiki/data/<language>/`. What the game does not say is null. An image is the table's path."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, RootModel, StrictBool, StrictInt, StringConstraints

from gamelode.afkj.feed.models import Number, Slot, Slug, facts_model
from gamelode.afkj.rules.facts import FACTS
from gamelode.kinds.models import Model

Time = Annotated[str, StringConstraints(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")]


class Value(Model):
    value: Number
    """Unrounded and without its sign: 1.6 is 160%."""
    percent: StrictBool
    stat: Literal["ATK", "HP"] | None
    """What it is a share of."""
    power: Number | None
    """What one point of Power adds to `value`."""


class Level(Model):
    level: StrictInt
    unlock: dict[Literal["unitLevel", "focusLevel", "exclusiveLevel", "enhanceLevel"], StrictInt | None]
    template: str | None
    """The game's text, with its placeholders."""
    description: str | None
    """In the feed's markup."""
    cd: Number
    """Seconds. 9999 and up means that the skill has no timer."""
    init_cd: Number
    range: Number | None
    values: dict[str, Value]
    """By column, in the order that the template first names them."""


class Skill(Model):
    name: str | None
    icon: str | None
    summary: str | None
    """The short text of level 1, in the feed's markup."""
    levels: Annotated[list[Level], Field(min_length=1)]


class Refinement(Model):
    tier: StrictInt
    description: str | None


class HeroSkill(Skill):
    label: str
    """What players call the slot."""
    ascension: str | None
    """The tier that opens it."""
    scales_with: Literal["ultimatePower", "skillPower"] | None
    refinements: list[Refinement] = Field(default_factory=list)


class BaseStats(Model):
    """Factors, and not what a player sees."""

    hp: Number | None
    atk: Number | None
    phys_def: Number | None
    magic_def: Number | None
    growth: Number | None


class Skin(Model):
    id: StrictInt
    hero: Slug
    name: str | None
    rarity: str | None
    description: str | None
    source: str | None
    """How to get it."""
    icon: str | None
    art: str | None


class Story(Model):
    id: StrictInt
    unlocked_at_start: StrictBool
    text: str | None


class Change(Model):
    """What a mode does to a hero. In the draft, 50 is +50%."""

    enabled: StrictBool
    """False is a ban."""
    damage_dealt: Number | None
    damage_taken: Number | None
    stats: dict[str, Number]


class Balance(Model):
    draft: dict[str, Change]
    """By `GroupID`."""
    duel: Change | None
    fight_pit: Change | None
    tournament: Change | None


class Charm(Model):
    slug: str
    tiers: list[str | None]


class Hero(facts_model(FACTS)):  # type: ignore[misc]
    base_stats: BaseStats
    voice_actors: dict[Literal["zh", "jp", "kr"], str | None]
    skins: list[Skin]
    balance: Balance
    stories: list[Story]
    charm: Charm | None
    """This season's."""
    skills: dict[Slot, HeroSkill]


class DreamRealm(Model):
    season_type: StrictInt
    name: str | None
    story: str | None


class Boss(Model):
    """A name repeats: each game mode has a unit of its own, with its own numbers."""

    id: StrictInt
    codename: str | None
    name: str | None
    description: str | None
    portrait: str | None
    base_stats: BaseStats
    dream_realm: list[DreamRealm]
    skills: dict[str, Skill]
    """By `DisplaySlot`, which can have gaps."""


class Item(Model):
    id: StrictInt
    name: str | None
    description: str | None
    category: str | None
    quality: StrictInt | None
    icon: str | None
    hero: Slug | None
    hero_level_cost: dict[str, StrictInt]
    """Hero level → how many of it reaching that level takes. An absent level is unknown, not free."""


class Run(Model):
    start: Time
    end: Time | None
    """Exclusive."""


class Event(Model):
    id: StrictInt
    name: str | None
    type: StrictInt
    """40 is a banner."""
    featured_hero: Slug | None
    runs: list[Run]


FILES: dict[str, type[BaseModel]] = {
    "heroes": RootModel[dict[Slug, Hero]],
    "bosses": RootModel[dict[str, Boss]],
    "skins": RootModel[dict[str, Skin]],
    "items": RootModel[dict[str, Item]],
    "events": RootModel[dict[str, Event]],
}
