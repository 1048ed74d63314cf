"""What each jump of a function is for.

A JMP that has a fixed role is renamed, so that those left are the `else`, `break` and `end` of blocks:

    BRANCH    follows a test
    SKIPBOOLS passes over the two LOADBOOLs that give a comparison its value
    FORPREP   enters a numeric `for`, whose FORLOOP is at `b`
    FORIN     enters a generic `for` with `c` variables, whose TFORLOOP is at `b`
    WHILE     enters a 5.0 `while`, whose condition follows the body, from `b` up to `c`
"""

from collections import defaultdict

from gamelode.ragnarok.decompiler.instructions import JUMPS, NOTHING, TESTS, Code, Instruction

_LONGEST_CHAIN = 200


class Flow:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.loops: dict[int, list[int]] = defaultdict(list)
        """For the first instruction of each `while` and `repeat`, the jumps back to it, in order."""
        jumps = [pc for pc, instruction in enumerate(code) if instruction.op in JUMPS]
        for pc in jumps:
            code[pc] = self._named(pc)
            if code[pc].op in ("JMP", "BRANCH") and code[pc].b <= pc:
                self.loops[code[pc].b].append(pc)
        self._name_whiles(jumps)

    def destination(self, pc: int) -> int:
        """Where control really goes from `pc`. The compiler aims a jump to a JMP at that one's target, so
        two places with one destination cannot be told apart."""
        for _ in range(_LONGEST_CHAIN):
            if self.code[pc].op != "JMP":
                break
            pc = self.code[pc].b
        return pc

    def place(self, target: int, start: int, end: int) -> int | None:
        """The place from `start` to `end` that a jump to `target` was written for, if there is one."""
        if start <= target <= end:
            return target
        goal = self.destination(target)
        return next((pc for pc in range(end, start - 1, -1) if self.destination(pc) == goal), None)

    def _named(self, pc: int) -> Instruction:
        code = self.code
        op, _, target, _ = jump = code[pc]
        before, there = code[pc - 1], code[target]
        if op not in ("JMP", "TFORPREP"):
            return jump
        if before.op in TESTS:
            return jump._replace(op="BRANCH")
        if before.op in ("TFORLOOP", "TFORLOOP50"):
            return jump._replace(op="NOTHING")
        if code[pc + 1].op == "LOADBOOL" and code[pc + 1].c and pc + 3 < len(code):
            return Instruction("SKIPBOOLS", b=pc + 3)
        if target > pc and there.op in ("TFORLOOP", "TFORLOOP50") and code[target + 1].b == pc + 1:
            return Instruction("FORIN", there.a, target, there.c + (there.op == "TFORLOOP50"))
        if there.op == "FORLOOP50" and there.b == pc + 1 and before == ("SUB", there.a, there.a, there.a + 2):
            code[pc - 1] = NOTHING  # it takes the step off the start, as 5.1's FORPREP does
            return Instruction("FORPREP", there.a, target)
        return jump

    def _name_whiles(self, jumps: list[int]) -> None:
        code, entries = self.code, {}
        for head, backs in list(self.loops.items()):
            if head and code[head - 1].op == "JMP" and head <= (test := code[head - 1].b) <= backs[-1]:
                code[head - 1] = Instruction("WHILE", b=test, c=backs[-1] + 1)
                entries[test] = head - 1
                self.loops[head] = [pc for pc in backs if pc < test]
        for pc in jumps:  # a jump to such an entry was aimed at the condition
            if code[pc].op in ("JMP", "BRANCH") and pc < entries.get(code[pc].b, 0):
                code[pc] = code[pc]._replace(b=entries[code[pc].b])
