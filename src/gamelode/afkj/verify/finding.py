"""What checking one table or language found. It is kept in the task's record, so it is plain JSON."""

from collections.abc import Iterable
from typing import TypedDict

import orjson

NO_ACCESSOR = "flat, accessor not usable"
"""The kind of a table that could not be compared with what the game's own code returns."""

EXAMPLES = 5


class Finding(TypedDict):
    kind: str
    built: bool
    """Whether `out` holds it. If not, a fresh extraction is checked in its place."""
    checked: int
    """How many cells or texts were compared."""
    differences: int
    examples: list[str]
    notes: list[str]
    readings: dict[str, str]


def new_finding(kind: str, *, built: bool, notes: Iterable[str] = (), readings: dict[str, str]) -> Finding:
    return Finding(
        kind=kind, built=built, checked=0, differences=0, examples=[], notes=list(notes), readings=readings
    )


def add_differences(finding: Finding, differences: Iterable[str]) -> None:
    for difference in differences:
        finding["differences"] += 1
        if len(finding["examples"]) < EXAMPLES:
            finding["examples"].append(difference)


def show(value: object) -> str:
    """A value as JSON, cut short."""
    text = orjson.dumps(value).decode()
    return text if len(text) <= 80 else f"{text[:77]}..."
