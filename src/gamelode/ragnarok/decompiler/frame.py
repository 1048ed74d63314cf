"""The registers and open blocks of the function that is being read."""

from __future__ import annotations

from dataclasses import dataclass, field

from gamelode.ragnarok.decompiler.allowance import Allowance
from gamelode.ragnarok.decompiler.logic import Branch
from gamelode.ragnarok.decompiler.names import Names
from gamelode.ragnarok.decompiler.syntax import (
    Declare,
    Do,
    Expression,
    Filled,
    Local,
    Loop,
    Statement,
    Unreadable,
)


@dataclass
class Block:
    statements: list[Statement]
    start: int
    end: int
    resume: int
    """Where reading goes on after it."""
    base: int
    """The register of its first local."""
    exit: int | None = None
    """Where a `break` goes."""
    loop: Loop | None = None
    """The loop whose condition may be found in this block."""
    hidden: int = 0
    """How many registers below `base` end with it: those of a `for`."""


@dataclass(frozen=True)
class Test:
    """A conditional jump that is not yet known to belong to a statement or to a value."""

    branch: Branch
    pc: int
    height: int
    carries: int | None
    """The register that holds the tested value after the jump."""


class InsideCondition(Exception):
    """A statement has begun after some tests, so they are the condition of an `if` or a loop."""


@dataclass
class Frame:
    """The locals fill the lowest registers, and the values that wait to be used lie above them."""

    names: Names
    allowance: Allowance
    pc: int = 0
    locals: list[Local] = field(default_factory=list)
    values: list[Expression] = field(default_factory=list)
    tests: list[Test] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)

    @property
    def height(self) -> int:
        return len(self.locals) + len(self.values)

    def local(self, register: int) -> Local:
        """The register as a variable, which a value that waits there now turns out to be."""
        if register >= len(self.locals):
            self.declare(register + 1)
        if not 0 <= register < len(self.locals):
            raise Unreadable(f"register {register} is read before it is set")
        return self.locals[register]

    def pop_from(self, register: int) -> list[Expression]:
        """The values from this register up."""
        if not 0 <= (first := register - len(self.locals)) <= len(self.values):
            raise Unreadable(f"register {register} should hold a temporary")
        taken = self.values[first:]
        del self.values[first:]
        return taken

    def add_local(self, stem: bytes, pc: int) -> Local:
        self.locals.append(self.names.choose(len(self.locals), pc, stem))
        return self.locals[-1]

    def declare(self, height: int, together: bool = False) -> None:
        """Make locals of the values below `height`, each in a statement of its own unless `together`."""
        self.allowance.check_time()
        if self.tests and min(height, self.height) > max(self.tests[0].height, len(self.locals)):
            raise InsideCondition
        values, statements = self.values, self.blocks[-1].statements
        while values and len(self.locals) < height:
            count = min(height - len(self.locals), len(values)) if together else 1
            while count < len(values) and isinstance(values[count], Filled):
                count += 1
            names = [self.add_local(b"v", self.pc) for _ in range(count)]
            for name in names:
                name.declared_at = len(statements)
            statements.append(Declare(names, values[:count]))
            del values[:count]

    def emit(self, statement: Statement) -> None:
        """No temporary outlives a statement, so the values that still wait are locals."""
        if self.tests:
            raise InsideCondition
        self.declare(self.height)
        self.blocks[-1].statements.append(statement)

    def end_scope(self, register: int) -> None:
        """Put the block's locals from this register up, and all that followed them, in a `do … end`."""
        if self.tests:
            raise InsideCondition
        self.declare(self.height)
        if self.blocks[-1].base <= register < len(self.locals):
            statements, first = self.blocks[-1].statements, self.locals[register].declared_at
            statements[first:] = [Do(statements[first:])]
            del self.locals[register:]

    def open(self, statements: list[Statement], start: int, end: int, resume: int) -> Block:
        """Blocks are read in the reverse order of their opening."""
        outer = self.blocks[-1]
        if not outer.start <= start <= end <= resume <= outer.end:
            raise Unreadable("a jump leaves its block")
        self.blocks.append(Block(statements, start, end, resume, len(self.locals), outer.exit))
        self.pc = start
        return self.blocks[-1]

    def close(self) -> None:
        self.declare(self.height)
        block = self.blocks.pop()
        del self.locals[block.base - block.hidden :]
        self.pc = block.resume
