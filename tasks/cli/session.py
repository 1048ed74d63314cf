"""One run from start to finish: its tasks in order, its manifest and its last line."""

import json
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Literal

from gamelode.build.context import Build
from gamelode.build.guard import refuse_game_folders, refuse_overlap
from gamelode.build.manifest import MANIFEST, Manifest
from gamelode.errors import GamelodeError, explain
from gamelode.settings import Settings
from gamelode.version import VERSION

from .. import Goal
from .demo_folder import leave_demo
from .variables import Request, is_remote


def refuse_unsafe(settings: Settings) -> None:
    refuse_game_folders(settings.out)
    local = [Path(settings.source)] if settings.source and not is_remote(settings.source) else []
    for source in filter(None, (*local, settings.client, *settings.patches)):
        refuse_overlap(settings.out, source)


class Session:
    def __init__(self, build: Build, request: Request) -> None:
        self.build = build
        self._variables = request.variables
        self._tasks: list[str] = []
        self._started_at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self._working = False
        build.engine.on_work = self._begin_work
        build.on_source = partial(leave_demo, build)

    def run(self, picks: Mapping[Goal, list[str]]) -> int:
        """The exit status."""
        build = self.build
        self._tasks = [name for goal, names in picks.items() for name in names or [goal.name]]
        try:
            for goal, names in picks.items():
                build.picked = names
                self._attempt(goal)
        except KeyboardInterrupt:
            self._finish("interrupted")
            build.say("FAILED: interrupted. Run it again to resume.")
            return 130
        except Exception as error:
            build.console.errors[repr(error)] = None
            self._finish("failed")
            raise
        if build.settings.only and not build.matched and not build.console.errors:
            build.fail(
                GamelodeError(
                    f"only={self._variables['only']} matches nothing.", "Try a wider glob, such as *name*."
                )
            )
        self._finish("failed" if build.console.errors else "passed")
        self._conclude()
        return 1 if build.console.errors else 0

    def _attempt(self, goal: Goal) -> None:
        build, errors = self.build, self.build.console.error_count
        try:
            if goal.gated:
                build.note_failed(goal.name, True)  # which is what a kill leaves
            goal.load()(build)
            if goal.gated:
                build.note_failed(goal.name, build.console.error_count > errors)
        except BrokenPipeError:
            raise
        except (GamelodeError, OSError, MemoryError) as error:
            build.fail(explain(error))

    def _begin_work(self) -> None:
        if not self._working:
            self._working = True
            self._write_manifest("running")

    def _finish(self, status: Literal["passed", "failed", "interrupted"]) -> None:
        """A run that came to no step leaves the manifest as it was."""
        try:
            self.build.digests.save()
            if any(tally.steps or tally.gone for tally in self.build.engine.tallies.values()):
                self._write_manifest(status)
        except (GamelodeError, OSError) as error:
            self.build.fail(explain(error))

    def _write_manifest(self, status: Literal["running", "passed", "failed", "interrupted"]) -> None:
        build = self.build
        source, game_version, data_build = build.source
        manifest = Manifest(
            formatVersion=1,
            tool=f"gamelode {VERSION}",
            tasks=self._tasks,
            source=source,
            gameVersion=game_version,
            dataBuild=data_build,
            options=self._variables,
            startedAt=self._started_at,
            status=status,
            counts={family: tally.counts() for family, tally in build.engine.tallies.items()},
            warnings=build.console.warnings,
            error="\n".join(build.console.errors) or None,
        )
        text = json.dumps(manifest, indent=2, ensure_ascii=False)
        build.write(MANIFEST, f"{text}\n".encode(errors="backslashreplace"))

    def _conclude(self) -> None:
        build = self.build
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
        elif build.engine.tallies and not build.conclusion:
            self._sum_up()

    def _sum_up(self) -> None:
        """The line of a run in which no stage has had one."""
        build, tallies = self.build, self.build.engine.tallies
        due = [family for family, tally in tallies.items() if tally.due]
        if not due:
            build.say(f"Nothing to do: {sum(len(tally.steps) for tally in tallies.values()):,} up to date.")
        elif not any(family in build.engine.announced for family in due):
            build.say(f"Brought up to date: {', '.join(due)}.")
