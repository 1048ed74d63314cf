"""Findings as the console shows them. It reads them as JSON, so an idle run needs no pydantic."""

from collections.abc import Mapping

import orjson

SHOWN = 15
"""How many errors, and how many warnings, are printed. The report has them all."""

_LONGEST_CONFIG = 2000


def describe(finding: Mapping[str, object]) -> str:
    lines = [f"{finding['code']} {finding['subject']}: {finding['message']}", str(finding["fix"])]
    if finding["config"]:
        config = orjson.dumps(finding["config"]).decode()[1:-1]
        lines.append(f"In config.json: {config if len(config) <= _LONGEST_CONFIG else 'see the report.'}")
    return "\n".join(lines)
