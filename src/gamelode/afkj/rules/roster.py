"""Who and what is published, under which slug. The feed and the images both follow this list."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, Self

import orjson

ROSTER_TABLES = ("Unit", "Fairy", "CampPet", "Season")
ROSTER_KEYS = (
    "includeHeroes",
    "holdBackHeroes",
    "season",
    "slugOverrides",
    "renamedColumns",
)
"""The keys of `config.json` that the roster depends on."""

PERMANENT = 1
"""The `SeasonType` of what belongs to no season."""


@dataclass(frozen=True)
class Member:
    """A hero, artifact or Phantimal of the roster."""

    slug: str
    name: str
    """In English."""
    id: int
    """`Unit.ID` for a hero or Phantimal, `FairyID` for an artifact."""
    row: str
    """The key of its row in `Unit`, `Fairy` or `CampPet`."""
    set: str = ""
    """An artifact's: "pre-season" or "season"."""


@dataclass(frozen=True)
class Roster:
    season: int | None = None
    heroes: list[Member] = field(default_factory=list)
    artifacts: list[Member] = field(default_factory=list)
    phantimals: list[Member] = field(default_factory=list)
    unpublished: list[Member] = field(default_factory=list)
    """Heroes that are held back, or that the game has not enabled."""
    findings: list[dict[str, Any]] = field(default_factory=list)
    """As `Finding`s in JSON. With an error among them, the lists above are not fit to publish."""

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        stored = orjson.loads(data)
        for kind in ("heroes", "artifacts", "phantimals", "unpublished"):
            stored[kind] = [Member(**entry) for entry in stored[kind]]
        return cls(**stored)

    def to_json(self) -> bytes:
        return orjson.dumps(self, option=orjson.OPT_APPEND_NEWLINE)


def slugify(name: str) -> str:
    """`Elijah & Lailah` gives `elijah-lailah`. Accents are dropped, so `Zoë` gives `zoe`."""
    letters = "".join(each for each in unicodedata.normalize("NFD", name) if not unicodedata.combining(each))
    return re.sub(r"[^a-z0-9]+", "-", letters.lower()).strip("-")
