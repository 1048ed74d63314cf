"""`scene.glb`: the ground, the water, and a node for each placement, which share a mesh for each model."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamelode.png import encode_png
from gamelode.ragnarok.formats.gnd import Gnd
from gamelode.ragnarok.maps.gltf import CLAMP, REPEAT, Glb, Json
from gamelode.ragnarok.maps.ground import Quads, ground_parts, lightmap_atlas
from gamelode.ragnarok.maps.level import Level
from gamelode.ragnarok.maps.space import Part, rounded
from gamelode.ragnarok.maps.textures import PLAIN_GROUND, PLAIN_MODEL, PLAIN_WATER, Rgb, Texture
from gamelode.ragnarok.maps.water import water_parts

WATER_OPACITY = 0.6

_LINEAR = (np.arange(256) / 255) ** 2.2
"""The game multiplies display values; glTF wants factors of light."""
_LINEAR_BYTES = np.round(_LINEAR * 255).astype(np.uint8)


def scene_glb(level: Level, tops: Quads | None, textures: Mapping[str, Texture]) -> bytes:
    scene = _Scene(level, textures)
    if level.gnd and tops:
        scene.add_ground(level.gnd, tops)
    if level.gnd and level.water:
        sheets = water_parts(level.water, level.gnd)
        scene.add_root("water", [scene.primitive(part, PLAIN_WATER, WATER_OPACITY) for part in sheets])
    scene.add_models()
    return scene.glb.encode(level.name, scene.roots)


class _Scene:
    def __init__(self, level: Level, textures: Mapping[str, Texture]) -> None:
        self.glb = Glb()
        self.roots: list[int] = []
        self._level = level
        self._textures = textures
        self._images: dict[str, int] = {}

    def add_root(self, name: str, primitives: list[Json]) -> None:
        if primitives:
            mesh = self.glb.add("meshes", {"name": name, "primitives": primitives})
            self.roots.append(self.glb.add("nodes", {"name": name, "mesh": mesh}))

    def add_ground(self, gnd: Gnd, tops: Quads) -> None:
        parts = ground_parts(gnd, tops)
        baked = self._baked_light(gnd) if parts and len(gnd.shadows) else {}
        primitives = []
        for ground in parts:
            # A vertex's bytes must come to a multiple of four, hence the alpha.
            colours = np.pad(_LINEAR_BYTES[ground.colours], ((0, 0), (0, 1)), constant_values=255)
            attributes = {"COLOR_0": colours, **({"TEXCOORD_1": ground.lightmap_uvs} if baked else {})}
            # Ground textures do not tile: wrapping would blend the far edge into each seam.
            material = self._material(ground.part, PLAIN_GROUND, 1.0, CLAMP) | baked
            primitives.append(self._primitive(ground.part, material, attributes))
        self.add_root("ground", primitives)

    def add_models(self) -> None:
        level, transforms = self._level, self._level.transforms
        nodes: list[Json] = [
            {"name": placement.name or placement.file, "translation": move, "rotation": turn, "scale": scale}
            for placement, move, turn, scale in zip(
                level.placements,
                rounded(transforms.translations),
                rounded(transforms.rotations, 7),
                rounded(transforms.scales, 6),
                strict=True,
            )
        ]
        for prop in level.props:
            if prop.shape and prop.shape.triangles:
                primitives = [
                    self.primitive(part, PLAIN_MODEL, prop.shape.opacity) for part in prop.shape.parts
                ]
                mesh = self.glb.add("meshes", {"name": prop.file, "primitives": primitives})
                for index in prop.placements:
                    nodes[index]["mesh"] = mesh
        if nodes:  # a missing model keeps its node, so that the children match the manifest's list
            children = [self.glb.add("nodes", node) for node in nodes]
            self.roots.append(self.glb.add("nodes", {"name": "models", "children": children}))

    def primitive(self, part: Part, plain: Rgb, opacity: float) -> Json:
        return self._primitive(part, self._material(part, plain, opacity, REPEAT), {})

    def _primitive(self, part: Part, material: Json, more: Mapping[str, NDArray[Any]]) -> Json:
        attributes = {"POSITION": part.positions, "NORMAL": part.normals, "TEXCOORD_0": part.uvs, **more}
        return self.glb.primitive(attributes, part.triangles, self.glb.share("materials", material))

    def _material(self, part: Part, plain: Rgb, opacity: float, wrap: int) -> Json:
        texture = self._textures.get(part.texture)
        colour = [1.0, 1.0, 1.0] if texture else rounded(_LINEAR[list(plain)])
        surface: Json = {"baseColorFactor": [*colour, round(opacity, 4)], "metallicFactor": 0}
        if texture:
            if texture.path not in self._images:
                self._images[texture.path] = self.glb.image(texture.path, texture.png)
            surface["baseColorTexture"] = {"index": self.glb.texture(self._images[texture.path], wrap)}
        return {
            "name": self._level.textures.get(part.texture, "untextured"),
            "pbrMetallicRoughness": surface,
            "alphaMode": "BLEND" if opacity < 1 else texture.alpha_mode if texture else "OPAQUE",
            "doubleSided": part.two_sided,
        }

    def _baked_light(self, gnd: Gnd) -> Json:
        """The lightmaps, as near as core glTF comes: shadows as occlusion, the added light as emission."""
        atlas = lightmap_atlas(gnd)

        def layer(name: str, png: bytes) -> Json:
            return {"index": self.glb.texture(self.glb.image(name, png), CLAMP, mipmaps=False), "texCoord": 1}

        light: Json = {
            "occlusionTexture": layer("shadows", encode_png(_LINEAR_BYTES[atlas[..., 3]], "linear"))
        }
        if gnd.glows.any():
            light |= {
                "emissiveTexture": layer("lights", encode_png(atlas[..., :3])),
                "emissiveFactor": [1, 1, 1],
            }
        return light
