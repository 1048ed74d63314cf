"""The keys of `config.json` that shape the feed."""

from typing import Annotated

from pydantic import AfterValidator, Field, NonNegativeInt, StrictInt, StringConstraints

from gamelode.afkj.feed.models import Slot, Slug
from gamelode.kinds.models import Model

HeroName = StrictInt | str
"""A hero's slug, or its `Unit.ID`."""

Wording = Annotated[str, StringConstraints(min_length=1)]


def _published(code: str) -> str:
    if code == "cn":
        raise ValueError("cn is the game's hidden source text; Simplified Chinese is zh")
    return code


Language = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1), AfterValidator(_published)
]


class SlugOverrides(Model):
    heroes: dict[int, Slug] = Field(default_factory=dict)
    """By `Unit.ID`."""
    artifacts: dict[int, Slug] = Field(default_factory=dict)
    """By `Fairy.FairyID`."""
    phantimals: dict[int, Slug] = Field(default_factory=dict)
    """By `CampPet.CampPetUnitID`."""


class TermSources(Model):
    """The Chinese wording, or the text key, of interface strings that no table names."""

    ultimate: Wording = "终极技能"
    exclusive_equipment: Wording = "英雄专武"
    cooldown: Wording = "冷却时间：${1}\n初始冷却时间：${2}"
    range: Wording = "技能范围：${1}"
    range_global: Wording = "全场"
    initial_energy: Wording = "初始能量：${1}"
    refinement: Wording = "精炼${1}级：竞技模式下，提升${2}"
    """The sentence of the last refinement: `${1}` is its tier and `${2}` its stats."""


class TextOverride(Model):
    language: Language
    key: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[0-9]+$")]
    """The text's key in quotes, as `gamelode trace` prints it."""
    replaces: str | None
    """The game's own text, or null if it has none. A warning tells when the game has changed it."""
    text: Wording
    """What to publish. In a skill it is a template, with the game's placeholders."""


class DiffThresholds(Model):
    changed_levels: NonNegativeInt = 5
    """Warn of a hero with more changed skill levels than this."""
    removed_heroes: NonNegativeInt = 0
    """Warn of removed heroes when there are more than this."""


class FeedConfig(Model):
    languages: list[Language] | None = None
    """The languages to publish, by the game's codes. English is always one. Default: all in the source."""
    include_heroes: list[HeroName] = Field(default_factory=list)
    """Heroes to publish although the game has not enabled them, by slug or `Unit.ID`."""
    hold_back_heroes: list[HeroName] = Field(default_factory=list)
    """Heroes to leave out, by slug or `Unit.ID`."""
    awakening_lv2_blocklist: list[HeroName] = Field(default_factory=list)
    """Heroes whose Awakening Lv2 is left out, by slug or `Unit.ID`."""
    season: int | None = None
    """The `SeasonType` to publish, such as 107. Default: the one that the `Season` table has online."""
    slug_overrides: SlugOverrides = Field(default_factory=SlugOverrides)
    term_sources: TermSources = Field(default_factory=TermSources)
    text_overrides: list[TextOverride] = Field(default_factory=list)
    renamed_columns: dict[str, dict[str, str | None]] = Field(default_factory=dict)
    """Table → a column that is read → its name in this build, or null if an optional one is gone.
    `Skill` covers every partition."""
    slot_labels: dict[Slot, Wording] = Field(default_factory=dict)
    """What your wiki calls a slot, where that is not "Skill I", "Hero Focus" and so on."""
    slot_ascensions: dict[Slot, Wording | None] = Field(default_factory=dict)
    """Likewise for the tier that opens a slot, such as "Mythic+"."""
    diff_thresholds: DiffThresholds = Field(default_factory=DiffThresholds)
