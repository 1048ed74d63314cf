"""A three-way merge by words, which applies the game's changes inside an editor's text."""

import html
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

_TOKEN = re.compile(
    r"""<!--.*?--> | <ref\b[^<>]*(?<!/)>.*?</ref> | \[\[File:[^\[\]]*\]\]  # never merged into
    | &\#?\w+; | </?[a-z]+> | \{\{(?:\w+\|)? | \}\} | \[\[ | \]\]
    | [0-9]+(?:[-:.,][0-9]+)*%?  # a date or a decimal is one number
    | \w+(?:'\w+)? | '+ | .""",
    re.VERBOSE | re.DOTALL,
)
_MARKUP = re.compile(r"\{\{(?:\w+\|)?|\}\}|\[\[(?:[^\[\]|]*\|)?|\]\]|''+")
_NUMBER, _WORD, _SIGN = 4, 2, 1
"""What a token that both texts have adds to an alignment."""
_GAP = 3
"""What each difference costs, so that a stray common word does not split one in two."""
_MOST_CELLS = 1_000_000
"""The most pairs of tokens to compare one by one."""
_SHOWN = 60


class Change(NamedTuple):
    """The base's tokens from `start` to `end` become `new`."""

    start: int
    end: int
    new: list[str]


class Merged(NamedTuple):
    text: str
    base: str
    """The base with the changes that `text` has, for the next merge to start from."""
    clashes: list[str]
    """Each change that it lacks, as `340% → 440%`."""


def merge_words(base: str, theirs: str, ours: str) -> Merged:
    """`theirs` with each change from `base` to `ours` that touches none of an editor's."""
    if theirs in (base, ours):
        return Merged(ours, ours, [])
    if base == ours:
        return Merged(theirs, base, [])
    tokens = _TOKEN.findall(base)
    edits, changes = _changes(base, theirs), _changes(base, ours)
    if not theirs or sum(edit.end - edit.start for edit in edits) > len(tokens) / 2:
        edits = [Change(0, len(tokens), _TOKEN.findall(theirs))]  # what a rewrite has in common is chance
    free = [change for change in changes if base and not any(_collide(edit, change) for edit in edits)]
    if _depth(_applied(tokens, free)) != _depth(base):  # half of a pair of braces would break the page
        free = [each for each in free if _depth(_applied(tokens, [each])) == _depth(base)]
    made = [change for change in changes if any(_includes(edit, change, tokens) for edit in edits)]
    applied = [change for change in changes if change in free or change in made]
    clashes = [_arrow(tokens, change) for change in changes if change not in applied]
    text = _applied(tokens, [*edits, *(change for change in free if change not in made)])
    return Merged(text, _applied(tokens, applied), clashes)


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """The words of each difference, before and after, without their markup and cut to a readable length."""
    tokens = _TOKEN.findall(old)
    pairs = ((_shown(tokens[start:end]), _shown(words)) for start, end, words in _changes(old, new))
    return list(dict.fromkeys(pair for pair in pairs if pair[0] != pair[1]))


def arrow(old: str, new: str) -> str:
    return f"{old} → {new}" if old and new else f"+{new}" if new else f"−{old}"


def _arrow(tokens: list[str], change: Change) -> str:
    old, new = _shown(tokens[change.start : change.end]), _shown(change.new)
    return arrow(old, new) if old != new else "a change of markup"


def _shown(tokens: list[str]) -> str:
    text = " ".join(_MARKUP.sub("", html.unescape("".join(tokens).replace("<br>", " "))).split())
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"


def _collide(edit: Change, change: Change) -> bool:
    if edit.start == edit.end == change.start == change.end:  # both added here: is it the same thing?
        one, other = (
            ["0" if word[0].isdigit() else word for word in _words(each.new)] for each in (edit, change)
        )
        return SequenceMatcher(None, one, other, False).ratio() > 0.5
    return edit.start < change.end and change.start < edit.end


