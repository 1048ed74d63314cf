"""Ragnarok Online, as the build sees it. Every command imports this, so the rest is imported when called."""

from pathlib import Path
from typing import TYPE_CHECKING

from gamelode.game import Game
from gamelode.settings import Settings

if TYPE_CHECKING:
    from gamelode.engine.context import Build
    from gamelode.notes.baseline import Accepted
    from gamelode.notes.changes import Comparison
    from gamelode.notes.question import Question
    from gamelode.ragnarok.client.layered import Client


def _folders(settings: Settings) -> list[Path]:
    return [*filter(None, (settings.client, *settings.patches))]


def _open(build: "Build") -> "Client":
    from gamelode.ragnarok.client.opening import open_client

    return open_client(build)


def _accept(build: "Build") -> "Accepted | None":
    from gamelode.ragnarok.notes import accept

    if not build.settings.client:
        return None
    client, runs = _open(build), build.results("ro_tables_run")
    failed = build.last_run_failed("ro_tables") or build.last_run_failed("ro_files")
    read = {script: ran["digest"] for script, ran in runs.items() if "digest" in ran}
    for joined in build.results("ro_tables_join").values():
        read |= joined["texts"]
    outdated = any(client.lookup(file) != digest for file, digest in read.items())
    place, force = build.settings.client, build.settings.force
    return accept(build.out, client, place, failed=failed, outdated=outdated, force=force)


def _compare(build: "Build", asked: "Question") -> "Comparison | None":
    from gamelode.ragnarok.notes import compare

    if asked.hero or not (build.settings.client or asked.against):
        return None
    found = compare(asked, _open(build) if build.settings.client else None)
    if found.subjects and build.last_run_failed("ro_tables"):
        found.remarks.append("The last `ro_tables` did not pass, so changes may be missing.")
    return found


def _before_pruning(build: "Build") -> None:
    from gamelode.ragnarok.client.opening import refuse_mistaken

    refuse_mistaken(build)


RAGNAROK = Game(
    "Ragnarok Online", "client patches loose force", _folders, _open, _accept, _compare, _before_pruning
)
