"""AFK Journey, as the build sees it. Every command imports this, so the rest is imported when called."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from gamelode.engine.settings import Settings
from gamelode.errors import GamelodeError
from gamelode.notes.game import NotedGame
from gamelode.reading.addresses import is_remote

if TYPE_CHECKING:
    from gamelode.engine.context import Build
    from gamelode.engine.stage import TaskDict
    from gamelode.notes.baseline import Accepted
    from gamelode.notes.changes import Comparison
    from gamelode.notes.question import Question


def require_intact(build: "Build", target: str, written: Mapping[str, str]) -> None:
    """For a task that may build nothing first, and so cannot count on a damaged output being repaired."""
    if build.digest(target) != written.get(target):
        raise GamelodeError(
            f"{build.out / target} is not as `feed` left it.", "Run `gamelode feed` again first."
        )


def _folders(settings: Settings) -> list[Path]:
    return [Path(settings.source)] if settings.source and not is_remote(settings.source) else []


def _identify(build: "Build") -> tuple[str, str]:
    from gamelode.afkj.sources.opening import open_source

    source = open_source(build)
    return source.label, source.identity or source.label


def _accept(build: "Build") -> "Accepted | None":
    from gamelode.afkj.notes.accepting import GATED_BY, accept

    def check(targets: list[str]) -> None:
        written = build.written("feed", "feed_report")
        for target in sorted({*targets, *written}):
            require_intact(build, target, written)

    settings = build.settings
    client_alone = "client" in settings.given and "source" not in settings.given
    if client_alone or (settings.client and not (build.out / "api").exists()):
        return None
    failed = [task for task in GATED_BY if build.last_run_failed(task)]
    renamed = settings.feed.get("renamedColumns", {})
    return accept(build.out, renamed, failed=failed, force=settings.force, require_intact=check)


def _compare(build: "Build", asked: "Question") -> "Comparison":
    from gamelode.afkj.notes.accepting import read_report
    from gamelode.afkj.notes.game import compare
    from gamelode.afkj.notes.pictures import forget_unbuilt
    from gamelode.afkj.wiki.pages.foreseen import page_titles
    from gamelode.notes.question import BuildFailed

    settings = build.settings
    failed = build.last_run_failed("feed") or read_report(build.out).get("status") == "failed"
    if failed and (not settings.client or (build.out / "api").exists() or "feed" in build.asked):
        raise BuildFailed(
            "The last `feed` did not pass, so there are no patch notes.",
            "Fix what it reported, then run `gamelode feed diff`.",
        )
    found = compare(asked, build.settings.feed, page_titles, optional=bool(settings.client))
    forget_unbuilt(found, build.out, settings.feed.get("renamedColumns", {}))
    return found


def look_again(build: "Build") -> "TaskDict":
    """A publishing stage's first task: the game may have started, and patched files, as we read others."""
    return {"name": "_closed", "actions": [(_require_closed, [build])]}


def _require_closed(build: "Build") -> None:
    from gamelode.afkj.sources.guard import Guard
    from gamelode.afkj.sources.opening import open_source

    if (source := open_source(build)).kind == "install":
        Guard().admit(Path(source.label))


AFK_JOURNEY = NotedGame(
    "AFK Journey",
    "source cdn platform version build",
    _folders,
    _identify,
    accept=_accept,
    compare=_compare,
)
