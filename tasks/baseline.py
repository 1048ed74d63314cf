"""What `feed` needs to know of the baseline, cheaply enough for a run with nothing to do."""

from functools import partial
from pathlib import Path

from gamelode.afkj.feed.published import feed_files
from gamelode.engine.context import Build
from gamelode.errors import GamelodeError
from gamelode.fingerprint import digest_value
from gamelode.notes.baseline import BASELINE, NO_BASELINE


def feed_targets(build: Build, folder: str) -> list[str]:
    """The files of the published or the accepted feed."""
    return [path.relative_to(build.out).as_posix() for path in feed_files(build.out / folder)]


def one_line_summary(build: Build) -> str:
    """Such as "1 hero added, 3 heroes changed since the baseline"."""
    if not feed_files(build.out / BASELINE):
        return NO_BASELINE
    key = _feed_digest(build, BASELINE) + _feed_digest(build, "api")
    try:
        return f"{build.cache.memo('changes', key, partial(_summary, build.out))} since the baseline"
    except GamelodeError as error:
        build.warn(str(error))
        return "the baseline cannot be read"


def _summary(out: Path) -> str:
    from gamelode.afkj.notes.game import summary

    return summary(out)


def _feed_digest(build: Build, folder: str) -> str:
    return digest_value({target: build.digest(target) for target in feed_targets(build, folder)})
