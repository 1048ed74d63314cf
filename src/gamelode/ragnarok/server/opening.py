"""The server that a run reads, and which server each stage's outputs were made from."""

from functools import partial
from typing import TYPE_CHECKING

from gamelode.engine.context import Build
from gamelode.engine.provenance import Provenance, recall, remember
from gamelode.engine.records import Record
from gamelode.errors import GamelodeError
from gamelode.reading.files import Folder

if TYPE_CHECKING:
    from gamelode.ragnarok.server.layout import Layout

_LAST = "_last_server"
_FEW = 10
"""Any patch may switch off this many files, however small the server."""
_NO_SERVER = Provenance("", "")


def open_server(build: Build) -> "Layout | None":
    """None without `server=`."""
    return build.once(_open)


def identify_server(build: Build) -> Provenance:
    """Its real path and its fingerprint. Both are empty without `server=`."""
    layout = open_server(build)
    return Provenance(layout.root, layout.fingerprint) if layout else _NO_SERVER


def server_of(build: Build, stage: str) -> Provenance:
    """The server that a public stage's outputs were made from."""
    last = recall(build.records, f"server of {stage}")
    return last if last and build.records.has(stage) else _NO_SERVER


def note_server(build: Build, stage: str, *, finished: bool) -> None:
    """Call it before a stage writes, and again when it has `finished` all that depends on the server."""
    now, last = identify_server(build), server_of(build, stage)
    remember(build.records, f"server of {stage}", now._replace(exact=finished or last == now))


def _open(build: Build) -> "Layout | None":
    if (path := build.settings.server) is None:
        return None
    from gamelode.ragnarok.server.layout import find_layout

    layout = find_layout(path, partial(Folder, hasher=build.digests), renewal=build.settings.renewal)
    _refuse_mistaken(build, {table: len(layout.files[table]) for table in ("item_db", "mob_db", "scripts")})
    return layout


def _refuse_mistaken(build: Build, counts: dict[str, int]) -> None:
    """A wrong `server=`, or half a copy of the right one, looks like a patch that removed everything."""
    last = build.records.get(_LAST, "")
    for table, before in last.result.items() if last.result and not build.settings.force else ():
        if before and (not counts[table] or before - counts[table] > max(_FEW, before // 2)):
            raise GamelodeError(
                f"server={build.settings.server} loads {counts[table]:,} files for {table}, where the last "
                f"server loaded {before:,}, so nothing was deleted or built.",
                "Name the server's whole folder. If this one is meant, add force=1.",
            )
    if build.records.writable and not (last and last.result == counts):
        build.records.put(_LAST, "", Record(result=counts))
