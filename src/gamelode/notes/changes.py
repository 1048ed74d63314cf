"""`build/diff.json`. These are dataclasses so that `feed` can sum them up without importing pydantic."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeVar

from gamelode.kinds import capital

K = TypeVar("K")
V = TypeVar("V")

Verb = Literal["added", "removed", "changed"]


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
    kind: Verb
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
    section: str = ""
    """The section of the site that has the thing's page, under its `id`."""

    def but(self, **fields: Any) -> Self:
        return replace(self, **fields)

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
    subjects: Mapping[str, str] = field(default_factory=dict)
    """The plural of each subject, in the order shown."""
    formatVersion: Literal[1] = 1

    def sections(self) -> dict[str, list[Change]]:
        """The changes under a heading for each subject."""
        sections = defaultdict(list)
        for change in self.changes:
            sections[change.subject].append(change)
        order = dict.fromkeys([*self.subjects, *sections])
        return {capital(self.subjects.get(each, each)): sections[each] for each in order if each in sections}


@dataclass
class Comparison:
    """Patch notes in the making."""

    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    subjects: dict[str, str] = field(default_factory=dict)
    """The plural of each subject that was compared, in the order shown."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """The copies that the changes name."""

    def add(self, other: "Comparison") -> None:
        self.changes += other.changes
        self.remarks += other.remarks
        self.subjects |= other.subjects
        self.pictures |= other.pictures

    def summary(self) -> str:
        """Such as "1 hero added, 3 heroes changed"."""
        things = defaultdict(set)
        for change in self.changes:
            things[change.subject, "changed" if change.part else change.kind].add(change.id)
        phrases = [
            f"{count:,} {subject if count == 1 else plural} {verb}"
            for subject, plural in self.subjects.items()
            for verb in ("added", "removed", "changed")
            if (count := len(things[subject, verb]))
        ]
        return ", ".join(phrases) or "no changes"


def whole(subject: str, id: str, name: str, kind: Verb) -> Change:
    """A thing that came or went."""
    return Change(subject, id, name, kind, f"new {subject}" if kind == "added" else kind)


def paired(old: Mapping[K, V], new: Mapping[K, V]) -> Iterator[tuple[K, V | None, V | None]]:
    """Each key whose values differ, with both. None stands for a missing one."""
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            yield key, old.get(key), new.get(key)
