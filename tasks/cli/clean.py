"""`clean` and `forget`, which undo a task. They need only the records, so they work with no game present."""

from typing import Any

from doit import cmd_clean, cmd_forget
from doit.task import Task

from gamelode.demo.folder import holds_installs
from gamelode.engine import retry
from gamelode.engine.filters import matching_tasks, task_name
from gamelode.engine.guard import DEMO
from gamelode.engine.publish import STATE
from gamelode.engine.runner import OWN_TASKS

from .command import Command
from .describing import described
from .running import locked_if_built
from .variables import check_variables

_CACHES = ("raw/cdn", f"{STATE}/cache")


class Clean(Command, cmd_clean.Clean):  # type: ignore[misc]
    doc_purpose = "delete the outputs, and keep the baseline"
    doc_usage = "[TASK...] [out=FOLDER]"
    doc_description = "With no task, the caches and the demo go too, but your own tasks' targets stay."

    def _execute(
        self, pos_args: list[str], dryrun: bool, cleandep: bool, cleanall: bool, cleanforget: bool
    ) -> Any:
        build = self.loader.build
        check_variables(build, ["clean"])
        words = [*build.stages.public, *(task.name for task in self.task_list)] if cleanall else pos_args
        self.task_list = described(self.select(words), judged=False)
        self._everything, self.sel_tasks = cleanall or not pos_args, None
        with locked_if_built(build, writes=not dryrun):
            return super()._execute(dryrun, cleandep, cleanall, cleanforget, pos_args)

    def clean_tasks(self, tasks: list[Task], dryrun: bool, cleanforget: bool) -> None:
        """doit has chosen the tasks and their order. It cleans the user's, and we clean ours."""
        build, records, out = self.loader.build, self.loader.build.records, self.loader.build.records.out
        super().clean_tasks([task for task in tasks if task.name not in build.outcomes], dryrun, cleanforget)
        named = tuple(f"{task.name}_" for task in tasks if task.name in build.outcomes)
        ours = (stage for stage in records.stages() if stage != OWN_TASKS)
        stages = [stage for stage in ours if self._everything or f"{stage}_".lstrip("_").startswith(named)]
        caches = (*_CACHES, *[DEMO] * holds_installs(out)) if self._everything else ()
        folders = [it for it in caches if (path := out.root / it).resolve() == path and path.exists()]
        if dryrun:
            for target in (*build.written(*stages), *(f"{folder}/" for folder in folders)):
                print(out.path(target))
        elif not records.writable:
            print(f"Nothing to clean: gamelode has built nothing in {out.root}.")
        elif named or self._everything:
            count = sum(map(records.size, stages))
            records.discard(*stages)
            for folder in folders:
                retry.rmtree(out.path(folder))
                out.remove(folder)
            print(f"Removed {count:,} files from {out.root}.")


class Forget(Command, cmd_forget.Forget):  # type: ignore[misc]
    doc_purpose = "make tasks run again; with none named, all of them"

    def _execute(self, pos_args: list[str], forget_disable_default: bool, forget_all: bool) -> int:
        build, records, own = self.loader.build, self.loader.build.records, self.task_list
        check_variables(build, ["forget"])
        with locked_if_built(build):
            stages = (stage for stage in records.stages() if not stage.startswith("_"))
            ours = {task_name(it, name): (it, name) for it in stages for name in records.names(it)}
            everything = forget_all or not (pos_args or forget_disable_default)
            names = [*ours, *(task.name for task in own)] if everything else []
            for wanted in pos_args:
                if found := [task.name for task in own if wanted in (task.name, task.subtask_of)]:
                    names += found
                elif build.stages.get(wanted):
                    names += (name for name, (it, _) in ours.items() if f"{it}_".startswith(f"{wanted}_"))
                else:
                    names += matching_tasks(wanted, ours if ":" in wanted else build.stages.public)
            for name in dict.fromkeys(names):
                records.forget(*ours[name]) if name in ours else self.dep_manager.remove(name)
                print(f"forgetting {name}")
            self.dep_manager.close()
        return 0
