"""The public API for Ragnarok Online. What only one method needs is imported by that method."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

from gamelode.api.arguments import AnyPath, expanded, find, missing
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client import layered
from gamelode.ragnarok.sprites.names import sprite_folder
from gamelode.ragnarok.tables.choices import Choices
from gamelode.reading.files import Folder

if TYPE_CHECKING:
    from gamelode.api.sprites import Character, Sprite
    from gamelode.ragnarok.characters.lookup import Lookup
    from gamelode.ragnarok.characters.wardrobe import Wardrobe
    from gamelode.ragnarok.joining.records import JoinedData
    from gamelode.ragnarok.joining.serving import ServedData
    from gamelode.ragnarok.maps.residents import Residents
    from gamelode.ragnarok.sprites.catalogue import SpriteFiles


@dataclass(frozen=True)
class Map:
    manifest: dict[str, Any]
    """As in the map's `manifest.json`, but with `warps`, `npcs` and `spawns` only if they were asked for."""
    cells: list[list[int]]
    """As in `cells.csv`: the cell types, north row first. Empty for a map with no GAT."""
    heights: list[list[float]] = field(default_factory=list)
    """As in `heights.csv`, and laid out like `cells`."""
    ground: dict[str, Any] | None = None
    """As in `ground.json`. None for a map with no GND."""


class Client:
    """A Ragnarok Online client folder, one archive, or a folder of loose files. Patches go oldest first.

    With a `server` folder, `records` are joined with that server's. `renewal` counts if it does not say.
    Threads may share it, and the sprites and characters that it gives.
    """

    def __init__(
        self,
        path: AnyPath,
        patches: Iterable[AnyPath] = (),
        *,
        server: AnyPath | None = None,
        renewal: bool = True,
    ) -> None:
        self._server = None
        if server is not None:
            from gamelode.ragnarok.server.layout import find_layout

            self._server = find_layout(expanded(server), Folder, renewal=renewal)
        self._client = layered.Client.open(expanded(path), list(map(expanded, patches)))
        self._joining = Lock()

    def entries(self, folder: str = "") -> list[str]:
        """The names of the files under a folder, at any depth."""
        return [entry.name for entry in self._client.entries(folder)]

    def read(self, entry: str) -> bytes:
        if found := self._client.find(entry):
            return found.read()
        raise missing("file", entry, self.entries())

    def records(self, kind: str) -> list[dict[str, Any]]:
        """A list of `ragnarok/data/` by its name, such as "items" or "spawns"."""
        with self._joining:
            return self._joined.records(kind)

    def sprite(self, name: str) -> Sprite:
        """A sprite by the name of its folder under `ragnarok/sprites/`, such as "몬스터/poring"."""
        from gamelode.api.sprites import Sprite
        from gamelode.ragnarok.sprites.loading import load_sprite

        _, files = find("sprite", name, self._sprites)
        decoded = load_sprite(files)
        return Sprite(decoded, (decoded.kind, files.content))

    def character(
        self,
        *,
        job: int | str,
        gender: str,
        head: int | str = 1,
        headgears: Iterable[int | str] = (),
        garment: int | str = 0,
        weapon: int | str = 0,
        shield: int | str = 0,
        outfit: int | str = 0,
        bodydye: int | str = 0,
        hairdye: int | str = 0,
        headdir: str | None = None,
        shadow: bool = False,
        avatar: bool = False,
        suit: bool = False,
    ) -> Character:
        """A player, by the ids that `ro_dress` takes. Equipment is a view id, or "item:" and an item's id."""
        from gamelode.api.sprites import Character
        from gamelode.ragnarok.characters.look import Look

        typed = {
            "job": job,
            "gender": gender,
            "head": head,
            "headgears": headgears,
            "garment": garment,
            "weapon": weapon,
            "shield": shield,
            "outfit": outfit,
            "bodydye": bodydye,
            "hairdye": hairdye,
            "headdir": headdir,
            "shadow": shadow,
            "avatar": avatar,
            "suit": suit,
        }
        worn = self._wardrobe.outfit(Look.of(typed, files=False))
        return Character(worn, self._lookup.problems if worn.warnings else ())

    def map(self, name: str, *, residents: bool = False) -> Map:
        """A map by its name, such as "prontera".

        With `residents`, its manifest has the `warps`, `npcs` and `spawns`. The first such call runs the
        client's navigation scripts, or reads the server.
        """
        from gamelode.ragnarok.maps.describe import describe
        from gamelode.ragnarok.maps.level import read_map
        from gamelode.ragnarok.maps.residents import RESIDENTS
        from gamelode.ragnarok.maps.terrain import cell_heights, ground_data

        level = read_map(self._client, name)
        manifest = describe(level, self._residents.get(level.name) if residents else None)
        return Map(
            manifest.model_dump(mode="json", exclude=None if residents else {*RESIDENTS}),
            level.cells.types[::-1].tolist() if level.cells else [],
            cell_heights(level.gat).tolist() if level.gat else [],
            ground_data(level.gnd, level.textures) if level.gnd else None,
        )

    @cached_property
    def _residents(self) -> dict[str, Residents]:
        from gamelode.ragnarok.maps.residents import residents_by_map

        try:
            return residents_by_map(self.records)
        except GamelodeError:  # as in `ro_maps`, a bad script does not cost the map; `records` reports it
            return {}

    @cached_property
    def _joined(self) -> JoinedData | ServedData:
        from gamelode.ragnarok.joining.records import JoinedData

        own = JoinedData(self._client, choices := Choices.of(self._client))
        if self._server is None:
            return own
        from gamelode.ragnarok.joining.serving import ServedData

        return ServedData(own.records, self._server, choices.stated)

    @cached_property
    def _lookup(self) -> Lookup:
        from gamelode.ragnarok.characters.lookup import Lookup

        return Lookup(self._client, Choices.of(self._client))

    @cached_property
    def _wardrobe(self) -> Wardrobe:
        from gamelode.ragnarok.characters.wardrobe import Wardrobe

        return Wardrobe(self._client, self._lookup.table)

    @cached_property
    def _sprites(self) -> dict[str, SpriteFiles]:
        from gamelode.ragnarok.sprites.catalogue import list_sprites

        sprites, _ = list_sprites(self._client, None, None)
        return {sprite_folder(files.namesake.path).split("/", 2)[2]: files for files in sprites}
