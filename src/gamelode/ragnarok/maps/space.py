"""The one coordinate frame of every map output, which is glTF's: x east, y up, z south.

The files have y down and z north. The half turn about x that links the two keeps triangles' winding.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamelode.ragnarok.formats.mapfile import Vector
from gamelode.ragnarok.formats.rsw import Placement, Sun

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

FARTHEST = 1e9
HALF_TURN = np.array([1.0, -1.0, -1.0])
UP = (0.0, 1.0, 0.0)
NO_ROTATION = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Part:
    """Triangles that share a material."""

    texture: str
    """As the file names it; "" for none."""
    positions: Floats
    normals: Floats
    uvs: Floats
    triangles: Integers
    """[triangle, corner], anticlockwise from outside."""
    two_sided: bool = False
    slot: int = 0
    """In a model, the texture's number among its node's."""


@dataclass(frozen=True)
class Transforms:
    """Placements as glTF nodes have them: scaled, then rotated, then moved. One row each."""

    translations: Floats
    rotations: Floats
    scales: Floats

    @classmethod
    def of(cls, placements: Sequence[Placement]) -> "Transforms":
        numbers = tame([(*p.position, *p.rotation, *p.scale) for p in placements]).reshape(-1, 3, 3)
        halves = np.radians(numbers[:, 1] * HALF_TURN).T / 2
        (cx, cy, cz), (sx, sy, sz) = np.cos(halves), np.sin(halves)
        z_x_y = (
            sx * cy * cz - cx * sy * sz,
            cx * sy * cz + sx * cy * sz,
            cx * cy * sz + sx * sy * cz,
            cx * cy * cz - sx * sy * sz,
        )
        return cls(numbers[:, 0] * HALF_TURN, np.stack(z_x_y, axis=-1), numbers[:, 2])

    def matrices(self) -> Floats:
        """Rotation and scale as 3x3 matrices."""
        return rotation_matrices(self.rotations) * self.scales[:, None, :]


def tame(values: ArrayLike) -> Floats:
    """Stored numbers as doubles, with 0 for NaN and for wild ones: neither JSON nor glTF can hold those."""
    with np.errstate(invalid="ignore"):  # widening a signalling NaN
        numbers = np.array(values, np.float64)
    numbers[~(np.abs(numbers) <= FARTHEST)] = 0
    return numbers


def rounded(values: Floats, places: int = 4) -> Any:
    """Nested lists for JSON, free of single precision's noise and of "-0.0"."""
    return (np.round(values, places) + 0.0).tolist()


def unit(vectors: Floats, otherwise: Sequence[float] = UP) -> Floats:
    """Each vector at length 1, or `otherwise` where it has no direction."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.where(lengths > 1e-12, vectors / np.maximum(lengths, 1e-12), otherwise)


def rotation_matrices(quaternions: Floats) -> Floats:
    """3x3 matrices for column vectors, from unit quaternions xyzw."""
    x, y, z, w = quaternions.T
    rows = (
        (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    )
    return np.array(rows).T.swapaxes(-1, -2)


def nearest_quaternion(matrix: Floats) -> Floats:
    """The rotation nearest to a 3x3 matrix, as a unit quaternion xyzw, by Bar-Itzhack's method."""
    trace, skew = np.trace(matrix), (matrix - matrix.T)[(2, 0, 1), (1, 2, 0)]
    fit = np.block([[matrix + matrix.T - trace * np.eye(3), skew[:, None]], [skew, trace]])
    best: Floats = np.linalg.eigh(fit).eigenvectors[:, -1]
    return -best if best[3] < 0 else best


def affine(linear: Floats, offset: ArrayLike = 0) -> Floats:
    """The 4x4 matrix that applies a 3x3 one and then moves."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = linear, offset
    return matrix


def sum_by_group(vectors: Floats, groups: Integers) -> Floats:
    """For each vector, the sum of all that have the same group number."""
    _, dense = np.unique(groups, return_inverse=True)
    sums: Floats = np.stack([np.bincount(dense, axis) for axis in vectors.T], axis=-1, dtype=float)
    return sums[dense]


def towards_sun(sun: Sun) -> Vector:
    longitude, latitude = math.radians(sun.longitude), math.radians(sun.latitude)
    level = math.sin(latitude)
    return -level * math.sin(longitude), math.cos(latitude), level * math.cos(longitude)
