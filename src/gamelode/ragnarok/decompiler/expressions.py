"""Replays the instructions that compute values, on a stack of expressions."""

from collections.abc import Callable
from dataclasses import replace

from gamelode.ragnarok.decompiler.flow import Flow
from gamelode.ragnarok.decompiler.frame import Frame, Test
from gamelode.ragnarok.decompiler.instructions import ARITHMETIC, COMPARISONS, UNARY
from gamelode.ragnarok.decompiler.literals import is_name
from gamelode.ragnarok.decompiler.logic import FALSE_EXIT, TRUE_EXIT, Branch, Comparison, joined
from gamelode.ragnarok.decompiler.operands import CONSTANTS, Operands
from gamelode.ragnarok.decompiler.stores import Stores
from gamelode.ragnarok.decompiler.syntax import (
    Call,
    Closure,
    Declare,
    Expression,
    Filled,
    Index,
    Method,
    Name,
    Operation,
    Spread,
    Table,
    Unary,
    Unreadable,
    Varargs,
)
from gamelode.ragnarok.formats.lub import LUA51, Boolean

Handler = Callable[[int, int, int], None]
"""Takes an instruction's operands. The frame's `pc` is already at the next instruction."""

_MIRRORED = {b"<": b">", b"<=": b">="}


class Expressions:
    def __init__(self, closure: Closure, flow: Flow, heights: list[int], frame: Frame) -> None:
        self._function, self._upvalues = closure.function, closure.upvalues
        self._code, self._heights, self._frame = flow.code, heights, frame
        self.operands = Operands(closure.function, flow.code, frame)
        self._stores = Stores(closure, flow.code, heights, frame, self.operands)
        constants = closure.function.constants
        self.handlers: dict[str, Handler] = {
            "LOADK": lambda a, b, _: self._put(a, constants[~b]),
            "GETGLOBAL": lambda a, b, _: self._put(a, self._stores.global_named(b)),
            "GETUPVAL": lambda a, b, _: self._put(a, Name(closure.upvalues[b].name)),
            "LOADBOOL": self._load_boolean,
            "LOADNIL": self._load_nil,
            "MOVE": self._move,
            "GETTABLE": self._index,
            "CONCAT": lambda a, b, _: self._put(a, Operation(b"..", frame.pop_from(b))),
            "NEWTABLE": self._new_table,
            "SETTABLE": self._set_table,
            "SETLIST": self._set_list,
            "SETGLOBAL": lambda *_: self._stores.store(),
            "SETUPVAL": lambda *_: self._stores.store(),
            "SELF": self._method,
            "CALL": self._call,
            "TAILCALL": lambda a, b, _: self._call(a, b, 0),
            "VARARG": lambda a, b, _: self._put_results(a, Varargs(), b - 1),
            "CLOSURE": self._closure,
            "TEST": lambda a, _, c: self._test(a, a, c),
            "TESTSET": self._test,
            "NOTHING": lambda *_: None,
            **dict.fromkeys(ARITHMETIC, self._arithmetic),
            **dict.fromkeys(UNARY, self._unary),
            **dict.fromkeys(COMPARISONS, self._compare),
        }

    @property
    def _op(self) -> str:
        return self._code[self._frame.pc - 1].op

    def _floor(self, written: int) -> int:
        """The lowest register that an instruction which writes to this one may use up."""
        needed = self._heights[self._frame.pc]
        return written if needed <= written + 1 else needed

    def _put(self, register: int, value: Expression) -> None:
        frame = self._frame
        if frame.tests:
            value = self._with_tests(register, value)
        height = len(frame.locals) + len(frame.values)
        if register == height:
            frame.values.append(value)
        elif register < height:
            self._stores.assign(register, value)
        else:
            raise Unreadable(f"register {register} is set before those below it")

    def _put_results(self, register: int, source: Call | Varargs, count: int) -> None:
        """A count of -1 is as many as there are."""
        if count == 1:
            self._put(register, source)
        elif count:
            self._put(register, Spread(source))
            self._frame.values += [Filled()] * (count - 1)

    def _load_boolean(self, a: int, b: int, skips: int) -> None:
        if not skips:
            self._put(a, Boolean.TRUE if b else Boolean.FALSE)
        elif value := self._join_tests(a, [], booleans=self._frame.pc - 1):
            self._put(a, value.condition())
        else:
            raise Unreadable("a comparison's value has no comparison")

    def _load_nil(self, a: int, b: int, _: int) -> None:
        if a < b and a == self._frame.height:  # several at once are no operand of `and` or `or`
            self._frame.values += [None] * (b + 1 - a)
            return
        for register in range(a, b + 1):
            self._put(register, None)

    def _move(self, a: int, b: int, _: int) -> None:
        """Any other temporary would have been computed straight into `a`."""
        top = self.operands.top(b)
        if a < b and self._stores.ends_list(b):
            self._stores.store()
        elif a < b and isinstance(top, Call | Table):
            self._put(a, self.operands.take(b, self._floor(a)))
        else:
            self._put(a, self._frame.local(b))

    def _index(self, a: int, b: int, c: int) -> None:
        floor = self._floor(a)
        key = self.operands.take_either(c, max(floor, b + 1))
        self._put(a, Index(self.operands.take(b, floor), key))

    def _arithmetic(self, a: int, b: int, c: int) -> None:
        self._put(a, Operation(ARITHMETIC[self._op], self.operands.take_pair(b, c, self._floor(a))))

    def _unary(self, a: int, b: int, _: int) -> None:
        operator, top = UNARY[self._op], self.operands.top(b)
        folds = type(top) is float if self._op == "UNM" else self._op == "NOT" and _is_jumpy(top, CONSTANTS)
        self._put(a, Unary(operator, self.operands.take(b, b + 1 if folds else self._floor(a))))

    def _new_table(self, a: int, b: int, c: int) -> None:
        # 5.0 does not count keys in brackets.
        keys = _unrounded(c) if self._function.dialect is LUA51 else len(self._code)
        self._put(a, Table(_unrounded(b), keys))

    def _set_table(self, a: int, b: int, c: int) -> None:
        """A field of a constructor, if the table is still being built, and otherwise an assignment."""
        frame, constants = self._frame, self._function.constants
        values, place = frame.values, a - len(frame.locals)
        table = values[place] if 0 <= place < len(values) and a != b and a != c else None
        floor = max(a + 1, self._heights[frame.pc])
        if (
            type(table) is not Table
            or not table.key_room
            or (floor > a + 1 and not table.item_room)
            or (frame.tests and a < frame.tests[-1].height)
        ):
            self._stores.store()
            return
        value = constants[~c] if c < 0 else self.operands.take(c, max(floor, b + 1))
        key = constants[~b] if b < 0 else self.operands.take(b, floor)
        if a < len(frame.locals):
            raise Unreadable("a table is used within its constructor")
        items = values[a - len(frame.locals) + 1 + table.waiting :]
        table.fields += [*items, (key, value)]
        table.waiting += len(items)
        table.key_room -= 1
        if frame.tests and not table.waiting:
            self._put(a, values.pop())

    def _set_list(self, a: int, _count: int, _batch: int) -> None:
        table, *items = self._frame.pop_from(a) or [None]
        if not isinstance(table, Table):
            raise Unreadable("a list is filled outside a constructor")
        table.fields += items[table.waiting :]
        table.item_room, table.waiting = max(table.item_room - len(items), 0), 0
        self._put(a, table)

    def _method(self, a: int, b: int, c: int) -> None:
        name = self.operands.take(c, a)
        if not (isinstance(name, bytes) and is_name(name)):
            raise Unreadable("a method has no name")
        self._put(a, Method(self.operands.take(b, a), name))
        self._frame.values.append(Filled())

    def _call(self, a: int, _count: int, results: int) -> None:
        function, *arguments = self._frame.pop_from(a) or [None]
        call = Call(function, arguments)
        if results == 1:
            self._frame.emit(call)
        self._put_results(a, call, results - 1)

    def _closure(self, a: int, index: int, count: int) -> None:
        frame, closure = self._frame, Closure(self._function.functions[index], [])
        here, captures = frame.pc - 1, self._code[frame.pc : frame.pc + count]
        frame.pc += count
        named_first = frame.names.starts.get(here) == a + 1  # as 5.0 does for a `local function`
        declares = a == frame.height and (named_first or ("CAPTURE", 0, a, 0) in captures)
        if declares:
            frame.emit(declaration := Declare([], [closure]))
            declaration.names.append(frame.add_local(b"f", here if named_first else frame.pc))
            frame.locals[a].declared_at = len(frame.blocks[-1].statements) - 1
        for op, _, source, _ in captures:
            closure.upvalues.append(frame.local(source) if op == "CAPTURE" else self._upvalues[source])
            closure.upvalues[-1].lasting = True
        if not declares:
            self._put(a, closure)

    def _compare(self, when: int, b: int, c: int) -> None:
        """`x > y` is compiled as `y < x`, but with x computed first."""
        operator = COMPARISONS[self._op]
        operands = self.operands.take_pair(b, c, self._heights[self._frame.pc], operator in _MIRRORED)
        right_first = c < b if min(b, c) >= 0 else c >= 0
        if operator in _MIRRORED and right_first:
            operator, operands = _MIRRORED[operator], operands[::-1]
        self._add_test(Comparison(operator, operands), when, None)

    def _test(self, a: int, b: int, when: int) -> None:
        top = self.operands.top(b)
        never_jumps = isinstance(top, CONSTANTS) and (top in (None, Boolean.FALSE)) == bool(when)
        negation = isinstance(top, Unary) and top.operator == UNARY["NOT"]
        stays = never_jumps or negation or _is_jumpy(top)
        self._add_test(self.operands.take(b, b + 1 if stays else self._heights[self._frame.pc + 1]), when, a)

    def _add_test(self, subject: Expression, when: int, carries: int | None) -> None:
        frame = self._frame
        branch = Branch(subject, bool(when), self._code[frame.pc].b, frame.pc + 1)
        frame.tests.append(Test(branch, frame.pc - 1, frame.height, carries))
        frame.pc += 1
        # In `x = y or x`, the last operand is in place already and has no instruction.
        if self._code[frame.pc].op == "SKIPBOOLS":
            register = self._code[frame.pc + 1].a
            self._put(register, frame.local(register))
        elif carries is not None and carries < frame.height and branch.target == frame.pc:
            self._put(carries, frame.local(carries))

    def _with_tests(self, register: int, value: Expression) -> Expression:
        """The `and` or `or` that this value is the last operand of, or else the value itself."""
        pc = self._frame.pc
        booleans = pc + 1 if self._code[pc].op == "SKIPBOOLS" else None
        whole = self._join_tests(register, [Branch(value, True, TRUE_EXIT, FALSE_EXIT)], booleans)
        return whole.condition() if whole else value

    def _join_tests(self, register: int, last: list[Branch], booleans: int | None) -> Branch | None:
        """Take the tests that are part of the value which ends here. `booleans` is where its LOADBOOLs are.

        Each jumps to a later operand, to the end with the tested value in the register, or to a LOADBOOL.
        """
        frame = self._frame
        frame.allowance.check_time()
        end = frame.pc if booleans is None else booleans + 2
        exits = {} if booleans is None else {booleans: FALSE_EXIT, booleans + 1: TRUE_EXIT}
        branches, operands = last[:], set()
        for test in reversed(frame.tests):
            branch = test.branch
            if test.height != frame.height:
                break
            if branch.target == end and test.carries == register:
                branch = replace(branch, target=TRUE_EXIT if branch.when else FALSE_EXIT)
            elif branch.target in exits:
                branch = replace(branch, target=exits[branch.target])
                if test.carries is not None and branch.when == (branch.target == TRUE_EXIT):
                    branch = _as_boolean(branch)
            elif branch.target not in operands:
                break
            operands.add(branch.onward)
            branches.append(replace(branch, onward=exits.get(branch.onward, branch.onward)))
        if not (count := len(branches) - len(last)):
            return None
        *_, whole = joined(reversed(branches))
        if whole:
            del frame.tests[-count:]
            frame.pc = end
        return whole


def _is_jumpy(value: Expression, also: tuple[type, ...] = ()) -> bool:
    """Whether a test or `not` of the value would be compiled into its jumps."""
    logical = (b"and", b"or", b"==", b"~=", *_MIRRORED, *_MIRRORED.values())
    return isinstance(value, also) or (isinstance(value, Operation) and value.operator in logical)


def _as_boolean(branch: Branch) -> Branch:
    """The branch on `not not x`, for a test that gives a boolean where x itself would otherwise be given."""
    assert not isinstance(branch.subject, tuple)
    return replace(branch, subject=Unary(b"not ", Unary(b"not ", branch.subject)))


def _unrounded(size: int) -> int:
    """NEWTABLE's sizes are floating-point bytes, `eeeeexxx`, rounded up."""
    return size if size < 8 else (size & 7 | 8) << (size >> 3) - 1
