"""What `textures` and `images` both ask of a source: its loose pictures, and the tables that name them."""

from collections.abc import Sequence

from gamelode.afkj.formats.table import Table
from gamelode.afkj.images.subjects import Tables
from gamelode.afkj.sources.source import Source
from gamelode.build.context import Build
from gamelode.errors import GamelodeError, NoSource

from .tables import table_stage


def no_art(source: Source, lacks: str) -> NoSource:
    reason = "a dump holds only tables and text" if source.kind == "dump" else f"it has no {lacks}"
    return NoSource(
        f"{source.label} has no art: {reason}.", "Give source= an install, a copy of its data folder, or cdn."
    )


def read_tables(build: Build, source: Source, names: Sequence[str]) -> dict[str, Table] | None:
    """Those of the tables that the source has. None in a listing, while any of them is stale."""
    stage = table_stage(build, source, names)
    made = build.make(stage)
    if made.failed:
        raise GamelodeError(f"The tables that name the art were not built: {', '.join(made.failed)}.")
    if made.pending:
        return None
    paths = {step.name: build.out / f"raw/tables/{step.name}.json" for step in stage.chosen}
    return {name: Table.from_json(path.read_bytes()) for name, path in paths.items() if path.exists()}


def with_renames(build: Build, tables: dict[str, Table]) -> Tables:
    return Tables(tables, build.settings.feed.get("renamedColumns", {}))
