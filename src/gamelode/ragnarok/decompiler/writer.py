"""Functions as indented source."""

from collections.abc import Callable, Iterable, Sequence

from gamelode.ragnarok.decompiler.allowance import Allowance
from gamelode.ragnarok.decompiler.literals import is_name, literal
from gamelode.ragnarok.decompiler.operands import CONSTANTS
from gamelode.ragnarok.decompiler.syntax import (
    Assign,
    Break,
    Call,
    Closure,
    Declare,
    Do,
    Expression,
    Filled,
    For,
    If,
    Index,
    Local,
    Loop,
    Method,
    Name,
    Operation,
    Return,
    Spread,
    Statement,
    Table,
    Unary,
    Unreadable,
    Varargs,
)

_LEVELS = (b"or", b"and", b"< <= > >= == ~=", b"..", b"+ -", b"* / %", b"unary", b"^")
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}
_UNARY, _LITERAL, _PREFIX = _PRECEDENCE[b"unary"], len(_LEVELS), len(_LEVELS) + 1
"""Only what is of the last level can be called or indexed without brackets."""
_ONE_LINE = 80
_MAX_DEPTH = 200
"""Lua's parser goes no deeper."""


class Writer:
    """Each method gives text whose first line is not indented, and whose others are."""

    def __init__(
        self, function_text: Callable[[Closure, bytes], tuple[list[bytes], bytes]], allowance: Allowance
    ) -> None:
        self._function_text = function_text
        """Gives a closure's parameters, and its body at an indentation."""
        self._spend = allowance.spend

    def block(self, statements: Sequence[Statement], indent: bytes) -> bytes:
        """Whole lines. At the top level, an empty one sets off each statement that takes several."""
        if len(indent) > _MAX_DEPTH:
            raise Unreadable(f"blocks are nested more than {_MAX_DEPTH} deep")
        parts, was_long = list[bytes](), False
        for place, statement in enumerate(statements, 1):
            text = self._statement(statement, indent)
            if isinstance(statement, Return | Break) and place < len(statements):
                text = b"do %s end" % text
            if parts and text.startswith(b"("):  # or it would call the line before
                parts[-1] = b";\n"
            is_long = not indent and b"\n" in text
            parts += b"\n" * bool(parts and (is_long or was_long)), self._spend(indent), text, b"\n"
            was_long = is_long
        return b"".join(parts)

    def _statement(self, statement: Statement, indent: bytes) -> bytes:
        match statement:
            case Declare([name], [Closure() as closure]) if not _means_another(name, closure):
                return b"local " + self._function(closure, indent, b" " + name.name)
            case Declare(names, values):
                text = b"local " + b", ".join(name.name for name in names)
                given = any(value is not None for value in values)
                return text + b" = " + self._list(values, indent, exact=True) if given else text
            case Assign([target], [Closure() as closure]) if _is_path(target):
                return self._function(closure, indent, b" " + self.expression(target, indent))
            case Assign(targets, values):
                return b"%s = %s" % (self._list(targets, indent), self._list(values, indent, exact=True))
            case Return(values):
                return b"return " + self._list(values, indent) if values else b"return"
            case Break():
                return b"break"
            case Do(body):
                return b"do%send" % self._nested(body, indent)
            case If():
                return self._if(statement, indent)
            case Loop(condition, True, body):
                return b"repeat%suntil %s" % (self._nested(body, indent), self.expression(condition, indent))
            case Loop(condition, _, body):
                return b"while %s do%send" % (self.expression(condition, indent), self._nested(body, indent))
            case For():
                return self._for(statement, indent)
        return self.expression(statement, indent)

    def _nested(self, body: Sequence[Statement], indent: bytes) -> bytes:
        return b"\n" + self.block(body, indent + b"\t") + indent

    def _if(self, statement: If, indent: bytes) -> bytes:
        parts, rest = [], list[Statement]([statement])
        while len(rest) == 1 and isinstance(clause := rest[0], If):
            condition = self.expression(clause.condition, indent)
            parts.append(b"if %s then%s" % (condition, self._nested(clause.body, indent)))
            if clause.otherwise is None:
                return b"else".join(parts) + b"end"
            rest = clause.otherwise
        return b"else".join([*parts, self._nested(rest, indent)]) + b"end"

    def _for(self, loop: For, indent: bytes) -> bytes:
        values = loop.values[:]
        if loop.numeric and values[2:] == [1.0]:
            values.pop()
        while not loop.numeric and len(values) > 1 and values[-1] is None:
            values.pop()
        head = b", ".join(name.name for name in loop.names) + (b" = " if loop.numeric else b" in ")
        head += self._list(values, indent, exact=loop.numeric)
        return b"for %s do%send" % (head, self._nested(loop.body, indent))

    def _function(self, closure: Closure, indent: bytes, name: bytes = b"") -> bytes:
        parameters, body = self._function_text(closure, indent + b"\t")
        if parameters[:1] == [b"self"] and b"." in name:
            name, parameters = b":".join(name.rsplit(b".", 1)), parameters[1:]
        return b"function%s(%s)\n%s%send" % (name, b", ".join(parameters), body, indent)

    def _list(self, values: Iterable[Expression], indent: bytes, exact: bool = False) -> bytes:
        """`exact`: there is a place for each value and no more, so a call at the end cannot spread."""
        values = [value for value in values if not isinstance(value, Filled)]
        texts = [self.expression(value, indent) for value in values]
        if values and not exact and isinstance(values[-1], Call | Varargs):
            texts[-1] = b"(%s)" % texts[-1]
        return b", ".join(texts)

    def expression(self, value: Expression, indent: bytes, least: int = 0) -> bytes:
        """In brackets, if it binds less tightly than the level `least`."""
        level = _LITERAL
        if isinstance(value, CONSTANTS):
            text = self._spend(literal(value))
            if least and text.startswith(b"-"):
                level = _UNARY
        elif isinstance(value, Local | Name):
            return self._spend(value.name)
        elif isinstance(value, Index):
            return self.expression(value.table, indent, _PREFIX) + self._key(value.key, indent, b".")
        elif isinstance(value, Table):
            text = self._table(value, indent)
        elif isinstance(value, Call):
            return b"%s(%s)" % (
                self.expression(value.function, indent, _PREFIX),
                self._list(value.arguments, indent),
            )
        elif isinstance(value, Method):
            return self.expression(value.owner, indent, _PREFIX) + b":" + self._spend(value.name)
        elif isinstance(value, Operation):
            level, text = _PRECEDENCE[value.operator], self._operation(value, indent)
        elif isinstance(value, Unary):
            level, text = _UNARY, self.expression(value.operand, indent, _UNARY)
            text = value.operator + (b"(%s)" % text if text.startswith(b"-") else text)  # "--" is a comment
        elif isinstance(value, Spread):
            return self.expression(value.source, indent)
        elif isinstance(value, Closure):
            text = self._function(value, indent)
        elif isinstance(value, Varargs):
            text = b"..."
        else:
            raise Unreadable("one of a call's several results is used alone")
        return b"(%s)" % text if level < least else text

    def _operation(self, operation: Operation, indent: bytes) -> bytes:
        level, operands = _PRECEDENCE[operation.operator], operation.operands
        unbracketed = len(operands) - 1 if operation.operator in (b"..", b"^") else 0
        texts = (self.expression(it, indent, level + (n != unbracketed)) for n, it in enumerate(operands))
        return (b" %s " % operation.operator).join([*texts])

    def _key(self, key: Expression, indent: bytes, dot: bytes) -> bytes:
        if type(key) is bytes and is_name(key):
            return self._spend(dot + key)
        return b"[%s]" % self.expression(key, indent)

    def _table(self, table: Table, indent: bytes) -> bytes:
        """On one line if it is short and flat, and otherwise a field to a line."""
        if not table.fields:
            return b"{}"
        inner = indent + b"\t"
        texts = [
            b"%s = %s" % (self._key(it[0], inner, b""), self.expression(it[1], inner))
            if isinstance(it, tuple)
            else self.expression(it, inner)
            for it in table.fields
        ]
        if isinstance(table.fields[-1], Call | Varargs):
            texts[-1] = b"(%s)" % texts[-1]
        if sum(map(len, texts)) + 2 * len(texts) <= _ONE_LINE:
            line = b", ".join(texts)
            if b"\n" not in line and b"{" not in line:
                return b"{ %s }" % line
        self._spend(inner * len(texts))
        return b"{\n%s%s\n%s}" % (inner, (b",\n" + inner).join(texts), indent)


def _is_path(target: Expression) -> bool:
    """Whether `function target()` is allowed."""
    while isinstance(target, Index) and is_name(target.key):
        target = target.table
    return isinstance(target, Local | Name)


def _means_another(name: Local, closure: Closure) -> bool:
    """Whether the function may use that name for something else, which `local function` would hide."""
    outer = any(other.name == name.name and other is not name for other in closure.upvalues)
    named = any(name.name in function.constants for function in closure.function.walk())
    return name not in closure.upvalues and (outer or named)
