"""A listing of Lua 5.4 bytecode, in the manner of `luac -l`."""

import json
from collections.abc import Iterator

from gamelode.afkj.formats.bytecode import Constant, Function, read_chunk
from gamelode.afkj.formats.opcodes import OPERANDS, Instruction, decode
from gamelode.reading.cursor import Bytes

_SHOWN_CHARACTERS = 200


def disassemble(data: Bytes, source: str = "bytecode") -> str:
    """Each function's instructions and the constants they use. Nested ones are `main.0`, `main.0.1`…"""
    return "\n".join(_listing(read_chunk(data, source), "main"))


def _listing(function: Function, name: str) -> Iterator[str]:
    parameters = f"{function.parameters}{'+' if function.vararg else ''} parameters"
    yield f"{name}: lines {function.first_line}-{function.last_line}, {parameters}"
    for pc, word in enumerate(function.code, 1):
        yield f"{pc:6}  {_line(decode(word), function.constants)}"
    for local in function.locals:
        yield f"        local {local.name}: {local.start + 1}-{local.end}"
    yield ""
    for number, nested in enumerate(function.functions):
        yield from _listing(nested, f"{name}.{number}")


def _line(instruction: Instruction, constants: tuple[Constant, ...]) -> str:
    operands, notes = [], []
    for operand in OPERANDS.get(instruction.name, ()):
        value: int = getattr(instruction, operand.lstrip("RK"))
        chosen = operand.startswith("RK") and instruction.k
        operands.append(f"{value}k" if chosen else str(value))
        if chosen or operand.startswith("K"):
            notes.append(_literal(constants[value]) if value < len(constants) else "?")
    line = f"{instruction.name:<11}{' '.join(operands):<14}"
    return f"{line}; {' '.join(notes)}" if notes else line.rstrip()


def _literal(value: Constant) -> str:
    if isinstance(value, str) and len(value) > _SHOWN_CHARACTERS:
        value = value[:_SHOWN_CHARACTERS] + "…"
    return "nil" if value is None else json.dumps(value, ensure_ascii=False)
