"""Worker processes, spawned on every platform so that there is one behaviour to test.

`concurrent.futures` cannot say which task a dead worker was running, nor stop one that runs too long.
Pebble can, but its time limit goes by the clock, and it takes tasks one by one.
"""

import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from types import ModuleType

from gamelode.engine.job import Job
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Record

_Maker = Callable[[str], Job]

_LARGEST_BATCH = 32
_MOST = 60  # Windows cannot wait on many more pipes
_ALONE_SECONDS = 1  # a worker's imports cost half of that, so shorter work is left to the first
_LONG_SECONDS = 3  # of processor time, beside which a new worker costs little
_ANSWER_SECONDS = 0.1  # quick jobs are answered together, since waking the parent costs as much as one
_OVERRAN = 86  # the exit status of a worker whose job has used up its time
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # each core already has a worker
    # Or glibc hands each picture's buffers back to the system, and faults them in again for the next.
    "MALLOC_MMAP_THRESHOLD_": str(4 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(16 << 20),
}


class _Worker:
    def __init__(self, out: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, out), daemon=True)
        self.jobs: deque[Job] = deque()
        self.seconds = 0.0
        os.environ.update(_ENVIRONMENT)  # a spawned process has no environment of its own to set
        # A spawned process first imports the parent's __main__, and doit's takes a tenth of a second.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, for Ctrl-C as it starts up
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
            sys.modules["__main__"] = main
        theirs.close()

    def stop(self) -> int | None:
        """Returns its exit status."""
        self.process.kill()
        self.process.join()
        self.pipe.close()
        return self.process.exitcode


class Pool:
    """Up to `size` workers, started when first needed. With size 0, jobs run in this process."""

    def __init__(self, out: OutFolder) -> None:
        self._out, self._workers, self.size = out, list[_Worker](), 0

    def run(self, names: Sequence[str], make: _Maker) -> Iterator[tuple[Job, Record]]:
        """Run a job for each name. If a worker dies, each job that it had not answered gets a try alone."""
        if not self.size:
            yield from ((job, job.run(self._out)) for job in map(make, names))
            return
        queue, suspects, alone_until = deque(names), set[str](), time.monotonic() + _ALONE_SECONDS
        while queue or any(worker.jobs for worker in self._workers):
            alone = time.monotonic() < alone_until
            busy = self._hand_out(queue, make, 1 if alone else min(self.size, _MOST), singly=bool(suspects))
            ready = wait([worker.pipe for worker in busy], _ALONE_SECONDS / 10 if alone else None)
            for worker in (each for each in busy if each.pipe in ready):
                try:
                    records, worker.seconds = worker.pipe.recv()
                except (EOFError, OSError):
                    worker.process.join(5)  # its pipe closes a moment before it has a status
                    self._workers.remove(worker)
                    status, job = worker.stop(), worker.jobs[0]
                    if len(worker.jobs) > 1 or (status != _OVERRAN and job.name not in suspects):
                        suspects.update(each.name for each in worker.jobs)
                        queue.extendleft(each.name for each in worker.jobs)
                        continue
                    records = [job.abandoned(_why_lost(job, status), bad_input=status == _OVERRAN)]
                yield from ((worker.jobs.popleft(), record) for record in records)

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def renew(self) -> None:
        """Let go of workers that have been long at work, and so of all that earlier stages loaded in them."""
        if any(worker.seconds > _LONG_SECONDS for worker in self._workers):
            self.close()

    def _hand_out(self, queue: deque[str], make: _Maker, most: int, *, singly: bool) -> list[_Worker]:
        """Give each idle worker a batch, smaller as the queue empties so that all finish together."""
        while sum(not each.jobs for each in self._workers) < len(queue) and len(self._workers) < most:
            self._workers.append(_Worker(self._out.root))
        for worker in (each for each in self._workers if queue and not each.jobs):
            size = 1 if singly else max(1, min(_LARGEST_BATCH, len(queue) // (8 * self.size)))
            worker.jobs = deque(make(queue.popleft()) for _ in range(size))
            with suppress(OSError):  # if it has died, reading its answer finds out
                worker.pipe.send(worker.jobs)
        return [worker for worker in self._workers if worker.jobs]


def _why_lost(job: Job, status: int | None) -> str:
    if status == _OVERRAN:
        return f"It was stopped after {job.timeout:g} s of processor time, as an endless loop."
    hint = "The input may be damaged, or the machine short of memory; try again with -n 1."
    return f"Its worker died twice (exit status {status}).\n{hint}"


def _serve(pipe: Connection, out: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and stops us
    gc.set_threshold(50_000)  # decoding makes millions of small objects, and hardly any cycles
    deadline = math.inf

    def watch() -> None:
        """Time counts only while this process runs, so a busy or sleeping machine stops no job."""
        while (parent := multiprocessing.parent_process()) and parent.is_alive():
            parent.join(0.5)
            if time.process_time() > deadline:
                os._exit(_OVERRAN)
        os._exit(1)

    with suppress(RuntimeError):  # as under a cap on memory, which the first job then meets and reports
        threading.Thread(target=watch, daemon=True).start()
    with suppress(EOFError, OSError, MemoryError, ImportError):
        while True:
            folder = OutFolder(out)  # anew, since empty folders may be swept between two batches
            jobs, records, answered = pipe.recv(), [], time.monotonic()
            for job in jobs:
                deadline = time.process_time() + (job.timeout or math.inf)
                records.append(job.run(folder))
                deadline = math.inf
                if job is jobs[-1] or time.monotonic() - answered > _ANSWER_SECONDS:
                    pipe.send((records, time.process_time()))
                    records, answered = [], time.monotonic()
