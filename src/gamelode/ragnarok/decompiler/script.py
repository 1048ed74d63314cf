"""A compiled script as source that has been checked against it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gamelode.errors import FormatError
from gamelode.ragnarok.decompiler.allowance import Allowance
from gamelode.ragnarok.decompiler.check import wrong_functions
from gamelode.ragnarok.decompiler.instructions import Malformed, decode, disassemble
from gamelode.ragnarok.decompiler.statements import Reader
from gamelode.ragnarok.decompiler.syntax import Closure, Unreadable
from gamelode.ragnarok.decompiler.writer import Writer
from gamelode.ragnarok.formats.lub import Function

_FORGED = "No Lua compiler writes that. The file is damaged, encrypted or forged: check where it is from."


@dataclass(frozen=True)
class Decompiled:
    text: bytes
    problems: list[str]
    """For each function that the text has only as a listing, which it is and why."""


def decompile(main: Function, source: str) -> Decompiled:
    try:
        if main.upvalues or main.parameters:
            raise Malformed("the main function has parameters or upvalues")
        allowance = Allowance(main)
        draft = _Draft(main, {}, allowance)
        while main not in draft.failed and (
            wrong := wrong_functions(main, draft.text, draft.failed, allowance)
        ):
            draft = _Draft(main, draft.failed | wrong, allowance)
    except Malformed as error:
        raise FormatError(source, f"{error}.", hint=_FORGED) from None
    return Decompiled(draft.text, draft.problems)


class _Draft:
    """The source, with a listing in place of each function that is known to fail or now does."""

    def __init__(self, main: Function, failed: dict[Function, str], allowance: Allowance) -> None:
        self._main, self.failed, self._allowance = main, failed, allowance
        self.problems: list[str] = []
        self._numbers = {function: number for number, function in enumerate(main.walk())}
        self._writer = Writer(self._function_text, self._allowance)
        self.text = self._function_text(Closure(main, []), b"")[1]

    def __contains__(self, name: object) -> bool:
        """Whether the script may use a global of this name."""
        return name in self._constants

    @cached_property
    def _constants(self) -> set[object]:
        return {constant for function in self._main.walk() for constant in function.constants}

    def _function_text(self, closure: Closure, indent: bytes) -> tuple[list[bytes], bytes]:
        function, told = closure.function, len(self.problems)
        reader = Reader(closure, decode(function), self, self._allowance)
        parameters = [it.name for it in reader.parameters] + [b"..."] * function.is_vararg
        if function not in self.failed:
            try:
                statements = reader.read()
                del reader  # a large table's instructions take more room than its text
                return parameters, self._writer.block(statements, indent)
            except Unreadable as error:
                self.failed[function] = str(error)
            except RecursionError:
                self.failed[function] = "it is nested too deeply"
        del self.problems[told:]
        return parameters, b"".join(
            self._allowance.spend(b"%s%s\n" % (indent, it)) for it in self._listing(closure)
        )

    def _listing(self, closure: Closure) -> Iterator[bytes]:
        function, problem = closure.function, self.failed[closure.function]
        number = self._numbers[function]
        self.problems.append(f"{f'function {number}' if number else 'the main function'}: {problem}")
        yield b"-- NOT DECOMPILED: %s." % self.problems[-1].encode()
        yield from (b"-- " + line for line in disassemble(function))
        if closure.upvalues:  # which keeps the function around it as it was
            yield b"local upvalues = { %s }" % b", ".join(it.name for it in closure.upvalues)
        yield b'error("gamelode could not decompile this function")'
