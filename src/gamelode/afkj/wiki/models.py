"""The files of `wiki/data/<language>/`. What the game does not say is null. An image is the table's path."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, RootModel, StrictBool, StrictInt, StringConstraints

from gamelode.afkj.feed.models import ArtifactsFile, Number, Slot, Slug, facts_model
from gamelode.afkj.rules.facts import FACTS
from gamelode.afkj.rules.rewards import Track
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


class Goods(Model):
    """An amount of one thing, in a cost or a reward."""

    type: StrictInt
    """The game's: 1 is an item and 1001 a currency."""
    id: StrictInt
    amount: StrictInt
    item: StrictInt | None
    """Its key in `items.json`. Null for other goods, such as outfits and titles."""
    name: str | None


class ExclusiveLevel(Model):
    level: StrictInt
    """From 0. Refinement 1 is level 26."""
    quality: StrictInt | None
    """The ascension that it needs, as the game's number."""
    ascension: str | None
    """That ascension's name."""
    stats: dict[str, Number]
    """All that the equipment gives at this level. A code that ends in `_PR` is a percentage."""
    cost: list[Goods]
    """Of reaching it from the level before. Empty is unknown, not free."""


class Hero(facts_model(FACTS)):  # type: ignore[misc]
    base_stats: BaseStats
    voice_actors: dict[Literal["zh", "jp", "kr"], str | None]
    skins: list[Skin]
    balance: Balance
    stories: list[Story]
    charm: Charm | None
    """This season's."""
    skills: dict[Slot, HeroSkill]
    exclusive_levels: list[ExclusiveLevel]
    stat_names: dict[str, str | None]
    """The name of each code in `exclusiveLevels` and `balance`."""
    upcoming_in_build: StrictBool
    """Whether `releaseDate` lay ahead when this build came out. Only today's date tells if it still does."""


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


class Offer(Model):
    id: StrictInt
    goods: list[Goods]
    price: list[Goods]
    limit: StrictInt | None
    """How often a player can buy it."""


class Reward(Model):
    track: Track
    """A login event has one track, and a pass a free and a paid one."""
    step: StrictInt
    """The day, or the level of the pass."""
    goods: list[Goods]


class Event(Model):
    id: StrictInt
    name: str | None
    type: StrictInt
    """40 is a banner."""
    featured_hero: Slug | None
    banner: StrictInt | None
    """Its key in `banners.json`."""
    runs: list[Run]
    repeat_days: StrictInt | None
    """Its last run comes again after every so many days: 7 for a weekly event."""
    open_ended: StrictBool
    """No end is planned. An `end` that its runs have is then the game's placeholder, years ahead."""
    shop: list[Offer]
    rewards: list[Reward]


class Rate(Model):
    type: str | None
    """The game's code. `ProbHero` is the featured hero."""
    name: str | None
    with_pity: Number | None
    """The chance on a draw, over many draws: 0.03 is 3%."""
    without_pity: Number | None
    goods: list[Goods]
    """What such a draw can give, where the game lists it."""


class BannerRun(Run):
    rerun: StrictBool


class Banner(Model):
    id: StrictInt
    """Its `PoolID`. A rerun is a pool of its own, so join a hero's banners on `featuredHero`."""
    name: str | None
    type: StrictInt | None
    """The game's `PoolType`: 3 is a new hero's banner and 6 a rerun."""
    featured_hero: Slug | None
    pity: StrictInt | None
    """The most draws that the top prize can take."""
    rates: list[Rate]
    runs: list[BannerRun]
    """Earliest first. A permanent banner has none."""


class HeroChange(Change):
    hero: Slug


class DraftTheme(Model):
    id: StrictInt
    """Its `GroupID`, as in a hero's `balance.draft`."""
    name: str | None
    description: str | None
    start_day: StrictInt | None
    """In days since the draft opened, from 0. Null for the rules of an earlier draft."""
    end_day: StrictInt | None
    """Exclusive. The last theme has none."""
    map: str | None
    modifiers: list[HeroChange]
    """Only the heroes whom it bans or changes."""


class DuelHero(Model):
    hero: Slug
    id: StrictInt


class ArenaMap(Model):
    name: str | None
    preview: str | None


class ArenaWeek(Model):
    week: StrictInt
    maps: list[ArenaMap]


class DreamRealmRank(Model):
    id: StrictInt
    name: str | None
    """The places that it covers."""
    rewards: list[Goods]


class Modes(Model):
    """`modes.json`. A part is empty where the build lacks its table."""

    draft_themes: dict[str, DraftTheme]
    """By group id."""
    duel_pool: dict[Slug, DuelHero]
    """The heroes of the Honor Duel."""
    arena_weeks: dict[str, ArenaWeek]
    """The Supreme Arena's maps, by week."""
    dream_realm_ranks: dict[str, DreamRealmRank]


class PastChange(Model):
    """A line of some patch's notes. `history.json` lists the newest patch first."""

    subject: Literal["hero", "boss", "artifact"]
    id: str
    """Its owner's key in `heroes.json`, `bosses.json` or `artifacts.json`."""
    version: str | None
    data_build: StrictInt | None
    kind: Literal["added", "removed", "changed"]
    part: str
    """Such as `Ultimate Lv2`, or a game mode. Empty for a change to the owner itself."""
    title: str
    """The part's own name, if it has one."""
    summary: str
    """Plain text, such as `cooldown 12 → 10`."""


FILES: dict[str, type[BaseModel]] = {
    "heroes": RootModel[dict[Slug, Hero]],
    "bosses": RootModel[dict[str, Boss]],
    "skins": RootModel[dict[str, Skin]],
    "items": RootModel[dict[str, Item]],
    "events": RootModel[dict[str, Event]],
    "banners": RootModel[dict[str, Banner]],
    "modes": Modes,
    "artifacts": ArtifactsFile,
}
