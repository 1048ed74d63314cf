"""`clean` and `forget`, which undo a task. They need only the records, so they work with no game present."""

from typing import Any

from doit import cmd_clean, cmd_forget
from doit.task import Task

from gamelode.demo.folder import holds_installs
from gamelode.engine import retry
from gamelode.engine.filters import matching_tasks, task_name
from gamelode.engine.guard import DEMO
from gamelode.engine.judge import OWN_TASKS
from gamelode.engine.publish import STATE
from gamelode.engine.stage import is_under

from .command import Command
from .describing import described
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
        with self.locked(writes=not dryrun):
            return super()._execute(dryrun, cleandep, cleanall, cleanforget, pos_args)

    def clean_tasks(self, tasks: list[Task], dryrun: bool, cleanforget: bool) -> None:
        """doit has chosen the tasks and their order. It cleans the user's, and we clean ours."""
        build, records, out = self.loader.build, self.loader.build.records, self.loader.build.records.out
        super().clean_tasks([task for task in tasks if task.name not in build.outcomes], dryrun, cleanforget)
        named = [task.name for task in tasks if task.name in build.outcomes]
        stages, folders = [stage for stage in records.stages() if stage != OWN_TASKS], []
        if self._everything:
            caches = (*_CACHES, DEMO) if holds_installs(out) else _CACHES
            folders = [it for it in caches if (path := out.root / it).resolve() == path and path.exists()]
        else:
            stages = [stage for stage in stages if any(is_under(stage.lstrip("_"), name) for name in named)]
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

    def _execute(
        self, pos_args: list[str], forget_sub: bool, forget_disable_default: bool, forget_all: bool
    ) -> int:
        build, records, words = self.loader.build, self.loader.build.records, [*pos_args]
        check_variables(build, ["forget"])
        if forget_sub:
            words += self.select(pos_args).own
            words += build.outcomes.keys() - {word.partition(":")[0] for word in pos_args}
        if forget_all or not (words or forget_disable_default):
            words.append("*")
        with self.locked():
            stages = (stage for stage in records.stages() if not stage.startswith("_"))
            ours = {task_name(it, name): (it, name) for it in stages for name in records.names(it)}
            names = [*ours, *(task.name for task in self.task_list)]
            for name in dict.fromkeys([name for word in words for name in self._named(word, names)]):
                if name in ours:
                    records.forget(*ours[name])
                else:
                    self.dep_manager.remove(name)
                print(f"forgetting {name}")
            self.dep_manager.close()
        return 0

    def _named(self, word: str, names: list[str]) -> list[str]:
        """The tasks that a name or a glob stands for, with their subtasks and inner stages."""
        if self.loader.stages.get(word):
            return [name for name in names if is_under(name.partition(":")[0], word)]
        found = {*matching_tasks(word, [*self.loader.stages.public, *names])}
        return [name for name in names if {name, name.partition(":")[0]} & found]
