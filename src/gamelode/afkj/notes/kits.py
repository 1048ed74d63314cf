"""The changes to skills, shown and hidden. A change to several levels of a skill is one line."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.notes.columns import is_told
from gamelode.afkj.notes.patch import Patch, cells, levels, series, whole_row
from gamelode.afkj.notes.places import Place, Places
from gamelode.afkj.notes.rows import Edit
from gamelode.afkj.notes.units import OTHER
from gamelode.afkj.notes.wording import printed
from gamelode.afkj.rules.facts import BY_COLUMN
from gamelode.afkj.rules.flattening import NO_TIMER
from gamelode.afkj.rules.tables import is_number
from gamelode.afkj.rules.template import number
from gamelode.afkj.rules.units import BASIC_ATTACK
from gamelode.notes.changes import Change, Piece, Verb
from gamelode.notes.edits import edited, excerpt

SKILL, TEXT = "Skill", "Description"
_NUMBERS = {"CD": "cd", "InitCD": "initCd", "TargetShapeArgs": "range"}
"""The columns that `skillNumbers.json` has, with its keys."""

_SIZES = ("TargetShapeArgs", "AOEShapeArgs")
_SECONDS = ("CD", "InitCD", "GlobalCD")

_Edits = dict[str, Edit]
"""By row key, lowest level first."""


def skill_changes(patch: Patch) -> Iterator[Change]:
    """Of units that are no one's, only what players can read."""
    changes = [change for change in _changes(patch) if change.subject != OTHER or change.pieces]
    told = {
        step for change in changes if change.posted and not _is_sub_skill(change) for step in _steps(change)
    }
    # A sub-skill mostly repeats the numbers of the skill that it carries out, and players never see its text.
    return (
        change.but(posted=False)
        if _is_sub_skill(change) and (not change.field or _steps(change) <= told)
        else change
        for change in changes
    )


def _is_sub_skill(change: Change) -> bool:
    return change.part.endswith("sub-skill")


def _steps(change: Change) -> set[tuple[str, ...]]:
    """Whose skill it is, with each old and new value."""
    skill = change.title or change.part.partition(" Lv")[0].removesuffix(" sub-skill")
    return {(change.id, skill, repr(cell.old), repr(cell.new)) for cell in change.cells}


def _changes(patch: Patch) -> Iterator[Change]:
    difference, places = patch.of(SKILL), Places(patch)
    skills: dict[tuple[object, ...], dict[str, Place]] = defaultdict(dict)
    for key, edit in sorted(difference.changed.items(), key=lambda each: _in_order(each[1].now)):
        for place in places.of(edit.now, patch.new):
            if "IsShow" in edit.columns and edit.now["IsShow"]:
                change = _whole(patch, place, key, edit.now, "added")
                tuned = [cell for column in edit.columns for cell in cells(SKILL, column, {key: edit})]
                yield change.but(cells=[*change.cells, *tuned])
            elif "IsShow" in edit.columns:
                yield from (
                    _whole(patch, was, key, edit.was, "removed") for was in places.of(edit.was, patch.old)
                )
            else:
                owner = place.owner
                skills[owner.subject, owner.id, place.skill, place.sub_skill, owner.unreleased][key] = place
    for rows in skills.values():
        yield from _Skill(patch, rows, {key: difference.changed[key] for key in rows}).changes()
    for key, row in sorted(difference.added.items(), key=lambda each: _in_order(each[1])):
        yield from (_whole(patch, place, key, row, "added") for place in places.of(row, patch.new))
    for key, row in difference.removed.items():
        yield from (_whole(patch, place, key, row, "removed") for place in places.of(row, patch.old))


def _in_order(row: RawRow) -> tuple[int, ...]:
    slot = row.get("DisplaySlot") or (row["SkillID"] and 99)
    return row["CasterID"], slot, not row.get("IsShow"), row["SkillID"]


def _whole(patch: Patch, place: Place, key: str, row: RawRow, verb: Verb) -> Change:
    """A level or a skill that came or went."""
    owner = place.owner
    patch.tell(owner, place.level_path(), place.numbers_path())
    text = (patch.now if verb == "added" else patch.was).description(row)
    summary = "removed" if verb == "removed" else f"new: {text}" if text else "new"
    sides = {"after" if verb == "added" else "before": text}
    change = owner.but(kind=verb, part=place.part(), summary=summary, **sides)
    return change.but(cells=[whole_row(SKILL, key, verb)], posted=owner.posted and place.level is not None)


