"""Looking for one character's files under each name that they may have, and noting those that are missing."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.sprites.catalogue import SpriteFiles, find_named


class Search:
    """A stem is a path under `data/sprite/` or `data/palette/`, less its extension."""

    def __init__(self, client: Client, doram: bool) -> None:
        self.client = client
        self.doram = doram
        self.warnings: list[str] = []

    def dye(self, variable: str, dye: int | str, stems: list[str]) -> Entry | None:
        if not dye:
            return None
        if isinstance(dye, str):
            return find_named(self.client, variable, dye, ".pal")
        pal = self.first(f"data/palette/{stem}.pal" for stem in stems)
        if pal is None:
            self.left_out(f"{variable} {dye}", f"the client lacks data/palette/{stems[0]}.pal")
        return pal

    def wanted(self, what: str, stems: Iterable[str]) -> SpriteFiles | None:
        first, *others = stems
        files = self.sprite([first, *others])
        if files is None:
            self.left_out(what, f"the client lacks data/sprite/{first}.act or .spr")
        return files

    def sprite(self, stems: Iterable[str]) -> SpriteFiles | None:
        for stem in stems:
            if act := self.client.find(f"data/sprite/{stem}.act"):
                sprs = [stem]
                if stem.startswith("로브/"):  # an ACT for each job, and perhaps one SPR for all
                    folder = PurePosixPath(stem).parent.parent
                    sprs += [f"{folder}/{folder.name}_doram"] * self.doram + [f"{folder}/{folder.name}"]
                if spr := self.first(f"data/sprite/{it}.spr" for it in sprs):
                    return SpriteFiles(spr, act)
        return None

    def first(self, names: Iterable[str]) -> Entry | None:
        return next(filter(None, map(self.client.find, names)), None)

    def left_out(self, what: str, why: str) -> None:
        self.warnings.append(f"Drawn without {what}: {why}.")
