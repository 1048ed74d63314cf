"""Ragnarok Online, as the build sees it. Every command imports this, so the rest is imported when called."""

from pathlib import Path
from typing import TYPE_CHECKING

from gamelode.engine.settings import Settings
from gamelode.notes.game import NotedGame

if TYPE_CHECKING:
    from gamelode.engine.context import Build
    from gamelode.notes.baseline import Accepted
    from gamelode.notes.changes import Comparison
    from gamelode.notes.question import Question
    from gamelode.ragnarok.client.layered import Client


def _folders(settings: Settings) -> list[Path]:
    return [*filter(None, (settings.client, settings.server, *settings.patches))]


def _open(build: "Build") -> "Client":
    from gamelode.ragnarok.client.opening import open_client

    return open_client(build)


def _identify(build: "Build") -> tuple[str, str]:
    from gamelode.ragnarok.client.opening import identify_client

    return identify_client(build)


def _accept(build: "Build") -> "Accepted | None":
    from gamelode.ragnarok.check.finding import CHECK
    from gamelode.ragnarok.notes import accept
    from gamelode.ragnarok.server.opening import server_of

    if not build.settings.client:
        return None
    client = _open(build)
    failed = build.last_run_failed("ro_tables") or build.last_run_failed("ro_files")
    place, force = build.settings.client, build.settings.force
    server, check = server_of(build, "ro_tables").source, build.read(CHECK)
    return accept(build.out, client, place, server=server, check=check, failed=failed, force=force)


def _compare(build: "Build", asked: "Question") -> "Comparison | None":
    from gamelode.ragnarok.notes import compare
    from gamelode.ragnarok.server.opening import server_of

    if asked.hero or not (build.settings.client or asked.against):
        return None
    found = compare(
        asked, _open(build) if build.settings.client else None, server_of(build, "ro_tables").source
    )
    if found.subjects and build.last_run_failed("ro_tables"):
        found.remarks.append("The last `ro_tables` did not pass, so changes may be missing.")
    return found


def _before_pruning(build: "Build") -> None:
    from gamelode.ragnarok.client.opening import refuse_mistaken

    refuse_mistaken(build)


RAGNAROK = NotedGame(
    "Ragnarok Online",
    "client patches loose force",
    _folders,
    _identify,
    accept=_accept,
    compare=_compare,
    is_readable=lambda build: _open(build).complete,
    before_pruning=_before_pruning,
)
