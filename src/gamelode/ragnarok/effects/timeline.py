"""What an effect shows at each frame."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamelode.ragnarok.formats.effect import CHANGE, MORPH, ONCE, REPEAT, REVERSE, STATE, Layer, Str
from gamelode.ragnarok.maps.space import Floats, Integers, tame

ORIGIN = 320 + 290j
"""The feet of the character that the effect plays on, in the file's pixels."""

_WHOLE_TURN = 1024
_MARGIN = 1e-4  # ten steps of 0.1 in single precision must reach the next texture


class Quad(NamedTuple):
    texture: str
    corners: tuple[complex, complex, complex, complex]
    """x + y * 1j from the origin, clockwise from the texture's top left."""
    uv: tuple[float, float, float, float]
    colour: tuple[int, int, int, int]
    blend: tuple[int, int]


def play(effect: Str, frames: range) -> list[tuple[Quad, ...]]:
    """The quads of each of these frames, from the back."""
    shown: list[list[Quad]] = [[] for _ in frames]
    for layer in effect.layers:
        if layer.textures and len(layer.keys):
            for place, quad in _play_layer(layer, np.array(frames)):
                shown[place].append(quad)
    return [*map(tuple, shown)]


def _play_layer(layer: Layer, frames: Integers) -> Iterator[tuple[int, Quad]]:
    keys = layer.keys[np.argsort(layer.keys["frame"], kind="stable")]
    states = np.flatnonzero(keys["kind"] == STATE)
    # A layer is seen from its first state to its last, or to the end if that one still changes.
    latest = np.searchsorted(keys["frame"][states], frames, side="right") - 1
    places = np.flatnonzero((latest >= 0) & ((frames <= keys["frame"][-1]) | (keys["kind"][-1] == CHANGE)))
    current = states[latest[places]]
    state, change = keys[current], keys[np.minimum(current + 1, len(keys) - 1)]
    changing = (change["kind"] == CHANGE) & (change["frame"] == state["frame"])
    elapsed = (frames[places] - state["frame"]) * changing

    def now(field: str) -> Floats:
        value: Floats = tame(state[field]) + (tame(change[field]).T * elapsed).T
        return value

    count, first, cycled = len(layer.textures), tame(state["texture"]), tame(change["cycle_speed"]) * elapsed
    textures = np.select(
        [change["cycle"] == cycle for cycle in (MORPH, ONCE, REPEAT, REVERSE)],
        [
            now("texture"),
            first + cycled,
            (first + cycled + _MARGIN) % count,
            (first - cycled + _MARGIN) % count,
        ],
        first,
    )
    centres, turns = now("position") @ (1, 1j) - ORIGIN, np.exp(2j * np.pi * now("angle") / _WHOLE_TURN)
    rows = zip(
        places.tolist(),
        (textures + _MARGIN).clip(0, count - 1).astype(int).tolist(),
        ((now("x") + 1j * now("y")) * turns[:, None] + centres[:, None]).round(3).tolist(),
        now("uv").tolist(),
        now("colour").clip(0, 255).round().astype(int).tolist(),
        state[["source_blend", "target_blend"]].tolist(),
        strict=True,
    )
    for place, texture, corners, uv, colour, blend in rows:
        if colour[3]:
            yield place, Quad(layer.textures[texture], tuple(corners), tuple(uv), tuple(colour), blend)
