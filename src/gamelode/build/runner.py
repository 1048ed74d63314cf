"""Runs stale steps as doit tasks, so that doit's reporters and options apply to them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from doit.control import TaskControl
from doit.exceptions import TaskFailed
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task

from gamelode.build.job import Order, Outcome
from gamelode.build.ledger import Ledger
from gamelode.build.loose import LooseLog
from gamelode.build.step import task_name

if TYPE_CHECKING:
    from gamelode.build.workers import Pool


class QuietReporter(ZeroReporter):  # type: ignore[misc]
    """The build prints its own progress, failures and totals."""

    desc = "totals only; with -v 2, each task that runs"

    def __init__(self, outstream: TextIO, options: dict[str, Any]) -> None:
        super().__init__(outstream, options)
        self._name_tasks = options.get("verbosity") == 2

    def execute_task(self, task: Task) -> None:
        if self._name_tasks:
            print(f".  {task.name}", flush=True)


class StepRunner(Runner):  # type: ignore[misc]
    """doit's process runner pickles every task for each worker, and hangs when a worker is killed."""

    def __init__(self, dep_manager: Any, reporter: Any, workers: int) -> None:
        super().__init__(dep_manager, reporter, continue_=True)
        self.ledger: Ledger = dep_manager.backend.ledger
        self.loose = LooseLog(self.ledger.out)
        self._workers = workers
        self._pool: Pool | None = None

    def execute(self, orders: Sequence[Order]) -> Iterator[tuple[Order, Outcome]]:
        """Run independent steps, saving each one's record as it finishes."""
        if len(orders) >= self._workers:
            self.warm()  # they start while doit looks the tasks over
        control = TaskControl([Task(task_name(order.family, order.name), [order.action]) for order in orders])
        control.process(None)
        dispatched = control.task_dispatcher().generator
        nodes = {node.task.name: node for node in dispatched if self.select_task(node, control.tasks)}
        for order, outcome in self._started_pool().run(orders):
            node = nodes[task_name(order.family, order.name)]
            self.loose.add(order.family, order.previous.keys() - outcome.record.outputs.keys())
            self.reporter.execute_task(node.task)
            if outcome.errors:
                self.ledger.put(order.family, order.name, outcome.record)
                self.process_task_result(node, TaskFailed("\n".join(outcome.errors)))
            else:
                node.task.values = {"family": order.family, "name": order.name, "record": outcome.record}
                self.process_task_result(node, None)
            yield order, outcome

    def warm(self, preload: Sequence[str] = ()) -> None:
        self._started_pool().warm(preload)

    def _started_pool(self) -> "Pool":
        from gamelode.build.workers import Pool  # a run with nothing to do never imports multiprocessing

        self._pool = self._pool or Pool(self.ledger.out.root, self._workers, self.loose)
        return self._pool

    def stop(self) -> None:
        if self._pool:
            self._pool.close()
        self.loose.close()
