"""`clean`: delete what gamelode wrote, and nothing else."""

from contextlib import nullcontext
from typing import Any

from doit import cmd_clean
from doit.task import Task

from gamelode.demo.folder import holds_installs
from gamelode.engine import retry
from gamelode.engine.guard import DEMO, exclusive
from gamelode.engine.progress import progress
from gamelode.engine.publish import STATE

from .command import Command
from .describing import described
from .running import refuse_sources

_CACHES = ("raw/cdn", f"{STATE}/cache")


class Clean(Command, cmd_clean.Clean):  # type: ignore[misc]
    doc_purpose = "delete the outputs, and keep the baseline"
    doc_usage = "[TASK...] [out=FOLDER]"
    doc_description = "With no task, the caches and the demo go too, but your own tasks' targets stay."

    def _execute(
        self, pos_args: list[str], dryrun: bool, cleandep: bool, cleanall: bool, cleanforget: bool
    ) -> Any:
        asking = self.loader.ask(self, listing=True)
        self._build = build = asking.graph.build
        self.loader.request.check_variables(build, ["clean"])
        refuse_sources(build, build.out)
        asking.select([*build.stages.public, *asking.own] if cleanall else pos_args)
        self.task_list = [*(described(build, name)[0] for name in [*build.outcomes]), *asking.own_tasks()]
        self._everything, self.sel_tasks = cleanall or not pos_args, None
        with exclusive(build.records) if (build.out / STATE).exists() and not dryrun else nullcontext():
            return super()._execute(dryrun, cleandep, cleanall, cleanforget, pos_args)

    def clean_tasks(self, tasks: list[Task], dryrun: bool, cleanforget: bool) -> None:
        """doit has chosen the tasks and their order. It cleans the user's, and we clean ours."""
        build, records, out = self._build, self._build.records, self._build.records.out
        super().clean_tasks([task for task in tasks if task.name not in build.outcomes], dryrun, cleanforget)
        named = tuple(f"{task.name}_" for task in tasks if task.name in build.outcomes)
        stages = [it for it in records.stages() if self._everything or f"{it}_".lstrip("_").startswith(named)]
        ours = (*_CACHES, DEMO) if holds_installs(out) else _CACHES
        folders = [
            it
            for it in ours
            if self._everything and (path := out.root / it).resolve() == path and path.exists()
        ]
        if dryrun:
            for target in (*build.written(*stages), *(f"{folder}/" for folder in folders)):
                print(out.path(target))
        elif not records.writable:
            print(f"Nothing to clean: gamelode has built nothing in {out.root}.")
        elif named or self._everything:
            count = sum(map(records.size, stages))
            with progress("clean", count) as advance:
                records.discard(stages, advance)
            for folder in folders:
                retry.rmtree(out.path(folder))
                out.remove(folder)
            print(f"Removed {count:,} files from {out.root}.")
