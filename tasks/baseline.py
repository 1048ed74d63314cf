"""What `feed` needs to know of the baseline, cheaply enough for a run with nothing to do."""

import re
from fnmatch import translate
from functools import partial

from gamelode.afkj.feed.published import feed_files
from gamelode.afkj.notes.noted import NOTED
from gamelode.afkj.rules.release import RELEASE
from gamelode.engine.context import Build
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import BASELINE, NO_BASELINE
from gamelode.reading.fingerprint import digest_value


def feed_targets(build: Build, folder: str) -> list[str]:
    """The files of the published or the accepted feed."""
    return [path.relative_to(build.out).as_posix() for path in feed_files(build.out / folder)]


def one_line_summary(build: Build) -> str:
    """Such as "1 hero added, 3 heroes changed since the baseline"."""
    if not feed_files(build.out / BASELINE):
        return NO_BASELINE
    tables = re.compile("|".join(translate(f"raw/tables/{glob}.json") for glob in NOTED))
    inputs = {target: digest for target, digest in build.written("tables").items() if tables.match(target)}
    others = (f"{BASELINE}/tables.zip", RELEASE, *feed_targets(build, BASELINE), *feed_targets(build, "api"))
    inputs |= {target: build.digest(target) for target in others}
    key = digest_value([inputs, build.settings.feed])
    try:
        return f"{build.cache.memo('changes', key, partial(_summary, build))} since the baseline"
    except GamelodeError as error:
        build.warn(str(error))
        return "the baseline cannot be read"


def _summary(build: Build) -> str:
    from gamelode.afkj.notes.game import summary

    return summary(build.out, build.settings.feed)
