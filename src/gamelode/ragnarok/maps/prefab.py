"""A model in a glTF file: its meshes and keys stored once, and its joints once for each copy."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from gamelode.ragnarok.maps.gltf import Json
from gamelode.ragnarok.maps.keys import Track
from gamelode.ragnarok.maps.materials import Materials
from gamelode.ragnarok.maps.shape import Mesh, Shape
from gamelode.ragnarok.maps.space import Floats, Part, nearest_quaternion, rounded
from gamelode.ragnarok.maps.textures import PLAIN_MODEL

_SLOWEST, _FASTEST = 0.001, 1000
_TRANSFORM, _POINTER = "KHR_texture_transform", "KHR_animation_pointer"

Channel = tuple[Track, Json]
"""Keys, and the glTF target that they drive."""


class Prefab:
    def __init__(self, materials: Materials, name: str, shape: Shape) -> None:
        self._glb = materials.glb
        self._materials = materials
        self._name = name
        self._shape = shape
        self._texture_channels: list[Channel] = []
        self._channels_by_speed: defaultdict[float, list[Channel]] = defaultdict(list)
        self._meshes = {joint: self._add_mesh(meshes) for joint, meshes in shape.limbs.items()}
        self._mounts = [[*_fixed_nodes(joint.mount.matrix)] for joint in shape.rig.joints]

    def copy(self, speed: float = 1) -> Json:
        """The properties that make a node show the model: its still mesh, and children for what moves."""
        root: Json = {"mesh": self._meshes[None]} if None in self._meshes else {}
        nodes: list[Json] = []
        channels = self._channels_by_speed[speed] if _SLOWEST <= speed <= _FASTEST else []
        for number, joint in enumerate(self._shape.rig.joints):
            parent = root if joint.mount.joint is None else nodes[joint.mount.joint]
            for fixed in self._mounts[number]:
                mount = {"name": f"{joint.name} mount", **fixed}
                self._attach(parent, mount)
                parent = mount
            nodes.append({"name": joint.name, **{t.path: rounded(t.rest, 7) for t in joint.tracks}})
            if number in self._meshes:
                nodes[-1]["mesh"] = self._meshes[number]
            index = self._attach(parent, nodes[-1])
            channels += ((track, {"node": index, "path": track.path}) for track in joint.tracks)
        return root

    def animate(self) -> bool:
        """Add an animation for each speed at which copies play, and say if there was any.

        Copies share their materials, whose textures move at the first of those speeds.
        """
        for channels in islice(self._channels_by_speed.values(), 1):
            channels += self._texture_channels
        for speed, channels in self._channels_by_speed.items():
            if channels:
                self._add_animation(channels, speed)
        return any(self._channels_by_speed.values())

    def _attach(self, parent: Json, node: Json) -> int:
        index = self._glb.add("nodes", node)
        parent.setdefault("children", []).append(index)
        return index

    def _add_mesh(self, meshes: list[Mesh]) -> int:
        primitives = [self._primitive(mesh, part) for mesh in meshes for part in mesh.parts]
        return self._glb.add("meshes", {"name": self._name, "primitives": primitives})

    def _primitive(self, mesh: Mesh, part: Part) -> Json:
        material = self._materials.describe(part, PLAIN_MODEL, self._shape.opacity)
        texture = material["pbrMetallicRoughness"].get("baseColorTexture")
        tracks = self._shape.loop.texture_tracks(mesh.node, part.slot) if texture else []
        primitive = self._materials.primitive(part, material, shared=not tracks)
        if tracks:
            self._glb.extensions |= {_TRANSFORM, _POINTER}
            texture["extensions"] = {_TRANSFORM: {t.path: rounded(t.rest.squeeze(), 7) for t in tracks}}
        for track in tracks:
            pointer = (
                f"/materials/{primitive['material']}/pbrMetallicRoughness/baseColorTexture"
                f"/extensions/{_TRANSFORM}/{track.path}"
            )
            target = {"path": "pointer", "extensions": {_POINTER: {"pointer": pointer}}}
            self._texture_channels.append((track, target))
        return primitive

    def _add_animation(self, channels: list[Channel], speed: float) -> None:
        numbers = {track: number for number, track in enumerate(dict.fromkeys(t for t, _ in channels))}
        animation = {
            "name": self._name if speed == 1 else f"{self._name} x{speed:.4g}",
            "samplers": [self._glb.sampler(track.seconds / speed, track.values) for track in numbers],
            "channels": [{"sampler": numbers[track], "target": target} for track, target in channels],
        }
        self._glb.add("animations", animation)


def _fixed_nodes(matrix: Floats) -> Iterator[Json]:
    """Nested nodes that add up to a matrix. One node cannot shear, but a stretch between two turns can."""
    linear, translation = matrix[:3, :3], rounded(matrix[:3, 3], 6)
    scale: Floats = np.linalg.norm(linear, axis=0)
    inner = None
    if scale.min() > 1e-9 and np.allclose(linear.T @ linear / np.outer(scale, scale), np.eye(3), atol=1e-5):
        outer: Floats = linear / scale
    else:
        outer, scale, inner = np.linalg.svd(linear)
        if np.linalg.det(inner) < 0:
            outer, inner = -outer, -inner
    mirror = np.array([1, 1, -1 if np.linalg.det(outer) < 0 else 1])
    rotation = rounded(nearest_quaternion(outer * mirror), 7)
    yield {"translation": translation, "rotation": rotation, "scale": rounded(scale * mirror, 7)}
    if inner is not None:
        yield {"rotation": rounded(nearest_quaternion(inner), 7)}
