"""The tree of a function's source. A constant stands for itself."""

from __future__ import annotations

from dataclasses import dataclass, field

from gamelode.ragnarok.formats.lub import Constant, Function


class Unreadable(Exception):
    """The function's instructions fit no source that the decompiler knows."""


@dataclass(slots=True, eq=False)
class Local:
    name: bytes
    declared_at: int = 0
    """The place of its declaration among its block's statements."""
    lasting: bool = False
    """Whether the chunk says where its scope ends: it has a name there, or a closure has captured it."""


@dataclass(slots=True)
class Name:
    """A global or an upvalue. Unlike a local, it takes an instruction to read."""

    name: bytes


@dataclass(slots=True)
class Index:
    table: Expression
    key: Expression


@dataclass(slots=True)
class Method:
    """`owner:name`, which only a call can follow."""

    owner: Expression
    name: bytes


@dataclass(slots=True)
class Call:
    function: Expression
    arguments: list[Expression]


class Varargs:
    """`...`"""


@dataclass(slots=True)
class Spread:
    """All the results of a call or of `...`. Without this they give only their first."""

    source: Call | Varargs


class Filled:
    """Holds a register that the value below it fills: a call's further result, or a method's `self`."""


@dataclass(slots=True)
class Unary:
    operator: bytes
    operand: Expression


@dataclass(slots=True)
class Operation:
    """Two operands, or any number for `and`, `or` and `..`."""

    operator: bytes
    operands: list[Expression]


@dataclass(slots=True)
class Table:
    item_room: int
    key_room: int
    """How many more list items and keyed fields the constructor may have, by NEWTABLE's rounded counts."""
    fields: list[Expression | tuple[Expression, Expression]] = field(default_factory=list)
    waiting: int = 0
    """How many of the items in `fields` are still in registers."""


@dataclass(slots=True)
class Closure:
    """Its body is read only when it is written, so that one bad function spoils no other."""

    function: Function
    upvalues: list[Local]


Expression = (
    Constant
    | Local
    | Name
    | Index
    | Method
    | Call
    | Varargs
    | Spread
    | Filled
    | Unary
    | Operation
    | Table
    | Closure
)


@dataclass(slots=True)
class Declare:
    names: list[Local]
    values: list[Expression]


@dataclass(slots=True)
class Assign:
    targets: list[Expression]
    values: list[Expression]


@dataclass(slots=True)
class Return:
    values: list[Expression]


class Break:
    pass


@dataclass(slots=True)
class Do:
    body: list[Statement]


@dataclass(slots=True)
class If:
    condition: Expression
    body: list[Statement] = field(default_factory=list)
    otherwise: list[Statement] | None = None


@dataclass(slots=True)
class Loop:
    """`while condition do`, or with `tests_last`, `repeat … until condition`."""

    condition: Expression
    tests_last: bool = False
    body: list[Statement] = field(default_factory=list)


@dataclass(slots=True)
class For:
    numeric: bool
    names: list[Local]
    values: list[Expression]
    body: list[Statement] = field(default_factory=list)


Statement = Declare | Assign | Call | Return | Break | Do | If | Loop | For
