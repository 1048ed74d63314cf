"""A map's files, read together: the collision grid, the ground, and what stands on it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gamelode.errors import FormatError, GamelodeError, did_you_mean
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.gat import Gat, read_gat
from gamelode.ragnarok.formats.gnd import Gnd, WaterGrid, read_gnd
from gamelode.ragnarok.formats.rsw import Object, Placement, Rsw, read_rsw
from gamelode.ragnarok.maps.assets import Assets, data_folder
from gamelode.ragnarok.maps.catalogue import find_maps
from gamelode.ragnarok.maps.collision import Cells, classify
from gamelode.ragnarok.maps.ground import dangling_faces, used_textures
from gamelode.ragnarok.maps.shape import Shape, read_shape
from gamelode.ragnarok.maps.space import Integers, Transforms, tame
from gamelode.ragnarok.maps.water import water_grid, wet_cubes

MAX_PLACED_TRIANGLES = 20_000_000
MAX_PLACED_JOINTS = 100_000
MAX_PLACED_KEYS = 5_000_000
"""A model's count once for each speed at which it plays."""
PREVIEW_SIDE = 2048


@dataclass(frozen=True)
class Prop:
    """A model, and which of the map's placements show it."""

    file: str
    shape: Shape | None
    """None if the file is missing or bad."""
    placements: Integers


@dataclass(frozen=True)
class Level:
    """Any of the three files may be absent."""

    name: str
    assets: Assets
    entries: dict[str, Entry | None]
    """By extension."""
    gat: Gat | None
    gnd: Gnd | None
    rsw: Rsw | None
    props: tuple[Prop, ...]

    @property
    def size(self) -> tuple[int, int] | None:
        """Width and height in cells, of which a cube has two a side."""
        if self.gat:
            return self.gat.width, self.gat.height
        return (2 * self.gnd.width, 2 * self.gnd.height) if self.gnd else None

    @property
    def pixels_per_cell(self) -> int:
        """The scale of the preview."""
        side = max(*self.size or (1, 1), 2 * max(self.gnd.width, self.gnd.height) if self.gnd else 1)
        return next((scale for scale in (8, 4, 2) if scale * side <= PREVIEW_SIDE), 1)

    @property
    def has_scene(self) -> bool:
        return bool(self.gnd or self.rsw)

    @property
    def placements(self) -> tuple[Placement, ...]:
        return self.rsw.models if self.rsw else ()

    @cached_property
    def transforms(self) -> Transforms:
        return Transforms.of(self.placements)

    @cached_property
    def water(self) -> WaterGrid | None:
        return water_grid(self.gnd, self.rsw)

    @cached_property
    def cells(self) -> Cells | None:
        return classify(self.gat, self.water) if self.gat else None

    @cached_property
    def water_textures(self) -> list[str]:
        return list(wet_cubes(self.water, self.gnd)) if self.water and self.gnd else []

    @cached_property
    def textures(self) -> dict[str, str]:
        """The path of each texture in use, by the name that the files give it."""
        names = [*(used_textures(self.gnd) if self.gnd else ()), *self.water_textures]
        names += (name for prop in self.props if prop.shape for name in prop.shape.textures)
        return {name: self.assets.need("texture/", name) for name in dict.fromkeys(names)}

    def warnings(self) -> Iterator[str]:
        """What was odd in the files, and what was made of it."""
        if self.cells and self.cells.unknown:
            yield f"{self.cells.unknown:,} cells have a type outside 0 to 6, and count as walls."
        if self.gnd and self.size != (doubled := (2 * self.gnd.width, 2 * self.gnd.height)):
            yield "the ground covers {}x{} cells, but the GAT has {}x{}.".format(*doubled, *self.size or ())
        if self.gnd and (count := dangling_faces(self.gnd)):
            yield f"{count:,} ground faces name a surface that does not exist, and are left out."
        if rsw := self.rsw:
            objects: list[Object] = [*rsw.models, *rsw.lights, *rsw.sounds, *rsw.effects]
            positions = np.array([item.position for item in objects])
            if count := int((tame(positions) != positions).any(axis=-1).sum()):
                yield f"{count:,} objects have a position that is no usable number; it is read as 0."
        for prop in self.props:
            if prop.shape and (warning := prop.shape.warning(prop.file)):
                yield warning


def read_map(client: Client, name: str) -> Level:
    """The map of this name, such as "prontera". A bad file of it is an error."""
    maps = find_maps(client)
    if name.lower() not in maps:
        raise GamelodeError(f"The client has no map named {name!r}.", did_you_mean(name, maps))
    level = load_level(client, name.lower(), maps[name.lower()])
    if level.assets.errors:
        raise level.assets.errors[0]
    return level


def load_level(client: Client, name: str, stem: str) -> Level:
    """All that can be read of a map. Its `assets` tell what could not."""
    assets = Assets(client, data_folder(stem))
    entries = {"rsw": assets.find(f"{stem}.rsw")}
    rsw = assets.read(entries["rsw"], read_rsw)
    for extension, stored in (("gat", rsw and rsw.gat), ("gnd", rsw and rsw.gnd)):
        # A map can borrow another's grid or ground, and a renamed one can still hold its old names.
        named = assets.find(assets.name("", stored)) if stored else None
        entries[extension] = named or assets.find(f"{stem}.{extension}")
        if stored and not entries[extension]:
            assets.need("", stored)
    gat, gnd = assets.read(entries["gat"], read_gat), assets.read(entries["gnd"], read_gnd)
    placements = rsw.models if rsw else ()
    props = _read_props(assets, placements)
    if problem := _excess(props, placements):
        assets.errors.append(FormatError(f"{stem}.rsw", problem))
        props = tuple(replace(prop, shape=None) for prop in props)
    return Level(name, assets, entries, gat, gnd, rsw, props)


def _excess(props: tuple[Prop, ...], placements: tuple[Placement, ...]) -> str:
    triangles = joints = keys = 0
    for prop in props:
        if shape := prop.shape:
            triangles += shape.triangles * len(prop.placements)
            joints += len(shape.rig.joints) * len(prop.placements)
            speeds = {placements[index].animation_speed for index in prop.placements}
            keys += len(speeds) * sum(len(it.seconds) for joint in shape.rig.joints for it in joint.tracks)
    for count, what, limit in (
        (triangles, "triangles", MAX_PLACED_TRIANGLES),
        (joints, "moving parts", MAX_PLACED_JOINTS),
        (keys, "keys", MAX_PLACED_KEYS),
    ):
        if count > limit:
            return f"its models add up to {count:,} {what}; the limit is {limit:,}."
    return ""


def _read_props(assets: Assets, placements: tuple[Placement, ...]) -> tuple[Prop, ...]:
    paths = {name: assets.need("model/", name) for name in dict.fromkeys(p.file for p in placements)}
    entries = {path: assets.find(assets.name("model/", name)) for name, path in paths.items()}
    users = defaultdict(list)
    for index, placement in enumerate(placements):
        users[paths[placement.file]].append(index)
    return tuple(Prop(path, assets.read(entries[path], read_shape), np.array(users[path])) for path in users)
