"""The heroes and skills that are in the tables, but that players do not have yet."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import orjson

from gamelode.afkj.notes.sides import Side
from gamelode.afkj.notes.wording import Wording, is_placeholder
from gamelode.afkj.rules.slots import SLOTS
from gamelode.afkj.rules.tables import Row, Tables, Unreadable
from gamelode.afkj.rules.units import (
    HERO,
    LAUNCH,
    has_skills,
    hidden_levels,
    release_date,
    shown_skills,
    traits,
)
from gamelode.errors import GamelodeError
from gamelode.notes.markdown import CONTROL, escape_markdown


@dataclass(frozen=True)
class Level:
    label: str
    """Such as `Ultimate`."""
    name: str | None
    level: int
    description: str | None
    """In the language asked for, or else English or the Chinese source. Null if there is no text yet."""


@dataclass(frozen=True)
class Hero:
    id: int
    name: str
    """Its codename, if it has no other yet."""
    traits: list[str]
    """Its faction, class, rarity and damage type, as far as they are set."""
    enabled: bool
    releaseDate: str | None
    levels: list[Level]
    """For a released hero, only those that are hidden."""


@dataclass(frozen=True)
class Upcoming:
    """`build/upcoming.json`."""

    heroes: list[Hero]
    """Those that the game has not enabled, and those that it has but that bear its last release date."""
    skills: list[Hero]
    """Released heroes with a hidden level above their highest."""
    remarks: list[str]
    """Whose skills could not be read, and why. Their `levels` are unknown, and not empty."""

    def json(self) -> bytes:
        return orjson.dumps(self, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)

    def markdown(self) -> bytes:
        lines = (f"{mark}{escape_markdown(text)}" for mark, text in self._lines())
        return "\n".join(["# Upcoming", *lines, ""]).encode()

    def terminal_lines(self) -> Iterator[str]:
        return ("  " * (mark == "- ") + CONTROL.sub(" ", text) for mark, text in self._lines())

    def summary(self) -> str:
        hidden = sum(len(hero.levels) for hero in self.skills)
        unread = f". Heroes whose skills could not be read: {len(self.remarks):,}" if self.remarks else ""
        return f"Upcoming heroes: {len(self.heroes):,}. Hidden levels of released heroes: {hidden:,}{unread}"

    def _lines(self) -> Iterator[tuple[str, str]]:
        """Each line, after the Markdown mark that starts it."""
        for hero in self.heroes:
            state = f"due {hero.releaseDate}" if hero.releaseDate else "no date yet"
            yield "\n## ", f"{hero.name} ({hero.id}): {', '.join([*hero.traits, state])}"
            yield from (("- ", _sentence(level)) for level in hero.levels)
            if not hero.levels:
                yield "- ", "No skills could be listed; see below." if self.remarks else "No skills yet."
        if self.skills:
            yield "\n## ", "Hidden levels of released heroes"
        yield from (
            ("- ", f"{hero.name}, {_sentence(level)}") for hero in self.skills for level in hero.levels
        )
        if self.remarks:
            yield "\n## ", "Not read"
        yield from (("- ", remark) for remark in self.remarks)


def find_upcoming(out: Path, language: str, renamed: Mapping[str, Mapping[str, str | None]]) -> Upcoming:
    """From the raw tables and text in `out`. It reads no clock, so a build always gives the same answer."""
    side = Side.of_out(out).renamed(renamed)
    if language != "en" and language not in (codes := side.names("locales")):
        raise GamelodeError(f"The source has no language={language}.", f"Use one of: {', '.join(codes)}.")
    try:
        return _find(side.tables, Wording((side,), language))
    except Unreadable as error:
        problem = f"The tables do not say who is upcoming, for want of a table, row or column: {error}"
        raise GamelodeError(problem, "`gamelode feed` reports what the source lacks.") from None


def _find(tables: Tables, words: Wording) -> Upcoming:
    units = {row.integer("ID"): row for row in tables.grouped("Unit", "UnitType")[HERO]}
    dates = {id: release_date(tables, id) for id in units}
    enabled = [id for id, row in units.items() if row.flag("Enable") and row.integer("QuestID")]
    last = max((dates[id] or LAUNCH for id in enabled), default=LAUNCH)
    released = [id for id in enabled if dates[id] != last or last == LAUNCH]
    codenames = {units[id].get("Name") for id in released}

    remarks: list[str] = []

    def name(id: int) -> str:
        return words.name(units[id].cells) or f"Unit {id}"

    def levels_of(id: int, read: Callable[[Tables, int], list[Row]]) -> list[Row]:
        try:
            return read(tables, id) if has_skills(tables, id) else []
        except Unreadable as error:
            remarks.append(f"The skills of {name(id)} could not be read: {error.reason}")
            return []

    def hero(id: int, rows: list[Row]) -> Hero:
        levels = [
            Level(
                SLOTS[row["DisplaySlot"]].label,
                words.label(row["DisplayName"]),
                row.integer("SkillLevel"),
                words.description(row.cells),
            )
            for row in rows
        ]
        return Hero(id, name(id), list(traits(units[id]).values()), id in enabled, dates[id], levels)

    # Stock soldiers, story copies and the designers' blank hero date from the launch, or repeat a hero.
    # A mode's unit has no name of its own.
    coming = [
        id
        for id in units
        if id not in released
        and dates[id] != LAUNCH
        and (id in enabled or units[id].get("Name") not in codenames)
        and (id in enabled or not is_placeholder(units[id].get("DisplayName")))
    ]
    coming.sort(key=lambda id: (dates[id] is None, dates[id] or "", id))
    return Upcoming(
        [hero(id, levels_of(id, _shown_levels)) for id in coming],
        [hero(id, rows) for id in released if (rows := levels_of(id, hidden_levels))],
        remarks,
    )


def _shown_levels(tables: Tables, id: int) -> list[Row]:
    return [row for slot, rows in shown_skills(tables, id).items() if slot in SLOTS for row in rows]


def _sentence(level: Level) -> str:
    name = f" “{level.name}”" if level.name and level.name != level.label else ""
    return f"{level.label} Lv{level.level}{name}: {level.description or 'no text yet'}"
