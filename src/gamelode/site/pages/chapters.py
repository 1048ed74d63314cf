"""The patch notes as the front page shows them: a chapter for each subject, with edits before additions."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

from gamelode.engine.job import Job
from gamelode.kinds.kind import Json, capital
from gamelode.site.content.collection import listed_keys
from gamelode.site.content.pictures import Picture, copy_picture
from gamelode.site.content.scripts import page_url, section_of

MOST_THINGS = 300
"""Shown in one chapter, of each of the edited, the added and the removed."""
_MOST_OPEN = 25
"""The chapters that are open at first have at most this many changes together."""

Thing = list[Json]
"""The changes to one thing."""


@dataclass(frozen=True)
class Group:
    shown: list[Thing]
    more: int


@dataclass(frozen=True)
class Chapter:
    name: str
    """In the address."""
    title: str
    count: int
    tally: str
    open: bool
    edited: Group
    named: dict[str, Group]
    """By verb, the things of which the notes only say that they were added or removed."""


def chapters_of(notes: Json, job: Job) -> list[Chapter]:
    plurals = notes.get("subjects", {})
    subjects: dict[str, dict[str, Thing]] = {subject: {} for subject in plurals}
    for change in notes["changes"]:
        subjects.setdefault(change["subject"], {}).setdefault(change["id"], []).append(change)

    dress = partial(_dressed, job, cache(partial(listed_keys, job)))
    chapters, room = [], _MOST_OPEN
    for subject, things in subjects.items():
        if things:
            lines = sum(map(len, things.values()))
            is_open = lines <= room
            room -= lines * is_open
            chapters.append(_chapter(plurals.get(subject, subject), [*things.values()], is_open, dress))
    return chapters


def _chapter(plural: str, things: Sequence[Thing], is_open: bool, dress: Callable[[Json], Json]) -> Chapter:
    by_verb: dict[str, list[Thing]] = defaultdict(list)
    for thing in sorted(things, key=lambda thing: _verb(thing) != "changed"):
        by_verb[_verb(thing)].append(thing)

    def group(theirs: Sequence[Thing]) -> Group:
        shown = [[*map(dress, thing)] for thing in theirs[:MOST_THINGS]]
        return Group(shown, len(theirs) - len(shown))

    tally = ", ".join(f"{len(theirs):,} {verb}" for verb, theirs in by_verb.items())
    edited = [thing for theirs in by_verb.values() for thing in theirs if not _is_bare(thing)]
    named = {verb: group([*filter(_is_bare, by_verb[verb])]) for verb in ("added", "removed")}
    name = re.sub(r"\W+", "-", plural.lower())
    return Chapter(name, capital(plural), len(things), tally, is_open, group(edited), named)


def _verb(thing: Thing) -> str:
    """What became of the thing itself. A level that was added changes its hero."""
    return next((change["kind"] for change in thing if not change["part"]), "changed")


def _is_bare(thing: Thing) -> bool:
    change, *others = thing
    is_all = not others and not change["part"] and change["subject"] != "picture"
    return is_all and change["summary"] in ("removed", f"new {change['subject']}")


def _dressed(job: Job, keys: Callable[[str], set[str]], change: Json) -> Json:
    """With its pictures, and a link if the site has a page for its thing."""
    section = section_of(change.get("section", ""))
    href = page_url(section, change["id"]) if section and change["id"] in keys(section) else None
    art = {}
    for side in ("before", "after") if change["subject"] == "picture" else ():
        if change[side] and job.read(target := f"build/{change[side]}"):
            copy_picture(target, job)
            art[side] = asdict(Picture.large(side, target, f"{Path(target).stem}-{side}.png"))
    return change | {"href": href, "art": art}
