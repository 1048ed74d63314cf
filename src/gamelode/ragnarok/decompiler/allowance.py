"""What one script may cost. A real one costs in proportion to its size, and a forged one need not."""

import time

from gamelode.ragnarok.decompiler.instructions import Malformed
from gamelode.ragnarok.formats.lub import Function

MAX_SOURCE_BYTES = 128 << 20
"""A constant is written at each use, so a small chunk could ask for any amount."""
BASE_SECONDS = 3.0
SECONDS_PER_INSTRUCTION = 50e-6
"""Of CPU time. Real scripts take about a tenth of this."""


class Allowance:
    def __init__(self, main: Function) -> None:
        self._room = MAX_SOURCE_BYTES
        self._seconds = BASE_SECONDS + SECONDS_PER_INSTRUCTION * sum(len(it.code) for it in main.walk())
        self._deadline = time.thread_time() + self._seconds

    def spend(self, text: bytes) -> bytes:
        """Count text that goes into the source."""
        self._room -= len(text)
        if self._room < 0:
            raise Malformed(f"its source would pass {MAX_SOURCE_BYTES >> 20} MB")
        return text

    def check_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise Malformed(f"its code is too tangled to read in {self._seconds:.0f} seconds")
