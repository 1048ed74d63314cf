"""Whether an operand is a temporary, whose expression belongs in the instruction's own, or a local."""

from gamelode.ragnarok.decompiler.frame import Frame
from gamelode.ragnarok.decompiler.instructions import Code
from gamelode.ragnarok.decompiler.syntax import Expression, Filled, Local
from gamelode.ragnarok.formats.lub import LUA51, Boolean, Function

CONSTANTS = (bytes, float, Boolean, type(None))

_IN_REACH = 256
"""How many constants a 5.1 operand can name. Once there are more, all but strings go through a register."""
_NAMED_AHEAD = 4
"""An assignment's targets join the constants before any instruction names them."""


class Operands:
    def __init__(self, function: Function, code: Code, frame: Frame) -> None:
        self._frame, self._constants = frame, function.constants
        self._in_reach = set(function.constants[:_IN_REACH] if function.dialect is LUA51 else ())
        crowded = (pc for pc, it in enumerate(code) if ~min(it.b, it.c) >= _IN_REACH - _NAMED_AHEAD)
        self._crowded_from = next(crowded, len(code)) if function.dialect is LUA51 else 0

    def top(self, register: int) -> Expression:
        """The value that waits in this register if it is the highest, and otherwise a `Filled`."""
        frame = self._frame
        if not frame.values or register != frame.height - 1:
            return Filled()
        # What was computed before a test cannot be an operand of what is computed after it.
        return Filled() if frame.tests and register < frame.tests[-1].height else frame.values[-1]

    def take(self, operand: int, floor: int, unless: tuple[type, ...] = ()) -> Expression:
        """Registers below `floor` are needed later. `unless` are kinds of value that would compile
        differently if written in place, as a copy of a local always would."""
        if operand < 0:
            return self._constants[~operand]
        if operand >= floor and not isinstance(self.top(operand), (Filled, Local, *unless)):
            return self._frame.values.pop()
        return self._frame.local(operand)

    def take_either(self, operand: int, floor: int) -> Expression:
        """For an operand that may name a constant. One that was loaded needlessly is in a local."""
        value = self.top(operand)
        if type(value) is bytes:
            needless = value in self._in_reach
        else:
            needless = isinstance(value, CONSTANTS) and self._frame.pc < self._crowded_from
        return self.take(operand, operand + 1 if needless else floor)

    def take_pair(self, left: int, right: int, floor: int, any_order: bool = False) -> list[Expression]:
        """The left operand is computed first, unless it is a number or `any_order` is set."""
        if left > right >= 0:
            first = self.take_either(left, floor)
            return [first, self.take_either(right, floor if any_order or type(first) is float else left)]
        second = self.take_either(right, max(floor, left + 1))
        return [self.take_either(left, floor), second]
