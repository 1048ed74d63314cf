"""The `_stage.json` of a raw stage, which says what its files were made from."""

from collections.abc import Mapping

from gamelode.version import VERSION

FORMAT_VERSION = 1


def stage_stamp(folder: str, facts: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    """The `Stage.stamp` for a folder under `out`."""
    made_by = {"formatVersion": FORMAT_VERSION, "extractor": f"gamelode {VERSION}"}
    return f"{folder}/_stage.json", {**made_by, **facts}
