"""The shape of `model.json`."""

from typing import Literal

from gamelode.kinds.models import Model
from gamelode.ragnarok.maps.manifest import Bounds


class ModelManifest(Model):
    """One RSM or RSM2. Its source and textures are paths in the client, as under `ragnarok/files/`."""

    source: str
    version: str
    model: Literal["model.glb"] = "model.glb"
    thumbnail: Literal["thumbnail.png"] | None
    """Null if it has no faces."""
    triangles: int
    bounds: Bounds | None
    """The least and greatest corner at rest, with x east, y up and z south. A map's cell is 5 units wide."""
    animation_seconds: float | None
    """The length of its loop; null if nothing moves."""
    textures: list[str]
    missing: list[str]
    """The textures that the client lacks."""
