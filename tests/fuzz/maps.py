"""GAT, GND, RSW, RSM and texture files, each read as part of a small map, with the outputs it shapes."""

from gamelode.demo.ragnarok.map_writers import write_gat, write_gnd, write_rsm, write_rsw
from gamelode.ragnarok.formats.gnd import WaterGrid
from gamelode.ragnarok.formats.mapfile import Water
from gamelode.ragnarok.maps.describe import describe
from gamelode.ragnarok.maps.export import art_files, data_files
from gamelode.ragnarok.maps.level import load_level
from gamelode.ragnarok.maps.textures import load_textures
from tests.ragnarok.map_kit import RED, MemoryClient, box, busy_rsw, field, gat, gnd, picture, placed, rsw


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
    return [write_rsm(box(version)) for version in ((1, 1), (1, 4), (1, 5), (2, 2), (2, 3))]


def bitmap_seeds():
    return [picture([[RED, (255, 0, 255)]], kind, zoom=3) for kind in ("BMP", "TGA", "JPEG", "PNG")]


TARGETS = {
    "gat": (_exporter("data/field.gat", _data, gnd=None, rsw=rsw(level=-1)), gat_seeds),
    "gnd": (_exporter("data/field.gnd", _everything, rsw=rsw(level=-1)), gnd_seeds),
    "rsw": (_exporter("data/field.rsw", _everything), rsw_seeds),
    "rsm": (_exporter("data/model/소품/box.rsm", _everything), rsm_seeds),
    "bitmap": (_exporter("data/texture/바닥/floor.bmp", load_textures, rsw=None), bitmap_seeds),
}
