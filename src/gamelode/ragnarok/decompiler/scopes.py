"""Finds a `do … end` in stripped code, where it shows only in that its registers are used again."""

from gamelode.ragnarok.decompiler.frame import Frame
from gamelode.ragnarok.decompiler.heights import register_usage
from gamelode.ragnarok.decompiler.instructions import TESTS, Code, Instruction

_FORWARD = {"JMP", "BRANCH", "FORPREP", "FORIN", "WHILE"}
_ON_TOP = {"CALL", "TAILCALL", "SELF", "NEWTABLE", "FORPREP", "FORIN"}


def end_reused_scope(frame: Frame, code: Code, heights: list[int], loop_end: int | None) -> None:
    """End the scope of the locals that are dead here, if the next statement writes to their registers.

    A first instruction that gives the top local a value for later is rather an assignment to it.
    """
    block, start, top = frame.blocks[-1], frame.pc, len(frame.locals)
    lasting = (register + 1 for register, local in enumerate(frame.locals) if local.lasting)
    kept = max(heights[start], block.base, *lasting)
    if kept >= top:
        return
    assigns = heights[start + 1] == top <= heights[start + 2] and code[start + 1].op != "TEST"
    reuses = _needs_temporary if assigns and loop_end is None else _writes
    reach = loop_end or start
    for pc in range(start, block.end):
        if pc > reach and heights[pc] <= kept:
            return
        instruction = code[pc]
        if reuses(instruction, range(kept, top)):
            frame.end_scope(kept)
            return
        if instruction.op in _FORWARD:
            reach = max(reach, (instruction.b if instruction.b > pc else block.end) - 1)
        elif instruction.op in TESTS:
            reach = max(reach, pc + 1)


def _writes(instruction: Instruction, registers: range) -> bool:
    return instruction.a in registers and (register_usage(instruction)[1] != 0 or instruction.op == "TESTSET")


def _needs_temporary(instruction: Instruction, registers: range) -> bool:
    """Whether it works on one of these registers in a way that no local is worked on."""
    op, a, b, _ = instruction
    if op in _ON_TOP or (op in ("RETURN", "VARARG") and b not in (1, 2)):
        return a in registers
    return op == "CONCAT" and b in registers
