"""What the build remembers of a step."""

import os
from dataclasses import dataclass, field
from stat import S_ISREG
from typing import Any, Literal

from gamelode.fingerprint import digest_file, signature

Output = list[str]
"""A file's fingerprint, its signature when last checked, and what it was made from (see `Job.reuse`)."""


@dataclass(slots=True)
class Record:
    """A step's last run. It outlives a failure or `forget`, because it also says which files are ours."""

    state: Literal["done", "failed", "forgotten"] = "done"
    code: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    read: dict[str, str] = field(default_factory=dict)
    """Outputs of earlier stages that it read, with their fingerprints."""
    seen: dict[str, str] = field(default_factory=dict)
    """Source entries that it looked up while running, with their fingerprints."""
    outputs: dict[str, Output] = field(default_factory=dict)
    result: Any = None
    warnings: list[str] = field(default_factory=list)


def inspect(path: str, output: Output) -> Literal["intact", "touched", "missing", "damaged"]:
    """Check a file against its record. If only its times have moved, `output` takes the new signature."""
    try:
        stat = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return "missing"
    if signature(stat) == output[1]:
        return "intact"
    if not S_ISREG(stat.st_mode) or digest_file(path) != output[0]:
        return "damaged"
    output[1] = signature(stat)
    return "touched"
