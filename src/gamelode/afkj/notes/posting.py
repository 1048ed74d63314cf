"""What is posted of a patch: which changes a player can understand, and the sentence that opens the notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from gamelode.afkj.notes.columns import STATS
from gamelode.afkj.rules.chinese import CHINESE
from gamelode.kinds.kind import capital, counted
from gamelode.notes.changes import Change, Comparison, listed, released

NEW_HEROES, BALANCE, EQUIPMENT = "New heroes", "Balance changes", "Exclusive equipment"

_WRITTEN_IN_CHINESE = ("cn", "zh", "tw", "jp")
_RAW_SUBJECTS = ("buff", "keyword", "label")
"""These go by the game's codes, which no player sees."""
_COLUMN = re.compile(r"\b(?:[a-z]*[A-Z][a-z]*[A-Z]\w*|[A-Z]\w*_\w+)\b")
_MOST_NAMED = 5
_HIGHLIGHTED = ("artifact", "Phantimal", "charm", "boss", "skin", "event")
_MOST_COUNTS = 3


def judged(changes: Sequence[Change], language: str) -> list[Change]:
    """The changes, with those that a player cannot read marked, and the heroes' under their topics."""
    changes = [_topical(_readable(change, language)) for change in changes]
    # Each mode has a unit of its own for a boss, so only a number tells two of them apart.
    retuned = {
        (each.name, each.id) for each in _posted(changes) if each.subject == "boss" and each.kind == "changed"
    }
    shared = Counter(name for name, _ in retuned)
    return [
        each.but(name=f"{each.name} ({each.id})")
        if (each.name, each.id) in retuned and shared[each.name] > 1
        else each
        for each in changes
    ]


def title(before: tuple[str | None, int | None], after: tuple[str | None, int | None]) -> str:
    """Such as "1.6.4 → 1.7.1". Each side is a game version and a data build."""
    if before[0] and after[0] and before[0] != after[0]:
        return f"{before[0]} → {after[0]}"
    if after[0] and before[1] and after[1] and before[1] != after[1]:
        return f"{after[0]}, update {after[1]}"
    return after[0] or ""


def highlights(found: Comparison) -> str:
    """Such as "New hero Orion; balance changes for Kazim; 2 new skins." Empty if there are none."""
    sentence = "; ".join(_highlights(_posted(found.changes), found))
    return sentence and f"{capital(sentence)}."


def _highlights(changes: Sequence[Change], found: Comparison) -> Iterator[str]:
    def heroes(topic: str) -> list[str]:
        return list(dict.fromkeys(each.name for each in changes if each.topic == topic))

    yield from (
        f"{each.name} begins"
        for each in changes
        if each.subject == "season" and each.summary.startswith("begins")
    )
    if names := heroes(NEW_HEROES):
        many = len(names) > _MOST_NAMED
        yield f"{len(names)} new heroes" if many else f"new hero{'es' * (len(names) > 1)} {listed(names)}"
    for topic, words in ((BALANCE, "balance changes"), (EQUIPMENT, "exclusive equipment changes")):
        if names := heroes(topic):
            yield f"{words} for {listed(names) if len(names) <= _MOST_NAMED else f'{len(names)} heroes'}"
    new = Counter(each.subject for each in changes if each.summary.partition(",")[0] == f"new {each.subject}")
    counts = [
        counted(new[each], f"new {each}", f"new {found.subjects[each]}") for each in _HIGHLIGHTED if new[each]
    ]
    if counts:
        yield listed(counts[:_MOST_COUNTS])


def _posted(changes: Sequence[Change]) -> list[Change]:
    return [change for change in released(changes) if change.posted]


def _readable(change: Change, language: str) -> Change:
    """Whatever made the line, it is not posted with a raw value or with text that awaits its translation."""
    if change.field in STATS:  # from the feed, which has the stat's code
        change = change.but(summary=change.summary.replace(change.field, STATS[change.field], 1))
    elif not change.cells and _COLUMN.search(change.field):
        return change.but(posted=False)
    if change.subject in _RAW_SUBJECTS or change.is_translation:
        return change.but(posted=False)
    if (
        not change.cells
        and change.field
        and any(isinstance(side, bool | dict) for side in (change.before, change.after))
    ):
        return change.but(posted=False)
    if language in _WRITTEN_IN_CHINESE:
        return change
    words = (change.name, change.summary, *(piece.text for piece in change.pieces))
    if not change.toldAs and any(map(CHINESE.search, words)):
        return change.but(posted=False)
    return change.but(title="") if CHINESE.search(change.title) else change


def _topical(change: Change) -> Change:
    if change.subject != "hero":
        return change
    if change.part.startswith(("Refinement", EQUIPMENT)):
        return change.but(topic=EQUIPMENT)
    if not change.part and change.kind != "changed":
        return change.but(topic=NEW_HEROES if change.kind == "added" else "")
    return change.but(topic=BALANCE)
