"""A look, turned into files and placings: all that drawing it needs, and small enough to hand to a worker."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.sprites.catalogue import SpriteFiles

Role = Literal["body", "head", "headgear", "effect", "garment", "weapon", "slash", "shield", "shadow"]
FramesByAction = tuple[tuple[int, ...], ...]


class Part(NamedTuple):
    role: Role
    files: SpriteFiles
    named: bool = False
    """It was asked for by its file, so that damage to it is an error and not a warning."""
    offsets: tuple[tuple[int, int], ...] = ()
    """How much further it moves, by direction: a headgear on a doram, or a headgear's effect."""
    directions_behind: tuple[int, ...] = ()
    """The directions in which a headgear is behind the body."""
    frames_behind: FramesByAction | None = None
    """The frames in which a garment is behind the body. None if the client has no such table."""
    on_top: bool = False
    """When a garment is in front, it covers the head too."""
    scale: float | None = None
    """Of a shadow, in place of the outfit's. The client's factors allow for babies already."""

    @classmethod
    def of(cls, role: Role, files: SpriteFiles | None) -> "Part | None":
        return cls(role, files) if files else None


@dataclass(frozen=True)
class Outfit:
    parts: tuple[Part, ...]
    """The body first."""
    imf: Entry | None = None
    scale: float = 1.0
    turn: int | None = None
    avatar: bool = False
    warnings: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """What was asked for and not found, such as "headgear 8". The warnings say why."""

    @property
    def content(self) -> tuple[object, ...]:
        """All that decides its pictures, as plain values."""
        parts = [(part.role, part.files.content, *part[2:]) for part in self.parts]
        return parts, self.imf and self.imf.digest, self.scale, self.turn, self.avatar

    def has(self, role: Role) -> bool:
        return any(part.role == role for part in self.parts)
