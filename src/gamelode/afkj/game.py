"""AFK Journey, as the build sees it. Every command imports this, so the rest is imported when called."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gamelode.game import Game
from gamelode.settings import Settings

if TYPE_CHECKING:
    from gamelode.engine.context import Build
    from gamelode.notes.baseline import Accepted
    from gamelode.notes.changes import Comparison
    from gamelode.notes.question import Question


def is_remote(source: str) -> bool:
    return source.lower() == "cdn" or "://" in source


def _folders(settings: Settings) -> list[Path]:
    return [Path(settings.source)] if settings.source and not is_remote(settings.source) else []


def _open(build: "Build") -> object:
    from gamelode.afkj.sources.opening import open_source

    return open_source(build)


def _accept(build: "Build") -> "Accepted | None":
    from gamelode.afkj.notes.accepting import GATED_BY, accept

    def require_intact(targets: list[str]) -> None:
        written = build.written("feed", "feed_report")
        for target in sorted({*targets, *written}):
            build.require_intact(target, written)

    settings = build.settings
    client_alone = "client" in settings.given and "source" not in settings.given
    if client_alone or (settings.client and not (build.out / "api").exists()):
        return None
    return accept(build.out, failed=[*filter(build.last_run_failed, GATED_BY)], require_intact=require_intact)


def _compare(build: "Build", asked: "Question") -> "Comparison":
    from gamelode.afkj.notes.game import compare

    return compare(asked, optional=bool(build.settings.client))


def _still_closed(build: "Build") -> Callable[[], None] | None:
    from gamelode.afkj.sources.guard import require_closed
    from gamelode.afkj.sources.opening import open_source

    source = open_source(build)
    return partial(require_closed, Path(source.label)) if source.kind == "install" else None


AFK_JOURNEY = Game(
    "AFK Journey", "source cdn platform", _folders, _open, _accept, _compare, before_publishing=_still_closed
)
