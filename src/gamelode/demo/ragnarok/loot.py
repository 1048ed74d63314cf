"""Sprites of the made-up items as they lie on the ground, made from their icons."""

from collections.abc import Mapping

from gamelode.demo.ragnarok.sprite_writers import write_act, write_spr
from gamelode.ragnarok.formats.act import RGBA, Act, Action, Frame, Layer
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.formats.spr import Spr
from gamelode.ragnarok.tables.links import ICONS, PICTURES, SPRITES


def files(client: Mapping[str, bytes]) -> dict[str, bytes]:
    """For each item of the client that has none yet."""
    lying = write_act(Act((2, 5), (Action((Frame((Layer(0, -8, 0, image_type=RGBA),)),), 4),)))
    made = {}
    for name in (path[len(PICTURES) + 1 : -4] for path in client if path.startswith(PICTURES)):
        if f"{SPRITES}/아이템/{name}.spr" not in client:
            icon = read_bitmap(client[f"{ICONS}/{name}.bmp"], name)
            made[f"{SPRITES}/아이템/{name}.spr"] = write_spr(Spr((2, 1), (), (icon,), None))
            made[f"{SPRITES}/아이템/{name}.act"] = lying
    return made
