"""doit's `info` and `forget`, on gamelode's records."""

from contextlib import nullcontext
from typing import Any

from doit import cmd_forget, cmd_info

from gamelode.engine.filters import matching_tasks, task_name
from gamelode.engine.guard import exclusive
from gamelode.engine.publish import STATE
from gamelode.errors import GamelodeError

from .asking import unknown_task
from .command import Command
from .describing import described, survey


class Info(Command, cmd_info.Info):  # type: ignore[misc]
    doc_purpose = "show why a task would run, what it depends on and what it writes"

    def _execute(self, pos_args: list[str], hide_status: bool) -> Any:
        asking = self.loader.ask(self, listing=True, keeps_current=True)
        build, stage = asking.graph.build, "".join(pos_args[:1]).partition(":")[0]
        asking.select([stage] if build.stages.get(stage) else pos_args[:1])
        if asking.paths or "*" in stage:
            raise GamelodeError(
                f"{pos_args[0]} is not the name of a task.", "`gamelode list --all` names them."
            )
        self.task_list = asking.own_tasks()
        if stage in build.outcomes:
            self.loader.request.check_variables(build, [stage])
            survey(asking)
            if (error := build.outcomes[stage].error) and pos_args[0] != stage:
                raise error
            self.task_list = described(build, stage)
            self.task_list[0].targets += map(build.records.out.path, build.stages[stage].outputs)
            self.task_list[0].task_dep = [
                *build.stages[stage].needed(build.settings),
                *build.stages[stage].then,
            ]
            pos_args[0] = matching_tasks(pos_args[0], [task.name for task in self.task_list])[0]
        return super()._execute(pos_args, hide_status)


class Forget(Command, cmd_forget.Forget):  # type: ignore[misc]
    """It needs only the records, so it works with no game present."""

    doc_purpose = "make tasks run again; with none named, all of them"

    def _execute(self, pos_args: list[str], forget_disable_default: bool, forget_all: bool) -> int:
        asking = self.loader.ask(self)
        build, records = asking.graph.build, asking.graph.build.records
        self.loader.request.check_variables(build, ["forget"])
        with exclusive(records) if (build.out / STATE).exists() else nullcontext():
            stages = (stage for stage in records.stages() if not stage.startswith("_"))
            recorded = {task_name(it, name): (it, name) for it in stages for name in records.names(it)}
            names = [*recorded, *asking.own] if forget_all or not (pos_args or forget_disable_default) else []
            for wanted in pos_args:
                if own := [name for name, task in asking.own.items() if wanted in (name, task.subtask_of)]:
                    names += own
                elif build.stages.get(wanted):
                    names += (task for task, (it, _) in recorded.items() if f"{it}_".startswith(f"{wanted}_"))
                elif ":" in wanted:
                    names += matching_tasks(wanted, recorded)
                else:
                    raise unknown_task(wanted, build.stages.public, self.loader.cmd_names)
            for name in dict.fromkeys(names):
                records.forget(*recorded[name]) if name in recorded else self.dep_manager.remove(name)
                print(f"forgetting {name}")
            self.dep_manager.close()
        return 0
