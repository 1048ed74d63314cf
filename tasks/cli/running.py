"""What surrounds a run's tasks: the refusals, the lock, the manifest and the last line."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gamelode.demo.folder import holds_demo, leave_demo
from gamelode.engine.context import VERDICTS, Build
from gamelode.engine.family import Families
from gamelode.engine.game import Game
from gamelode.engine.guard import exclusive, refuse_foreign, refuse_unsafe
from gamelode.engine.manifest import Status, write_manifest
from gamelode.engine.records import Record
from gamelode.errors import GamelodeError, explain

from .. import GAMES
from .variables import Request


def refuse_sources(build: Build, place: Path) -> None:
    """Nothing may be written in or around any game's source."""
    refuse_unsafe(
        place, (folder for game in {*GAMES, *_games(build)} for folder in game.folders(build.settings))
    )


@contextmanager
def locked(build: Build, request: Request, *, writes: bool) -> Iterator[None]:
    refuse_sources(build, build.out)
    with ExitStack() as stack:
        if writes:
            refuse_foreign(build.out)
            stack.enter_context(exclusive(build.records))
            stack.enter_context(build.log)
            stack.callback(build.stop_workers)
            build.cache.writable = True
            request.remember(build.cache)
        yield


@contextmanager
def running(build: Build, families: Families) -> Iterator[None]:
    try:
        if build.records.writable:
            _prepare(build, families)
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
    if build.settings.only and not build.matched and not build.console.errors:
        only = build.settings.given["only"]
        build.fail(GamelodeError(f"only={only} matches nothing.", "Try a wider glob, such as *name*."))
    _finish(build, "failed" if build.console.errors else "passed")
    _conclude(build)


def _games(build: Build) -> set[Game]:
    return {plan.game for plan in build.plans.values() if plan.game}


def _prepare(build: Build, families: Families) -> None:
    for name in (name for name, plan in build.plans.items() if plan.family.gated):
        build.records.put(VERDICTS, name, Record("failed"))  # which is what a kill leaves
    for game in _games(build) if holds_demo(build.out) else ():
        source, _ = game.identify(build)
        if holds_demo(build.out):
            leave_demo(build, source)
    inner = (
        name for name in build.records.families() if any(it.family.owns(name) for it in build.plans.values())
    )
    build.records.discard(
        name for name in inner if not families.get(name.removesuffix("_stamp"))
    )  # of a past release


def _finish(build: Build, status: Status) -> None:
    """A run that came to no task leaves the manifest as it was."""
    try:
        build.digests.save()
        for name, plan in build.plans.items():
            if plan.family.gated and not build.last_run_failed(name):
                build.records.put(VERDICTS, name, Record())
        if build.records.writable and any(plan.chosen or plan.gone for plan in build.plans.values()):
            write_manifest(build, status)
    except (GamelodeError, OSError) as error:
        build.fail(explain(error))


def _conclude(build: Build) -> None:
    plans = [plan for plan in build.plans.values() if plan.judged]
    if build.conclusion:
        build.say(build.conclusion)
    if errors := build.console.errors:
        if not (build.conclusion or "").startswith("FAILED"):
            first = next(iter(errors)).partition("\n")[0]
            build.say(
                f"FAILED: {first}"
                if len(errors) == 1
                else f"FAILED with {len(errors):,} errors, listed above."
            )
    elif plans and not build.conclusion and not any(plan.due and plan.family.topic for plan in plans):
        done = [*(plan.name for plan in plans if plan.due), *build.own_tasks_run]
        count = sum(len(plan.chosen) for plan in plans)
        build.say(
            f"Brought up to date: {', '.join(done)}." if done else f"Nothing to do: {count:,} up to date."
        )
