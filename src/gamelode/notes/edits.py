"""The edits between two versions of a sentence or a value, in scripts with and without spaces."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq

from gamelode.notes.changes import Change, Piece

_NUMBER = r"\d+(?:[.,]\d+)*%?"
_THAI_CLUSTER = (
    r"[\u0e40-\u0e44]?[\u0e01-\u0e2f][\u0e30-\u0e3a\u0e47-\u0e4e]*"  # a consonant with its vowels and tone
)
_SPACED_WORD = r"(?:[^\W\d\u0e00-\u0e7f\u3040-\u9fff]|[\u0300-\u036f])+"
_TOKEN = re.compile(f"{_NUMBER}|{_THAI_CLUSTER}|{_SPACED_WORD}|.", re.DOTALL)

REWORDED = "reworded"
"""Ends a summary that says nothing without its sentence."""

_LONGEST_COMPARED = 2_000
"""Tokens. Matching is quadratic, and the longest real skill has about 400."""
_MOST_EDITS_LISTED = 6
_LONGEST_VALUE_SHOWN = 120
_SHORT = 60
_LEAST_KEPT = 0.25
_CONTEXT = 48
"""Characters on each side of a number."""
_SENTENCE_END = re.compile(r"(?<=[.!?]) +|(?<=[。！？])|\n")


def edited(change: Change, before: object, after: object, label: str = "") -> Change:
    """`change`, completed with how a value or a text went from `before` to `after`."""
    prefix, change = f"{label} " if label else "", change.but(field=label)
    if isinstance(before, frozenset) and isinstance(after, frozenset):
        members = [
            *(f"+{name}" for name in sorted(after - before)),
            *(f"−{name}" for name in sorted(before - after)),
        ]
        return replace(
            change, summary=prefix + ", ".join(members), before=sorted(before), after=sorted(after)
        )
    if not (isinstance(before, str) and isinstance(after, str) and before and after):
        return replace(
            change, summary=f"{prefix}{shown(before)} → {shown(after)}", before=before, after=after
        )
    marked = pieces(before, after)
    kept = sum(len(piece.text) for piece in marked if piece.kind == "same")
    if len(before + after) > _SHORT and kept < _LEAST_KEPT * max(len(before), len(after)):
        marked = [
            Piece("removed", before),
            Piece("added", after),
        ]  # a few chance words in common only confuse
    return replace(
        change,
        summary=prefix + _summary(marked, before, after, label),
        before=before,
        after=after,
        pieces=marked,
    )


def pieces(before: str, after: str) -> list[Piece]:
    """Joining all but the added pieces gives `before`, and all but the removed gives `after`."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    if max(len(old), len(new)) > _LONGEST_COMPARED:
        return [Piece("removed", before), Piece("added", after)]
    marked, removed, added = [], "", ""
    runs = _runs(old, new)
    for number, (kind, i, j, k, m) in enumerate(runs):
        was, now = "".join(old[i:j]), "".join(new[k:m])
        # A lone space between two edits belongs to one phrase.
        if kind != "equal" or (was.isspace() and 0 < number < len(runs) - 1):
            removed, added = removed + was, added + now
        else:
            marked += [Piece("removed", removed), Piece("added", added), Piece("same", was)]
            removed = added = ""
    marked += [Piece("removed", removed), Piece("added", added)]
    return [piece for piece in marked if piece.text]


def _runs(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    """As `SequenceMatcher.get_opcodes`. It is slow, so it is spared the start that both share."""
    start = sum(takewhile(bool, map(eq, old, new)))
    rest = SequenceMatcher(None, old[start:], new[start:], autojunk=False).get_opcodes()
    moved = [(kind, i + start, j + start, k + start, m + start) for kind, i, j, k, m in rest]
    return [("equal", 0, start, 0, start), *moved] if start else [*moved]


def only_numbers(marked: Sequence[Piece]) -> bool:
    """Whether each edit puts one number in the place of another."""
    edits = [piece for piece in marked if piece.kind != "same"]
    swaps = [piece.kind for piece in edits] == ["removed", "added"] * (len(edits) // 2)
    return swaps and all(re.fullmatch(_NUMBER, piece.text) for piece in edits)


def excerpt(marked: Sequence[Piece], *, cut_short: bool = False) -> str:
    """Each removed piece and the added one after it, among the words around them. `cut_short` says that
    the sentence goes on."""
    parts = []
    for number, piece in enumerate(marked):
        if piece.kind != "same":
            parts.append(f"{piece.text} → " if piece.kind == "removed" else piece.text)
        elif number == 0:
            parts.append(_end_of(piece.text))
        elif number == len(marked) - 1:
            parts.append(_start_of(piece.text, cut_short))
        elif len(piece.text) > 2 * _CONTEXT:
            parts.append(f"{_start_of(piece.text, True).removesuffix('…')} {_end_of(piece.text)}")
        else:
            parts.append(piece.text)
    text = " ".join("".join(parts).split())
    return text if len(marked) <= 2 else f"“{text}”"


def abridged(marked: Sequence[Piece]) -> list[Piece]:
    """The sentence with only the words near its edits, and only the start of a long removed passage."""
    short = []
    for number, piece in enumerate(marked):
        text = piece.text
        if piece.kind == "removed" and len(text) > 2 * _CONTEXT:
            text = re.sub(r" [!-~]*$", "", text[: 2 * _CONTEXT]) + "…"
        elif piece.kind == "same" and len(text) > 2 * _CONTEXT:
            start, end = _start_of(text, True) * (number > 0), _end_of(text) * (number < len(marked) - 1)
            text = f"{start.removesuffix('…')} … {end.removeprefix('…')}" if start and end else start or end
        short.append(Piece(piece.kind, text))
    return short


def _end_of(text: str) -> str:
    """The last words, from the start of their sentence if that is near."""
    sentence = _SENTENCE_END.split(text)[-1]
    if len(sentence) <= _CONTEXT:
        return sentence
    return "…" + re.sub(r"^[!-~]* ", "", sentence[-_CONTEXT:])


def _start_of(text: str, goes_on: bool) -> str:
    sentence, *rest = _SENTENCE_END.split(text)
    if len(sentence) <= _CONTEXT:
        return sentence + "…" * (goes_on and not rest)
    return re.sub(r" [!-~]*$", "", sentence[:_CONTEXT]) + "…"


def _summary(marked: list[Piece], before: str, after: str, label: str) -> str:
    edits = [piece for piece in marked if piece.kind != "same"]
    if not edits:
        return "markup changed"
    is_short = len(before + after) <= _SHORT and "\n" not in before + after
    if only_numbers(marked) and len(edits) <= 2 * _MOST_EDITS_LISTED and not (label and is_short):
        return excerpt(marked)
    return f"{before} → {after}" if is_short else REWORDED


def shown(value: object) -> str:
    if value is None:
        return "none"
    if value in ("", [], {}):
        return "empty"
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE_SHOWN else f"{text[:_LONGEST_VALUE_SHOWN]}…"
