"""Reads a function from its first instruction to its last, opening and closing blocks on the way."""

from collections.abc import Container
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from gamelode.ragnarok.decompiler.allowance import Allowance
from gamelode.ragnarok.decompiler.expressions import Expressions, Handler
from gamelode.ragnarok.decompiler.flow import Flow
from gamelode.ragnarok.decompiler.frame import Block, Frame, InsideCondition, Test
from gamelode.ragnarok.decompiler.heights import LOOP_REGISTERS, needed_heights
from gamelode.ragnarok.decompiler.instructions import Code
from gamelode.ragnarok.decompiler.logic import Branch, joined
from gamelode.ragnarok.decompiler.names import Names
from gamelode.ragnarok.decompiler.scopes import end_reused_scope
from gamelode.ragnarok.decompiler.syntax import (
    Break,
    Call,
    Closure,
    For,
    If,
    Local,
    Loop,
    Return,
    Statement,
    Unreadable,
    Varargs,
)
from gamelode.ragnarok.formats.lub import LUA50, Boolean


class Reader:
    def __init__(
        self, closure: Closure, code: Code, globals_used: Container[bytes], allowance: Allowance
    ) -> None:
        function = closure.function
        self._is_50 = function.dialect is LUA50
        self._flow = Flow(code)
        self._code, self._heights = code, needed_heights(self._flow)
        self._frame = frame = Frame(
            Names(function, globals_used, (it.name for it in closure.upvalues)), allowance
        )
        self._expressions = Expressions(closure, self._flow, self._heights, frame)
        self._handlers: dict[str, Handler] = self._expressions.handlers | {
            "RETURN": self._return,
            "JMP": self._jump,
            "CLOSE": self._close,
            "FORPREP": self._numeric_for,
            "FORIN": self._generic_for,
            "WHILE": self._while_50,
        }
        self.parameters = [frame.add_local(b"p", 0) for _ in range(function.parameters)]
        if function.has_arg:
            frame.locals.append(Local(b"arg"))

    def read(self) -> list[Statement]:
        frame, body = self._frame, list[Statement]()
        end = len(self._code) - 1  # the compiler adds the last RETURN
        frame.blocks.append(Block(body, 0, end, end, len(frame.locals)))
        # Registers start as nil, so 5.1 does not load the nils that a function begins with.
        if not self._is_50:
            frame.values += [None] * (max(self._heights[0], frame.names.starts.get(0, 0)) - frame.height)
        while frame.blocks:
            try:
                self._read_block()
            except InsideCondition:
                self._condition()
        return body

    def _read_block(self) -> None:
        """Read on until the innermost block ends, or another opens."""
        frame, code, heights, handlers = self._frame, self._code, self._heights, self._handlers
        blocks, variables, values = frame.blocks, frame.locals, frame.values
        block, marked = blocks[-1], self._marked
        while blocks[-1] is block:
            pc = frame.pc
            if pc in marked or pc >= block.end or len(variables) + len(values) > heights[pc]:
                self._between_statements(block)
                if not blocks or blocks[-1] is not block:
                    return
            op, a, b, c = code[pc]
            if op not in handlers:
                raise Unreadable(f"instruction {pc + 1} is out of place")
            frame.pc = pc + 1
            handlers[op](a, b, c)

    @cached_property
    def _marked(self) -> set[int]:
        return {*self._frame.names.starts, *self._frame.names.ends, *self._flow.loops}

    def _between_statements(self, block: Block) -> None:
        """Do what takes no instruction: declare locals, end their scopes, begin a loop, end the block."""
        frame, pc = self._frame, self._frame.pc
        frame.declare(frame.names.starts.get(pc, 0), together=True)
        if frame.height > self._heights[pc]:
            frame.declare(frame.height)
        last = self._loop_end(block)
        if frame.tests:
            if last is not None or pc >= block.end:
                raise InsideCondition
        elif pc >= block.end:
            frame.close()
        else:
            if frame.names.ends.get(pc, frame.height) < len(frame.locals) and self._code[pc].op != "CLOSE":
                frame.end_scope(max(frame.names.ends[pc], block.base))
            if not frame.values:
                end_reused_scope(frame, self._code, self._heights, last)
            if last is not None:
                self._loop(last)

    def _loop_end(self, block: Block) -> int | None:
        """The last jump back to this instruction, if a loop that is not yet open starts here."""
        pc = self._frame.pc
        backs = [back for back in self._flow.loops.get(pc, ()) if back < block.end]
        for outer in takewhile(lambda it: it.start <= pc, reversed(self._frame.blocks)) if backs else ():
            if outer.start == pc and outer.loop:
                # In a `while`, these end `if`s. In a `repeat`, the conditional ones are its `until`.
                backs = [it for it in backs if outer.loop.tests_last and self._code[it].op == "JMP"]
            break
        return backs[-1] if backs else None

    def _loop(self, last: int) -> None:
        frame, loop = self._frame, Loop(Boolean.TRUE, tests_last=self._code[last].op == "BRANCH")
        frame.emit(loop)
        block = frame.open(loop.body, frame.pc, last + loop.tests_last, last + 1)
        block.exit, block.loop = last + 1, loop

    def _while_50(self, _: int, test: int, end: int) -> None:
        frame, loop, start = self._frame, Loop(Boolean.TRUE), self._frame.pc
        frame.emit(loop)
        if self._code[test].op != "JMP":
            frame.open([], start, end, end).loop = loop
        frame.open(loop.body, start, test, test if self._code[test].op != "JMP" else end).exit = end

    def _numeric_for(self, a: int, end: int, _: int) -> None:
        self._for(True, a, 1, end, end + 1)

    def _generic_for(self, a: int, end: int, count: int) -> None:
        self._for(False, a, count, end, end + 2)

    def _for(self, numeric: bool, a: int, count: int, end: int, resume: int) -> None:
        frame, start = self._frame, self._frame.pc
        loop = For(numeric, [], frame.pop_from(a))
        frame.emit(loop)
        # 5.1 keeps three registers to itself. 5.0 counts in the first, or gives the third to the key.
        before, after = (LOOP_REGISTERS, 0) if not self._is_50 else (0, 2) if numeric else (2, 0)
        frame.locals += [Local(b"(for)")] * before
        loop.names = [frame.add_local(b"i" if numeric else b"v" if n else b"k", start) for n in range(count)]
        frame.locals += [Local(b"(for)")] * after
        block = frame.open(loop.body, start, end, resume)
        block.exit, block.hidden = resume, block.base - a

    def _condition(self) -> None:
        """The first tests are a condition. Whatever was read after them is read again, as the body."""
        frame, block, destination = self._frame, self._frame.blocks[-1], self._flow.destination
        tests = self._leading_tests()
        branches = [
            replace(it.branch, target=destination(it.branch.target), onward=destination(it.branch.onward))
            for it in tests
        ]
        choices = [(whole, test) for whole, test in zip(joined(branches), tests, strict=True) if whole]
        for whole, last in reversed(choices) if block.loop else ():
            if self._loop_condition(block, whole, last.branch.onward):
                frame.pc = last.branch.onward
                return None
        for whole, last in reversed(choices):
            start = last.branch.onward
            if (end := self._flow.place(last.branch.target, start, block.end)) is not None:
                return self._if(If(whole.inverted().condition()), start, end)
        raise Unreadable(f"the test at instruction {tests[0].pc + 1} leaves its block")

    def _leading_tests(self) -> list[Test]:
        """Take the tests that can be of one condition, and put the stack back as it was after the first."""
        frame = self._frame
        first, *others = frame.tests
        frame.tests.clear()
        frame.pop_from(first.height)
        frame.pc = first.pc
        if self._code[first.pc].op == "TESTSET":
            raise Unreadable(f"the value tested at instruction {first.pc + 1} is never used")
        if first.carries == first.height < self._heights[first.branch.target]:  # it tests a new local
            assert not isinstance(first.branch.subject, tuple)
            frame.values.append(first.branch.subject)
            first, others = (
                replace(first, branch=replace(first.branch, subject=frame.local(first.height))),
                [],
            )
        frame.declare(frame.height)

        def belongs(test: Test) -> bool:
            alike = test.height == first.height >= self._heights[test.branch.target]
            return alike and self._code[test.pc].op != "TESTSET"

        return [first, *takewhile(belongs, others)]

    def _loop_condition(self, block: Block, whole: Branch, after: int) -> bool:
        """Give the block's loop this condition, if it stands where the loop's own would."""
        loop, destination = block.loop, self._flow.destination
        assert loop
        repeats = after == block.end == block.resume and whole.target == destination(block.start)
        if repeats and loop.tests_last:
            loop.condition = whole.inverted().condition()
            if self._is_50 and len(self._frame.locals) > block.base:  # 5.0's `until` cannot see them
                loop.body.append(If(loop.condition, [Break()]))
                loop.condition, loop.tests_last = Boolean.TRUE, False
        elif repeats and not block.statements:
            loop.condition = whole.condition()
        elif loop.tests_last or block.statements or whole.target != destination(block.resume):
            return False
        elif loop.condition is Boolean.TRUE:
            loop.condition = whole.inverted().condition()
        else:
            return False
        return True

    def _if(self, statement: If, start: int, end: int) -> None:
        frame, block = self._frame, self._frame.blocks[-1]
        frame.emit(statement)
        op, _, target, _ = self._code[end - 1]
        skips_else = op == "JMP" and end > start and not start <= target < end and not self._breaks(target)
        if skips_else and (finish := self._flow.place(target, end, block.end)) is not None:
            statement.otherwise = []
            frame.open(statement.otherwise, start, finish, finish)
            frame.open(statement.body, start, end - 1, end)
        else:
            frame.open(statement.body, start, end, end)

    def _breaks(self, target: int) -> bool:
        after_loop = self._frame.blocks[-1].exit
        return after_loop is not None and self._flow.destination(target) == self._flow.destination(after_loop)

    def _jump(self, _a: int, target: int, _c: int) -> None:
        frame = self._frame
        if self._breaks(target):
            frame.emit(Break())
            return
        frame.emit(skipped := If(Boolean.TRUE))  # a constant condition leaves no test
        if (end := self._flow.place(target, frame.pc, frame.blocks[-1].end)) is None:
            raise Unreadable(f"the jump at instruction {frame.pc} leaves its block")
        skipped.otherwise = []
        frame.open(skipped.otherwise, frame.pc, end, end)

    def _close(self, a: int, _b: int, _c: int) -> None:
        """CLOSE ends the scope of captured locals. The compiler adds it to a block's end and a `break`."""
        frame, block = self._frame, self._frame.blocks[-1]
        op, lower, target, _ = self._code[frame.pc]
        leaves = frame.pc == block.end or (op == "JMP" and self._breaks(target))
        if frame.tests:
            raise InsideCondition
        if len(frame.blocks) == 1 or a > block.base or not (leaves or (op == "CLOSE" and lower < a)):
            frame.end_scope(a)

    def _return(self, a: int, count: int, _: int) -> None:
        frame = self._frame
        if count == 2:
            frame.emit(
                Return([self._expressions.operands.take(a, self._heights[frame.pc], unless=(Call, Varargs))])
            )
        else:
            frame.emit(Return([] if count == 1 else frame.pop_from(a)))
