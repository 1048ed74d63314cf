"""`build/diff.json`. These are dataclasses so that `feed` can sum them up without importing pydantic."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

K = TypeVar("K")
V = TypeVar("V")

Kind = Literal["added", "removed", "changed"]

PLURALS = {
    "hero": "heroes",
    "artifact": "artifacts",
    "Phantimal": "Phantimals",
    "charm": "charms",
    "keyword": "keywords",
    "label": "labels",
    "language": "languages",
    "buff": "buffs",
    "picture": "pictures",
    "table": "tables",
    "text": "texts",
    "item": "items",
    "monster": "monsters",
    "job": "jobs",
    "headgear": "headgears",
    "skill": "skills",
    "file": "files",
}
"""Every subject of a change, in the order shown."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of text within an edited sentence."""

    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True, slots=True)
class Change:
    """One line of the patch notes. All its text is plain, never markup."""

    subject: str
    """What sort of thing changed, such as `hero`, `picture`, `table` or `item`."""
    id: str
    """Its slug, id or path."""
    name: str
    kind: Kind
    summary: str
    """Such as `75% → 80%`."""
    part: str = ""
    """Such as `Ultimate Lv2`. With none, the change is to the thing itself."""
    language: str = ""
    """Set where the text is not in the language of the notes."""
    before: object = None
    after: object = None
    """For a picture, `before` and `after` are the paths of copies, from the folder of `diff.json`."""
    pieces: Sequence[Piece] = ()
    """The whole sentence, with each edit marked."""

    @property
    def heading(self) -> str:
        return ", ".join(filter(None, (self.name, self.part))) + (
            f" [{self.language}]" if self.language else ""
        )


@dataclass(frozen=True)
class Notes:
    """What changed since the baseline, or since an earlier `out` folder."""

    since: str
    """What the build was compared with."""
    summary: str
    changes: Sequence[Change] = ()
    remarks: Sequence[str] = ()
    """What could not be compared."""
    formatVersion: Literal[1] = 1

    def sections(self) -> dict[str, list[Change]]:
        """The changes under a heading for each subject."""
        sections = defaultdict(list)
        for change in self.changes:
            sections[change.subject].append(change)
        return {
            plural.capitalize(): sections[subject]
            for subject, plural in PLURALS.items()
            if subject in sections
        }


def whole(subject: str, id: str, name: str, kind: Kind) -> Change:
    """A thing that came or went."""
    return Change(subject, id, name, kind, f"new {subject}" if kind == "added" else kind)


def paired(old: Mapping[K, V], new: Mapping[K, V]) -> Iterator[tuple[K, V | None, V | None]]:
    """Each key whose values differ, with both. None stands for a missing one."""
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            yield key, old.get(key), new.get(key)


def summarise(changes: Sequence[Change]) -> str:
    """Such as "1 hero added, 3 heroes changed"."""
    things = defaultdict(set)
    for change in changes:
        things[change.subject, "changed" if change.part else change.kind].add(change.id)
    counts = (
        (subject, kind, len(things[subject, kind]))
        for subject in PLURALS
        for kind in ("added", "removed", "changed")
    )
    phrases = [
        f"{count:,} {subject if count == 1 else PLURALS[subject]} {kind}"
        for subject, kind, count in counts
        if count
    ]
    return ", ".join(phrases) or "no changes"
