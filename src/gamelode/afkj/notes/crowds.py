"""A change that came to all heroes, or to all of a class, is posted as one line without their names."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from gamelode.afkj.notes.posting import EQUIPMENT
from gamelode.notes.changes import Change, listed
from gamelode.notes.edits import REWORDED
from gamelode.notes.records import Records

_FEWEST = 5
_MOST_EXCEPTIONS = 3
_EVERYONE = "heroes"

_Crowds = dict[str, dict[str, str]]
"""By a crowd's name, such as "Tank heroes": each member's name by slug."""


def with_crowds(changes: Sequence[Change], heroes: Records) -> list[Change]:
    """`heroes` are the released ones that both feeds have."""
    parts = defaultdict(list)
    for change in changes:
        if change.subject == "hero" and change.posted and not change.unreleased:
            parts[change.part, change.field, change.kind].append(change)
    told = {
        id(change): line
        for (part, _, kind), theirs in parts.items()
        if len(theirs) >= _FEWEST and (part or kind == "changed")
        for change, line in _lines(theirs, _crowds(heroes, equipped=theirs[0].topic == EQUIPMENT))
    }
    return [change.but(toldAs=told[id(change)]) if id(change) in told else change for change in changes]


def _lines(changes: Sequence[Change], crowds: _Crowds) -> Iterator[tuple[Change, str]]:
    """`changes` are to one part of many heroes."""
    alike = defaultdict(list)
    for change in changes:
        alike[change.summary, tuple(change.pieces)].append(change)
    part = f", {changes[0].part}" if changes[0].part not in ("", EQUIPMENT) else ""
    whose = {edit: _whose({each.id for each in theirs}, crowds) for edit, theirs in alike.items()}
    everyone = _whose({each.id for each in changes}, {_EVERYONE: crowds[_EVERYONE]})
    if everyone and changes[0].kind == "added" and len(alike) > len(crowds):
        yield from ((each, f"{everyone}{part}: new, and differs by hero") for each in changes)
        return
    for edit, theirs in alike.items():
        if whose[edit] and not theirs[0].summary.endswith(REWORDED):
            yield from ((each, f"{whose[edit]}{part}: {each.summary}") for each in theirs)


def _whose(slugs: Collection[str], crowds: _Crowds) -> str:
    """Such as "All heroes" or "All Tank heroes but Lucius". Empty if they are no crowd."""
    for name, members in crowds.items():
        others = sorted(members[slug] for slug in members.keys() - slugs)
        is_most = len(others) <= min(_MOST_EXCEPTIONS, len(slugs) // _FEWEST)
        if len(slugs) >= _FEWEST and members.keys() >= {*slugs} and is_most:
            return f"All {name}" + (f" but {listed(others)}" if others else "")
    return ""


def _crowds(heroes: Records, *, equipped: bool) -> _Crowds:
    """With `equipped`, only of the heroes who have exclusive equipment."""
    crowds: _Crowds = defaultdict(dict, {_EVERYONE: {}})
    for slug, hero in heroes.items():
        if not equipped or "ex" in hero["skills"]:
            crowds[_EVERYONE][slug] = hero["name"]
            if job := hero.get("class"):
                crowds[f"{job.title()} heroes"][slug] = hero["name"]
    return crowds
