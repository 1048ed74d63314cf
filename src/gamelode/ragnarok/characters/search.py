"""Looking for one character's files under each name that they may have, and noting those that are missing."""

from collections.abc import Callable, Iterable

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.sprites.catalogue import SpriteFiles, find_named

Find = Callable[[str], Entry | None]
"""`Client.find`, with a cache."""


class Search:
    """A stem is a path under `data/sprite/` or `data/palette/`, less its extension."""

    def __init__(self, client: Client, find: Find, sex: str, doram: bool) -> None:
        self.client, self.find = client, find
        self.sex, self.doram = sex, doram
        self.race = "도람족" if doram else "인간족"
        self.warnings: list[str] = []
        self.missing: list[str] = []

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
            self.lacks(what, first)
        return files

    def sprite(self, stems: Iterable[str], shared: Iterable[str] = ()) -> SpriteFiles | None:
        """The first ACT that has an SPR: its own, or else one of the `shared`."""
        for stem in stems:
            act = self.find(f"data/sprite/{stem}.act")
            if act and (spr := self.first(f"data/sprite/{it}.spr" for it in (stem, *shared))):
                return SpriteFiles(spr, act)
        return None

    def garment(self, folders: Iterable[str], jobs: Iterable[str]) -> SpriteFiles | None:
        """A garment has an ACT for each job, in its folder or one deeper, and perhaps one SPR for all.

        The ACT beside that SPR comes last. Where jobs have their own, it often sits too high for a body.
        """
        endings = ("_doram", "") if self.doram else ("",)
        shared = {name: [f"로브/{name}/{name}{ending}" for ending in endings] for name in folders}
        files = [f"{self.sex}/{job}_{self.sex}" for job in jobs]
        for name, roots in shared.items():
            stems = (f"로브/{folder}/{file}" for folder in (name, f"{name}/{name}") for file in files)
            if found := self.sprite(stems, roots):
                return found
        return self.sprite(root for roots in shared.values() for root in roots)

    def first(self, names: Iterable[str]) -> Entry | None:
        return next(filter(None, map(self.find, names)), None)

    def lacks(self, what: str, stem: str) -> None:
        self.left_out(what, f"the client lacks data/sprite/{stem}.act or .spr")

    def left_out(self, what: str, why: str) -> None:
        self.missing.append(what)
        self.warnings.append(f"Drawn without {what}: {why}.")
