"""What `client=` names: which archives and loose files, and which of them win."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from gamelode.errors import GamelodeError, explain
from gamelode.ragnarok.formats.data_ini import read_data_ini
from gamelode.ragnarok.formats.names import name_key
from gamelode.reading.files import File, Folder, Hasher
from gamelode.reading.portable import escape_bytes, leads_outside

_ARCHIVE_SUFFIXES = (".grf", ".gpf")
_OFFICIAL_ORDER = ("rdata.grf", "data.grf")
_LOOSE_FOLDER = re.compile(r"data|system[\w-]*", re.IGNORECASE)
"""Translations patch the game to read `SystemEN/`, or the like, beside `System/`."""
_WITHIN = re.compile(r"(.+?)/data(?:/|\.ini\Z|\.grf\Z)", re.IGNORECASE)
_USEFUL_ALONE = (".act", ".spr", ".pal", ".gat", ".gnd", ".rsw", ".lub", ".lua")
_ART = (".rsm", ".rsm2", ".gr2", ".str", ".imf", ".bmp", ".tga", ".wav", ".mp3")
_OF_THE_GAME = (*_USEFUL_ALONE, *_ARCHIVE_SUFFIXES, ".rgz", ".thor", *_ART)


@dataclass
class Layout:
    archives: list[tuple[str, Path]] = field(default_factory=list)
    """With the name that messages use. The one that wins comes first."""
    loose: list[File] = field(default_factory=list)
    prefix: str = ""
    """What the loose files' names lack: `data/`, if that is the folder that was named."""
    absent: list[str] = field(default_factory=list)
    """The archives that DATA.INI lists and the folder lacks."""
    programs: list[Path] = field(default_factory=list)
    """The folder's `.exe` files."""
    errors: list[GamelodeError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def find_layout(client: Path, hasher: Hasher) -> Layout:
    if client.is_file():
        if client.suffix.lower() not in _USEFUL_ALONE:
            return Layout([(escape_bytes(client.name), client)])
        client = client.resolve()  # poring.spr brings poring.act along
        folder, stem = Folder(client.parent, hasher), client.stem.lower()
        names = sorted(path.name for path in folder.root.iterdir() if path.stem.lower() == stem)
        return Layout(loose=[*filter(None, map(folder.find, names))])
    if not client.is_dir():
        hint = "Name a client folder, one archive or patch, or a folder of loose files."
        raise GamelodeError(f"client={client} does not exist.", hint)

    folder, layout = Folder(client, hasher), Layout()
    # DATA.INI and the folder may spell a Korean name differently.
    top = {name_key(path.name): path.name for path in sorted(folder.root.iterdir()) if path.is_file()}
    programs = (folder.root / name for key, name in top.items() if key.endswith(".exe"))
    layout.programs = [path for path in programs if not path.is_symlink()]
    if listed := _archive_names(folder, top.values(), layout):
        layout.absent = absent = [
            name for name in listed if not _add_archive(top.get(name_key(name), name), folder, layout)
        ]
        if absent:  # the game passes over them too, and many servers' files list some
            verb = "is" if len(absent) == 1 else "are"
            layout.warnings.append(f"DATA.INI lists {', '.join(absent)}, which {verb} not in {folder.root}.")
        loose = sorted(filter(_LOOSE_FOLDER.fullmatch, os.listdir(folder.root)))
        layout.loose = [file for name in loose for file in folder.files(name, _is_visible)]
    else:
        layout.prefix = "data/" if folder.root.name.lower() == "data" else ""
        names = [] if layout.prefix or folder.path("data") else [*filter(_is_visible, folder.names())]
        if within := _client_among(names):
            beside = [name for name in names if not name.startswith(f"{within}/")]
            if not any(name.lower().endswith(_OF_THE_GAME) for name in beside):
                inner = find_layout(folder.root / within, hasher)
                if beside:
                    inner.warnings.append(
                        f"The client is {folder.root / within}, so the files beside it are not read: "
                        f"{beside[0]}{f' and {len(beside) - 1:,} more' * (len(beside) > 1)}."
                    )
                return inner
            layout.warnings.append(
                f"The game's folder seems to be {folder.root / within}. Name that in client=, or its "
                "archives, text tables and clientinfo.xml are not read as the game's."
            )
        layout.loose = folder.files("", _is_visible)
    if not (layout.archives or layout.loose or layout.errors):
        raise GamelodeError(f"client={client} holds no game files.", "\n".join(layout.warnings))
    return layout


def _client_among(names: Iterable[str]) -> str | None:
    """A repository often has the game's folder further down. A collection has several side by side."""
    found = {match[1] for name in names if (match := _WITHIN.match(name))}
    depth = min((name.count("/") for name in found), default=0)
    shallowest = [name for name in found if name.count("/") == depth]
    return shallowest[0] if len(shallowest) == 1 else None


def _archive_names(folder: Folder, top: Iterable[str], layout: Layout) -> list[str]:
    if ini := Folder(folder.root).find("DATA.INI"):  # it is read, so it needs a true fingerprint
        return list(dict.fromkeys(read_data_ini(ini.read(), ini.path)))
    archives = (name for name in top if name.lower().endswith(_ARCHIVE_SUFFIXES))
    present = sorted((name for name in archives if not name.startswith(".")), key=str.lower)
    official = [name for wanted in _OFFICIAL_ORDER for name in present if name.lower() == wanted]
    if official and (unused := [name for name in present if name not in official]):
        layout.warnings.append(f"Not read: {', '.join(unused)}. List them in a DATA.INI or in patches=.")
    elif not official and len(present) > 1:
        layout.warnings.append(f"There is no DATA.INI, so the first of these wins: {', '.join(present)}.")
    return official or present


def _add_archive(name: str, folder: Folder, layout: Layout) -> bool:
    """False if there is no such file."""
    try:
        if leads_outside(name):
            raise GamelodeError(
                f"DATA.INI lists {name}, which is outside the source {folder.root}.",
                "Copy the archive into that folder, and list it there by its name alone.",
            )
        path = folder.path(name)
    except (GamelodeError, OSError) as error:
        layout.errors.append(explain(error))
        return True
    if not (path and path.is_file()):
        return False
    layout.archives.append((escape_bytes(path.name), path))
    return True


def _is_visible(name: str) -> bool:
    """False for `.git`, `.DS_Store` and their like."""
    return "/." not in f"/{name}"
