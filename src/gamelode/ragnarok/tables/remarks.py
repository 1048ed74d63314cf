"""What a task has to tell. It returns these and prints none, so that a run can sum them up by cause."""

from typing import Literal, NamedTuple

Cause = Literal[
    "code page",
    "encoding",
    "needed",
    "failure",
    "missing file",
    "main",
    "left out",
    "picture",
    "nil key",
    "game call",
    "loss",
]


class Remark(NamedTuple):
    cause: Cause
    text: str
    weight: int = 1
    """How many things it tells of."""
    advice: str = ""
