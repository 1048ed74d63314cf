"""GAT, GND, RSW, RSM and texture files, each read as part of a small map that is then exported whole."""

from gamelode.demo.ragnarok.map_writers import write_gat, write_gnd, write_rsm, write_rsw
from gamelode.ragnarok.formats.gnd import WaterGrid
from gamelode.ragnarok.formats.mapfile import Water
from tests.ragnarok.map_kit import RED, Export, box, busy_rsw, field, gat, gnd, picture, placed, rsw

_WORLD = rsw(placed(), level=-1)


def _exporter(part):
    def export(data):
        errors = Export(field(**{"rsw": _WORLD, part: data})).level.assets.errors
        if errors:
            raise errors[0]

    return export


def gnd_seeds():
    water = WaterGrid(2, 1, (Water(-3), Water(5)))
    grounds = gnd(), gnd(water=water, version=(1, 8)), gnd(water=water, version=(1, 9))
    for ground in grounds:
        ground.cubes[0, 0] = (-5, 0, 0, 0)
    return [*map(write_gnd, grounds)]


def rsw_seeds():
    kinds = ((1, 2), None), ((1, 9), None), ((2, 1), None), ((2, 6), 170), ((2, 7), 248)
    return [write_rsw(busy_rsw(*kind)) for kind in kinds]


def bitmap_seeds():
    return [picture([[RED, (255, 0, 255)]], kind, zoom=3) for kind in ("BMP", "TGA", "JPEG", "PNG")]


TARGETS = {
    "gat": (_exporter("gat"), lambda: [write_gat(gat(version=version)) for version in ((1, 2), (1, 3))]),
    "gnd": (_exporter("gnd"), gnd_seeds),
    "rsw": (_exporter("rsw"), rsw_seeds),
    "rsm": (_exporter("box"), lambda: [write_rsm(box(v)) for v in ((1, 1), (1, 4), (1, 5), (2, 2), (2, 3))]),
    "bitmap": (_exporter("paint"), bitmap_seeds),
}
