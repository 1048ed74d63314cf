"""`build/diff.json`. It is private, since it keeps the changes to what is unreleased."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from typing import Any, Literal, Self, TypeVar

from gamelode.kinds.kind import counted

K = TypeVar("K")
V = TypeVar("V")

Verb = Literal["added", "removed", "changed"]

TRANSLATED = "text changed in "


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of text within an edited sentence."""

    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True, slots=True)
class Cell:
    """Where in the game's tables a change is."""

    table: str
    """The whole table, such as `Skill` for any of its partitions."""
    row: object
    """The row's key, such as `130` or `[130, 21]`."""
    column: str | None
    """Null for a whole row, and then `new` is `added` or `removed`."""
    old: object
    new: object


@dataclass(frozen=True, slots=True)
class RowCounts:
    added: int
    removed: int
    changed: int

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)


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
    title: str = ""
    """The part's own name, such as a skill's."""
    field: str = ""
    """What the summary tells of, such as `cooldown`. Empty for the part's text."""
    cells: Sequence[Cell] = ()
    """Empty for a change that is not in the tables, such as a translation's."""
    unreleased: bool = False
    """It tells of a hero who is held back or not enabled, or of a hidden level. Do not publish it: the other
    forms of the notes leave it out, and `summary` does not count it."""
    posted: bool = True
    """A player can understand it. The forms that are meant for posting only count the other changes."""
    topic: str = ""
    """The heading that it is posted under, such as `Balance changes`. If empty, its subject's plural."""
    toldAs: str = ""
    """One line that is posted in place of every change that has it, such as "Seasonal items renewed"."""
    links: Mapping[str, str] = default(default_factory=dict)
    """The title of the wiki's page for each name in its line."""

    def but(self, **fields: Any) -> Self:
        return replace(self, **fields)

    @property
    def heading(self) -> str:
        return self._titled(", ".join(filter(None, (self.name, self._part))))

    @property
    def place(self) -> str:
        """The heading without the thing's name."""
        return self._titled(self._part).strip()

    @property
    def _part(self) -> str:
        """Empty where the summary names it, as in "left the Honor Duel pool"."""
        return "" if self.subject == "mode" and self.part in self.summary else self.part

    def _titled(self, heading: str) -> str:
        title = f" “{self.title}”" * (not self.part.startswith(self.title))
        return heading + title + f" [{self.language}]" * bool(self.language)

    @property
    def is_translation(self) -> bool:
        """It only names the other languages in which a text changed."""
        return self.summary.startswith(TRANSLATED)


@dataclass(frozen=True)
class Notes:
    """What changed since the baseline, or since an earlier `out` folder."""

    since: str
    """What the build was compared with."""
    summary: str
    changes: Sequence[Change] = ()
    remarks: Sequence[str] = ()
    """What could not be compared."""
    subjects: Mapping[str, str] = default(default_factory=dict)
    """The plural of each subject, in the order shown."""
    tables: Mapping[str, RowCounts] = default(default_factory=dict)
    """How many rows differ in each table that was compared."""
    gameVersion: str | None = None
    """Of the AFK Journey feed that the notes tell of, as is `dataBuild`."""
    dataBuild: int | None = None
    narrowed: bool = False
    """Whether `hero=`, `only=` or `language=` made them other than the patch's usual notes."""
    title: str = ""
    """Such as `1.6.4 → 1.7.1`. Empty if the game states no version."""
    highlights: str = ""
    """One sentence on what players will notice most."""
    brief: bool = False
    """Whether `diff.md` and the Discord messages are kept to about 12 KB."""
    formatVersion: Literal[1] = 1


@dataclass
class Comparison:
    """Patch notes in the making."""

    changes: list[Change] = default(default_factory=list)
    remarks: list[str] = default(default_factory=list)
    subjects: dict[str, str] = default(default_factory=dict)
    """The plural of each subject that was compared, in the order shown."""
    pictures: dict[str, bytes] = default(default_factory=dict)
    """The copies that the changes name."""
    tables: dict[str, RowCounts] = default(default_factory=dict)
    build: tuple[str | None, int | None] = (None, None)
    """The game version and data build of the newer side."""
    title: str = ""
    highlights: str = ""
    brief: bool = False

    def add(self, other: "Comparison") -> None:
        self.title, self.highlights = other.title or self.title, other.highlights or self.highlights
        self.brief = all(each.brief for each in (self, other) if each.changes)
        self.build = other.build if any(other.build) else self.build
        self.changes += other.changes
        self.remarks += other.remarks
        self.subjects |= other.subjects
        self.pictures |= other.pictures
        self.tables |= other.tables

    def summary(self) -> str:
        """Such as "1 hero added, 3 heroes changed"."""
        things = defaultdict(set)
        for change in released(self.changes):
            things[change.subject, "changed" if change.part else change.kind].add(change.id)
        phrases = [
            f"{counted(count, _one(subject, plural), plural)} {verb}"
            for subject, plural in self.subjects.items()
            for verb in ("added", "removed", "changed")
            if (count := len(things[subject, verb]))
        ]
        return ", ".join(phrases) or "no changes"


def released(changes: Iterable[Change]) -> list[Change]:
    """The changes that may be published."""
    return [change for change in changes if not change.unreleased]


def listed(words: Sequence[str]) -> str:
    """Such as "A, B and C"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _one(subject: str, plural: str) -> str:
    """The subject `offer` has the plural "shop offers"."""
    return plural.removesuffix("s") if " " in plural else subject


def whole(subject: str, id: str, name: str, kind: Verb) -> Change:
    """A thing that came or went."""
    return Change(subject, id, name, kind, f"new {subject}" if kind == "added" else kind)


def paired(old: Mapping[K, V], new: Mapping[K, V]) -> Iterator[tuple[K, V | None, V | None]]:
    """Each key whose values differ, with both. None stands for a missing one."""
    for key in {**new, **old}:
        if old.get(key) != new.get(key):
            yield key, old.get(key), new.get(key)
