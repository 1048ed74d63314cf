"""Which of a server's files it loads, and in what order.

A settings file may hold a password. Only the lines with a wanted key are taken from one, and its content is
never hashed.
"""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from gamelode.errors import GamelodeError
from gamelode.ragnarok.server.headers import read_defines
from gamelode.ragnarok.server.rates import SETTINGS
from gamelode.ragnarok.server.text_db import leading_number
from gamelode.reading.files import File, Folder
from gamelode.reading.fingerprint import digest_value

TABLES = ("item_db", "item_avail", "mob_db", "mob_drop", "mob_avail", "mob_item_ratio")
SCRIPTS = "scripts"

_MODES = ("db", "db/re", "db/pre-re")
_HOLDS_PASSWORDS = re.compile(r"(char|inter|login|map|web)_(athena\.conf|conf\.txt)$", re.IGNORECASE)
_MAP_SETTINGS = ("conf/map_athena.conf", "conf/maps_athena.conf", "conf/import/map_conf.txt")
"""The first imports the others."""
_FOOTER = re.compile(rb"^Footer *:", re.MULTILINE)
_INDEXED_MAP = re.compile(r"^[ \t]*([^\s/.]+)", re.MULTILINE)
_SWITCHES = {"yes": 1, "on": 1, "true": 1, "no": 0, "off": 0, "false": 0}


@dataclass(frozen=True)
class Layout:
    root: str
    renewal: bool
    decided_by: str
    """What says whether it is renewal."""
    files: dict[str, list[File]]
    """For each of `TABLES`, and for `SCRIPTS`, in the order of loading."""
    lacks_items: bool
    """A file of the server's own items is absent, so this is only part of a server."""
    battle: dict[str, int]
    """Those of `rates.SETTINGS` that it sets."""
    most_drops: tuple[int, int]
    """For one monster: of ordinary drops, and of an MVP's prizes."""
    maps: list[str]
    """Those of `map_index.txt`. Empty if there is none."""
    listed_maps: list[str]
    """Those that its settings load. Empty if the folder has no such list."""
    map_caches: list[File]
    """The first that holds a map counts."""
    look_files: list[File]
    """Those that give names to the numbers of looks."""
    warnings: list[str]

    @cached_property
    def fingerprint(self) -> str:
        """Of all that is read, wherever the folder is."""
        groups = (*self.files.values(), self.map_caches, self.look_files)
        facts = [self.renewal, self.lacks_items, self.battle, self.most_drops, self.maps, self.listed_maps]
        return digest_value([facts, [[file.fingerprint for file in files] for files in groups]])

    def __str__(self) -> str:
        return f"The server {self.root} is {'' if self.renewal else 'pre-'}renewal, by {self.decided_by}."


def find_layout(path: Path, open_folder: Callable[[Path], Folder], *, renewal: bool) -> Layout:
    """`path` is the server's folder, or holds it. `renewal` counts only if the server does not say."""
    if not path.is_dir():
        raise GamelodeError(f"server={path} is not a folder.", "Name the one that holds db/ and npc/.")
    folders = [path] if _is_server(path) else sorted(filter(_is_server, path.iterdir()))
    if len(folders) != 1:
        found = f"{len(folders)} servers" if folders else "no db/item_db.yml and no db/item_db.txt"
        raise GamelodeError(
            f"server={path} holds {found}.", "Name one rAthena or eAthena folder, which has db/ and npc/."
        )
    if any((folders[0] / mode / "item_db.conf").is_file() for mode in _MODES):
        raise GamelodeError(
            f"server={path} has an item_db.conf. That is Hercules' format, which is not supported.",
            "gamelode reads rAthena and eAthena. Leave server= out to use the client alone.",
        )
    return _Finder(open_folder(folders[0]), renewal).layout()


def _is_server(path: Path) -> bool:
    return any(any((path / mode).glob("item_db.*")) for mode in _MODES)


class _Setting(NamedTuple):
    key: str
    value: str
    file: File


