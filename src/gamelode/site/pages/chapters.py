"""The patch notes as the front page shows them: a chapter for each topic, with edits before additions."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

from gamelode.afkj.kinds import draft_themes
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json, capital
from gamelode.site.content.collection import listed_keys
from gamelode.site.content.pictures import Picture, copy_picture
from gamelode.site.content.scripts import page_url, section_of

MOST_THINGS = 300
"""Shown in one list. A chapter's edits, additions and removals are each a list."""
_MOST_OPEN = 25
"""The chapters that are open at first have at most this many lines together."""
_VERBS = ("changed", "added", "removed")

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
    edited: Group
    alike: dict[str, Group]
    """By the one line that tells of them all, such as "Seasonal items renewed"."""
    named: dict[str, Group]
    """By verb, the things of which the notes only say that they were added or removed."""

    @property
    def lines(self) -> int:
        """Roughly. Five names fit on one."""
        names = sum(len(group.shown) for group in self.named.values())
        return sum(map(len, self.edited.shown)) + len(self.alike) + names // 5 + 1


def chapters_of(notes: Json, job: Job) -> list[Chapter]:
    """Of the changes that a player can understand."""
    plurals = notes.get("subjects", {})
    places = {subject: place for place, subject in enumerate(plurals)}
    topics: dict[str, list[Json]] = defaultdict(list)
    for change in sorted(notes["changes"], key=lambda change: places.get(change["subject"], len(places))):
        if change.get("posted", True):
            subject = change["subject"]
            topics[change.get("topic") or capital(plurals.get(subject, subject))].append(change)
    dress = partial(_dressed, job, cache(partial(listed_keys, job)))
    return [_chapter(title, changes, dress) for title, changes in topics.items()]


def open_at_first(chapters: Iterable[Chapter]) -> set[str]:
    """The names of the first chapters that fit on a screen or two."""
    names, room = set(), _MOST_OPEN
    for chapter in chapters:
        if chapter.lines <= room:
            names.add(chapter.name)
            room -= chapter.lines
    return names


def _chapter(title: str, changes: Sequence[Json], dress: Callable[[Json], Json]) -> Chapter:
    def group(things: Sequence[Thing]) -> Group:
        shown = [[*map(dress, thing)] for thing in things[:MOST_THINGS]]
        return Group(shown, len(things) - len(shown))

    lines: dict[str, list[Json]] = defaultdict(list)
    for change in changes:
        lines[change.get("toldAs", "")].append(change)
    own = sorted(_things(lines.pop("", [])), key=lambda thing: _VERBS.index(_verb(thing)))
    verbs = Counter(map(_verb, _things(changes)))
    return Chapter(
        name=re.sub(r"\W+", "-", title.lower()),
        title=title,
        count=verbs.total(),
        tally=", ".join(f"{verbs[verb]:,} {verb}" for verb in _VERBS if verbs[verb]),
        edited=group([thing for thing in own if not _is_bare(thing)]),
        alike={line: group(_things(theirs)) for line, theirs in lines.items()},
        named={verb: group([it for it in own if _is_bare(it) and _verb(it) == verb]) for verb in _VERBS},
    )


def _things(changes: Iterable[Json]) -> list[Thing]:
    things = defaultdict(list)
    for change in changes:
        things[change["subject"], change["id"]].append(change)
    return list(things.values())


def _verb(thing: Thing) -> str:
    """What became of the thing itself. A level that was added changes its hero."""
    return next((change["kind"] for change in thing if not change["part"]), "changed")


def _is_bare(thing: Thing) -> bool:
    change, *others = thing
    is_all = not others and not change["part"] and change["subject"] != "picture"
    return is_all and change["summary"] in ("removed", f"new {change['subject']}")


def _dressed(job: Job, keys: Callable[[str], set[str]], change: Json) -> Json:
    """With its pictures, and a link if the site has a page for its thing."""
    section, key = section_of(change.get("section", "")), change["id"]
    if change["subject"] == "mode" and key.startswith("draft-"):
        section, key = draft_themes.KIND.name, key.removeprefix("draft-")
    href = page_url(section, key) if section and key in keys(section) else None
    if href and change["subject"] == "mode" and section == "heroes":
        href += "?show=modes"
    art = {}
    for side in ("before", "after") if change["subject"] == "picture" else ():
        if change[side] and job.read(target := f"build/{change[side]}"):
            copy_picture(target, job)
            art[side] = asdict(Picture.large(side, target, f"{Path(target).stem}-{side}.png"))
    return change | {"href": href, "art": art}
