"""What the user reads while a command runs."""

import sys
from collections import Counter
from textwrap import indent

_WARNINGS_SHOWN = 25


class Console:
    def __init__(self, *, quiet: bool = False) -> None:
        self.quiet = quiet
        self.said: list[str] = []
        self.warnings: list[str] = []
        self.errors: dict[str, None] = {}
        """In order, each once."""
        self.error_count = 0
        self._shown: Counter[str] = Counter()

    def say(self, text: str) -> None:
        if self.quiet:
            self.said.append(text)
        else:
            print(text, flush=True)

    def warn(self, text: str, topic: str = "") -> None:
        """One topic cannot flood the screen; the manifest lists every warning."""
        self.warnings.append(text)
        self._shown[topic] += 1
        if not topic or self._shown[topic] <= _WARNINGS_SHOWN:
            self._alert(f"warning: {text}")
        elif self._shown[topic] == _WARNINGS_SHOWN + 1:
            self._alert(f"warning: {topic} has more warnings; manifest.json lists them all.")

    def error(self, text: str) -> None:
        self.error_count += 1
        if text not in self.errors:
            self.errors[text] = None
            self._alert(f"error: {text}")

    def _alert(self, text: str) -> None:
        if not self.quiet:
            first, _, rest = text.partition("\n")
            print(f"{first}\n{indent(rest, '  ')}".rstrip(), file=sys.stderr, flush=True)
