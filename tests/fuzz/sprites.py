"""SPR, ACT and PAL files, read and then drawn."""

import numpy as np

from gamelode.demo.ragnarok.sprite_writers import write_act, write_spr
from gamelode.ragnarok.formats.act import RGBA, Act, Anchor, Frame, Layer
from gamelode.ragnarok.formats.imf import read_imf
from gamelode.ragnarok.formats.pal import read_pal
from gamelode.ragnarok.formats.spr import Spr
from gamelode.ragnarok.sprites.export import Export
from gamelode.ragnarok.sprites.sprite import read_sprite
from tests.ragnarok.sprite_kit import ARROW, PALETTE, action, imf_file

GLASS = np.arange(24, dtype=np.uint8).reshape(2, 3, 4) * 10
LAYERS = (Layer(1, 2, 0, True), Layer(0, -1, 0, False, (9, 99, 199, 200), 1.5, 2, 30, RGBA))


def spr_seeds():
    versions = (2, 1), (2, 0), (2, 2), (3, 2)
    seeds = [Spr(version, (ARROW,), (GLASS,), None) for version in versions]
    return [write_spr(spr) for spr in (*seeds, Spr((1, 1), (ARROW,), (), PALETTE))]


def act_seeds():
    actions = (action(Frame(LAYERS, 0, (Anchor(1, 2),)), LAYERS[:1]),)
    return [
        write_act(Act(version, actions, ("atk",))) for version in ((2, 5), (2, 4), (2, 3), (2, 0), (1, 1))
    ]


SPR, ACT = spr_seeds()[0], act_seeds()[0]

TARGETS = {
    "spr": (lambda data: list(Export(read_sprite(data, ACT)).files()), spr_seeds),
    "act": (lambda data: list(Export(read_sprite(SPR, data)).files()), act_seeds),
    "imf": (lambda data: read_imf(data, "order"), lambda: [imf_file({(1, 0)}, actions=2)]),
    "pal": (lambda data: read_pal(data, "dye").rgba(), lambda: [PALETTE.entries]),
}
