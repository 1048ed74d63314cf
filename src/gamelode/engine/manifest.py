"""`manifest.json`: the last run. It is a TypedDict so that writing it needs no pydantic."""

import json
from typing import Literal

from typing_extensions import TypedDict

from gamelode.engine.context import Build
from gamelode.version import VERSION

MANIFEST = "manifest.json"

Status = Literal["running", "passed", "failed", "interrupted"]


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
    status: Status
    """`running` after the run has ended means that it was killed."""
    counts: dict[str, dict[str, int]]
    """For each stage, how many targets were `built`, `current`, `failed` and `removed`."""
    warnings: list[str]
    error: str | None
    """Every error of the run."""


def write_manifest(build: Build, status: Status) -> None:
    source, game_version, data_build = build.source
    manifest = Manifest(
        formatVersion=1,
        tool=f"gamelode {VERSION}",
        tasks=build.asked,
        source=source,
        gameVersion=game_version,
        dataBuild=data_build,
        options=dict(build.settings.given),
        startedAt=build.started_at,
        status=status,
        counts={name: it.counts() for name, it in build.outcomes.items() if it.judged or it.gone},
        warnings=build.console.warnings,
        error="\n".join(build.console.errors) or None,
    )
    text = json.dumps(manifest, indent=2, ensure_ascii=False)
    build.write(MANIFEST, {MANIFEST: f"{text}\n".encode(errors="backslashreplace")}, "_run")
