"""A sprite that is ready to draw: an SPR's images and their palette, with the actions of an ACT."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamelode.pictures.palette import Colours
from gamelode.pictures.png import Pixels, encode_png
from gamelode.ragnarok.formats.act import INDEXED, RGBA, Act, Action, Frame, Layer, read_act
from gamelode.ragnarok.formats.pal import Palette
from gamelode.ragnarok.formats.spr import Spr, read_spr
from gamelode.ragnarok.sprites.motions import Kind, Label, kind_of, label_actions
from gamelode.reading.lazy import Lazy

Bitmap = NDArray[np.uint32]
"""(height, width) of red, green, blue and alpha bytes, so that a pixel moves as one word. Clear is 0."""
Art = NDArray[Any]
"""A bitmap, or bytes that are places in a sprite's palette. Clear is 0 in both."""

PIXEL = np.dtype("<u4")
FAINTEST = 1 << 24
"""The least pixel whose alpha is not 0."""

_GREYS = Palette(bytes(level for level in range(256) for _ in range(4)))


def channels(bitmap: Bitmap) -> Pixels:
    """The same memory as (height, width, 4) bytes."""
    return bitmap[..., np.newaxis].view(np.uint8)


def is_indexed(art: Art) -> bool:
    return art.itemsize == 1


def coloured(art: Art, palette: Colours) -> Bitmap:
    return palette.take(art) if is_indexed(art) else art


def png(bitmap: Bitmap) -> bytes:
    return encode_png(channels(bitmap), smooth=False)


@dataclass(frozen=True)
class Sprite:
    name: str
    """How messages name it."""
    kind: Kind
    sources: tuple[str, ...]
    """The names of its files."""
    images: Sequence[Art]
    indexed: int
    """How many of the images are indexed, and so solid or clear. They come first."""
    actions: Sequence[Action] = ()
    events: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    one_turn: bool = False
    """A character whose head is held in one turn."""
    palette: Colours = field(default_factory=lambda: np.zeros(0, PIXEL))
    """Empty if all the images are bitmaps."""

    @cached_property
    def labels(self) -> tuple[Label, ...]:
        return label_actions(self.kind, len(self.actions))

    @cached_property
    def originals(self) -> list[int]:
        """For each action, the number of the first that has the same frames. Directions often share them."""
        firsts: dict[tuple[Frame, ...], int] = {}
        return [firsts.setdefault(tuple(action.frames), number) for number, action in enumerate(self.actions)]

    def turns_head(self, action: int) -> bool:
        """Whether the action's frames are three poses of the head, one after another."""
        label = self.labels[action]
        return label.at_rest and not self.one_turn and label.turns_head(len(self.actions[action].frames))

    def image_number(self, layer: Layer) -> int | None:
        """The place in `images` of the layer's image, if there is such an image."""
        if layer.image_type == INDEXED and 0 <= layer.image < self.indexed:
            return layer.image
        if layer.image_type == RGBA and 0 <= layer.image < len(self.images) - self.indexed:
            return self.indexed + layer.image
        return None


def read_sprite(
    spr: bytes,
    act: bytes | None = None,
    dye: Palette | None = None,
    *,
    spr_name: str = "the SPR",
    act_name: str = "the ACT",
) -> Sprite:
    """Decode a sprite. `dye` takes the place of its palette."""
    images = read_spr(spr, spr_name)
    return assemble(images, None if act is None else read_act(act, act_name), dye, spr_name, act_name)


def assemble(images: Spr, act: Act | None, dye: Palette | None, spr_name: str, act_name: str) -> Sprite:
    motion = act or Act((2, 0), ())
    sources = (spr_name,) if act is None else (spr_name, act_name)
    palette = dye or images.palette

    warnings = []
    if images.indexed and palette is None:
        warnings.append(f"{spr_name} has no palette, so it is drawn in greys. Give it one with pal=.")
    if motion.delays_cut_short:
        warnings.append(f"{act_name} ends within its delays, so the last actions play at the usual speed.")
    for name, extra in (spr_name, images.trailing_bytes), (act_name, motion.trailing_bytes):
        if extra:
            warnings.append(f"{name} ends with {extra:,} bytes of unknown meaning, which are ignored.")

    colours = np.frombuffer((palette or _GREYS).rgba(), PIXEL)
    indexed = len(images.indexed)

    def image(number: int) -> Art:
        return images.indexed[number] if number < indexed else _bitmap(images.rgba[number - indexed])

    art, name = Lazy(indexed + len(images.rgba), image), sources[-1]
    return Sprite(
        name,
        kind_of(name),
        sources,
        art,
        indexed,
        motion.actions,
        motion.events,
        tuple(warnings),
        palette=colours,
    )


def _bitmap(pixels: Pixels) -> Bitmap:
    bitmap = np.empty(pixels.shape[:2], PIXEL)
    for channel in range(4):  # several times as fast as copying the strided whole
        channels(bitmap)[..., channel] = pixels[..., channel]
    bitmap[bitmap < FAINTEST] = 0  # a colour left under clear pixels shows as a fringe once a sheet is scaled
    return bitmap
