from dataclasses import replace

from gamelode.demo.folder import holds_demo
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.errors import FormatError
from gamelode.notes.baseline import BASELINE, HISTORY, Baseline
from gamelode.notes.changes import Comparison
from gamelode.notes.game import NotedGame
from gamelode.notes.history import history_entry
from gamelode.notes.question import Question

from . import BOTH_GAMES, GAMES
from .behind import PUBLISHERS, catch_up_on_data, catch_up_or_leave_out, refuse_old_data


@Stage(BOTH_GAMES, "client force undo", after=[*PUBLISHERS, "ro_check", "diff"], outputs=[BASELINE])
def task_accept(build: Build) -> Tasks:
    """Make what is published the baseline

    The next patch notes are measured from it, and this patch's are kept in baseline/history/. It takes the
    feed, its tables and the images. With client=, it takes Ragnarok's joined data and file list instead;
    name source= too for both. It refuses after a failed feed, and unless force=1 also an older build, another
    client, or other failed runs. undo=1 brings the last baseline back.
    """
    if not build.settings.undo:
        yield from catch_up_on_data(build)
        yield from catch_up_or_leave_out(build, "accept", ["ro_check"] if build.settings.client else [])
    yield {"actions": [(undo if build.settings.undo else accept, [build])]}


def accept(build: Build) -> None:
    baseline = replace(Baseline.salvage(build.out), made_up=holds_demo(build.out))
    shares = {game: share for game in GAMES if (share := game.accept(build))}
    notes: dict[str, dict[str, bytes]] = {}
    for game, share in shares.items():
        refuse_old_data(build, "accept", game)
        notes |= history_entry(baseline, share, _changes(build, game))
    baseline.accept(list(shares.values()), notes)
    for share in shares.values():
        for warning in share.warnings:
            build.warn(warning)
    for name in notes:
        build.say(f"The patch's notes are kept in {baseline.folder / HISTORY / name}.md and .json.")
    build.conclude(f"The baseline is now {', '.join(share.what for share in shares.values())}.")


def undo(build: Build) -> None:
    Baseline.salvage(build.out).undo()
    data_build = Baseline.salvage(build.out).data_build
    which = f" (data build {data_build})" if data_build else ""
    build.conclude(f"The last baseline{which} is back. Another `gamelode accept undo=1` reverses this.")


def _changes(build: Build, game: NotedGame) -> Comparison:
    """A damaged baseline gives no notes, but must not stop the `accept` that replaces it."""
    try:
        return game.compare(build, Question(build.out)) or Comparison()
    except FormatError as error:
        build.warn(f"No notes of this patch are kept. {error}")
        return Comparison()
