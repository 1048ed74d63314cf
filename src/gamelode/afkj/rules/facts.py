"""The facts of a hero, each described once.

The feed's and the wiki's entries and models, the columns that the gates expect, the patch notes' wording, the
database's columns and the hero pages all follow from `FACTS`. Planning imports this, so it needs no pydantic.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Fact:
    name: str
    """Its key in JSON."""
    column: str
    type: Literal["text", "string", "word", "integer", "number", "day"]
    """A text is translated and a string is not. A word is one of `words`, and a day is stored in seconds."""
    label: str
    """What the notes and the pages call it."""
    table: str = "Unit"
    """One that is keyed by the hero's id. `Skill` stands for the row of the hero's normal attack."""
    words: Mapping[Any, str] = field(default_factory=dict)
    """The published word for each value of the column."""
    in_feed: bool = True
    """False for a fact that only the wiki's data has."""
    nullable: bool = True
    page: Literal["profile", "badge", "custom"] = "profile"
    """Where a hero's page shows it. The page's own code places a custom one."""
    badge: str = "{}"
    """The text of its badge, with `{}` for the value."""
    about: str | None = None
    """Its description in `schemas/`."""


_FACTIONS = {
    1: "lightbearer",
    2: "mauler",
    3: "wilder",
    4: "graveborn",
    5: "hypogean",
    6: "celestial",
    8: "dimensional",
}
_CLASSES = {1: "tank", 2: "warrior", 3: "mage", 4: "support", 5: "marksman", 6: "rogue"}
_RARITIES = {1: "s", 2: "a", 3: "rare"}
_DAMAGE_TYPES = {"AD": "physical", "AP": "magic"}

FACTS = (
    Fact(
        "id",
        "ID",
        "integer",
        "ID",
        nullable=False,
        about="Its `Unit.ID`. Join on this: other units can have its codename.",
    ),
    Fact("codename", "Name", "string", "codename"),
    Fact("name", "DisplayName", "text", "name", page="custom"),
    Fact("title", "DisplayTitle", "text", "title", page="custom"),
    Fact("faction", "HeroTagID", "word", "faction", words=_FACTIONS, page="badge"),
    Fact("class", "UnitJob", "word", "class", words=_CLASSES, page="badge"),
    Fact("rarity", "UnitRarity", "word", "rarity", words=_RARITIES, page="badge", badge="Rarity {}"),
    Fact("damage", "DamageType", "word", "damage type", words=_DAMAGE_TYPES, page="badge"),
    Fact(
        "attackRange",
        "TargetShapeArgs",
        "number",
        "attack range",
        "Skill",
        page="badge",
        badge="Range {}",
        about="Of the basic attack, in tiles.",
    ),
    Fact("biography", "Description", "text", "biography", in_feed=False, page="custom"),
    Fact("gender", "Gender", "string", "gender", in_feed=False),
    Fact(
        "releaseDate",
        "EnableTime",
        "day",
        "release date",
        "UnitTime",
        about="In UTC. It may lie ahead.",
    ),
    Fact("weaponName", "SignatureName", "text", "weapon", "Exclusive", in_feed=False),
    Fact("startMp", "StartMP", "number", "initial energy", in_feed=False, nullable=False, page="custom"),
    Fact(
        "normalAttack",
        "PlusRatio",
        "number",
        "normal attack ratio",
        "Skill",
        in_feed=False,
        about="The damage of a normal attack, as a share of ATK: 1.2 is 120%.",
    ),
    Fact(
        "energyGain",
        "GainMP",
        "number",
        "energy per normal attack",
        "Skill",
        in_feed=False,
        about="The energy that a normal attack gives the hero.",
    ),
    Fact(
        "energyWhenHit",
        "VictimMPCoef",
        "number",
        "energy factor when hit",
        in_feed=False,
        about="Scales the energy that the hero gains from taking damage. 1 is usual.",
    ),
    Fact("portrait", "IconSquare", "string", "portrait", in_feed=False, page="custom"),
)
FEED_FACTS = tuple(fact for fact in FACTS if fact.in_feed)
WIKI_ONLY_FACTS = tuple(fact for fact in FACTS if not fact.in_feed)
BY_NAME = {fact.name: fact for fact in FACTS}
BY_COLUMN = {(fact.table, fact.column): fact for fact in FACTS}
