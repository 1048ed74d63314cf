"""The glTF materials of one file, each of whose pictures is stored once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamelode.ragnarok.maps.gltf import REPEAT, Glb, Json
from gamelode.ragnarok.maps.space import Part, rounded
from gamelode.ragnarok.maps.textures import Rgb, Texture

LINEAR = (np.arange(256) / 255) ** 2.2
"""The game multiplies display values; glTF wants factors of light."""


class Materials:
    def __init__(self, glb: Glb, paths: Mapping[str, str], textures: Mapping[str, Texture]) -> None:
        """Both go by the names that parts use. A missing texture has only a path."""
        self.glb = glb
        self._paths = paths
        self._textures = textures
        self._images: dict[str, int] = {}

    def describe(self, part: Part, plain: Rgb, opacity: float, wrap: int = REPEAT) -> Json:
        texture = self._textures.get(part.texture)
        colour = [1.0, 1.0, 1.0] if texture else rounded(LINEAR[list(plain)])
        surface: Json = {"baseColorFactor": [*colour, round(opacity, 4)], "metallicFactor": 0}
        if texture:
            if texture.path not in self._images:
                self._images[texture.path] = self.glb.image(texture.path, texture.png)
            surface["baseColorTexture"] = {"index": self.glb.texture(self._images[texture.path], wrap)}
        return {
            "name": self._paths.get(part.texture, "untextured"),
            "pbrMetallicRoughness": surface,
            "alphaMode": "BLEND" if opacity < 1 else texture.alpha_mode if texture else "OPAQUE",
            "doubleSided": part.two_sided,
        }

    def primitive(
        self, part: Part, material: Json, more: Mapping[str, NDArray[Any]] | None = None, shared: bool = True
    ) -> Json:
        """A material that an animation drives cannot be `shared` with its equals."""
        attributes = {
            "POSITION": part.positions,
            "NORMAL": part.normals,
            "TEXCOORD_0": part.uvs,
            **(more or {}),
        }
        store = self.glb.share if shared else self.glb.add
        return self.glb.primitive(attributes, part.triangles, store("materials", material))
