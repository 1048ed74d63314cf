"""A model's keys as glTF plays them: in seconds, over exactly one loop."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gamelode.ragnarok.formats.mapfile import Records
from gamelode.ragnarok.formats.rsm import SCALE_U, SCALE_V, SHIFT_U, SHIFT_V, TURN, Node, Rsm
from gamelode.ragnarok.maps.space import NO_ROTATION, Floats, tame, unit

_USUAL_RATE = 30
_TURN_SAMPLES = 120

Path = Literal["translation", "rotation", "scale", "offset"]


@dataclass(frozen=True, eq=False)
class Track:
    path: Path
    """The property of a glTF node or texture transform."""
    seconds: Floats
    values: Floats
    """[key, component]"""
    rest: Floats
    """The value while nothing plays."""


@dataclass(frozen=True)
class Loop:
    """The time that a model's animation takes, after which it starts again."""

    ticks: int
    seconds: float

    @classmethod
    def of(cls, rsm: Rsm) -> "Loop":
        """A model that states no length lasts until its last key."""
        lists = (keys for node in rsm.nodes for keys in node.key_lists)
        ticks = rsm.animation_length
        if ticks <= 0:
            ticks = max((int(keys["time"].max(initial=1)) for keys in lists), default=1)
        rate = rsm.ticks_per_second if 1 <= rsm.ticks_per_second <= 1000 else _USUAL_RATE
        return cls(ticks, ticks / rate)

    def track(self, path: Path, keys: Records, rest: Floats, start: Floats) -> Track | None:
        """None if the keys never leave `rest`. Keys that begin late lead on from `start`."""
        ticks, values = _in_order(keys, start)
        if path == "rotation":
            values = _shortest_turns(unit(values, NO_ROTATION))
        moments = self._moments(ticks)
        values = _sample(moments, ticks, values)
        if path == "rotation":
            values = unit(values, NO_ROTATION)
            rest = rest if rest @ values[0] >= 0 else -rest
        if np.allclose(values, rest, rtol=0, atol=1e-5):
            return None
        return Track(path, moments * self.seconds / self.ticks, values, rest)

    def texture_tracks(self, node: Node, texture: int) -> list[Track]:
        """How one of the node's textures moves, as `KHR_texture_transform`, which pivots on a corner."""
        curves = {
            track.kind: _in_order(track.keys, np.array([float(track.kind in (SCALE_U, SCALE_V))]))
            for track in node.uv_tracks
            if track.texture == texture and len(track.keys)
        }
        if not curves:
            return []
        # The corner of a turning texture goes round an arc, which straight steps must follow.
        arc = np.linspace(0, self.ticks, _TURN_SAMPLES + 1 if TURN in curves else 0)
        moments = self._moments(np.concatenate([arc, *(ticks for ticks, _ in curves.values())]))

        def along(kind: int, otherwise: float) -> Floats:
            return (
                _sample(moments, *curves[kind])[:, 0] if kind in curves else np.full(len(moments), otherwise)
            )

        shift = along(SHIFT_U, 0) + 1j * along(SHIFT_V, 0)
        scale, turn = along(SCALE_U, 1) + 1j * along(SCALE_V, 1), along(TURN, 0)
        offset = shift + (1 + 1j - scale * np.exp(1j * turn)) / 2
        columns: dict[Path, tuple[Floats, ...]] = {
            "offset": (offset.real, offset.imag),
            "rotation": (-turn,),
            "scale": (scale.real, scale.imag),
        }
        seconds = moments * self.seconds / self.ticks
        tracks = {path: np.column_stack(values) for path, values in columns.items()}
        return [
            Track(path, seconds, values, values[0])
            for path, values in tracks.items()
            if (values != (path == "scale")).any()
        ]

    def _moments(self, ticks: Floats) -> Floats:
        """The loop's ends and the times between them, far enough apart to differ in single precision."""
        shares = np.append(np.clip(ticks / self.ticks, 0, 1), (0, 1))
        moments: Floats = np.unique(shares.round(6)) * self.ticks
        return moments


def _in_order(keys: Records, start: Floats) -> tuple[Floats, Floats]:
    times, firsts = np.unique(keys["time"], return_index=True)
    ticks, values = times.astype(float), tame(keys["value"][firsts]).reshape(len(times), -1)[:, : len(start)]
    if ticks[0] > 0:
        return np.append(0.0, ticks), np.vstack((start, values))
    return ticks, values


def _sample(moments: Floats, ticks: Floats, values: Floats) -> Floats:
    return np.column_stack([np.interp(moments, ticks, component) for component in values.T])


def _shortest_turns(quaternions: Floats) -> Floats:
    """A quaternion and its negative are one rotation. Choose for each the sign nearer to the one before."""
    flips = np.append(0, (quaternions[1:] * quaternions[:-1]).sum(axis=1) < 0).cumsum()
    return np.where(flips[:, None] % 2, -quaternions, quaternions)
