"""What one script may spend. Each limit is far above the needs of any real table."""

import gc
import sys
import time
from collections.abc import Iterator
from itertools import chain, repeat

from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.values import LimitError

BASE_INSTRUCTIONS = 3_000_000
"""What any script may run: enough to go through another's 30,000 items, yet soon spent by an endless loop."""
EARNED_INSTRUCTIONS = 50
"""More, for each instruction of its top-level code. An itemInfo needs 1, and EnchantList.lub 17."""
MAX_INSTRUCTIONS = 10_000_000
MAX_CALL_DEPTH = 200
MAX_STRING_BYTES = 16 << 20
MAX_MEMORY = 256 << 20
"""All tables, entries, closures and strings that a script makes, at the sizes below."""
MAX_CPU_SECONDS = 10
"""For work that is not counted, such as finding a huge string among a table's keys."""

MAIN_FACTOR = 8
"""A `main()` goes through all that its script has made, and may load several item files more. It starts
afresh, and by the size of those files earns up to this many times the instructions, memory and time."""

ENTRY_BYTES = 80
TABLE_BYTES = 200
STRING_BYTES = 40

_RATION = 1000
_EARNED_BYTES = 100
_LOOKUP_BYTES = 1 << 16
_LONG_STRING = 4096
"""Copying or comparing this many bytes counts as an instruction."""


class Budget:
    def __init__(self) -> None:
        self.memory = MAX_MEMORY
        self._spent = 0
        self._allowed = BASE_INSTRUCTIONS
        self._factor = 1
        self._earned_memory = 0
        self._admitted: set[Function] = set()
        self._made_room = False
        self._long_strings: list[bytes] = []
        self._refund_below = MAX_MEMORY
        self._deadline = time.thread_time() + MAX_CPU_SECONDS
        self.ticks = self._new_ticks()
        """One item an instruction. A loop over it counts at the speed of C, and ends in a LimitError."""

    def _new_ticks(self) -> Iterator[None]:
        return chain.from_iterable(iter(self._ration, None))

    def _ration(self) -> Iterator[None]:
        try:
            self.spend(_RATION)
            self.allocate(0)  # the interpreter's hottest paths subtract without checking
            if time.thread_time() > self._deadline:
                raise LimitError(f"the script ran for more than {MAX_CPU_SECONDS * self._factor} seconds")
        except BaseException:
            self.ticks = self._new_ticks()  # an error ends a chain for good
            raise
        return repeat(None, _RATION)

    def admit(self, main: Function) -> None:
        """Allow for the script, or for a file that it loads. Loading one again earns nothing."""
        if main not in self._admitted:
            self._admitted.add(main)
            self._earn()

    def begin_main(self) -> None:
        self._factor = MAIN_FACTOR
        self._earn()
        self._restart()

    def begin_lookup(self) -> None:
        """The game may call a lookup function any number of times, so what one call drops is given back."""
        self.memory = min(self.memory + _LOOKUP_BYTES, MAX_MEMORY)
        self._restart()

    def _restart(self) -> None:
        self._spent = 0
        self._deadline = time.thread_time() + MAX_CPU_SECONDS * self._factor

    def _earn(self) -> None:
        size = sum(len(main.code) for main in self._admitted)
        self._allowed = min(BASE_INSTRUCTIONS + EARNED_INSTRUCTIONS * size, MAX_INSTRUCTIONS * self._factor)
        earned = min(_EARNED_BYTES * size, MAX_MEMORY * (self._factor - 1))
        self.memory += earned - self._earned_memory
        self._earned_memory = earned

    def spend(self, instructions: int) -> None:
        """Count work that is worth many instructions."""
        self._spent += instructions
        if self._spent > self._allowed:
            raise LimitError(f"the script ran more than {self._allowed:,} instructions, and may be endless")

    def scan(self, string: bytes) -> None:
        """Count one pass over a string."""
        self.spend(len(string) // _LONG_STRING)

    def allocate(self, size: int) -> None:
        self.memory -= size
        if not self._made_room and self.memory < MAX_MEMORY * 3 // 4:
            self._made_room = True
            gc.collect()  # a run is a cycle of references, so earlier scripts may still hold their share
        if self.memory < 0:
            limit = MAX_MEMORY + self._earned_memory
            raise LimitError(f"the script's tables and strings passed the limit of {limit >> 20} MB")

    def allocate_string(self, size: int) -> None:
        """Call this before making the string."""
        if size > MAX_STRING_BYTES:
            raise LimitError(f"a string of {size:,} bytes passed the limit of {MAX_STRING_BYTES:,}")
        self.allocate(STRING_BYTES + size)

    def join(self, parts: list[bytes], separator: bytes = b"") -> bytes:
        self.allocate_string(sum(map(len, parts)) + len(separator) * len(parts))
        return separator.join(parts)

    def concatenate(self, head: bytes, tail: bytes) -> bytes:
        """A long result is the only memory that is ever given back, which `s = s .. x` in a loop needs."""
        if not (head and tail):
            return head or tail
        self.allocate_string(len(head) + len(tail))
        result = head + tail
        if len(result) >= _LONG_STRING:
            self.scan(result)
            self._long_strings.append(result)
            if self.memory < self._refund_below:
                self._refund()
        return result

    def _refund(self) -> None:
        """Give back the long strings that have no more references than a fresh one in the same list."""
        strings = [*self._long_strings, bytes(_LONG_STRING)]
        self._long_strings.clear()
        self.spend(len(strings))
        references = list(map(sys.getrefcount, strings))
        for string, count in zip(strings[:-1], references, strict=False):
            if count > references[-1]:
                self._long_strings.append(string)
            else:
                self.memory += len(string)
        self._refund_below = self.memory - min(MAX_STRING_BYTES, self.memory // 2)
