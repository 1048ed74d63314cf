"""What a sprite's actions are called. The files do not say, so it is told from the folder and the count."""

from dataclasses import dataclass
from typing import Literal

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
_PLAYER_PARTS = {"body", "head", "headgear", "garment", "shield", "player"}


@dataclass(frozen=True)
class Label:
    motion: str
    direction: Direction | None = None
    at_rest: bool = False
    """A player standing or sitting."""

    @property
    def name(self) -> str:
        return f"{self.motion}-{self.direction}" if self.direction else self.motion

    def turns_head(self, frames: int) -> bool:
        """Whether so many frames are three poses of the head, one after another, and not one animation."""
        return self.at_rest and frames > 0 and frames % HEAD_TURNS == 0


def kind_of(entry: str) -> Kind:
    folders = entry.lower().split("/")[:-1]
    return next((kind for folder, kind in _FOLDERS.items() if folder in folders), "other")


def label_actions(kind: Kind, count: int) -> list[Label]:
    """A label for each of a file's `count` actions."""
    if count % len(DIRECTIONS):
        return [Label(f"action{number}") for number in range(count)]
    motion_count = count // len(DIRECTIONS)
    known = _motions(kind, motion_count)
    motions = [known[number] if number < len(known) else f"motion{number}" for number in range(motion_count)]
    return [
        Label(motion, direction, known is _PLAYER and motion in ("idle", "sit"))
        for motion in motions
        for direction in DIRECTIONS
    ]


def _motions(kind: Kind, count: int) -> tuple[str, ...]:
    if kind == "homunculus":
        return _HOMUNCULUS
    # Wings and mounts are also filed among the items and effects, where only their count shows them.
    if kind in _PLAYER_PARTS or (kind != "monster" and count == len(_PLAYER)):
        return _PLAYER
    return () if kind in ("item", "effect") else _PET
