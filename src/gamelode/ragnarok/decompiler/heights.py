"""How many registers must be in use before each instruction.

This is liveness analysis, made simple by the stack: to touch a register is to need all those below it.
It tells a temporary from a local when the names are stripped. A value is a temporary if the height falls
below it at its first use.
"""

from functools import cache

from gamelode.ragnarok.decompiler.flow import Flow
from gamelode.ragnarok.decompiler.instructions import ARITHMETIC, COMPARISONS, UNARY, Instruction

_LOADS = {"LOADK", "LOADBOOL", "GETGLOBAL", "GETUPVAL", "NEWTABLE", "CLOSURE"}
_STEERING = {"JMP", "BRANCH", "SKIPBOOLS", "WHILE", "FORPREP", "FORIN", "LOADBOOL"}
LOOP_REGISTERS = 3


def needed_heights(flow: Flow) -> list[int]:
    """One pass from the end is enough, since what a loop needs of the stack is there when it starts."""
    code, usage = flow.code, cache(register_usage)
    heights = [0] * (len(code) + 2)
    for pc in reversed(range(len(code))):
        instruction = code[pc]
        needs, fills = usage(instruction)
        after = heights[pc + 1]
        if instruction.op in _STEERING:
            after = _after_steering(flow, pc, heights)
        elif fills < 0:  # any number of results, which the next instruction takes
            heights[pc + 1] = max(after, instruction.a + 1)
            after = 0
        heights[pc] = max(needs, heights[pc]) if after <= fills else max(needs, heights[pc], after)
    return heights


def _after_steering(flow: Flow, pc: int, heights: list[int]) -> int:
    op, a, b, c = flow.code[pc]
    if op in ("JMP", "BRANCH") and b <= pc:
        if flow.loops[b][-1:] == [pc]:  # what outlives a loop was declared before it
            heights[b] = max(heights[b], heights[pc + 1])
        return heights[pc + 1] if op == "BRANCH" else 0
    match op:
        case "JMP":  # and what outlives an `else` was declared before the `if`
            heights[pc + 1] = max(heights[pc + 1], heights[b])
            return heights[pc + 1]
        case "BRANCH":
            test = flow.code[pc - 1]
            gives_top = test.op == "TESTSET" and heights[b] <= test.a + 1
            return max(heights[pc + 1], test.a if gives_top else heights[b])
        case "FORIN" if flow.code[b].op == "TFORLOOP50":  # 5.0 gives the variables a first value too
            return a + 2 + c
        case "WHILE":
            return max(heights[pc + 1], heights[b])
        case "SKIPBOOLS":
            return max(heights[b], flow.code[pc + 1].a + 1)
        case "LOADBOOL":
            return heights[pc + 1 + bool(c)]
    return 0


def register_usage(instruction: Instruction) -> tuple[int, int]:
    """The height that it needs, and the height up to which it writes: 0 if it does not, -1 if unknown."""
    op, a, b, c = instruction
    if op in _LOADS:
        return a, a + 1
    if op in ARITHMETIC or op in ("GETTABLE", "CONCAT"):
        return max(a, b + 1, c + 1), a + 1
    if op in UNARY or op == "MOVE":
        return max(a, b + 1), a + 1
    if op in COMPARISONS:
        return max(b, c, -1) + 1, 0
    match op:
        case "SETTABLE":
            return max(a, b, c) + 1, 0
        case "SETLIST":
            return a + b + 1, 0
        case "SETGLOBAL" | "SETUPVAL" | "TEST" | "CLOSE":
            return a + 1, 0
        case "TESTSET" | "CAPTURE":
            return b + 1, 0
        case "LOADNIL":
            return a, b + 1
        case "SELF":
            return max(a, b + 1), a + 2
        case "CALL" | "TAILCALL":
            return a + max(b, 1), a + c - 1 if c else -1
        case "VARARG":
            return a, a + b - 1 if b else -1
        case "RETURN":
            return (0 if b == 1 else a + max(b - 1, 1)), 0
        case "FORPREP" | "FORIN" | "FORLOOP" | "FORLOOP50" | "TFORLOOP" | "TFORLOOP50":
            return a + LOOP_REGISTERS, 0
    return 0, 0
