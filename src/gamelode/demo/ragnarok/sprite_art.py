"""The demo's pixel art: shaded blobs, drawn as seen from any side."""

import math
from collections.abc import Mapping
from enum import IntEnum
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gamelode.ragnarok.formats.pal import PALETTE_SIZE, Palette

Art = NDArray[np.uint8]
Colour = tuple[int, int, int]
Mood = Literal["calm", "fierce", "dazed"]

MOODS: tuple[Mood, ...] = ("calm", "fierce", "dazed")
_SHADES = 8


class Paint(IntEnum):
    """A row of the palette, from its outline to its highlight. A dye swaps rows."""

    INK = 1
    CREAM = 2
    BLUSH = 3
    WATER = 4
    LEAF = 5
    CAP = 6
    FLAME = 7
    STRAW = 8
    SKIN = 9
    HAIR = 10
    CLOTH = 11
    LEATHER = 12


_COLOURS = {
    Paint.INK: (52, 38, 66),
    Paint.CREAM: (250, 238, 214),
    Paint.BLUSH: (255, 150, 160),
    Paint.WATER: (92, 190, 245),
    Paint.LEAF: (110, 196, 90),
    Paint.CAP: (232, 84, 78),
    Paint.FLAME: (255, 150, 52),
    Paint.STRAW: (246, 208, 104),
    Paint.SKIN: (252, 208, 172),
    Paint.HAIR: (164, 100, 62),
    Paint.CLOTH: (86, 126, 204),
    Paint.LEATHER: (134, 94, 70),
}