class _Skill:
    """The changed levels of one skill."""

    def __init__(self, patch: Patch, places: Mapping[str, Place], edits: _Edits) -> None:
        self._patch, self._places, self._edits = patch, places, edits

    def changes(self) -> Iterator[Change]:
        by_column: dict[str, _Edits] = defaultdict(dict)
        for key, edit in self._edits.items():
            for column in edit.columns:
                if column != TEXT and (is_told(SKILL, column) or self._placeholder(edit.now, column)):
                    by_column[column][key] = edit
        for key, edit in self._edits.items():
            if TEXT in edit.columns:
                yield from self._reworded(key, edit, by_column)
        for column, edits in by_column.items():
            if edits:
                yield from self._column(column, edits)

    def _about(self, edits: _Edits) -> Change:
        places = [self._places[key] for key in edits]
        owner = places[0].owner
        return owner.but(part=places[0].part(levels(place.level or 0 for place in places)))

    def _reworded(self, key: str, edit: Edit, by_column: dict[str, _Edits]) -> Iterator[Change]:
        """The sentence shows its own numbers, so these need no line besides."""
        patch, place = self._patch, self._places[key]
        before, after = patch.was.description(edit.was), patch.now.description(edit.now)
        is_like = bool(patch.was.own(edit.was[TEXT])) == bool(patch.now.own(edit.now[TEXT]))
        in_feed = place.skill_path is not None and place.level and edit.now.get("IsShow", True)
        if before == after or not after or (in_feed and not (before and is_like)):
            return  # the feed has both texts in every language
        told = cells(SKILL, TEXT, {key: edit})
        for column, edits in by_column.items():
            if key in edits and self._placeholder(edit.now, column):
                step = edit.was[column], edit.now[column]
                alike = {
                    other: each
                    for other, each in edits.items()
                    if other == key
                    or (
                        (each.was[column], each.now[column]) == step
                        and not self._placeholder(each.now, column)
                    )
                }
                told += cells(SKILL, column, alike)
                by_column[column] = {other: each for other, each in edits.items() if other not in alike}
        patch.tell(place.owner, place.level_path("description"))
        change = self._about({key: edit}).but(cells=told)
        yield (
            edited(change, before, after)
            if before and is_like
            else change.but(summary=f"now reads: {after}", after=after)
        )

    def _column(self, column: str, edits: _Edits) -> Iterator[Change]:
        place = self._places[next(iter(edits))]
        numeric = all(is_number(side[column]) for each in edits.values() for side in each[:2])
        self._tell_cells(column, edits)
        for row in (place.scales or [each.now for each in edits.values()]) if numeric else ():
            if placeholder := self._placeholder(row, column):
                was = series(printed(each.was, placeholder) for each in edits.values())
                now = series(printed(each.now, placeholder) for each in edits.values())
                if was != now:  # and not merely its sign, or less than is printed
                    yield self._in_words(column, edits, row, was, now)
                    return
        for change in self._patch.across_levels(
            self._about(edits), SKILL, column, {k: _as_shown(e, column) for k, e in edits.items()}
        ):
            # An empty range means that the skill picks no target, which no number can tell.
            is_unset = column in _SIZES and not all(
                side[column] for each in edits.values() for side in each[:2]
            )
            if column == "PlusRatio" and place.skill == "Normal attack":
                change = change.but(summary=change.summary.replace(change.field, "damage", 1))
            yield change.but(
                cells=cells(SKILL, column, edits), posted=change.posted and not (is_unset or place.scales)
            )

    def _tell_cells(self, column: str, edits: _Edits) -> None:
        """Record the values that the feed copies from this column, as the line for it accounts for them."""
        for key, edit in edits.items():
            place = self._places[key]
            if column in _NUMBERS:
                self._patch.tell(place.owner, place.numbers_path(_NUMBERS[column]))
            if column == "DisplayName" and place.skill_path:
                self._patch.tell(place.owner, (*place.skill_path, "name"))
            if edit.now["SkillID"] == BASIC_ATTACK and (fact := BY_COLUMN.get((SKILL, column))):
                self._patch.tell(place.owner, (fact.name,))

    def _in_words(self, column: str, edits: _Edits, row: RawRow, was: str, now: str) -> Change:
        """The number among the words of the first level that prints it."""
        marked: list[Piece] = []
        scales = self._places[next(iter(edits))].scales
        for odd, part in enumerate(self._patch.now.sentence(row)):
            if odd % 2 and part.removesuffix("%") == column:
                edit = [Piece("removed", was), Piece("added", now)]
                if scales:
                    sign = "−" if row[column] * next(iter(edits.values())).now[column] < 0 else "+"
                    edit = [
                        Piece("same", f"{printed(row, part)} ({sign}"),
                        *edit,
                        Piece("same", " per Power)"),
                    ]
                marked += edit
            else:
                marked.append(Piece("same", printed(row, part) if odd % 2 else part))
        marked = _joined(marked)
        before, after = (
            "".join(each.text for each in marked if each.kind != gone) for gone in ("added", "removed")
        )
        first = next(place for place, each in enumerate(marked) if each.kind == "added")
        for place in map(self._places.__getitem__, edits):
            self._patch.tell(place.owner, place.level_path("description"), only_numbers=True)
        return self._about(edits).but(
            summary=excerpt(marked[: first + 2], cut_short=len(marked) > first + 2),
            before=before,
            after=after,
            pieces=marked,
            cells=cells(SKILL, column, edits),
        )

    def _placeholder(self, row: RawRow, column: str) -> str | None:
        names = self._patch.now.sentence(row)[1::2]
        return next((name for name in names if name.removesuffix("%") == column), None)


def _joined(pieces: Sequence[Piece]) -> list[Piece]:
    joined: list[Piece] = []
    for piece in pieces:
        if joined and piece.kind == joined[-1].kind == "same":
            joined[-1] = Piece("same", joined[-1].text + piece.text)
        elif piece.text:
            joined.append(piece)
    return joined


def _as_shown(edit: Edit, column: str) -> Edit:
    """In the game's units."""

    def value(cell: object) -> object:
        if column in _SECONDS and is_number(cell):
            return None if cell >= NO_TIMER else cell
        if column == "PlusRatio" and is_number(cell):
            return number(cell, percent=True)
        return cell[0] if isinstance(cell, list) and len(cell) == 1 else cell

    was, now = value(edit.was[column]), value(edit.now[column])
    return edit if was == now else Edit({column: was}, {column: now}, [column])
