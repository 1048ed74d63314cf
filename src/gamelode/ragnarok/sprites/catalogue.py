"""Which of a client's files make up each sprite, and finding the ones that a user names."""

import os
from dataclasses import dataclass
from pathlib import PurePosixPath

from gamelode.errors import GamelodeError, did_you_mean
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.names import name_key

_HOMES = {".spr": "data/sprite/", ".act": "data/sprite/", ".pal": "data/palette/"}
_CHOICES_SHOWN = 5


@dataclass(frozen=True)
class SpriteFiles:
    spr: Entry
    act: Entry | None = None
    pal: Entry | None = None

    @property
    def namesake(self) -> Entry:
        """The file after which its outputs are named. Many ACT files may share one SPR."""
        return self.act or self.spr

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.spr.name, self.act.name) if self.act else (self.spr.name,)

    @property
    def content(self) -> tuple[str, str, str]:
        """The fingerprints of its files."""
        return self.spr.digest, self.act.digest if self.act else "", self.pal.digest if self.pal else ""


def list_sprites(
    client: Client, spare: Entry | None, pal: Entry | None
) -> tuple[list[SpriteFiles], list[Entry]]:
    """Every sprite, and the ACT files with no SPR. `spare` serves those that have none of their own."""
    sprites, orphans = [], []
    entries = {entry.key: entry for entry in client.entries(extensions=(".spr", ".act"))}
    for key, entry in entries.items():
        stem = key[:-4]
        if key.endswith(".spr"):
            if f"{stem}.act" not in entries:
                sprites.append(SpriteFiles(entry, None, pal))
        elif spr := entries.get(f"{stem}.spr") or spare or _shared_spr(client, entry):
            sprites.append(SpriteFiles(spr, entry, pal))
        else:
            orphans.append(entry)
    return sprites, orphans


def find_part(client: Client, variable: str, typed: str, pal: Entry | None = None) -> SpriteFiles:
    """The body, head or headgear that `variable=typed` names, with or without an extension."""
    stem = typed[:-4] if typed.lower().endswith((".spr", ".act")) else typed
    act = find_named(client, variable, stem, ".act")
    spr = client.find(f"{act.name[:-4]}.spr") if act == client.find(act.name) else None
    return SpriteFiles(
        spr or _shared_spr(client, act) or find_named(client, variable, stem, ".spr"), act, pal
    )


def find_named(client: Client, variable: str, typed: str, extension: str) -> Entry:
    """The file that `variable=typed` names: an entry of the client, the end of one, or a path on disk."""
    name = typed if typed.lower().endswith(extension) else typed + extension
    if entry := client.find(name) or client.find(_HOMES[extension] + name):
        return entry
    path = os.path.expanduser(name)
    if os.path.isfile(path) and (on_disk := Client.open(path).entries(extensions=(extension,))):
        return on_disk[0]

    entries = client.entries(extensions=(extension,))
    ending = "/" + name_key(name)
    matches = [entry for entry in entries if entry.key.endswith(ending)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        choices = ", ".join(entry.name for entry in matches[:_CHOICES_SHOWN])
        raise GamelodeError(
            f"{variable}={typed} fits {len(matches):,} files, such as {choices}.", "Give more of its path."
        )
    stems = {PurePosixPath(entry.name).stem for entry in entries}
    raise GamelodeError(
        f"{variable}={typed}: there is no such {extension} file, in the client or on disk.",
        did_you_mean(PurePosixPath(name).stem, stems, f"Name a file under {_HOMES[extension]}."),
    )


def garment_folder(files: SpriteFiles) -> str:
    """A garment's files are named after the job, and its folder after the garment."""
    path = PurePosixPath(files.namesake.name)
    return files.namesake.name.partition("로브/")[2].partition("/")[0] or path.parent.parent.name or path.stem


def _shared_spr(client: Client, act: Entry) -> Entry | None:
    """A garment has an ACT for each job, and may have one SPR for all: `로브/wing/wing.spr`."""
    for folder in PurePosixPath(act.name).parents[:3]:
        if folder.name and (spr := client.find(f"{folder}/{folder.name}.spr")):
            return spr
    return None
