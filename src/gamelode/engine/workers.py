"""Worker processes, spawned on every platform so that there is one behaviour to test.

`concurrent.futures` cannot say which task a dead worker was running, nor stop one that runs too long.
Pebble can, but its time limit goes by the clock, and it takes tasks one by one.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from types import ModuleType

from gamelode.engine.job import Job
from gamelode.engine.orphans import OrphanLog
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Record

_LARGEST_BATCH = 32
_TICK = 0.5
_MOST_ON_WINDOWS = 60  # it cannot wait on many more pipes
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # each core already has a worker
    # Or glibc hands each picture's buffers back to the system, and faults them in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(4 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(16 << 20),
}


class _Worker:
    def __init__(self, out: Path) -> None:
        os.environ.update(_ENVIRONMENT)  # a spawned process has no environment of its own to set
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, out), daemon=True)
        # A spawned process first imports the parent's __main__, and doit's takes a tenth of a second.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, for Ctrl-C as it starts up
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
            sys.modules["__main__"] = main
        theirs.close()
        self.jobs: deque[tuple[int, Job]] = deque()
        self.starting = True
        self.waited = 0.0
        """On its first job, in seconds. Its start-up does not count."""

    def give(self, jobs: list[tuple[int, Job]]) -> None:
        self.jobs, self.waited = deque(jobs), 0.0
        with suppress(OSError):  # if it has died, `receive` finds out
            self.pipe.send([job for _, job in jobs])

    def hear_of_start(self) -> bool:
        """False if it has died instead."""
        self.starting, self.waited = False, 0.0
        with suppress(EOFError, OSError):
            return self.pipe.recv() is None
        return False

    def receive(self) -> Record | None:
        """The record of its first job, or None if it has died."""
        self.waited = 0.0
        try:
            record: Record = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return record

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    """Up to `size` workers, started when first needed. With size 0, jobs run in this process."""

    def __init__(self, out: OutFolder, size: int, log: OrphanLog) -> None:
        self._out = out
        self._size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._log = log
        self._workers: list[_Worker] = []

    def run(self, count: int, make: Callable[[int], Job]) -> Iterator[tuple[Job, Record]]:
        """Run jobs 0 to `count`, and yield each as it ends. One whose worker dies gets one more try."""
        if not self._size:
            yield from ((job, job.run(self._out, self._log)) for job in map(make, range(count)))
            return
        queue, retried = deque(range(count)), set[int]()
        while busy := self._hand_out(queue, make):
            before = time.monotonic()
            ready = wait([worker.pipe for worker in busy], timeout=_TICK)
            waited = min(time.monotonic() - before, 2 * _TICK)  # any more was spent stopped, or asleep
            for worker in busy:
                number, job = worker.jobs[0]
                answered = worker.pipe in ready
                worker.waited += waited
                if worker.starting and (not answered or worker.hear_of_start()):
                    continue
                if not answered and (job.timeout is None or worker.waited <= job.timeout):
                    continue
                worker.jobs.popleft()
                if answered and (record := worker.receive()):
                    yield job, record
                    continue
                worker.stop()
                self._workers.remove(worker)
                queue.extendleft(other for other, _ in worker.jobs)
                if not answered:
                    yield job, job.abandoned(_overran(job.timeout), bad_input=True)
                elif number in retried:
                    yield job, job.abandoned(_died(worker.process.exitcode))
                else:
                    retried.add(number)
                    queue.appendleft(number)

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def _hand_out(self, queue: deque[int], make: Callable[[int], Job]) -> list[_Worker]:
        """Give each idle worker a batch, smaller as the queue empties so that all finish together."""
        idle = [worker for worker in self._workers if not worker.jobs]
        while len(idle) < len(queue) and len(self._workers) < self._size:
            idle.append(_Worker(self._out.root))
            self._workers.append(idle[-1])
        for worker in idle[: len(queue)]:
            size = max(1, min(_LARGEST_BATCH, len(queue) // (8 * self._size)))
            worker.give([(number, make(number)) for number in [queue.popleft() for _ in range(size)]])
        return [worker for worker in self._workers if worker.jobs]


def _overran(timeout: float | None) -> str:
    return (
        f"It was stopped after {timeout:g} s, as an endless loop.\nIf the machine was only busy, run again."
    )


def _died(exit_code: int | None) -> str:
    return (
        f"Its worker died twice (exit status {exit_code}).\n"
        "The input may be damaged, or the machine short of memory; try again with -n 1."
    )


def _serve(pipe: Connection, out: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and stops us
    gc.set_threshold(50_000)  # decoding makes millions of small objects, and hardly any cycles
    with suppress(Exception):  # as under a cap on memory, which the first job then meets and reports
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    with OrphanLog(OutFolder(out)) as log, suppress(EOFError, OSError, MemoryError, ImportError):
        pipe.send(None)
        while True:
            folder = OutFolder(out)  # anew, since empty folders may be swept between two batches
            for job in pipe.recv():
                pipe.send(job.run(folder, log))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