def _includes(edit: Change, change: Change, tokens: list[str]) -> bool:
    """Whether the editor has made this change already, perhaps among others."""
    if not (edit.start <= change.start and change.end <= edit.end):
        return False
    old, new, theirs = (
        " ".join(["", *_words(each), ""]) for each in (tokens[slice(*change[:2])], change.new, edit.new)
    )
    has_new = new in theirs if new.strip() else bool(old.strip())
    return edit == change or (has_new and not (old.strip() and old in theirs))


def _words(tokens: list[str]) -> list[str]:
    return [token for token in tokens if token[0].isalnum()]


def _depth(text: str) -> tuple[int, int]:
    return text.count("{{") - text.count("}}"), text.count("[[") - text.count("]]")


def _applied(tokens: list[str], changes: list[Change]) -> str:
    """Of two insertions at one place, the one listed first goes first."""
    result, at = [], 0
    for change in sorted(changes, key=lambda change: change[:2]):
        result += tokens[at : change.start] + change.new
        at = change.end
    return "".join(result + tokens[at:])


def _changes(old: str, new: str) -> list[Change]:
    a, b = _TOKEN.findall(old), _TOKEN.findall(new)
    start = sum(takewhile(bool, map(str.__eq__, a, b)))  # what is equal so far needs no aligning
    a, b = a[start:], b[start:]
    changes, i, j = [], 0, 0
    for x, y in [*_common(a, b), (len(a), len(b))]:
        if (x, y) != (i, j):
            changes.append(Change(start + i, start + x, b[j:y]))
        i, j = x + 1, y + 1
    return changes


def _common(a: list[str], b: list[str]) -> Iterator[tuple[int, int]]:
    """The pairs of equal tokens in the best alignment, by Gotoh's method.

    Any number can stand for another at no cost. difflib would take a skill's levels, which differ only in
    their numbers, for one another when a patch moves each up by a step.
    """
    if len(a) * len(b) > _MOST_CELLS:
        yield from _common_in_long_texts(a, b)
        return
    # The best score for a[i:] and b[j:]: after a pair, and within a difference, which is already paid for.
    paired = [[-_GAP] * (len(b) + 1) for _ in range(len(a) + 1)]
    within = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    paired[-1][-1] = 0
    for i in reversed(range(len(a))):
        for j in reversed(range(len(b))):
            skip, worth = max(within[i + 1][j], within[i][j + 1]), _worth(a[i], b[j])
            if worth is None:
                paired[i][j], within[i][j] = skip - _GAP, skip
            else:
                pair = worth + paired[i + 1][j + 1]
                paired[i][j], within[i][j] = max(pair, skip - _GAP), max(pair, skip)
    i, j, scores = 0, 0, paired
    while i < len(a) and j < len(b):
        worth = _worth(a[i], b[j])
        if worth is not None and scores[i][j] == worth + paired[i + 1][j + 1]:
            if worth:
                yield i, j
            i, j, scores = i + 1, j + 1, paired
        elif within[i + 1][j] >= within[i][j + 1]:
            i, scores = i + 1, within
        else:
            j, scores = j + 1, within


def _common_in_long_texts(a: list[str], b: list[str]) -> Iterator[tuple[int, int]]:
    """The matches that difflib finds, with the passages between them aligned if they are short."""
    i = j = 0
    for x, y, size in SequenceMatcher(None, a, b).get_matching_blocks():
        if (x - i) * (y - j) <= _MOST_CELLS:
            yield from ((i + u, j + v) for u, v in _common(a[i:x], b[j:y]))
        yield from zip(range(x, x + size), range(y, y + size), strict=True)
        i, j = x + size, y + size


def _worth(one: str, other: str) -> int | None:
    """None if the two cannot be paired."""
    if one == other:
        return _NUMBER if one[0].isdigit() else _WORD if one[0].isalpha() else _SIGN
    return 0 if one[0].isdigit() and other[0].isdigit() else None
