"""Worker processes, spawned on every platform so that there is one behaviour to test.

`concurrent.futures` cannot say which step a dead worker was running, nor stop one that runs too long.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path
from types import ModuleType

from gamelode.build.job import Job, Order, Outcome
from gamelode.build.loose import LooseLog
from gamelode.build.memory import collect_garbage_rarely
from gamelode.publish import OutFolder

_LARGEST_BATCH = 32
_MOST_ON_WINDOWS = 60  # it cannot wait on many more pipes
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # each core already has a worker
    # Or glibc hands each picture's buffers back to the system, and faults them in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(4 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(16 << 20),
}


class _Worker:
    def __init__(self, out: Path, preload: Sequence[str] = ()) -> None:
        os.environ.update(_ENVIRONMENT)  # a spawned process has no environment of its own to set
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, out, preload), daemon=True)
        # A spawned process first imports the parent's __main__, and doit's takes a tenth of a second.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, for Ctrl-C as it starts up
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
            sys.modules["__main__"] = main
        theirs.close()
        self.orders: deque[Order] = deque()
        self.since = 0.0

    def give(self, orders: list[Order]) -> None:
        self.orders, self.since = deque(orders), time.monotonic()
        with suppress(OSError):  # if it has died, `receive` finds out
            self.pipe.send(orders)

    def receive(self) -> Outcome | None:
        """The outcome of its first order, or None if it has died."""
        try:
            outcome: Outcome = self.pipe.recv()
        except (EOFError, OSError):
            return None
        self.since = time.monotonic()
        return outcome

    def overdue(self) -> bool:
        timeout = self.orders[0].timeout
        return timeout is not None and time.monotonic() - self.since > timeout

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    """Up to `size` workers, started when first needed. With size 0, steps run in this process."""

    def __init__(self, out: Path, size: int, loose: LooseLog) -> None:
        self._out = out
        self._size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._loose = loose
        self._workers: list[_Worker] = []

    def run(self, orders: Sequence[Order]) -> Iterator[tuple[Order, Outcome]]:
        """Each order with its outcome, as they finish. A step whose worker dies gets one more try."""
        if self._size == 0:
            folder = OutFolder(self._out)
            yield from ((order, Job(order, folder, self._loose).run()) for order in orders)
            return
        queue, retried = deque(orders), set[int]()
        while busy := self._hand_out(queue):
            ready = wait([worker.pipe for worker in busy], timeout=0.5)
            for worker in busy:
                answered = worker.pipe in ready
                if not answered and not worker.overdue():
                    continue
                order = worker.orders.popleft()
                if answered and (outcome := worker.receive()):
                    yield order, outcome
                    continue
                worker.stop()
                self._workers.remove(worker)
                queue.extendleft(worker.orders)
                if not answered:
                    yield order, order.abandoned(_overran(order.timeout), bad_input=True)
                elif id(order) in retried:
                    yield order, order.abandoned(_died(worker.process.exitcode))
                else:
                    retried.add(id(order))
                    queue.appendleft(order)

    def warm(self, preload: Sequence[str]) -> None:
        """The first worker, to which a lone step goes, imports the `preload` modules while it waits."""
        while len(self._workers) < self._size:
            self._workers.append(_Worker(self._out, () if self._workers else preload))

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def _hand_out(self, queue: deque[Order]) -> list[_Worker]:
        """Give each idle worker a batch, smaller as the queue empties so that all finish together."""
        idle = [worker for worker in self._workers if not worker.orders]
        while len(idle) < len(queue) and len(self._workers) < self._size:
            idle.append(_Worker(self._out))
            self._workers.append(idle[-1])
        for worker in idle[: len(queue)]:
            size = max(1, min(_LARGEST_BATCH, len(queue) // (8 * self._size)))
            worker.give([queue.popleft() for _ in range(size)])
        return [worker for worker in self._workers if worker.orders]


def _overran(timeout: float | None) -> str:
    return (
        f"It was stopped after {timeout:g} s, as an endless loop.\nIf the machine was only busy, run again."
    )


def _died(exit_code: int | None) -> str:
    return (
        f"Its worker died twice (exit status {exit_code}).\n"
        "The input may be damaged, or the machine short of memory; try again with -n 1."
    )


def _serve(pipe: Connection, out: Path, preload: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and stops us
    collect_garbage_rarely()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for module in preload:
        import_module(module)
    loose = LooseLog(OutFolder(out))
    with suppress(EOFError, OSError):
        while True:
            folder = OutFolder(out)  # anew, since empty folders may be swept between two batches
            for order in pipe.recv():
                pipe.send(Job(order, folder, loose).run())


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
