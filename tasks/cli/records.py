"""doit's `info` and `forget`, given the task objects that they expect."""

from contextlib import nullcontext
from typing import Any

from doit import cmd_forget, cmd_info

from gamelode.engine.doit_tasks import described
from gamelode.engine.filters import matching_tasks, task_name
from gamelode.engine.guard import exclusive
from gamelode.engine.publish import STATE
from gamelode.engine.records import Record

from .command import Command


class Info(Command, cmd_info.Info):  # type: ignore[misc]
    doc_purpose = "show why a task would run, what it depends on and what it writes"

    def _execute(self, pos_args: list[str], hide_status: bool) -> Any:
        graph, asking = self.loader.ask(self, listing=True, keep_current=True)
        build, wanted = graph.build, "".join(pos_args[:1])
        family = wanted.partition(":")[0]
        asking.select([family] if self.loader.families.get(family) else pos_args[:1])
        self.task_list = asking.own_tasks()
        if plan := build.plans.get(family):
            self.loader.request.refuse_unread([family], self.loader.families, build.plans)
            graph.survey()
            names = {task_name(family, name): name for name in ("", *plan.actions)}
            if plan.error and wanted not in names:
                raise plan.error
            name = names[matching_tasks(wanted, names)[0]]
            task, record = described(graph, plan, [name])[-1], build.records.get(family, name) or Record()
            task.targets = sorted({*task.targets, *map(build.records.out.path, record.outputs)})
            task.meta = record.inputs | record.read | record.seen or plan.meta.get("stamp")
            if not name:
                task.task_dep = [*plan.family.needs(build.settings)]
                task.targets = sorted({*task.targets, *map(build.records.out.path, plan.family.targets)})
            self.task_list, pos_args = [task], [task.name, *pos_args[1:]]
        return super()._execute(pos_args, hide_status)


class Forget(Command, cmd_forget.Forget):  # type: ignore[misc]
    """It needs only the records, so it works with no game present."""

    doc_purpose = "make tasks run again; with none named, all of them"

    def _execute(self, pos_args: list[str], forget_disable_default: bool, forget_all: bool) -> int:
        graph, asking = self.loader.ask(self)
        self.loader.request.refuse_unread(["forget"], self.loader.families, {})
        records = graph.build.records
        with exclusive(records) if (records.out.root / STATE).exists() else nullcontext():
            known = [family for family in records.families() if not family.startswith("_")]
            recorded = {
                task_name(family, name): (family, name) for family in known for name in records.names(family)
            }
            names = [*recorded, *asking.own] if forget_all or not (pos_args or forget_disable_default) else []
            for wanted in pos_args:
                if own := [name for name, task in asking.own.items() if wanted in (name, task.subtask_of)]:
                    names += own
                elif (family := self.loader.family(wanted.partition(":")[0])).name == wanted:
                    names += (task for task, (its, _) in recorded.items() if family.owns(its))
                else:
                    names += matching_tasks(wanted, recorded)
            for name in dict.fromkeys(names):
                records.forget(*recorded[name]) if name in recorded else self.dep_manager.remove(name)
                print(f"forgetting {name}")
            self.dep_manager.close()
        return 0
