"""`manifest.json`: the last run. It is a TypedDict so that writing it needs no pydantic."""

from typing import Literal

from typing_extensions import TypedDict

MANIFEST = "manifest.json"


class Manifest(TypedDict):
    """The last run that built or checked a target in this folder."""

    formatVersion: Literal[1]
    tool: str
    """gamelode and its version."""
    tasks: list[str]
    source: str | None
    """The AFK Journey source or Ragnarok client that was read."""
    gameVersion: str | None
    dataBuild: int | None
    options: dict[str, str]
    """The variables given on the command line."""
    startedAt: str
    status: Literal["running", "passed", "failed", "interrupted"]
    """`running` after the run has ended means that it was killed."""
    counts: dict[str, dict[str, int]]
    """For each task family, how many targets were `built`, `current`, `failed` and `removed`."""
    warnings: list[str]
    error: str | None
    """Every error of the run."""
