"""Lua's patterns. Python's `re` could match them, but nothing could then count or stop its backtracking."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from gamelode.ragnarok.lua.budget import Budget
from gamelode.ragnarok.lua.values import LimitError, LuaError, Value

MAX_PATTERN_BYTES = 200

_EVERY = frozenset(range(256))
_CLASSES = {
    ord(letter): frozenset(members.encode())
    for letter, members in {
        "a": string.ascii_letters,
        "c": "".join(map(chr, [*range(32), 127])),
        "d": string.digits,
        "l": string.ascii_lowercase,
        "p": string.punctuation,
        "s": string.whitespace,
        "u": string.ascii_uppercase,
        "w": string.ascii_letters + string.digits,
        "x": string.hexdigits,
        "z": "\0",
    }.items()
}
_CLASSES |= {letter - 32: _EVERY - members for letter, members in _CLASSES.items()}

_SET = rb"\[\^?+(?:%.|[^%])(?:%.|[^%\]])*\]"
_ITEM = re.compile(
    rb"(?P<position>\(\))|(?P<open>\()|(?P<close>\))|(?P<end>\$\Z)|%b(?P<balance>..)|%(?P<again>[1-9])"
    rb"|%f(?P<frontier>" + _SET + rb")|(?P<single>" + _SET + rb"|%.|[^%\[])[-*+?]?",
    re.DOTALL,
)
_MEMBER = re.compile(rb"%(.)|(.)-(.)|(.)", re.DOTALL)


@dataclass(frozen=True)
class _Item:
    kind: str
    text: bytes
    members: frozenset[int]
    repeat: bytes


def _members(spelling: bytes) -> frozenset[int]:
    """The bytes that `.`, `%a`, `[...]` or a plain character stands for."""
    if spelling == b".":
        return _EVERY
    negated = spelling.startswith(b"[^")
    members: set[int] = set()
    inside = spelling[1 + negated : -1] if spelling.startswith(b"[") else spelling
    for escaped, low, high, plain in _MEMBER.findall(inside):
        members.update(_CLASSES.get(escaped[0], escaped) if escaped else plain or range(low[0], high[0] + 1))
    return _EVERY - members if negated else frozenset(members)


@lru_cache(maxsize=64)
def _parse(pattern: bytes) -> tuple[_Item, ...]:
    items, at = [], 0
    while at < len(pattern):
        found = _ITEM.match(pattern, at)
        if found is None or found.lastgroup is None:
            raise LuaError("malformed pattern")
        kind, at = found.lastgroup, found.end()
        text = found[kind]
        members = _members(text) if kind in ("single", "frontier") else frozenset()
        items.append(_Item(kind, text, members, pattern[found.end(kind) : at]))
    return tuple(items)


_Spans = tuple[tuple[int, int], ...]
_OPEN, _POSITION = -1, -2
"""What stands for the end of a capture that is not closed yet, and of `()`."""


@dataclass(frozen=True)
class Match:
    start: int
    end: int
    captures: list[Value]


class Matcher:
    def __init__(self, subject: bytes, pattern: bytes, budget: Budget) -> None:
        if len(pattern) > MAX_PATTERN_BYTES:
            raise LimitError(f"a pattern is longer than {MAX_PATTERN_BYTES} bytes")
        budget.spend(len(pattern))
        self._subject = subject
        self._budget = budget
        self._anchored = pattern.startswith(b"^")
        self._items = _parse(pattern.removeprefix(b"^"))

    def matches(self, start: int = 0) -> Iterator[Match]:
        """Each match from `start` on, none overlapping."""
        while start <= len(self._subject):
            found = self._match(0, start, ())
            if found is not None:
                yield Match(start, found[0], [self._capture(*span) for span in found[1]])
            if self._anchored:
                return
            start = max(start + 1, 0 if found is None else found[0])

    def _capture(self, start: int, end: int) -> Value:
        if end == _OPEN:
            raise LuaError("unfinished capture")
        return start + 1.0 if end == _POSITION else self._budget.join([self._subject[start:end]])

    def _match(self, index: int, at: int, spans: _Spans) -> tuple[int, _Spans] | None:
        """Where the items from `index` on end, if they match at `at`."""
        self._budget.spend(4)
        if index == len(self._items):
            return at, spans
        item = self._items[index]
        if item.kind in ("open", "position"):
            spans = (*spans, (at, _OPEN if item.kind == "open" else _POSITION))
        elif item.kind == "close":
            last = max((n for n, (_, end) in enumerate(spans) if end == _OPEN), default=None)
            if last is None:
                raise LuaError("invalid pattern capture")
            spans = (*spans[:last], (spans[last][0], at), *spans[last + 1 :])
        for end in self._ends(item, at, spans):
            if (found := self._match(index + 1, end, spans)) is not None:
                return found
        return None

    def _ends(self, item: _Item, at: int, spans: _Spans) -> Iterator[int]:
        """Everywhere that one item can end, in the order to try."""
        subject = self._subject
        if item.kind == "single":
            stop = len(subject) if item.repeat in (b"*", b"+", b"-") else min(at + 1, len(subject))
            end = at
            while end < stop and subject[end] in item.members:
                next(self._budget.ticks)
                if item.repeat == b"-":
                    yield end
                end += 1
            shortest = {b"-": end, b"*": at, b"?": at}.get(item.repeat, at + 1)
            yield from range(end, shortest - 1, -1)
        elif item.kind == "balance":
            yield from self._balanced(at, *item.text)
        elif item.kind == "again":
            if int(item.text) > len(spans):
                raise LuaError("invalid capture index")
            earlier = self._capture(*spans[int(item.text) - 1])
            if type(earlier) is bytes and subject.startswith(earlier, at):
                yield at + len(earlier)
        elif item.kind == "frontier":
            before, after = subject[at - 1] if at else 0, subject[at] if at < len(subject) else 0
            if before not in item.members and after in item.members:
                yield at
        elif item.kind != "end" or at == len(subject):
            yield at

    def _balanced(self, at: int, opening: int, closing: int) -> Iterator[int]:
        if self._subject[at : at + 1] != bytes([opening]):
            return
        depth = 1
        for end, _ in zip(range(at + 1, len(self._subject)), self._budget.ticks, strict=False):
            byte = self._subject[end]
            depth += -1 if byte == closing else byte == opening
            if not depth:
                yield end + 1
                return
