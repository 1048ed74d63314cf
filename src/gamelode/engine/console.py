"""What the user reads while a command runs."""

import os
import sys
from collections import Counter, defaultdict
from textwrap import indent
from typing import TextIO

_WARNINGS_SHOWN = 25
_ALIKE_SHOWN = 3
_ALIKE_NAMED = 10


class Console:
    def __init__(self, *, quiet: bool = False) -> None:
        self.quiet = quiet
        self.said: list[str] = []
        self.warnings: list[str] = []
        self.errors: dict[str, None] = {}
        """In order, each once."""
        self.error_count = 0
        self._shown: Counter[str] = Counter()
        self._alike: dict[tuple[str, str], list[str]] = defaultdict(list)

    def say(self, text: str) -> None:
        if self.quiet:
            self.said.append(text)
        else:
            _show(text, sys.stdout)

    def warn(self, text: str, topic: str = "", *, show: bool = True) -> None:
        """One topic cannot flood the screen; the manifest lists every warning."""
        self.warnings.append(text)
        self._shown[topic] += 1
        if show and (not topic or self._shown[topic] <= _WARNINGS_SHOWN):
            self._alert(f"warning: {text}")
        elif topic and self._shown[topic] == _WARNINGS_SHOWN + 1:
            self._alert(f"warning: {topic} has more warnings; manifest.json lists them all.")

    def error(self, text: str, *, show: bool = True) -> None:
        self.error_count += 1
        if show and text not in self.errors:
            self._alert(f"error: {text}")
        self.errors[text] = None

    def failed(self, task: str, errors: list[str], *, optional: bool) -> None:
        """Of many tasks that fail for one cause, the first few are shown. The manifest has them all."""
        alike = self._alike["warning" if optional else "error", errors[0].partition(": ")[2] or errors[0]]
        alike.append(task)
        for error in errors:
            (self.warn if optional else self.error)(
                f"{task} failed: {error}", show=len(alike) <= _ALIKE_SHOWN
            )

    def sum_up_failures(self) -> None:
        for (severity, _), tasks in self._alike.items():
            if rest := tasks[_ALIKE_SHOWN:]:
                names = ", ".join(rest[:_ALIKE_NAMED]) + ", ..." * (len(rest) > _ALIKE_NAMED)
                self._alert(f"{severity}: {len(rest):,} more failed as {tasks[0]} did: {names}")
        self._alike.clear()

    def _alert(self, text: str) -> None:
        if not self.quiet:
            first, _, rest = text.partition("\n")
            _show(f"{first}\n{indent(rest, '  ')}".rstrip(), sys.stderr)


def _show(text: str, stream: TextIO) -> None:
    """A reader that has left, as under `| head`, does not stop the build."""
    try:
        print(text, file=stream, flush=True)
    except OSError:
        discard(stream)


def discard(stream: TextIO) -> None:
    """Send nowhere whatever is still buffered, or is printed later."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
