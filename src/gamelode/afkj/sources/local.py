"""A source on disk: the discovered install, a copy of one, or an AFKJourneyData checkout."""

import functools
from collections.abc import Sequence
from pathlib import Path

import xxhash

from gamelode.afkj.formats.filetable import read_file_table
from gamelode.afkj.sources.discovery import app_beneath, discover_install
from gamelode.afkj.sources.gamesettings import read_game_settings
from gamelode.afkj.sources.guard import Guard
from gamelode.afkj.sources.landmarks import (
    FILE_TABLE,
    LANDMARKS,
    MAX_DEPTH,
    MAX_FOLDERS,
    SETTINGS,
    Survey,
    survey,
)
from gamelode.afkj.sources.package import INDEX, PACKAGE
from gamelode.afkj.sources.source import Source
from gamelode.afkj.sources.version import SUBJECT_FILE, Version, version_of_dump
from gamelode.engine.cache import Cache
from gamelode.errors import GamelodeError
from gamelode.reading.files import File, Folder, Hasher, Layers
from gamelode.reading.fingerprint import digest_file


def open_folder(
    folder: Path | None, hasher: Hasher = lambda path, _: digest_file(path), cache: Cache | None = None
) -> Source:
    """Recognise a folder by its content. With None, discover the install."""
    guard = Guard()
    folder = (folder or discover_install(guard)).resolve()
    guard.admit(folder)
    if not folder.is_dir():
        problem = "is a file, not a folder" if folder.exists() else "does not exist"
        raise GamelodeError(f"source={folder} {problem}.", "Pass the game's data folder, a copy, or `cdn`.")
    found = survey(folder, guard)
    if dump := found.dump():
        return _dump(Folder(dump, hasher))
    if not found.roots():
        raise _nothing_in(found)
    app = app_beneath(folder, guard)
    return _install([found, survey(app, guard)] if app else [found], hasher, cache)


def _dump(tree: Folder) -> Source:
    version = version_of_dump(tree.root)
    warning = (
        f"The version of {tree.root} is unknown: neither its own last commit nor {SUBJECT_FILE} states one.\n"
        f"To record it, save a line such as `[1.7.2] Build 2781 | Data 14012` as {SUBJECT_FILE} there."
    )
    return Source(
        "dump",
        str(tree.root),
        tree,
        tree,
        version,
        warnings=(warning,) if version == Version() else (),
        readings=lambda: {"version": version.evidence},
    )


def _install(surveys: Sequence[Survey], hasher: Hasher, cache: Cache | None) -> Source:
    """The first survey is of the newest layer."""
    seen = {name: [path for found in surveys for path in found.seen[name]] for name in surveys[0].seen}
    roots = [root for found in surveys for root in found.roots()]
    tree = functools.cache(functools.partial(Folder, hasher=hasher))

    package_root = next((root for root in roots if root in seen[PACKAGE]), roots[0])
    index = _belonging_to(package_root, INDEX, seen[INDEX])
    table_path = _belonging_to(roots[0], FILE_TABLE, seen[FILE_TABLE])
    table = tree(table_path.parent).find(table_path.name) if table_path else None
    jsones = [file for path in seen[SETTINGS] if (file := tree(path.parent).find(path.name))]
    settings = read_game_settings(jsones, cache)

    present = [name for name in LANDMARKS if (table if name == FILE_TABLE else seen[name])]
    denied = [f"{path} could not be searched." for found in surveys for path in found.denied]
    return Source(
        "install",
        str(roots[0]),
        Layers([tree(root) for root in roots]),
        Layers([tree(package_root), tree(index.parent)]) if index else tree(package_root),
        settings.version,
        file_table=str(xxhash.xxh64_intdigest(table.read())) if table else None,
        file_table_path=table.path if table else None,
        cdn_list=tuple(settings.cdn_list),
        notes=(*(f"Beneath it: {root}" for root in roots[1:]), _inventory(present)),
        warnings=(*settings.warnings, *denied),
        readings=functools.partial(_readings, settings.version, table),
    )


def _belonging_to(root: Path, name: str, seen: Sequence[Path]) -> Path | None:
    """The file in the root, below it, or beside it, which may be outside the folder that was searched."""
    candidates = [
        *(path for path in seen if path.is_relative_to(root)),
        *(path for path in seen if path.parent == root.parent),
        root.parent / name,
    ]
    return next((path for path in candidates if path.is_file()), None)


def _readings(version: Version, table: File | None) -> dict[str, str]:
    readings = {"version": version.evidence}
    if table:
        try:
            found = read_file_table(table.read(), table.name).readings
        except GamelodeError as error:  # a local build needs only its hash
            found = {"unreadable": error.problem}
        readings |= {f"afk.bin {question}": answer for question, answer in found.items()}
    return readings


def _inventory(present: Sequence[str]) -> str:
    missing = [name for name in LANDMARKS if name not in present]
    lists = (("Found", present), ("Not found", missing))
    return " ".join(f"{title}: {', '.join(names)}." for title, names in lists if names)


def _nothing_in(found: Survey) -> GamelodeError:
    if found.denied:
        problem = f"Reading {found.denied[0]} was denied, and no game files were found outside it."
        return GamelodeError(problem, "Allow this program to read it, or pass source= a copy.")
    inventory = _inventory([name for name in LANDMARKS if found.seen[name]])
    return GamelodeError(
        f"{found.folder} holds no AFK Journey files.\n{inventory}",
        "Pass source= the folder that holds those, or an AFKJourneyData checkout. A folder above will do, "
        f"within {MAX_DEPTH} levels and {MAX_FOLDERS:,} folders; links are not followed.",
    )