class _Finder:
    def __init__(self, folder: Folder, renewal: bool) -> None:
        self.folder, self.warnings = folder, list[str]()
        self.unhashed = Folder(folder.root, hasher=lambda *_: "")
        self.absent: list[str] = []
        header = self.present("src/config/renewal.hpp", "src/config/renewal.h")[:1]
        custom = self.present("src/custom/defines_pre.hpp", "src/custom/defines_pre.h")
        limits = self.present("src/map/mob.hpp", "src/map/mob.h")
        self.defines = read_defines("\n".join(map(_text, [*custom, *header, *limits])))
        self.renewal = "RENEWAL" in self.defines if header else renewal
        self.decided_by = f"its {header[0].name}" if header else f"renewal={renewal:d}"
        self.mode = "re" if self.renewal else "pre-re"

    def layout(self) -> Layout:
        map_settings = self.map_settings()
        db = self.tables_folder(map_settings)
        files = {table: self.table(db, table) for table in TABLES} | {SCRIPTS: self.scripts(map_settings)}
        if not files["item_db"]:
            raise GamelodeError(
                f"{self.folder.root} has no item_db for {db}/{self.mode}, the mode set by {self.decided_by}.",
                "Check server= and renewal=.",
            )
        if not files["mob_db"]:
            self.warnings.append(f"The server has no {db}/mob_db.yml and no {db}/mob_db.txt.")
        indexes = self.present(f"{db}/map_index.txt", f"{db}/import/map_index.txt")
        drops, prizes = (leading_number(self.defines.get(f"MAX_{it}_DROP", "")) for it in ("MOB", "MVP"))
        return Layout(
            str(self.folder.root),
            self.renewal,
            self.decided_by,
            files,
            any(name.startswith(f"{db}/{self.mode}/item_db") for name in self.absent),
            self.battle(),
            (drops or 10, prizes or 3),
            [name for file in indexes for name in _INDEXED_MAP.findall(_text(file))],
            [name.removesuffix(".gat") for name in _listed("map", map_settings)],
            self.present("db/import/map_cache.dat", f"db/{self.mode}/map_cache.dat", "db/map_cache.dat"),
            self.present(f"{db}/const.txt", "src/map/npc.hpp", "src/map/npc.h", "src/common/mmo.hpp"),
            self.warnings,
        )

    def present(self, *names: str) -> list[File]:
        return [file for name in names if (file := self.folder.find(name))]

    def named(self, name: str, by: File, *, is_settings: bool = False) -> File | None:
        """A file that another file names. Unless it is read as settings, its lines may be quoted."""
        reason = "the server's folder lacks."
        if _HOLDS_PASSWORDS.search(name) and not is_settings:
            reason = "is not read, since it may hold a password."
        else:
            with suppress(GamelodeError):  # the name leads out of the folder
                if (file := (self.unhashed if is_settings else self.folder).find(name)) and not file.refusal:
                    return file
                reason = f"is not read: {file.refusal}" if file else reason
        self.absent.append(name)
        self.warnings.append(f"{by.name} names {name}, which {reason}")
        return None

    def tables_folder(self, map_settings: list[_Setting]) -> str:
        """What the last `db_path:` names. The server looks for its map caches in db/ all the same."""
        if not (lines := [line for line in map_settings if line.key == "db_path"]):
            return "db"
        _, name, by = lines[-1]
        with suppress(GamelodeError):  # the name leads out of the folder
            if self.folder.path(name):
                return PureWindowsPath(name).as_posix()
        self.warnings.append(f"{by.name} has db_path: {name}, which is not in the folder, so db/ is read.")
        return "db"

    def table(self, db: str, name: str) -> list[File]:
        """The YAML with all that it imports, or else the text tables."""
        shared, of_mode, own = (f"{db}/{it}{name}" for it in ("", f"{self.mode}/", "import/"))
        if first := self.present(f"{shared}.yml", f"{of_mode}.yml", f"{own}.yml"):
            return [*self.with_imports(first[0], [])]
        main = self.present(f"{of_mode}.txt", f"{shared}.txt")[:1]
        return main + self.present(f"{own}.txt", f"{shared}2.txt")[:1]

    def with_imports(self, file: File, seen: list[File]) -> Iterator[File]:
        from gamelode.ragnarok.server.yaml_db import read_imports

        seen.append(file)
        yield file
        footer = _FOOTER.search(data := file.read())
        text = data[footer.start() :].decode("utf-8", "replace") if footer else ""
        for name in read_imports(text, renewal=self.renewal):
            if (imported := self.named(name, file)) and imported not in seen:
                yield from self.with_imports(imported, seen)

    def settings(self, name: str, keys: Collection[str]) -> list[_Setting]:
        """The lines with these keys in a settings file and its imports. An absent file has none."""
        wanted = re.compile(rf"^[ \t]*(import|{'|'.join(keys)})[ \t]*:[ \t]*([^\t\r\n]*)", re.I | re.M)
        seen: set[str] = set()

        def read(file: File | None) -> Iterator[_Setting]:
            if not file or file.name in seen:
                return
            seen.add(file.name)
            for key, rest in wanted.findall(_text(file)):
                if not (value := rest.partition("//")[0].strip()):
                    continue
                if key.lower() != "import":
                    yield _Setting(key.lower(), value, file)
                # The server makes conf/import when it is compiled.
                elif not value.startswith("conf/import/") or self.folder.path("conf/import"):
                    yield from read(self.named(value, file, is_settings=True))

        return [*read(self.unhashed.find(name))]

    def map_settings(self) -> list[_Setting]:
        """The lines that say what to load. A copy may leave out the main file, for its password."""
        main, *imported = _MAP_SETTINGS
        names = [main] if self.unhashed.find(main) else imported
        keys = ("db_path", "map", "delmap", "npc", "delnpc")
        return [line for name in names for line in self.settings(name, keys)]

    def scripts(self, map_settings: list[_Setting]) -> list[File]:
        """rAthena reads its main list after the map settings. eAthena's is imported by them."""
        keys, main = ("npc", "delnpc"), f"npc/{self.mode}/scripts_main.conf"
        if self.unhashed.find(main):
            lines = map_settings + self.settings(main, keys)
        elif self.unhashed.find(_MAP_SETTINGS[0]):
            lines = map_settings
        else:
            lines = self.settings("npc/scripts_main.conf", keys) + map_settings
        if not (listed := _listed("npc", lines)):
            self.warnings.append(
                f"Neither {main} nor {_MAP_SETTINGS[0]} loads a script, so there are no NPCs."
            )
        return [*dict.fromkeys(file for name, by in listed.items() if (file := self.named(name, by)))]

    def battle(self) -> dict[str, int]:
        return {
            key: _SWITCHES.get(value.lower(), leading_number(value))
            for key, value, _ in self.settings("conf/battle_athena.conf", SETTINGS)
        }


def _listed(noun: str, lines: list[_Setting]) -> dict[str, File]:
    """What the `npc:` or `map:` lines leave loaded, each with the file that lists it."""
    listed: dict[str, File] = {}
    for key, name, by in lines:
        if (key, name.lower()) in ((noun, "clear"), (f"del{noun}", "all")):
            listed.clear()
        elif key == noun:
            listed.setdefault(name, by)
        elif key == f"del{noun}":
            listed.pop(name, None)
    return listed


def _text(file: File) -> str:
    """The text of a file in which only keys, numbers and paths matter. It is not hashed."""
    return file.read_part(0, -1).decode("utf-8-sig", "replace")
