"""The check of a 5.1 script: its source must compile to the same instructions."""

from collections.abc import Iterator

from gamelode.ragnarok.decompiler.flow import Flow
from gamelode.ragnarok.decompiler.instructions import decode
from gamelode.ragnarok.decompiler.literals import literal
from gamelode.ragnarok.formats.lub import Function


def difference(original: Function, again: Function) -> str | None:
    if _signature(original) != _signature(again):
        return "its source compiles to other parameters or upvalues"
    if original.code == again.code and original.constants == again.constants:
        return None
    for pc, (old, new) in enumerate(zip(_meanings(original), _meanings(again), strict=False), 1):
        if old != new:
            return f"its source compiles differently at instruction {pc}"
    return None if len(original.code) == len(again.code) else "its source compiles to another length"


def _signature(function: Function) -> tuple[int, ...]:
    return function.parameters, function.upvalues, function.is_vararg, function.wants_arg


def _meanings(function: Function) -> Iterator[tuple[object, ...]]:
    """The instructions, with constants by value and not by number, and jumps by where they end up."""
    flow = Flow(decode(function))
    for op, a, b, c in flow.code:
        if op in ("JMP", "BRANCH"):
            b = flow.destination(b)
        yield op, a, *(it if it >= 0 else literal(function.constants[~it]) for it in (b, c))
