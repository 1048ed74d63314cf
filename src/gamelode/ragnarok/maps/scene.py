"""`scene.glb`: the ground, the water, and a node for each placement, which share a mesh for each model."""

from collections.abc import Mapping

import numpy as np

from gamelode.pictures.png import encode_png
from gamelode.ragnarok.formats.gnd import Gnd
from gamelode.ragnarok.maps.gltf import CLAMP, Glb, Json
from gamelode.ragnarok.maps.ground import Quads, ground_parts, lightmap_atlas
from gamelode.ragnarok.maps.level import Level
from gamelode.ragnarok.maps.materials import LINEAR, Materials
from gamelode.ragnarok.maps.prefab import Prefab
from gamelode.ragnarok.maps.space import Part, rounded
from gamelode.ragnarok.maps.textures import PLAIN_GROUND, PLAIN_WATER, Texture
from gamelode.ragnarok.maps.water import water_parts

WATER_OPACITY = 0.6

_LINEAR_BYTES = np.round(LINEAR * 255).astype(np.uint8)


def scene_glb(level: Level, tops: Quads | None, textures: Mapping[str, Texture]) -> bytes:
    glb = Glb()
    materials = Materials(glb, level.textures, textures)
    surfaces = {
        "ground": _ground(materials, level.gnd, tops) if level.gnd and tops else [],
        "water": _water(materials, water_parts(level.water, level.gnd)) if level.gnd and level.water else [],
    }
    roots = [
        {"name": name, "mesh": glb.add("meshes", {"name": name, "primitives": primitives})}
        for name, primitives in surfaces.items()
        if primitives
    ]
    if level.placements:
        roots.append({"name": "models", "children": _placements(materials, level)})
    return glb.encode(level.name, [glb.add("nodes", root) for root in roots])


def _ground(materials: Materials, gnd: Gnd, tops: Quads) -> list[Json]:
    parts = ground_parts(gnd, tops)
    baked = _baked_light(materials.glb, gnd) if parts and len(gnd.shadows) else {}
    primitives = []
    for ground in parts:
        # A vertex's bytes must come to a multiple of four, hence the alpha.
        colours = np.pad(_LINEAR_BYTES[ground.colours], ((0, 0), (0, 1)), constant_values=255)
        attributes = {"COLOR_0": colours, **({"TEXCOORD_1": ground.lightmap_uvs} if baked else {})}
        # Ground textures do not tile: wrapping would blend the far edge into each seam.
        material = materials.describe(ground.part, PLAIN_GROUND, 1.0, CLAMP) | baked
        primitives.append(materials.primitive(ground.part, material, attributes))
    return primitives


def _water(materials: Materials, sheets: list[Part]) -> list[Json]:
    return [
        materials.primitive(part, materials.describe(part, PLAIN_WATER, WATER_OPACITY)) for part in sheets
    ]


def _placements(materials: Materials, level: Level) -> list[int]:
    """A missing model keeps its node, so that these match the manifest's list."""
    transforms = level.transforms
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
            prefab = Prefab(materials, prop.file, prop.shape)
            for index in prop.placements:
                nodes[index] |= prefab.copy(level.placements[index].animation_speed)
            prefab.animate()
    return [materials.glb.add("nodes", node) for node in nodes]


def _baked_light(glb: Glb, gnd: Gnd) -> Json:
    """The lightmaps, as near as core glTF comes: shadows as occlusion, the added light as emission."""
    atlas = lightmap_atlas(gnd)

    def layer(name: str, png: bytes) -> Json:
        return {"index": glb.texture(glb.image(name, png), CLAMP, mipmaps=False), "texCoord": 1}

    light: Json = {"occlusionTexture": layer("shadows", encode_png(_LINEAR_BYTES[atlas[..., 3]], "linear"))}
    if gnd.glows.any():
        light |= {"emissiveTexture": layer("lights", encode_png(atlas[..., :3])), "emissiveFactor": [1, 1, 1]}
    return light