def palette(dyes: Mapping[Paint, Colour] | None = None) -> Palette:
    entries = np.zeros((PALETTE_SIZE // 4, 4), np.uint8)
    entries[0, :3] = 255, 0, 255
    for paint, colour in {**_COLOURS, **(dyes or {})}.items():
        for channel, (level, shadow) in enumerate(zip(colour, (30, 16, 50), strict=True)):
            ramp = np.interp(range(_SHADES), (-2, 1, 5, 9), (shadow, level * 0.68, level, 255))
            ramp[0] = (level * 0.5 + shadow) / 2
            entries[paint * _SHADES : (paint + 1) * _SHADES, channel] = ramp
    return Palette(entries.tobytes())


class Canvas:
    """A picture whose (0, 0) is its centre. `view` is an ACT direction, from 0 (front) to 4 (back)."""

    def __init__(self, width: int, height: int, view: int = 0) -> None:
        self.art: Art = np.zeros((height, width), np.uint8)
        self.view = view
        self._ys, self._xs = np.mgrid[-height // 2 : height // 2, -width // 2 : width // 2] + 0.5

    def blob(self, paint: Paint, x: float, y: float, rx: float, ry: float, taper: float = 0) -> None:
        """An outlined egg, lit from the upper left. `taper` narrows its top."""
        v = (self._ys - y) / ry
        u = (self._xs - x) / (rx * np.maximum(1 + taper * np.minimum(v - 0.3, 0), 0.01))
        depth = 1 - u * u - v * v
        inside = np.pad(depth > 0, 1)
        core = inside[:-2, 1:-1] & inside[2:, 1:-1] & inside[1:-1, :-2] & inside[1:-1, 2:]
        light = 3.4 + 2.6 * np.sqrt(depth.clip(0)) - 1.2 * u - 1.6 * v
        shade = np.where(core, light.clip(1, _SHADES - 1), 0).astype(np.uint8)
        self.art[depth > 0] = (paint * _SHADES + shade)[depth > 0]

    def dab(self, paint: Paint, x: float, y: float, rx: float, ry: float, shade: int = 5) -> None:
        """A flat oval, only where there is paint already."""
        inside = ((self._xs - x) / rx) ** 2 + ((self._ys - y) / ry) ** 2 <= 1
        self.art[inside & (self.art > 0)] = paint * _SHADES + shade

    def around(self, bearing: float, radius: float) -> tuple[float, bool]:
        """The x of a point `bearing` degrees round from the nose, and whether it faces the viewer."""
        angle = math.radians(bearing + self.view * 38 + (28 if self.view == 4 else 0))
        return round(-math.sin(angle) * radius), math.cos(angle) > 0.05

    def face(self, y: float, radius: float, mood: Mood) -> None:
        for side in -1, 1:
            x, seen = self.around(side * 52, radius)
            if seen:
                self.dab(Paint.BLUSH, x, y + 4, 2.6, 1.6)
            x, seen = self.around(side * 28, radius)
            if seen and mood == "dazed":
                for step in range(-2, 3):
                    self.dab(Paint.INK, x + step + 0.5, y + step + 0.5, 0.6, 0.6)
                    self.dab(Paint.INK, x + step + 0.5, y - step + 0.5, 0.6, 0.6)
            elif seen:
                self.dab(Paint.INK, x, y, 2, 3.2 if mood == "calm" else 2)
                self.dab(Paint.CREAM, x - 0.5, y - 1, 0.8, 0.8, shade=7)
        x, seen = self.around(0, radius)
        if seen:
            self.dab(Paint.INK, x, y + 5, *((1.8, 0.8) if mood == "calm" else (2.6, 2.2)))


def dewdrop(view: int, mood: Mood) -> Art:
    canvas = Canvas(44, 52, view)
    canvas.blob(Paint.WATER, 0, 5, 20, 21, taper=0.5)
    canvas.dab(Paint.CREAM, -7, -2, 1.8, 3, shade=7)
    canvas.blob(Paint.LEAF, 0, -18, 2, 5)
    canvas.blob(Paint.LEAF, 6, -21, 7, 3.6)
    canvas.face(11, 15, mood)
    return canvas.art


def capling(view: int, mood: Mood) -> Art:
    canvas = Canvas(52, 52, view)
    for bearing in 70, -70:
        canvas.blob(Paint.LEATHER, canvas.around(bearing, 8)[0], 22, 6, 4)
    canvas.blob(Paint.CREAM, 0, 7, 15, 16, taper=0.2)
    canvas.face(9, 12, mood)
    canvas.blob(Paint.CAP, 0, -12, 26, 14, taper=0.25)
    for spot in range(7):
        x, seen = canvas.around(spot * 360 / 7, 12 if spot % 2 else 19)
        if seen:
            canvas.dab(Paint.CREAM, x, -17 if spot % 2 else -8, 3.8, 2.8)
    return canvas.art


def emberwisp(view: int, mood: Mood) -> Art:
    canvas = Canvas(40, 52, view)
    canvas.blob(Paint.CAP, -9, -4, 7, 13, taper=0.7)
    canvas.blob(Paint.CAP, 10, -1, 7, 12, taper=0.7)
    canvas.blob(Paint.FLAME, 0, -2, 16, 23, taper=0.62)
    canvas.dab(Paint.STRAW, canvas.around(0, 4)[0], 8, 10, 9, shade=6)
    canvas.face(6, 11, mood)
    return canvas.art


def glow(radius: int, colour: Colour) -> Art:
    """A soft disc, in RGBA."""
    ys, xs = np.mgrid[-radius:radius, -radius:radius] + 0.5
    pixels = np.empty((2 * radius, 2 * radius, 4), np.uint8)
    pixels[..., :3] = colour
    pixels[..., 3] = (1 - np.hypot(xs, ys) / radius).clip(0) * 200
    return pixels


def body(view: int, stride: int) -> Art:
    """A body with no head. `stride` is -1, 0 or 1."""
    canvas = Canvas(36, 40, view)
    for side in 1, -1:
        x = canvas.around(side * (90 - 45 * stride * side), 5)[0]
        canvas.blob(Paint.LEATHER, x, 13 - (stride == side) * 2, 4.4, 7)
    hands = [canvas.around(side * (88 + 30 * stride * side), 12) for side in (1, -1)]
    for x, _ in (hand for hand in hands if not hand[1]):
        canvas.blob(Paint.SKIN, x, 1, 3.4, 4)
    canvas.blob(Paint.CLOTH, 0, -4, 11, 15, taper=0.25)
    canvas.dab(Paint.LEATHER, 0, 3, 14, 1.6)
    buckle, seen = canvas.around(0, 9)
    if seen:
        canvas.dab(Paint.STRAW, buckle, 3, 2, 2)
    for x, _ in (hand for hand in hands if hand[1]):
        canvas.blob(Paint.CLOTH, x * 0.85, -6, 3.6, 7)
        canvas.blob(Paint.SKIN, x, 1, 3.4, 4)
    return canvas.art


def head(view: int, mood: Mood) -> Art:
    canvas = Canvas(36, 32, view)
    canvas.blob(Paint.HAIR, 0, -1, 16, 14)
    if view < 3:
        canvas.blob(Paint.SKIN, canvas.around(0, 4)[0], 4, 13 - view, 11)
        canvas.face(5, 12, mood)
        for bearing in -55, 55, -20, 20:
            canvas.blob(Paint.HAIR, canvas.around(bearing, 11)[0], -5, 5, 5.5)
    return canvas.art


def straw_hat(view: int) -> Art:
    canvas = Canvas(48, 24, view)
    canvas.blob(Paint.STRAW, 0, 4, 23, 7)
    canvas.blob(Paint.CAP, 0, 0, 13, 6)
    canvas.blob(Paint.STRAW, 0, -4, 12, 7)
    x, seen = canvas.around(-50, 12)
    if seen:
        canvas.blob(Paint.CREAM, x, 2, 4, 4)
        canvas.dab(Paint.FLAME, x, 2, 1.4, 1.4)
    return canvas.art


def potion() -> Art:
    canvas = Canvas(24, 24)
    canvas.blob(Paint.LEATHER, 0, -9, 3, 3)
    canvas.blob(Paint.CREAM, 0, -4, 4.4, 4)
    canvas.blob(Paint.WATER, 0, 4, 9, 8)
    canvas.dab(Paint.CREAM, -3, 1, 1.5, 2, shade=7)
    return canvas.art


def lantern() -> Art:
    canvas = Canvas(14, 20)
    canvas.blob(Paint.INK, 0, -6, 3, 4)
    canvas.blob(Paint.STRAW, 0, 2, 6, 7)
    canvas.dab(Paint.CREAM, 0, 2, 2, 3, shade=7)
    return canvas.art
