"""The `_stage.json` of a raw stage, which says what its files were made from."""

from collections.abc import Mapping
from typing import Any

from gamelode.afkj.sources.source import Source
from gamelode.version import VERSION

FORMAT_VERSION = 1


def stamped(
    folder: str, source: Source, facts: Mapping[str, object] | None = None, **meta: object
) -> dict[str, Any]:
    """The group task of a raw stage. It depends on afk.bin, whose xxHash64 is among the stamp's facts."""
    made_by = {"formatVersion": FORMAT_VERSION, "extractor": f"gamelode {VERSION}"}
    return {
        "name": None,
        "file_dep": [source.file_table_path] if source.file_table_path else [],
        "targets": [f"{folder}/_stage.json"],
        "meta": {"stamp": {**made_by, **(facts or source.stamp())}, **meta},
    }
