from dataclasses import replace

from gamelode.demo.folder import holds_demo
from gamelode.engine.context import Build
from gamelode.engine.family import Family, TaskDict
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import BASELINE, Baseline

from . import BOTH_GAMES, GAMES


@Family(BOTH_GAMES, "client force", phase=1, listed=False)
def task_accept(build: Build) -> TaskDict:
    """Make what is published the baseline

    The next patch notes are measured from it. It takes the feed, its tables and the images. With client=,
    it takes Ragnarok's joined data and file list instead; name source= too for both. It refuses after a
    failed run; for Ragnarok, force=1 accepts all the same.
    """
    later = build.asked[build.asked.index("accept") + 1 :] if "accept" in build.asked else []
    if "diff" in later[1:] and (build.out / BASELINE).exists():
        problem = "accept waits for the tasks named with it, so this diff would find nothing."
        raise GamelodeError(problem, "Run `gamelode accept` alone first, or name it after diff.")
    return {"actions": [(accept, [build])]}


def accept(build: Build) -> None:
    baseline = replace(Baseline.salvage(build.out), made_up=holds_demo(build.out))
    shares = [share for game in GAMES if (share := game.accept(build))]
    baseline.replace(shares)
    for share in shares:
        for warning in share.warnings:
            build.warn(warning)
    build.conclude(f"The baseline is now {', '.join(share.what for share in shares)}.")
