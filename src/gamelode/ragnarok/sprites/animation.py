"""One action as an animation file, on one steady canvas."""

import io
from collections.abc import Sequence
from typing import Literal

import numpy as np
from PIL import Image

from gamelode.errors import FormatError
from gamelode.ragnarok.sprites.boxes import Box, around
from gamelode.ragnarok.sprites.composite import Picture
from gamelode.ragnarok.sprites.gif import GIF_UNIT_MS, GifFrame, encode_frame, encode_gif
from gamelode.ragnarok.sprites.layers import as_image
from gamelode.ragnarok.sprites.sheet import Sheet
from gamelode.ragnarok.sprites.sprite import PIXEL
from gamelode.ragnarok.sprites.timing import schedule

Format = Literal["gif", "apng", "webp"]

EXTENSIONS: dict[Format, str] = {"gif": "gif", "apng": "png", "webp": "webp"}
MAX_ANIMATION_PIXELS = 24_000_000
"""Canvas times frames, for APNG and WebP, whose writers hold all frames at once."""


class Animator:
    def __init__(self, sheet: Sheet, format: Format, source: str) -> None:
        self.sheet = sheet
        self.format = format
        self.source = source
        self._gif_frames: dict[Picture | None, GifFrame] = {None: encode_frame(np.zeros((1, 1), PIXEL))}

    def animate(self, pictures: Sequence[Picture | None], ms: float) -> bytes | None:
        """The file that shows each picture for `ms`, or None if there is nothing to see."""
        canvas = around(picture.box for picture in pictures if picture)
        if canvas is None:
            return None
        encode = self._gif if self.format == "gif" else self._true_colour
        return encode(pictures, ms, canvas)

    def _gif(self, pictures: Sequence[Picture | None], ms: float, canvas: Box) -> bytes:
        frames = []
        for number, length in schedule(len(pictures), ms, GIF_UNIT_MS):
            picture = pictures[number]
            if picture and picture not in self._gif_frames:
                self._gif_frames[picture] = encode_frame(self.sheet.pixels(picture))
            box = picture.box if picture else canvas
            frames.append((self._gif_frames[picture], box.x - canvas.x, box.y - canvas.y, length))
        return encode_gif(canvas.width, canvas.height, frames)

    def _true_colour(self, pictures: Sequence[Picture | None], ms: float, canvas: Box) -> bytes:
        showings = schedule(len(pictures), ms, unit=1)
        if canvas.area * len(showings) > MAX_ANIMATION_PIXELS:
            raise FormatError(
                self.source,
                f"{len(showings):,} frames of {canvas.width:,}×{canvas.height:,} pixels pass the limit of "
                f"{MAX_ANIMATION_PIXELS:,} for one {self.format} animation.",
                hint="Build this sprite with animation=gif.",
            )
        first, *rest = (self._on_canvas(pictures[showing.frame], canvas) for showing in showings)
        lengths = [showing.ms for showing in showings]
        file = io.BytesIO()
        first.save(
            file,
            EXTENSIONS[self.format],
            save_all=True,
            append_images=rest,
            duration=lengths if rest else lengths[0],
            loop=0,
            lossless=True,
        )
        return file.getvalue()

    def _on_canvas(self, picture: Picture | None, canvas: Box) -> Image.Image:
        bitmap = np.zeros((canvas.height, canvas.width), PIXEL)
        if picture:
            picture.box.moved(-canvas.x, -canvas.y).of(bitmap)[:] = self.sheet.pixels(picture)
        return as_image(bitmap)
