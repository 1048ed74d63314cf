"""Smooth shapes with gradients and soft shadows. x counts from the centre line, y from the top."""

import colorsys
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from gamelode.pictures.png import Pixels

Point = tuple[float, float]
Colour = tuple[int, int, int]
Paint = Colour | tuple[Colour, Colour]
"""One colour, or a gradient from top to bottom."""

WHITE: Colour = (255, 252, 245)
INK: Colour = (38, 24, 48)
GOLD = ((255, 228, 140), (196, 128, 52))
STEEL = ((232, 238, 248), (116, 128, 164))

_OVERSAMPLING = 2
_HUES = (0.02, 0.6, 0.93, 0.42, 0.54, 0.74, 0.07, 0.66, 0.48, 0.98, 0.8)


def theme(seed: int, outfit: int) -> float:
    """The hue that a picture is built around."""
    return _HUES[(seed + 4 * outfit) % len(_HUES)]


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return round(255 * red), round(255 * green), round(255 * blue)


def tone(hue: float, saturation: float, value: float) -> tuple[Colour, Colour]:
    """A colour that falls into its own shade."""
    return hsv(hue, saturation, value), hsv(hue - 0.03, min(saturation + 0.16, 1), value * 0.66)


def path(text: str) -> list[Point]:
    """Points written as "x,y x,y". Curves are rounded off at each point, except one that ends in "!"."""
    points: list[Point] = []
    for word in text.split():
        x, y = word.rstrip("!").split(",")
        points += [(float(x), float(y))] * (3 if word.endswith("!") else 1)
    return points


def flipped(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in reversed(points)]


def oval(x: float, y: float, radius: float, tall: float = 1) -> list[Point]:
    turns = (math.tau * step / 20 for step in range(20))
    return [(x + radius * math.sin(turn), y - radius * tall * math.cos(turn)) for turn in turns]


def star(x: float, y: float, radius: float, rays: int = 4, waist: float = 0.2) -> list[Point]:
    points: list[Point] = []
    for step in range(2 * rays):
        reach, turn = radius * (waist if step % 2 else 1), math.pi * step / rays
        points += [(x + reach * math.sin(turn), y - reach * math.cos(turn))] * (1 if step % 2 else 3)
    return points


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _OVERSAMPLING, height * _OVERSAMPLING))

    def fill(
        self, points: Sequence[Point], paint: Paint, *, opacity: float = 1, blur: float = 0, lift: float = 0
    ) -> None:
        """Paint a closed curve. `lift` raises it above what is there, onto which it casts a shadow."""
        if lift:
            self.fill([(x, y + lift) for x, y in points], INK, opacity=0.35, blur=lift * 0.6)
        curve = np.array(points) * _OVERSAMPLING + (self._image.width / 2, 0)
        for _ in range(3):  # Chaikin's corner cutting
            following = np.roll(curve, -1, axis=0)
            curve = np.stack((3 * curve + following, curve + 3 * following), axis=1).reshape(-1, 2) / 4
        margin = 1 + 3 * blur * _OVERSAMPLING
        left, top = np.maximum(curve.min(axis=0) - margin, 0).astype(int).tolist()
        right, bottom = np.minimum(curve.max(axis=0) + margin, self._image.size).astype(int).tolist()
        if right <= left or bottom <= top:
            return
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).polygon((curve - (left, top)).ravel().tolist(), round(255 * opacity))
        if blur:
            small = mask.reduce(_OVERSAMPLING).filter(ImageFilter.GaussianBlur(blur))
            mask = small.resize(mask.size, Image.Resampling.NEAREST)
        colours = np.array(paint).reshape(-1, 3)
        column = np.linspace(colours[0], colours[-1], mask.height).astype(np.uint8)[:, None]
        layer = Image.fromarray(column).resize(mask.size, Image.Resampling.NEAREST)
        layer.putalpha(mask)
        self._image.alpha_composite(layer, (left, top))

    def pair(self, points: Sequence[Point], paint: Paint, **options: float) -> None:
        """A shape and its mirror image."""
        self.fill(points, paint, **options)
        self.fill(flipped(points), paint, **options)

    def whole(self, right_half: Sequence[Point], paint: Paint, **options: float) -> None:
        """One symmetric shape."""
        self.fill([*right_half, *flipped(right_half)], paint, **options)

    def pixels(self) -> Pixels:
        return np.asarray(self._image.reduce(_OVERSAMPLING))
