"""One action as an animation file, on one steady canvas."""

import io
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from gamelode.ragnarok.sprites.boxes import Box, around
from gamelode.ragnarok.sprites.composite import Picture
from gamelode.ragnarok.sprites.gif import GIF_UNIT_MS, GifFrame, encode_frame, encode_gif
from gamelode.ragnarok.sprites.layers import as_image
from gamelode.ragnarok.sprites.sheet import Sheet, check_pixels
from gamelode.ragnarok.sprites.sprite import PIXEL
from gamelode.ragnarok.sprites.timing import schedule

Format = Literal["gif", "apng", "webp"]

EXTENSIONS: dict[Format, str] = {"gif": "gif", "apng": "png", "webp": "webp"}
MAX_GIF_PIXELS = 48_000_000
MAX_TRUE_COLOUR_PIXELS = 20_000_000
"""Over the frames of one animation. The APNG and WebP writers hold them all at once."""
MAX_ANIMATED_PIXELS = 500_000_000
"""Over all animations of a sprite."""


class Clip(NamedTuple):
    """What one animation shows."""

    pictures: Sequence[Picture | None]
    frame_ms: float

    @property
    def canvas(self) -> Box | None:
        return around(picture.box for picture in self.pictures if picture)


def check_clips(clips: Sequence[Clip], format: Format, source: str) -> None:
    """Refuse what is too large to animate. A few bytes of ACT can repeat a large frame without end."""
    if format == "gif":  # its frames are stored cropped
        sizes = [sum(picture.box.area for picture in clip.pictures if picture) for clip in clips]
        limit, hint = MAX_GIF_PIXELS, ""
    else:
        sizes = [canvas.area * len(clip.pictures) for clip in clips if (canvas := clip.canvas)]
        limit, hint = MAX_TRUE_COLOUR_PIXELS, "Build this sprite with animation=gif."
    check_pixels(source, f"one {format} animation", max(sizes, default=0), limit, hint)
    check_pixels(source, "its animations", sum(sizes), MAX_ANIMATED_PIXELS, hint)


class Animator:
    def __init__(self, sheet: Sheet, format: Format) -> None:
        self.sheet = sheet
        self.format = format
        self._gif_frames: dict[Picture | None, GifFrame] = {None: encode_frame(np.zeros((1, 1), PIXEL))}

    def animate(self, clip: Clip) -> bytes | None:
        """The clip's file, or None if there is nothing to see."""
        encode = self._gif if self.format == "gif" else self._true_colour
        canvas = clip.canvas
        return encode(*clip, canvas) if canvas else None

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
