"""The diff gates: warnings about what changed since the baseline."""

from typing import Any

from gamelode.afkj.feed.inputs import Read
from gamelode.afkj.gates.findings import Findings


def check_against_baseline(
    read: Read, data_build: int | None, config: dict[str, Any], findings: Findings
) -> bool:
    return False
