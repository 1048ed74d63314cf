"""A finding, and the file that lists them all."""

from typing import Literal

from gamelode.kinds.kind import Entity, Json
from gamelode.reading.portable import portable

CHECK = "ragnarok/check.json"
REPORT = "ragnarok/check.md"
PICTURES = "ragnarok/check"

Code = Literal[
    "item-unknown",
    "item-slots",
    "item-view",
    "view-unknown",
    "monster-unknown",
    "file-missing",
    "file-damaged",
    "map-missing",
    "map-cells",
    "warp-blocked",
]


class Finding(Entity):
    code: Code
    severity: Literal["error", "warning"]
    """An error is something that players can run into."""
    id: int | str
    """An item's or a look's id, a file's path, a map's name, or a warp's `map,x,y`."""
    message: str
    fix: str


class Check(Entity):
    findings: list[Finding]
    """Errors first, and then by code."""


def finding(code: Code, id: int | str, message: str, fix: str, *, error: bool = False) -> Json:
    return {
        "code": code,
        "severity": "error" if error else "warning",
        "id": id,
        "message": message,
        "fix": fix,
    }


def cells_picture(map: str) -> str:
    """Of a `map-cells` finding."""
    return f"{PICTURES}/{portable(map.replace('/', '_'))}.png"
