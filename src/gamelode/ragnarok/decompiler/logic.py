"""A run of conditional jumps as one expression of `and`, `or` and `not`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from gamelode.ragnarok.decompiler.syntax import Expression, Operation, Unary

TRUE_EXIT, FALSE_EXIT = -1, -2
"""Stand for the places where an expression ends with a true value and with a false one."""


@dataclass(frozen=True, slots=True)
class Branch:
    """Control goes to `target` if the subject's truth is `when`, and otherwise to `onward`."""

    subject: Expression | tuple[Branch, Branch]
    """A pair is true if either of its branches is taken."""
    when: bool
    target: int
    onward: int

    def inverted(self) -> Branch:
        return Branch(self.subject, not self.when, self.onward, self.target)

    def condition(self) -> Expression:
        """What is true when the branch is taken, with each `not` moved inward as far as it goes."""
        if isinstance(self.subject, tuple):
            operator, operands = b"or" if self.when else b"and", []
            waiting = [self]
            while waiting:  # not by recursion, since a chain may have hundreds of links
                part = waiting.pop()
                if isinstance(part.subject, tuple) and part.when == self.when:
                    waiting += (each if self.when else each.inverted() for each in reversed(part.subject))
                else:
                    operands.append(part.condition())
            return Operation(operator, operands)
        if self.when:
            return self.subject
        if isinstance(self.subject, Comparison) and self.subject.operator == b"==":
            return Operation(b"~=", self.subject.operands)
        return Unary(b"not ", self.subject)


class Comparison(Operation):
    """One that a jump tests directly, and that has not been made a value."""


def joined(branches: Iterable[Branch]) -> Iterator[Branch | None]:
    """After each of these consecutive branches, the one branch that all so far amount to, or None."""
    stack: list[Branch] = []
    aimed_at: Counter[int] = Counter()
    for last in branches:
        while stack and stack[-1].target in (last.target, last.onward):
            if aimed_at[stack[-1].onward] > (stack[-1].target == stack[-1].onward):
                break  # another jump lands between the two
            first = stack.pop()
            aimed_at[first.target] -= 1
            if first.target == last.target:
                last = replace(last, subject=(first, last), when=True)
            else:
                last = replace(last, subject=(first, last.inverted()), when=False)
        stack.append(last)
        aimed_at[last.target] += 1
        yield last if len(stack) == 1 else None
