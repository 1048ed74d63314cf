"""Which picture the tables give to each thing that the feed publishes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from gamelode.afkj.rules.layout import SKILL, base_table
from gamelode.afkj.rules.release import Unreleased
from gamelode.afkj.rules.roster import Member, Roster, slugify
from gamelode.afkj.rules.tables import Tables, Unreadable, partition
from gamelode.errors import GamelodeError, did_you_mean, nearest
from gamelode.reading.files import File, Tree
from gamelode.reading.portable import portable

FOLDERS = ("heroes", "heroes/alt", "artifacts", "phantimals")
TABLES = ("Unit", "HeroSkin", "Fairy", "CampPet")
HERO_COLUMNS = {"Unit": "ID", "HeroSkin": "UnitID", "Exclusive": "HeroID", "Skill": "CasterID"}
"""The tables that give a hero art, and the column that says whose a row is."""


@dataclass(frozen=True)
class Subject:
    folder: str
    stem: str
    slug: str
    title: str
    table: str
    row: str
    path: str
    """As the table writes it. Empty if the row names no picture."""
    set: str = ""

    @property
    def name(self) -> str:
        return f"{self.folder}/{self.stem}"


def _column(tables: Tables, table: str, column: str) -> dict[str, object]:
    """A column's cells by row key. A table that the source lacks has none."""
    rows = tables.rows_if_any(table)
    if rows and not rows[0].has(column):
        name = tables.renamed.get(table, {}).get(column) or column
        likely = nearest(name, rows[0].sheet.columns) or "<its new name>"
        fix = f'"renamedColumns": {{"{base_table(table)}": {{"{column}": "{likely}"}}}}'
        raise GamelodeError(f"{table} has no column {name}.", f"If it was renamed, put in config.json: {fix}")
    return {row.key: row[column] for row in rows}


def subjects(roster: Roster, tables: Tables) -> list[Subject]:
    def follow(folder: str, entries: list[Member], table: str, column: str) -> Iterator[Subject]:
        paths = _column(tables, table, column)
        for entry in entries:
            path = _path(paths.get(entry.row))
            yield Subject(
                folder, portable(entry.slug), entry.slug, entry.name, table, entry.row, path, entry.set
            )

    return [
        *follow("heroes", roster.heroes, "Unit", "IconSquare"),
        *_skins(roster.heroes, tables),
        *follow("artifacts", roster.artifacts, "Fairy", "Icon"),
        *follow("phantimals", roster.phantimals, "CampPet", "CampPetIcon"),
    ]


def _skins(heroes: list[Member], tables: Tables) -> Iterator[Subject]:
    columns = ("UnitID", "IsDisplay", "Tail", "HeroSkinListIcon")
    owners, shown, tails, paths = (_column(tables, "HeroSkin", column) for column in columns)
    by_id: dict[object, Member] = {str(hero.id): hero for hero in heroes}
    taken = set()
    for row, owner in owners.items():
        if shown[row] and (hero := by_id.get(str(owner))):
            stem = f"{hero.slug}_{slugify(str(tails[row] or row))}"
            stem += f"_{slugify(row)}" * (stem in taken)
            taken.add(stem)
            yield Subject("heroes/alt", stem, hero.slug, hero.name, "HeroSkin", row, _path(paths[row]))


def is_unreleased_image(name: str, unreleased: Unreleased) -> bool:
    """`name` is a path in `images/`, such as `heroes/alt/wren_s1.png`."""
    return name.startswith("heroes/") and PurePosixPath(name).stem.partition("_")[0] in unreleased.slugs


def find_hero(slug: str, heroes: Iterable[Member]) -> Member:
    by_slug = {hero.slug: hero for hero in heroes}
    if hero := by_slug.get(slugify(slug)):
        return hero
    otherwise = "A slug is the English name in lower case, with hyphens."
    raise GamelodeError(f"No hero has the slug {slug!r}.", did_you_mean(slug, by_slug, otherwise))


def hero_art(hero: Member, tables: Tables) -> set[str]:
    """Every picture that is named anywhere in the hero's rows."""
    columns = dict(HERO_COLUMNS)
    if tables.open("SkillIndex") and (indexed := tables.find("SkillIndex", hero.id)):
        try:
            columns[partition(indexed)] = columns.pop(SKILL)
        except Unreadable as error:
            raise GamelodeError(error.reason, "`gamelode feed` reports what the source lacks.") from None
    return {
        path
        for table, column in columns.items()
        for key, owner in _column(tables, table, column).items()
        if owner == hero.id
        for path in _pictures_in(tables.row(table, key).cells)
    }


def find_loose(files: Tree, path: str) -> File | None:
    """Some tables put `binary/` before a path, which is not a folder of the install."""
    return files.find(path) or files.find(path.lower().removeprefix("binary/"))


def _pictures_in(cell: object) -> Iterator[str]:
    if isinstance(cell, dict | list):
        for inner in cell.values() if isinstance(cell, dict) else cell:
            yield from _pictures_in(inner)
    elif _path(cell).lower().endswith(".png"):
        yield _path(cell)


def _path(cell: object) -> str:
    return cell.strip().replace("\\", "/") if isinstance(cell, str) else ""
