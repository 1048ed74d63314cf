"""The errors that a run survives, because healthy clients are full of them. Each is reported."""

import re
from typing import Literal

from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.budget import Budget
from gamelode.ragnarok.lua.origins import line_of, origin
from gamelode.ragnarok.lua.values import TRUE, Closure, Value, show

Lapse = Literal["nil key", "game call", "missing file"]

_GAME_FUNCTION = re.compile(r"(?:[cC]_)?(?P<getter>Get)[A-Z]\w*|[cC]_\w+|(?:Add|Insert|Set)[A-Z]\w*")
"""How the game's executable names the functions that it lends to scripts. No file lists them."""

_NOTE_BYTES = 2000


class Lapses:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._origins: dict[tuple[Function, int], str] = {}
        self.notes: dict[str, Lapse] = {}
        """Each in a sentence, in the order met."""

    def skip_entry(self, closure: Closure, pc: int, register: int) -> None:
        """The key of a store is nil, as when an id table lags behind. Strict Lua loses the whole table."""
        key = self._origin(closure.function, pc, register) or "a key"
        line = line_of(closure.function, pc)
        at = f"instruction {pc + 1}" if line is None else f"line {line}"
        self.notes[f"{closure.script}, {at}: skipped the entry for {key}, which is nil."] = "nil key"

    def game_function(self, closure: Closure, pc: int, register: int) -> Value:
        """A stand-in for a callee that is nil, if it is the game's: it finds nothing, or reports success."""
        name = self._origin(closure.function, pc, register)
        if not (match := _GAME_FUNCTION.fullmatch(name)):
            return None
        self.notes[f"{closure.script}: skipped the calls to {name}, which only the game has."] = "game call"
        return lambda *_: [None if match["getter"] else TRUE]

    def skip_file(self, path: bytes) -> None:
        """A loader names a file that the client lacks. Servers list more than they ship."""
        self._budget.allocate(_NOTE_BYTES)
        self.notes[f"skipped '{show(path)}': the client has no such script."] = "missing file"

    def _origin(self, function: Function, pc: int, register: int) -> str:
        self._budget.spend(10)
        if (function, pc) not in self._origins:
            self._budget.allocate(_NOTE_BYTES)
            self._origins[function, pc] = origin(function, pc, register, self._budget) or ""
        return self._origins[function, pc]
