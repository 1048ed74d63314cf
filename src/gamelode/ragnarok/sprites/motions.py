"""What a sprite's actions are called. The files do not say, so it is told from the folder and the count."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from gamelode.errors import GamelodeError, did_you_mean

Kind = Literal[
    "monster", "homunculus", "npc", "body", "head", "headgear", "garment", "shield", "player", "item",
    "effect", "other",
]  # fmt: skip
Direction = Literal["s", "sw", "w", "nw", "n", "ne", "e", "se"]

DIRECTIONS: tuple[Direction, ...] = ("s", "sw", "w", "nw", "n", "ne", "e", "se")
HEAD_TURNS = 3
"""Ahead, and to each side."""

_FOLDERS: dict[str, Kind] = {  # the first that a path has decides
    "몸통": "body",
    "머리통": "head",
    "악세사리": "headgear",
    "로브": "garment",
    "방패": "shield",
    "인간족": "player",
    "도람족": "player",
    "몬스터": "monster",
    "homun": "homunculus",
    "npc": "npc",
    "아이템": "item",
    "이팩트": "effect",
}

_MONSTER = ("idle", "walk", "attack", "hurt", "die")
_PET = (*_MONSTER, "special", "performance1", "performance2", "performance3")
_HOMUNCULUS = (*_MONSTER, "attack2", "attack3", "action")
_PLAYER = (
    "idle", "walk", "sit", "pickup", "ready", "attack1", "hurt", "frozen", "dead", "frozen2", "attack2",
    "attack3", "cast",
)  # fmt: skip
_NUMBERED = re.compile(rf"action\d+|motion\d+(-({'|'.join(DIRECTIONS)}))?")
_PLAYER_PARTS = {"body", "head", "headgear", "garment", "shield", "player"}


@dataclass(frozen=True)
class Label:
    motion: str
    direction: Direction | None = None
    at_rest: bool = False
    """A player standing or sitting."""

    @cached_property
    def name(self) -> str:
        return f"{self.motion}-{self.direction}" if self.direction else self.motion

    def turns_head(self, frames: int) -> bool:
        """Whether so many frames are three poses of the head, one after another, and not one animation."""
        return self.at_rest and frames > 0 and frames % HEAD_TURNS == 0


@dataclass(frozen=True)
class Motions:
    """Which animation files to write, as `motions=` chooses them."""

    names: tuple[str, ...]

    @classmethod
    def parse(cls, typed: Iterable[str], usual: "Motions") -> "Motions":
        """`usual` is the task's own default."""
        names = tuple(dict.fromkeys(name.strip().lower() for name in typed)) or ("none",)
        known = [*_PLAYER, *_PET, *_HOMUNCULUS]
        choices = [
            "all",
            "none",
            "usual",
            "first",
            *known,
            *(f"{motion}-{way}" for motion in known for way in DIRECTIONS),
        ]
        for name in names:
            if name not in choices and not _NUMBERED.fullmatch(name):
                hint = did_you_mean(name, choices, "Use first, all, none, or a list such as idle-s,walk.")
                raise GamelodeError(f"motions= has {name!r}, which names no motion.", hint)
            if name in ("all", "none", "usual") and len(names) > 1:
                raise GamelodeError(f"motions= has {name!r} among others.", f"Give {name} alone, or drop it.")
        return usual if names == ("usual",) else cls(names)

    def choose(self, labels: Iterable[Label]) -> list[int]:
        """The numbers of the chosen actions."""
        names, first = self.names, "first" in self.names
        return [
            number
            for number, label in enumerate(labels)
            if "all" in names or label.motion in names or label.name in names or (first and number == 0)
        ]

    def __str__(self) -> str:
        return ",".join(sorted(self.names))


ALL = Motions(("all",))
FIRST = Motions(("first",))
"""A sprite's first action is its idle one, facing the viewer, whatever its motions are called."""


@lru_cache(maxsize=4_096)
def kind_of(entry: str) -> Kind:
    folders = entry.lower().split("/")[:-1]
    return next((kind for folder, kind in _FOLDERS.items() if folder in folders), "other")


@lru_cache(maxsize=64)
def label_actions(kind: Kind, count: int) -> tuple[Label, ...]:
    """A label for each of a file's `count` actions."""
    if count % len(DIRECTIONS):
        return tuple(Label(f"action{number}") for number in range(count))
    motion_count = count // len(DIRECTIONS)
    known = _motions(kind, motion_count)
    motions = [known[number] if number < len(known) else f"motion{number}" for number in range(motion_count)]
    return tuple(
        Label(motion, direction, known is _PLAYER and motion in ("idle", "sit"))
        for motion in motions
        for direction in DIRECTIONS
    )


def _motions(kind: Kind, count: int) -> tuple[str, ...]:
    if kind == "homunculus":
        return _HOMUNCULUS
    # Wings and mounts are also filed among the items and effects, where only their count shows them.
    if kind in _PLAYER_PARTS or (kind != "monster" and count == len(_PLAYER)):
        return _PLAYER
    return () if kind in ("item", "effect") else _PET
