"""The files of maps and effects, each read as part of a small one, with the outputs that it shapes."""

from gamelode.demo.ragnarok.effects import moving, state, write_str
from gamelode.demo.ragnarok.map_writers import write_gat, write_gnd, write_rsm, write_rsw
from gamelode.ragnarok.effects.export import effect_files
from gamelode.ragnarok.formats.effect import Str
from gamelode.ragnarok.formats.gnd import WaterGrid
from gamelode.ragnarok.formats.mapfile import Water
from gamelode.ragnarok.maps.assets import Assets
from gamelode.ragnarok.maps.describe import describe
from gamelode.ragnarok.maps.export import art_files, data_files
from gamelode.ragnarok.maps.level import load_level
from gamelode.ragnarok.maps.textures import load_textures
from tests.ragnarok.map_kit import (
    RED,
    MemoryClient,
    box,
    busy_rsw,
    field,
    gat,
    gnd,
    picture,
    placed,
    restless,
    rsw,
)


def _exporter(name, make, **others):
    files = field(**{"rsw": rsw(placed(), level=-1), "floor": None, "paint": None} | others)

    def export(data):
        level = load_level(MemoryClient(files | {name: data}), "field", "data/field")
        if not level.assets.errors:
            make(level)
        if level.assets.errors:
            raise level.assets.errors[0]

    return export


def _data(level):
    return [*data_files(level, describe(level))]


def _everything(level):
    return [*_data(level), *art_files(level)]


def _textures(level):
    return load_textures(level.assets, level.textures)


def gat_seeds():
    return [write_gat(gat(version=version)) for version in ((1, 2), (1, 3))]


def gnd_seeds():
    water = WaterGrid(2, 1, (Water(-3), Water(5)))
    grounds = gnd(), gnd(water=water, version=(1, 8)), gnd(water=water, version=(1, 9))
    for ground in grounds:
        ground.cubes[0, 0] = (-5, 0, 0, 0)
    return [*map(write_gnd, grounds)]


def rsw_seeds():
    kinds = ((1, 2), None), ((1, 9), None), ((2, 1), None), ((2, 6), 170), ((2, 7), 248)
    return [write_rsw(busy_rsw(*kind)) for kind in kinds]


def rsm_seeds():
    boxes = map(box, ((1, 1), (1, 4), (1, 5), (2, 2), (2, 3)))
    return [*map(write_rsm, (*boxes, restless((1, 6)), restless((2, 3))))]


def str_seeds():
    return [write_str(Str(60, 4, (moving(["a.bmp"], state(0), state(4, 9, angle=99, x=(0, 5, 9, 1))),)))]


def _effect(data):
    client = MemoryClient({"x.str": data, "a.bmp": picture([[RED]])})
    return [*effect_files(client.find("x.str"), Assets(client, ""), "gif")]


def bitmap_seeds():
    return [picture([[RED, (255, 0, 255)]], kind, zoom=3) for kind in ("BMP", "TGA", "JPEG", "PNG")]


TARGETS = {
    "gat": (_exporter("data/field.gat", _data, gnd=None, rsw=rsw(level=-1)), gat_seeds),
    "gnd": (_exporter("data/field.gnd", _everything, rsw=rsw(level=-1)), gnd_seeds),
    "rsw": (_exporter("data/field.rsw", _everything), rsw_seeds),
    "rsm": (_exporter("data/model/소품/box.rsm", _everything), rsm_seeds),
    "str": (_effect, str_seeds),
    "bitmap": (_exporter("data/texture/바닥/floor.bmp", _textures, rsw=None), bitmap_seeds),
}
