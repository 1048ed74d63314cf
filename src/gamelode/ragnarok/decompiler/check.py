"""Whether a script's source is true to its bytecode."""

from collections.abc import Callable, Container
from functools import partial

from gamelode.errors import FormatError
from gamelode.ragnarok.decompiler import recompile, rerun, retrace
from gamelode.ragnarok.decompiler.allowance import Allowance
from gamelode.ragnarok.formats.lub import LUA51, Function
from gamelode.ragnarok.lua.compiler import compile_script

Difference = Callable[[Function, Function], str | None]


def wrong_functions(
    main: Function, text: bytes, left_out: Container[Function], allowance: Allowance
) -> dict[Function, str]:
    """What is wrong with each function that the text gets wrong, but for those that it has `left_out`."""
    try:
        again = compile_script(text, "its source")
    except FormatError as error:
        return {main: error.problem.rstrip(".")}
    difference: Difference = (
        recompile.difference if main.dialect is LUA51 else partial(retrace.difference, allowance)
    )
    wrong = _compare(main, again, difference, left_out)
    whole_50 = main.dialect is not LUA51 and not wrong and not left_out
    return {main: problem} if whole_50 and (problem := rerun.difference(main, again)) else wrong


def _compare(
    original: Function, again: Function, difference: Difference, left_out: Container[Function]
) -> dict[Function, str]:
    """Inner functions come first, since a wrong one can spoil the instructions that make its closure."""
    if original in left_out:
        return {}
    if len(original.functions) != len(again.functions):
        return {original: "its source holds other functions"}
    wrong: dict[Function, str] = {}
    for old, new in zip(original.functions, again.functions, strict=True):
        wrong |= _compare(old, new, difference, left_out)
    if not wrong and (problem := difference(original, again)):
        wrong[original] = problem
    return wrong
