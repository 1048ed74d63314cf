"""A model at rest, from above and in front, as the game's camera sees it but turned a little."""

from collections.abc import Mapping

import numpy as np
from PIL import Image

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.maps.raster import Canvas, Swatches
from gamelode.ragnarok.maps.shape import Shape
from gamelode.ragnarok.maps.space import unit
from gamelode.ragnarok.maps.textures import PLAIN_MODEL, Texture, plain_swatch

SIDE = 256

_OVERSAMPLING = 2
_FILL = 0.94
_RIGHT, _TOWARDS_EYE = unit(np.array([[np.sqrt(3), 0, -1], [1, 1.2, np.sqrt(3)]]))
_VIEW = np.array([_RIGHT, np.cross(_RIGHT, _TOWARDS_EYE), _TOWARDS_EYE])
"""From the model to the picture: x right, y down, and height towards the eye."""
_SUN = unit(np.array([-0.4, 0.8, 0.6]))
_AMBIENT, _DIFFUSE = 0.7, 0.5


def draw_thumbnail(shape: Shape, textures: Mapping[str, Texture]) -> Pixels:
    """RGBA. Backs of faces are drawn too, or a lone wall that faces away would leave nothing to see."""
    parts = shape.parts
    positions = np.concatenate([part.positions[part.triangles] for part in parts])
    uvs = np.concatenate([part.uvs[part.triangles] for part in parts])
    numbers = {name: number for number, name in enumerate(textures, 1)}
    chosen = np.concatenate([np.full(len(part.triangles), numbers.get(part.texture, 0)) for part in parts])

    side = SIDE * _OVERSAMPLING
    seen = positions @ _VIEW.T
    low, high = seen.min(axis=(0, 1)), seen.max(axis=(0, 1))
    seen = (seen - (low + high) / 2) * (_FILL * side / max(*(high - low)[:2], 1e-6)) + side / 2
    normals = unit(np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0]))
    backs = normals @ _TOWARDS_EYE < 0
    normals[backs] *= -1
    seen[backs, :, 2] -= 0.5  # so that of two faces back to back, the front one shows
    light = _AMBIENT + _DIFFUSE * np.maximum(normals @ _SUN, 0)

    swatches = Swatches([plain_swatch(PLAIN_MODEL), *(texture.swatch for texture in textures.values())])
    canvas = Canvas(np.zeros((side, side, 4), np.uint8), np.full((side, side), -np.inf, np.float32), swatches)
    canvas.draw(np.dstack((seen, uvs)), chosen, light[:, None])
    return np.asarray(Image.fromarray(canvas.colours).reduce(_OVERSAMPLING))
