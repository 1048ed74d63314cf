"""Assignments. `a, b, c = x, y, z` computes x and y into temporaries, and then stores z, y and x."""

from gamelode.ragnarok.decompiler.frame import Frame, InsideCondition
from gamelode.ragnarok.decompiler.instructions import Code, Instruction
from gamelode.ragnarok.decompiler.literals import is_name
from gamelode.ragnarok.decompiler.operands import CONSTANTS, Operands
from gamelode.ragnarok.decompiler.syntax import (
    Assign,
    Closure,
    Expression,
    Filled,
    Index,
    Name,
    Table,
    Unreadable,
)


class Stores:
    def __init__(
        self, closure: Closure, code: Code, heights: list[int], frame: Frame, operands: Operands
    ) -> None:
        self._constants, self._upvalues = closure.function.constants, closure.upvalues
        self._code, self._heights, self._frame, self._operands = code, heights, frame, operands
        self._globals: dict[int, Name] = {}

    def global_named(self, operand: int) -> Name:
        if operand not in self._globals:
            name = self._constants[~operand]
            if not (isinstance(name, bytes) and is_name(name)):
                raise Unreadable("a global has a name that Lua cannot spell")
            self._globals[operand] = Name(name)
        return self._globals[operand]

    def ends_list(self, register: int) -> bool:
        """Whether the register holds a call's last result, and the next instructions store the others."""
        frame = self._frame
        is_last = register == frame.height - 1 and frame.values and isinstance(frame.values[-1], Filled)
        return bool(is_last and self._run(frame.pc - 1))

    def store(self) -> None:
        """Read the statement that the last instruction, a store, begins."""
        pc = self._frame.pc - 1
        source = _source(self._code[pc])
        assert source is not None
        if self.ends_list(source):
            self._finish([], [], pc)
        elif self._code[pc].op == "SETTABLE":
            floor = max(self._heights[pc + 1], self._code[pc].a + 1, self._code[pc].b + 1)
            self._finish([self._code[pc]], [self._operands.take_either(source, floor)], pc + 1)
        else:
            self._finish([self._code[pc]], [self._operands.take(source, self._heights[pc + 1])], pc + 1)

    def assign(self, register: int, value: Expression) -> None:
        """Read the statement that begins by computing this value straight into a local."""
        self._frame.local(register)
        self._finish([Instruction("MOVE", register)], [value], self._frame.pc)

    def _finish(self, stores: list[Instruction], values: list[Expression], pc: int) -> None:
        frame = self._frame
        if frame.tests:
            raise InsideCondition
        if run := self._run(pc, stores):
            values = frame.pop_from(frame.height - len(run)) + values
        frame.pc = pc + len(run)
        floor = max([self._heights[frame.pc], *(it.a + 1 for it in stores + run if it.op == "MOVE")])
        targets = [self._target(store, floor) for store in stores + run]
        frame.emit(Assign(targets[::-1], values))

    def _run(self, pc: int, before: list[Instruction] | None = None) -> list[Instruction]:
        """The stores from `pc` on that use up the waiting values, from the top down."""
        frame, run = self._frame, []
        height, highest_target = frame.height, max(map(_highest_target, before or ()), default=-1)
        whole = 0
        for value in reversed(frame.values):
            store, height = self._code[pc], height - 1
            highest_target = max(highest_target, _highest_target(store))
            if pc >= frame.blocks[-1].end or _source(store) != height or pc in frame.names.starts:
                break
            if max(self._heights[pc + 1], highest_target + 1) > height:
                break
            run.append(store)
            pc += 1
            whole = whole if isinstance(value, Filled) else len(run)
        return run[:whole]

    def _target(self, store: Instruction, floor: int) -> Expression:
        op, a, b, _ = store
        if op == "SETTABLE":
            key = self._operands.take_either(b, max(floor, a + 1))
            return Index(self._operands.take(a, floor, unless=(Table, Closure, *CONSTANTS)), key)
        if op == "SETGLOBAL":
            return self.global_named(b)
        return self._upvalues[b] if op == "SETUPVAL" else self._frame.local(a)


def _source(store: Instruction) -> int | None:
    """The operand that a store takes its value from."""
    op, a, b, c = store
    return {"SETGLOBAL": a, "SETUPVAL": a, "MOVE": b, "SETTABLE": c}.get(op)


def _highest_target(store: Instruction) -> int:
    op, a, b, _ = store
    return {"MOVE": a, "SETTABLE": max(a, b)}.get(op, -1)
