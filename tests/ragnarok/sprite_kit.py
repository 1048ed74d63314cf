"""Small sprites for tests, and reading the exported files back as a consumer would."""

import io
import json
import struct

import numpy as np
from PIL import Image, ImageSequence

from gamelode.demo.ragnarok.sprite_writers import write_act, write_spr
from gamelode.ragnarok.formats.act import Act, Action, Frame
from gamelode.ragnarok.formats.pal import Palette
from gamelode.ragnarok.formats.spr import Spr
from gamelode.ragnarok.sprites.export import Export
from gamelode.ragnarok.sprites.sprite import read_sprite

PALETTE = Palette(bytes(level for index in range(256) for level in (index, 255 - index, 7, 0)))
ARROW = np.array([[1, 2, 3], [4, 0, 0]], np.uint8)


def colour(index):
    return [index, 255 - index, 7, 255]


def spr_file(indexed=(ARROW,), rgba=(), palette=PALETTE):
    return write_spr(Spr((2, 1), tuple(indexed), tuple(rgba), palette))


def action(*frames, delay=4.0):
    """Each frame is a Frame, or a list of layers."""
    return Action(
        tuple(frame if isinstance(frame, Frame) else Frame(tuple(frame)) for frame in frames), delay
    )


def act_file(*actions, events=()):
    return write_act(Act((2, 5), actions, events))


def imf_file(head_behind, actions=16, frames=3):
    """`head_behind` holds (action, frame)."""
    parts = [struct.pack("<f2i", 1.01, 0, 1)]
    for is_head in (False, True):
        parts.append(struct.pack("<i", actions))
        for number in range(actions):
            priorities = [((number, frame) in head_behind) == is_head for frame in range(frames)]
            parts += struct.pack("<i", frames), *(struct.pack("<i8x", it) for it in priorities)
    return b"".join(parts)


def sprite(*actions, events=(), name="x.act", **images):
    return read_sprite(spr_file(**images), act_file(*actions, events=events), act_name=name)


def real_sprite(shared, name):
    spr = shared / "ragnarok/sprites" / f"{name}.spr"
    act = spr.with_suffix(".act")
    return read_sprite(spr.read_bytes(), act.read_bytes() if act.exists() else None)


def pixels(image):
    """RGBA, with every clear pixel black."""
    array = np.array(image.convert("RGBA"))
    array[array[..., 3] == 0] = 0
    return array


def cut(array, box):
    return array[box["y"] : box["y"] + box["height"], box["x"] : box["x"] + box["width"]]


class Exported:
    def __init__(self, sprite, animation="gif"):
        export = Export(sprite, animation)
        self.warnings = list(export.warnings)
        self.files = dict(export.files())
        self.json = json.loads(self.files["sprite.json"])
        self.actions = self.json["actions"]
        self.sheet = self.png("sheet.png") if self.actions else None

    def png(self, name):
        return np.array(Image.open(io.BytesIO(self.files[name])).convert("RGBA"))

    def frame(self, action=0, frame=0):
        return cut(self.sheet, self.actions[action]["frames"][frame])

    def points(self, action=0, frame=0):
        """The visible pixels by their (x, y) from the origin."""
        box, array = self.actions[action]["frames"][frame], self.frame(action, frame)
        return {
            (x - box["originX"], y - box["originY"]): array[y, x].tolist()
            for y, x in np.argwhere(array[..., 3]).tolist()
        }

    def played(self, action=0):
        """The pixels and milliseconds of each frame of the action's animation, as Pillow decodes it."""
        image = Image.open(io.BytesIO(self.files[self.actions[action]["animation"]]))
        return [(pixels(frame), frame.info.get("duration")) for frame in ImageSequence.Iterator(image)]
