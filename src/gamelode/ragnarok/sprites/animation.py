"""One action as an animation file, on one steady canvas."""

import io
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from gamelode.ragnarok.sprites import apng, gif
from gamelode.ragnarok.sprites.boxes import Box, around
from gamelode.ragnarok.sprites.composite import Picture, Shape
from gamelode.ragnarok.sprites.layers import as_image
from gamelode.ragnarok.sprites.limits import check_pixels
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap
from gamelode.ragnarok.sprites.timing import schedule

Format = Literal["gif", "apng", "webp"]
Compressed = dict[Shape, bytes]

EXTENSIONS: dict[Format, str] = {"gif": "gif", "apng": "png", "webp": "webp"}
MAX_CLIP_PIXELS = 48_000_000
MAX_WEBP_PIXELS = 20_000_000
"""Over the frames of one animation. The WebP writer holds them all at once."""
MAX_ANIMATED_PIXELS = 500_000_000
"""Over all animations of a sprite."""

_BLANK = Shape(1, 1)


class Clip(NamedTuple):
    """What one animation shows."""

    pictures: tuple[Picture | None, ...]
    frame_ms: float
    canvas: Box | None
    """None if there is nothing to see."""

    @classmethod
    def of(cls, pictures: Iterable[Picture | None], frame_ms: float) -> "Clip":
        pictures = tuple(pictures)
        return cls(pictures, frame_ms, around([picture.box for picture in pictures if picture]))


def check_clips(clips: Sequence[Clip], format: Format, source: str) -> None:
    """Refuse what is too large to animate. A few bytes of ACT can repeat a large frame without end."""
    if format == "webp":
        sizes = [canvas.area * len(pictures) for pictures, _, canvas in clips if canvas]
        limit, hint = MAX_WEBP_PIXELS, "Build this sprite with animation=gif."
    else:  # frames are stored cropped
        sizes = [sum([picture.box.area for picture in clip.pictures if picture]) for clip in clips]
        limit, hint = MAX_CLIP_PIXELS, ""
    check_pixels(source, f"one {format} animation", max(sizes, default=0), limit, hint)
    firsts = sum(clip.canvas.area for clip in clips if clip.canvas) if format == "apng" else 0
    check_pixels(source, "its animations", sum(sizes) + firsts, MAX_ANIMATED_PIXELS, hint)


class Animator:
    """Writes the clips of one sprite. For GIF and APNG, it compresses each shape once for them all."""

    def __init__(
        self, pixels: Callable[[Shape], Bitmap], format: Format, known: Compressed | None = None
    ) -> None:
        self._pixels = pixels
        self._format = format
        self._encode = gif.encode_frame if format == "gif" else apng.encode_frame
        self._known = {} if known is None else known
        self._latest: tuple[Clip, bytes] | None = None

    def animate(self, clip: Clip) -> bytes | None:
        """The clip's file, or None if there is nothing to see."""
        if clip.canvas is None:
            return None
        if self._latest is None or self._latest[0] != clip:  # neighbouring directions are often alike
            write = {"gif": self._gif, "apng": self._apng, "webp": self._webp}[self._format]
            self._latest = clip, write(clip, clip.canvas)
        return self._latest[1]

    def _gif(self, clip: Clip, canvas: Box) -> bytes:
        return gif.encode_gif(canvas.width, canvas.height, self._frames(clip, canvas, gif.UNIT_MS))

    def _apng(self, clip: Clip, canvas: Box) -> bytes:
        frames = self._frames(clip, canvas, unit=1)
        if not (first := clip.pictures[0]) or first.box != canvas:  # the first frame must fill the canvas
            *_, ms = frames[0]
            frames[0] = apng.encode_frame(on_canvas(first, canvas, self._pixels)), 0, 0, ms
        return apng.encode_apng(canvas.width, canvas.height, frames)

    def _webp(self, clip: Clip, canvas: Box) -> bytes:
        showings = schedule(len(clip.pictures), clip.frame_ms, unit=1)
        first, *rest = (as_image(on_canvas(clip.pictures[n], canvas, self._pixels)) for n, _ in showings)
        lengths = [showing.ms for showing in showings]
        file = io.BytesIO()
        duration = lengths if rest else lengths[0]
        first.save(file, "webp", save_all=True, append_images=rest, duration=duration, loop=0, lossless=True)
        return file.getvalue()

    def _frames(self, clip: Clip, canvas: Box, unit: int) -> list[tuple[bytes, int, int, int]]:
        """The compressed pixels, x, y and milliseconds of each frame that is shown."""
        frames = []
        for number, ms in schedule(len(clip.pictures), clip.frame_ms, unit):
            picture = clip.pictures[number]
            box = picture.box.within(canvas) if picture else None
            if picture is None or box is None:
                frame, box = self._compressed(_BLANK), canvas
            elif box == picture.box:
                frame = self._compressed(picture.shape)
            else:  # a fixed canvas cuts it off
                frame = self._encode(on_canvas(picture, box, self._pixels))
            frames.append((frame, box.x - canvas.x, box.y - canvas.y, ms))
        return frames

    def _compressed(self, shape: Shape) -> bytes:
        if shape not in self._known:
            bitmap = np.zeros((1, 1), PIXEL) if shape is _BLANK else self._pixels(shape)
            self._known[shape] = self._encode(bitmap)
        return self._known[shape]


def on_canvas(picture: Picture | None, canvas: Box, pixels: Callable[[Shape], Bitmap]) -> Bitmap:
    bitmap = np.zeros((canvas.height, canvas.width), PIXEL)
    if picture and (shown := picture.box.within(canvas)):
        part = shown.moved(-picture.box.x, -picture.box.y).of(pixels(picture.shape))
        shown.moved(-canvas.x, -canvas.y).of(bitmap)[:] = part
    return bitmap
