"""An effect's frames, drawn and handed to the sprites' animation writers."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from gamelode.errors import FormatError
from gamelode.pictures.png import Pixels
from gamelode.pictures.quantise import quantise
from gamelode.ragnarok.effects.blending import as_rgba
from gamelode.ragnarok.effects.painter import SCREEN, Painter, bounds
from gamelode.ragnarok.effects.timeline import play
from gamelode.ragnarok.formats.effect import Str
from gamelode.ragnarok.sprites import gif
from gamelode.ragnarok.sprites.animation import (
    MAX_CLIP_PIXELS,
    MAX_WEBP_PIXELS,
    Animator,
    Clip,
    Format,
)
from gamelode.ragnarok.sprites.boxes import Box, around
from gamelode.ragnarok.sprites.composite import Picture, Shape
from gamelode.ragnarok.sprites.sprite import Bitmap, channels
from gamelode.ragnarok.sprites.timing import schedule

MAX_LAYER_FRAMES = 500_000
MAX_DRAWN_PIXELS = 2_000_000_000
"""Over all quads of all frames, with their textures."""

_FASTEST = 50
"""Frames a second that browsers play. Effects are made at 60, so every second frame is drawn."""


class Film(NamedTuple):
    clip: Clip
    layers: dict[Shape, Bitmap]
    """The light and cover of each of the clip's pictures."""
    scale: float

    def animation(self, format: Format) -> bytes | None:
        """GIF has no translucency, so its frames are laid over black."""
        pictures, frame_ms, canvas = self.clip
        if format != "gif" or not canvas:
            return Animator(lambda shape: as_rgba(self.layers[shape]), format).animate(self.clip)
        on_black, blocks = cache(self._on_black), []
        lit: Box | None = canvas
        for number, ms in schedule(len(pictures), frame_ms, gif.UNIT_MS):
            # A frame replaces only what it lights, and what the one before it lit.
            picture, before = pictures[number], lit
            lit = picture.box if picture else None
            box = around(filter(None, (before, lit))) or Box(canvas.x, canvas.y, 1, 1)
            blocks.append((on_black(picture, box), box.x - canvas.x, box.y - canvas.y, ms))
        return gif.encode_gif(canvas.width, canvas.height, blocks, opaque=True)

    def _on_black(self, picture: Picture | None, box: Box) -> bytes:
        """A GIF frame. The GIF writer's own quick choice of colours would leave rings in a glow."""
        indices, colours = np.zeros((box.height, box.width), np.uint8), np.zeros((1, 3), np.uint8)
        if picture:
            lit, colours = quantise(self.layers[picture.shape], 256)
            picture.box.moved(-box.x, -box.y).of(indices)[:] = lit
        return gif.encode_indexed(indices, colours)

    def poster(self) -> Pixels:
        """The frame that shows most, as RGB over black."""
        return max(map(channels, self.layers.values()), key=lambda layer: int(layer[::4, ::4].sum()))[..., :3]


def shoot(effect: Str, textures: Mapping[str, Pixels], format: Format, source: str) -> Film:
    """A quad whose texture is missing is left out."""
    step = math.ceil(effect.fps / _FASTEST)
    numbers = range(0, effect.last_frame + 1, step)
    _check(source, "frames of layers", len(numbers) * len(effect.layers), MAX_LAYER_FRAMES)
    frames = [tuple(quad for quad in quads if quad.texture in textures) for quads in play(effect, numbers)]
    boxes = [box for quads in frames for quad in quads if (box := bounds(quad.corners, SCREEN))]
    texels = sum(textures[quad.texture].size // 4 for quads in frames for quad in quads)
    _check(source, "pixels", texels + sum(box.area for box in boxes), MAX_DRAWN_PIXELS)

    scale = _scale(around(boxes), len(frames), format)
    distinct = dict.fromkeys(frames)
    uses = Counter(quad for quads in distinct for quad in quads)
    painter, pictures, layers = Painter(textures, scale, {quad for quad in uses if uses[quad] > 1}), {}, {}
    for quads in distinct:
        if drawn := painter.draw(quads):
            layer, box = drawn
            pictures[quads] = Picture(Shape(box.width, box.height), box)
            layers[pictures[quads].shape] = layer
    return Film(Clip.of(map(pictures.get, frames), 1000 * step / effect.fps), layers, scale)


def _scale(canvas: Box | None, frames: int, format: Format) -> float:
    """1, or as much less as lets the writer hold all frames."""
    room = (MAX_WEBP_PIXELS if format == "webp" else MAX_CLIP_PIXELS) / frames
    return min(math.floor(100 * math.sqrt(room / canvas.area)) / 100, 1) if canvas else 1


def _check(source: str, what: str, count: int, limit: int) -> None:
    if count > limit:
        hint = "If the game shows this effect, please report it. Otherwise the file is damaged."
        raise FormatError(
            source, f"it would take {count:,} {what} to draw; the limit is {limit:,}.", hint=hint
        )
