"""The doit `Task` and actions that a plan's tasks become."""

from typing import Any

from doit.action import BaseAction
from doit.exceptions import TaskFailed
from doit.task import Task

from gamelode.build.job import Job
from gamelode.build.plan import Plan
from gamelode.build.records import Record
from gamelode.errors import GamelodeError, explain


class Planned(Task):  # type: ignore[misc]
    """A task that `Staleness` has judged, where doit would judge any other."""

    reason: str | None = None


class Work(BaseAction):  # type: ignore[misc]
    """A task's job, as doit runs it. gamelode's runner has a worker do it first."""

    out = err = result = None

    def __init__(self, plan: Plan, name: str) -> None:
        self.plan, self.name, self.values = plan, name, dict[str, Any]()
        self.done: tuple[Job, Record] | None = None

    def execute(self, out: object = None, err: object = None) -> Any:
        build = self.plan.build
        job, record = self.done or ((job := self.plan.job(self.name)), job.run(build.records.out, build.log))
        self.done = None
        self.plan.finish(job, record)
        if not self.name:
            return Closing(self.plan).execute()
        return TaskFailed("\n".join(record.errors)) if record.errors else None


class Closing(BaseAction):  # type: ignore[misc]
    """What a family does after its subtasks. It fails if any of them did."""

    out = err = result = None

    def __init__(self, plan: Plan) -> None:
        self.plan, self.values = plan, dict[str, Any]()

    def execute(self, out: object = None, err: object = None) -> Any:
        plan, console = self.plan, self.plan.build.console
        if not plan.ready:
            errors = console.error_count
            try:
                plan.close()
            except (GamelodeError, OSError, MemoryError) as error:
                console.error(str(explain(error)))
            plan.ready = True
            plan.passed = not (plan.failed or plan.error) and console.error_count == errors
        if plan.passed or plan.lacks_source:
            return None
        problem = plan.error or plan.failed.get("") or ", ".join(plan.failed)[:200] or plan.name
        return TaskFailed(str(problem))
