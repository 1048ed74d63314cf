"""The progress bar, for tasks and downloads alike."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(description: str, total: int, *, in_bytes: bool = False) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances the bar, from any thread. Off a terminal and in CI there is no bar."""
    if not sys.stdout.isatty() or os.environ.get("CI"):
        yield lambda amount: None
        return
    from rich import progress as rich

    done = rich.DownloadColumn() if in_bytes else rich.MofNCompleteColumn()
    label = rich.TextColumn("{task.description}", markup=False)
    with rich.Progress(label, rich.BarColumn(), done, rich.TimeRemainingColumn(), transient=True) as bar:
        row = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(row, amount)
