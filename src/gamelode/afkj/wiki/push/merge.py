"""Decides which of a page's values to set, and which are an editor's to keep."""

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache

from gamelode.afkj.wiki.push.documents import WHOLE
from gamelode.afkj.wiki.push.reading import Past, Values
from gamelode.reading.fingerprint import digest

_ANNOTATION = re.compile(r"<!--|<ref\b", re.IGNORECASE)
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?%?|\w+(?:'\w+)?")
_DOUBLED = re.compile(r"\A(\w+) (?=\1 )")
"""The first word of `Skill Skill I`."""
_MOST_WORDS = 6


@dataclass
class Merge:
    changes: dict[str, str] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list)
    """The keys whose value is an editor's, and differs from the game's."""


def fingerprint(value: str) -> str:
    return digest(value.encode())


def merge(
    ours: Values, theirs: Values, agreed: Mapping[str, str], read_past: Callable[[], Past | None]
) -> Merge:
    """`agreed` has the fingerprint of each value as a push from here last left it or found it right.

    That spares reading the history, and knows of the pushes that had nothing to edit.
    """
    merged, read_past = Merge(), cache(read_past)
    for key, new in ours.items():
        if (old := theirs.get(key, "")) == new:
            continue
        # Until there is a history of ours, a value that no push has seen is free to take over.
        unseen = not agreed or not (old or key in agreed)
        if agreed.get(key) == fingerprint(old) or _is_ours(key, old, new, read_past(), unseen=unseen):
            merged.changes[key] = new
        elif new:
            merged.kept.append(key)
    return merged


def _is_ours(key: str, old: str, new: str, past: Past | None, *, unseen: bool) -> bool:
    if past and key in past.written:
        return past.written[key] == old
    if not new or key == WHOLE or _ANNOTATION.search(old):
        return False  # what we never wrote, we do not blank, replace whole or rob of a note
    if past:
        return past.found.get(key, "") == old
    return unseen


def kept_values(keys: list[str], theirs: Values, ours: Values) -> str:
    """For the report."""
    if keys == [WHOLE]:
        return "kept an editor's version of the page."
    told = (
        f"{key}: {theirs.get(key) or '(removed)'!r:.70}, where the game has {ours[key]!r:.70}" for key in keys
    )
    return "\n".join(("kept an editor's version of", *told))


def summary(changes: Values, theirs: Values) -> str:
    """`Skill Ultimate full: 70% → 80%; Character Infobox title`."""
    told = []
    for key, new in changes.items():
        edits = "" if key == WHOLE else _edits(theirs.get(key, ""), new)
        place = "updated" if key == WHOLE else _DOUBLED.sub("", key.replace("|", " "))
        told.append(place + (f": {edits}" if edits else ""))
    return "; ".join(told)


def _edits(old: str, new: str) -> str:
    if not (old and new):
        return "removed" if old else "added"
    was, now = (_WORD.findall(html.unescape(text)) for text in (old, new))
    spans = [span for kind, *span in SequenceMatcher(None, was, now, False).get_opcodes() if kind != "equal"]
    if any(max(b - a, d - c) > _MOST_WORDS for a, b, c, d in spans):
        return "reworded"
    edits = dict.fromkeys((" ".join(was[a:b]), " ".join(now[c:d])) for a, b, c, d in spans)
    return ", ".join(f"{a} → {b}" if a and b else f"+{b}" if b else f"−{a}" for a, b in edits)
