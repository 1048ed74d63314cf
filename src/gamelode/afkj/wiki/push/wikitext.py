"""Finds a page's template calls as MediaWiki's preprocessor does, with the place of each parameter.

Only braces, links, headings, comments and extension tags matter to that. Parsers that also read HTML and
tables see other calls than the wiki does, as in `{{#ifexpr: 3<5|a|b}}`.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree import ElementTree

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MARK = re.compile(r"\{\{+|\[\[+|\}\}+|\]\]+|[|=\n]|<!--|<(\w+)(?=[\s>]|/>)")
_OPENING = {"}": "{", "]": "["}
_CONTAINERS = ("tabber", "poem")
"""Extension tags whose content is wikitext that editors keep our calls in."""
_PUNCTUATION = re.compile(r"[{}|<>/\s]")


class Parameter(NamedTuple):
    name: str
    """Empty for a positional one."""
    bar: int
    start: int
    """Of its value."""
    end: int


class Call(NamedTuple):
    name: str
    start: int
    end: int
    parameters: list[Parameter]

    @property
    def named(self) -> dict[str, Parameter]:
        """Of two with one name, MediaWiki takes the last."""
        return {each.name: each for each in self.parameters if each.name}


@dataclass
class _Open:
    """A run of opening braces or brackets, or a heading, that has not ended yet."""

    sign: str
    start: int
    count: int = 0
    bars: list[int] = field(default_factory=list)
    equals: dict[int, int] = field(default_factory=dict)
    """The first `=` after each bar."""

    @property
    def in_a_name(self) -> bool:
        return self.sign == "{" and bool(self.bars) and self.bars[-1] not in self.equals


@dataclass(frozen=True)
class Parser:
    tags: Collection[str]
    """The wiki's extension tags, such as `nowiki` and `ref`."""

    def calls(self, text: str, start: int = 0, end: int | None = None) -> list[Call]:
        """In the order of their starts, at any depth."""
        calls, containers = self._scan(text, start, len(text) if end is None else end)
        calls += (call for inside in containers for call in self.calls(text, *inside))
        return sorted(calls, key=lambda call: call.start)

    def scopes(self, text: str) -> Iterator[str]:
        """The texts that the wiki parses one by one: the page, and the content of each container."""
        yield text
        for start, end in self._scan(text, 0, len(text))[1]:
            yield from self.scopes(text[start:end])

    def agrees(self, scope: str, tree: str) -> bool:
        """Whether MediaWiki's parse tree of the text has the calls and parameters that we find."""
        ours = [
            [scope[call.start : call.end], *(scope[each.start : each.end] for each in call.parameters)]
            for call in sorted(self._scan(scope, 0, len(scope))[0], key=lambda call: call.start)
        ]
        theirs = [
            ["".join(node.itertext()) for node in (call, *call.iterfind("part/value"))]
            for call in ElementTree.fromstring(tree).iter("template")
        ]
        return _bare(ours) == _bare(theirs)

    def _scan(self, text: str, at: int, end: int) -> tuple[list[Call], list[tuple[int, int]]]:
        calls: list[Call] = []
        containers = []
        stack = [_Open("", at)]
        while mark := _MARK.search(text, at, end):
            sign, top, at = mark[0][0], stack[-1], mark.end()
            if sign == "<":
                at, inside = self._skip(text, mark, end)
                if inside and mark[1].lower() in _CONTAINERS:
                    containers.append(inside)
            elif sign in "{[":
                stack.append(_Open(sign, mark.start(), len(mark[0])))
            elif _OPENING.get(sign) == top.sign:
                at = _close(text, mark, stack, calls)
            elif sign == "|" and top.sign == "{":
                top.bars.append(mark.start())
            elif sign == "=" and top.in_a_name:
                top.equals[top.bars[-1]] = mark.start()
            elif sign == "\n":
                if top.sign == "=":
                    stack.pop()
                if text.startswith("==" if stack[-1].in_a_name else "=", at, end):
                    stack.append(_Open("=", at))  # a heading hides every bar and closing brace on its line
        return calls, containers

    def _skip(self, text: str, mark: re.Match[str], end: int) -> tuple[int, tuple[int, int] | None]:
        """Where a comment or an extension tag ends, and the span of a tag's content."""
        if comment := _COMMENT.match(text, mark.start(), end):
            return comment.end(), None
        name, opened = mark[1].lower(), text.find(">", mark.end(), end) + 1
        if not opened or name not in (*self.tags, "includeonly"):
            return mark.end(), None
        if text[opened - 2] == "/":
            return opened, None
        if closing := re.compile(rf"</{name}\s*>", re.IGNORECASE).search(text, opened, end):
            return closing.end(), (opened, closing.start())
        return end if name == "includeonly" else opened, None


def _close(text: str, mark: re.Match[str], stack: list[_Open], calls: list[Call]) -> int:
    """Match closing signs with the last opening ones, and return where to read on."""
    top = stack.pop()
    count = min(len(mark[0]), top.count, 3 if top.sign == "{" else 2)  # three braces are an argument
    left, end = top.count - count, mark.start() + count
    if left >= 2:
        stack.append(_Open(top.sign, top.start, left))
    if top.sign == "{" and count == 2:
        ends = [*top.bars, mark.start()]
        parameters = []
        for bar, stop in zip(top.bars, ends[1:], strict=True):
            equals = top.equals.get(bar, bar)
            parameters.append(Parameter(uncommented(text[bar + 1 : equals]), bar, equals + 1, stop))
        calls.append(Call(_title(text[top.start + top.count : ends[0]]), top.start + left, end, parameters))
    return end


def uncommented(text: str) -> str:
    return _COMMENT.sub("", text).strip()


def _title(name: str) -> str:
    """As MediaWiki reads a template's."""
    name = re.sub(r"(?i)\Atemplate ?: ?", "", " ".join(uncommented(name).replace("_", " ").split()))
    return name[:1].upper() + name[1:]


def _bare(calls: list[list[str]]) -> list[list[str]]:
    """Without the signs that a parse tree turns into elements."""
    return [[_PUNCTUATION.sub("", text) for text in call] for call in calls]
