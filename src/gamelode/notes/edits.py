"""The edits between two versions of a sentence or a value, in scripts with and without spaces."""

import json
import re
from dataclasses import replace
from difflib import SequenceMatcher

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


def edited(change: Change, before: object, after: object, label: str = "") -> Change:
    """`change`, completed with how a value or a text went from `before` to `after`."""
    prefix = f"{label} " if label else ""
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
            change, summary=f"{prefix}{_shown(before)} → {_shown(after)}", before=before, after=after
        )
    marked = pieces(before, after)
    return replace(
        change, summary=prefix + _summary(marked, before, after), before=before, after=after, pieces=marked
    )


def pieces(before: str, after: str) -> list[Piece]:
    """Joining all but the added pieces gives `before`, and all but the removed gives `after`."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    if max(len(old), len(new)) > _LONGEST_COMPARED:
        return [Piece("removed", before), Piece("added", after)]
    marked, removed, added = [], "", ""
    runs = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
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


def _summary(marked: list[Piece], before: str, after: str) -> str:
    edits = [piece for piece in marked if piece.kind != "same"]
    removed, added = ([piece.text for piece in edits if piece.kind == kind] for kind in ("removed", "added"))
    if not edits:
        return "markup changed"
    swaps = [piece.kind for piece in edits] == ["removed", "added"] * len(removed)
    if (
        swaps
        and len(removed) <= _MOST_EDITS_LISTED
        and all(re.fullmatch(_NUMBER, text) for text in removed + added)
    ):
        return ", ".join(f"{was} → {now}" for was, now in zip(removed, added, strict=True))
    return f"{before} → {after}" if len(before + after) <= 60 and "\n" not in before + after else REWORDED


def _shown(value: object) -> str:
    if value is None:
        return "none"
    text = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE_SHOWN else f"{text[:_LONGEST_VALUE_SHOWN]}…"
