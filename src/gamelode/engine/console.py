"""What the user reads while a command runs."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from textwrap import indent
from typing import TextIO

_ALIKE_SHOWN, _ALIKE_NAMED = 3, 10
_CAUSE = re.compile(r"(?m)(?<!\S)[A-Za-z]+(?: [a-z]+)*(?=[ ,]|\.?$)")  # the first words that are no name


class Console:
    def __init__(self, *, quiet: bool = False) -> None:
        self.quiet, self.alerts = quiet, not quiet
        self.warnings: list[str] = []
        self.errors: dict[str, None] = {}
        """In order, each once."""
        self.error_count = 0
        self._held: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._alike: dict[tuple[str, ...], list[str]] = defaultdict(list)

    def say(self, text: str) -> None:
        if not self.quiet:
            _show(text, sys.stdout)

    def warn(self, text: str, topic: str = "", *, show: bool = True) -> None:
        """Those with a topic wait to be summed up, a line for each cause. The manifest lists them all."""
        self.warnings.append(text)
        if topic:
            self._held[topic, *_CAUSE.findall(text)[:1]].append(text)
        elif show:
            self._alert(f"warning: {text}")

    def error(self, text: str, *, show: bool = True) -> None:
        self.error_count += 1
        if show and text not in self.errors:
            self._alert(f"error: {text}")
        self.errors[text] = None

    def failed(self, task: str, errors: list[str], *, optional: bool) -> None:
        """Of many tasks that fail for one cause, the first few are shown. The manifest has them all."""
        severity, tell = ("warning", self.warn) if optional else ("error", self.error)
        alike = self._alike[severity, *_CAUSE.findall(errors[0])[:1]]
        alike.append(task)
        for error in errors:
            tell(f"{task} failed: {error}", show=len(alike) <= _ALIKE_SHOWN)

    def sum_up(self) -> None:
        for first, *rest in self._held.values():
            more = f" ({len(rest):,} more like it in manifest.json)" if rest else ""
            self._alert(f"warning: {first}{more}")
        for (severity, *_), tasks in self._alike.items():
            if rest := tasks[_ALIKE_SHOWN:]:
                names = ", ".join(rest[:_ALIKE_NAMED]) + (", ..." if rest[_ALIKE_NAMED:] else "")
                self._alert(f"{severity}: {len(rest):,} more failed as {tasks[0]} did: {names}")
        self._held, self._alike = defaultdict(list), defaultdict(list)

    def _alert(self, text: str) -> None:
        first, _, rest = text.partition("\n")
        if self.alerts:
            _show(f"{first}\n{indent(rest, '  ')}".rstrip(), sys.stderr)


@contextmanager
def progress(description: str, total: int, *, in_bytes: bool = False) -> Iterator[Callable[[int], None]]:
    """Yields a function that advances a bar, from any thread. Off a terminal and in CI there is no bar."""
    if not sys.stdout.isatty() or os.environ.get("CI"):
        yield lambda amount: None
        return
    from rich import progress as rich

    done = rich.DownloadColumn() if in_bytes else rich.MofNCompleteColumn()
    label = rich.TextColumn("{task.description}", markup=False)
    with rich.Progress(label, rich.BarColumn(), done, rich.TimeRemainingColumn(), transient=True) as bar:
        yield partial(bar.advance, bar.add_task(description, total=total))


def _show(text: str, stream: TextIO) -> None:
    """A reader that has left, as under `| head`, does not stop the build."""
    try:
        print(text, file=stream, flush=True)
    except OSError:
        discard(stream)


def discard(stream: TextIO) -> None:
    """Send nowhere whatever is still buffered, or is printed later."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
