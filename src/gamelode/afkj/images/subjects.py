"""Which picture the tables give to each thing that the feed publishes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from gamelode.afkj.feed.roster import Member, Roster, slugify
from gamelode.afkj.formats.table import Table
from gamelode.afkj.rules.release import Unreleased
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


@dataclass(frozen=True)
class ArtTables:
    """Tables by name, read through `renamedColumns`. One that the source lacks has no rows."""

    tables: Mapping[str, Table]
    renamed: Mapping[str, Mapping[str, str]]

    def column(self, table: str, column: str) -> dict[str, object]:
        """Its cells by row key."""
        if table not in self.tables:
            return {}
        fields, name = self.tables[table].fields, self.renamed.get(table, {}).get(column, column)
        rows = self.tables[table].rows
        if rows and name not in fields:
            likely = nearest(name, fields) or "<its new name>"
            fix = f'"renamedColumns": {{"{table}": {{"{column}": "{likely}"}}}}'
            raise GamelodeError(
                f"{table} has no column {name}.", f"If it was renamed, put in config.json: {fix}"
            )
        return {key: row[name] for key, row in rows.items()}


def subjects(roster: Roster, tables: ArtTables) -> list[Subject]:
    def follow(folder: str, entries: list[Member], table: str, column: str) -> Iterator[Subject]:
        paths = tables.column(table, column)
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


def _skins(heroes: list[Member], tables: ArtTables) -> Iterator[Subject]:
    columns = ("UnitID", "IsDisplay", "Tail", "HeroSkinListIcon")
    owners, shown, tails, paths = (tables.column("HeroSkin", column) for column in columns)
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


def hero_art(hero: Member, tables: ArtTables) -> set[str]:
    """Every picture that is named anywhere in the hero's rows."""
    return {
        path
        for table, column in HERO_COLUMNS.items()
        for key, owner in tables.column(table, column).items()
        if owner == hero.id
        for path in _pictures_in(tables.tables[table].rows[key])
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


def read_tables(read: Callable[[str], bytes | None], names: Iterable[str]) -> dict[str, Table]:
    """Those of the tables that have been extracted."""
    return {name: Table.from_json(data) for name in names if (data := read(f"raw/tables/{name}.json"))}
