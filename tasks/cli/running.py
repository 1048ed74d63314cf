"""What surrounds a run's tasks: the refusals, the lock, the manifest and the last line."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from gamelode.demo.folder import holds_demo, leave_demo
from gamelode.engine.context import Build
from gamelode.engine.guard import exclusive, refuse_foreign, refuse_unsafe
from gamelode.engine.manifest import Status, write_manifest
from gamelode.engine.publish import STATE
from gamelode.errors import GamelodeError, explain

from .. import GAMES


def refuse_sources(build: Build, place: Path) -> None:
    """Nothing may be written in or around any game's source."""
    refuse_unsafe(place, (folder for game in GAMES for folder in game.folders(build.settings)))


def locked(build: Build, *, writes: bool) -> AbstractContextManager[None]:
    refuse_sources(build, build.out)
    if writes:
        refuse_foreign(build.out)
    return exclusive(build.records) if writes else nullcontext()


def locked_if_built(build: Build, *, writes: bool = True) -> AbstractContextManager[None]:
    return locked(build, writes=writes and (build.out / STATE).exists())


def make_way_for_real_games(build: Build) -> None:
    for game in {build.game_of(stage) for stage in build.outcomes}:
        if game and build.records.writable and holds_demo(build.out):
            leave_demo(build, game.identify(build)[0])


@contextmanager
def running(build: Build) -> Iterator[None]:
    try:
        build.cache.writable = build.records.writable
        make_way_for_real_games(build)
        yield
    except KeyboardInterrupt:
        _finish(build, "interrupted")
        build.say("FAILED: interrupted. Run it again to resume.")
        raise
    except (GamelodeError, OSError, MemoryError) as error:
        build.fail(explain(error))
    except Exception as error:
        build.console.errors[repr(error)] = None
        _finish(build, "failed")
        raise
    heeded = any("only" in build.stages[name].reads and it.asked for name, it in build.outcomes.items())
    if build.settings.only and heeded and not (build.matched or build.console.errors):
        only = build.settings.given["only"]
        build.fail(GamelodeError(f"only={only} matches nothing.", "Try a wider glob, such as *name*."))
    _finish(build, "failed" if build.console.errors else "passed")
    for line in (*build.conclusions, *_last_line(build)):
        build.say(line)


def _finish(build: Build, status: Status) -> None:
    """A run that came to no task leaves the manifest as it was."""
    try:
        build.cache.save()
        if build.records.writable and any(it.judged or it.gone for it in build.outcomes.values()):
            write_manifest(build, status)
    except (GamelodeError, OSError) as error:
        build.fail(explain(error))


def _last_line(build: Build) -> Iterator[str]:
    errors, due = build.console.errors, [name for name, outcome in build.outcomes.items() if outcome.due]
    count = sum(len(outcome.judged) for outcome in build.outcomes.values())
    if errors and not "".join(build.conclusions[-1:]).startswith("FAILED"):
        first = next(iter(errors)).partition("\n")[0]
        yield f"FAILED: {first}" if len(errors) == 1 else f"FAILED with {len(errors):,} errors, listed above."
    elif count and not (errors or build.conclusions or {*due} & {*build.stages.public}):
        done = ", ".join([*due, *build.own_tasks_run])
        yield f"Brought up to date: {done}." if done else f"Nothing to do: {count:,} up to date."
