"""A source on disk: the discovered install, a copy of one, or an AFKJourneyData checkout."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import xxhash

from gamelode.afkj.formats.filetable import read_file_table
from gamelode.afkj.formats.jsone import read_jsone
from gamelode.afkj.sources import landmarks
from gamelode.afkj.sources.discovery import app_beneath, discover_container
from gamelode.afkj.sources.guard import Guard
from gamelode.afkj.sources.landmarks import Survey, survey
from gamelode.afkj.sources.source import Source
from gamelode.afkj.sources.version import SUBJECT_FILE, Version, version_in_settings, version_of_dump
from gamelode.build.cache import Cache
from gamelode.errors import GamelodeError
from gamelode.files import File, Folder, Hasher, Layers
from gamelode.fingerprint import digest_file, digest_value

MAX_SETTINGS_FILES = 100
MAX_SETTINGS_BYTES = 4 << 20

_WHICH_FOLDER = "Pass source= the folder that holds those, a folder above it, or an AFKJourneyData checkout."


def open_folder(
    folder: Path | None, hasher: Hasher = lambda path, _: digest_file(path), cache: Cache | None = None
) -> Source:
    """Recognise a folder by its content. With None, discover the install."""
    guard = Guard()
    folder = (folder or discover_container(guard)).resolve()
    guard.admit(folder)
    if not folder.is_dir():
        problem = "is a file, not a folder" if folder.exists() else "does not exist"
        raise GamelodeError(f"source={folder} {problem}.", "Pass the game's data folder, a copy, or `cdn`.")
    found = survey(folder, guard)
    if not found.seen[landmarks.PACKAGE] and (dump := found.dump()):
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

    def seen(landmark: str) -> list[Path]:
        return [path for found in surveys for path in found.seen[landmark]]

    def file(path: Path) -> File | None:
        return next(
            (layer for layer in layers if layer.root == path.parent), Folder(path.parent, hasher)
        ).find(path.name)

    roots = [root for found in surveys for root in found.roots()]
    layers = [Folder(root, hasher) for root in roots]
    package_layer = next((layer for layer in layers if layer.root in seen(landmarks.PACKAGE)), layers[0])
    index = _belonging_to(package_layer.root, landmarks.INDEX, seen(landmarks.INDEX))
    table_path = _belonging_to(roots[0], landmarks.FILE_TABLE, seen(landmarks.FILE_TABLE))
    table = file(table_path) if table_path else None

    settings = [found for path in seen(landmarks.SETTINGS)[:MAX_SETTINGS_FILES] if (found := file(path))]
    read = partial(_read_settings, settings)
    key = digest_value([(file.name, file.digest) for file in settings])
    stated, cdn_list, warnings = cache.memo("jsone", key, read) if cache else read()
    version = Version(*stated)

    present = [
        name for name in landmarks.LANDMARKS if (table if name == landmarks.FILE_TABLE else seen(name))
    ]
    return Source(
        "install",
        str(roots[0]),
        Layers(layers),
        Layers([package_layer, Folder(index.parent, hasher)]) if index else package_layer,
        version,
        file_table=str(xxhash.xxh64_intdigest(table.read())) if table else None,
        cdn_list=cdn_list,
        notes=(*(f"Beneath it: {root}" for root in roots[1:]), _inventory(present)),
        warnings=(
            *warnings,
            *(f"{path} could not be searched." for found in surveys for path in found.denied),
        ),
        readings=partial(_readings, version, table),
    )


def _belonging_to(root: Path, name: str, seen: Sequence[Path]) -> Path | None:
    """The file in the root, below it, or beside it, which may be outside the folder that was searched."""
    candidates = [
        *(path for path in seen if path.is_relative_to(root)),
        *(path for path in seen if path.parent == root.parent),
        root.parent / name,
    ]
    return next((path for path in candidates if path.is_file()), None)


def _read_settings(
    files: Sequence[File],
) -> tuple[tuple[str | None, int | None, str], tuple[str, ...], list[str]]:
    """The version, the CDN's bases and any warnings, as plain values that can be cached."""
    settings: dict[str, object] = {}
    warnings = []
    for file in files:
        try:
            settings.setdefault(file.name, read_jsone(file.read(size=MAX_SETTINGS_BYTES), file.name))
        except GamelodeError as error:
            warnings.append(f"{error.problem} Its settings are not used.")
    game = next((content for name, content in settings.items() if name.lower() == "game.jsone"), None)
    listed = str(game.get("cdn_list", "")) if isinstance(game, dict) else ""
    game_version, data_build, evidence = version_in_settings(settings)
    return (game_version, data_build, evidence), tuple(re.findall(r"https?://[^\s,;|'\"]+", listed)), warnings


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
    missing = [name for name in landmarks.LANDMARKS if name not in present]
    lists = (("Found", present), ("Not found", missing))
    return " ".join(f"{title}: {', '.join(names)}." for title, names in lists if names)


def _nothing_in(found: Survey) -> GamelodeError:
    if found.denied:
        problem = f"Reading {found.denied[0]} was denied, and no game files were found outside it."
        return GamelodeError(
            problem, "Allow this program to read it, or pass source= a copy of the game's folder."
        )
    inventory = _inventory([name for name in landmarks.LANDMARKS if found.seen[name]])
    searched = f"{landmarks.MAX_DEPTH} levels and {landmarks.MAX_FOLDERS:,} folders"
    problem = (
        f"{found.folder} holds no AFK Journey files, within {searched}. Links are not followed.\n{inventory}"
    )
    return GamelodeError(problem, _WHICH_FOLDER)
