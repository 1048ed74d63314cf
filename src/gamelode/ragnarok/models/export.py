"""A model's output files."""

from collections.abc import Iterator
from posixpath import basename

import numpy as np

from gamelode.pictures.png import encode_png
from gamelode.ragnarok.maps.assets import Assets
from gamelode.ragnarok.maps.gltf import Glb
from gamelode.ragnarok.maps.materials import Materials
from gamelode.ragnarok.maps.prefab import Prefab
from gamelode.ragnarok.maps.shape import Shape
from gamelode.ragnarok.maps.space import rounded
from gamelode.ragnarok.maps.textures import load_textures
from gamelode.ragnarok.models.manifest import ModelManifest
from gamelode.ragnarok.models.thumbnail import draw_thumbnail


def model_files(shape: Shape, source: str, assets: Assets) -> Iterator[tuple[str, bytes]]:
    paths = {name: assets.need("texture/", name) for name in shape.textures}
    textures = load_textures(assets, paths)
    glb, name = Glb(), basename(source)
    prefab = Prefab(Materials(glb, paths, textures), name, shape)
    root = glb.add("nodes", {"name": name, **prefab.copy()})
    animated = prefab.animate()
    yield "model.glb", glb.encode(name, [root])

    points = shape.points
    if len(points):
        yield "thumbnail.png", encode_png(draw_thumbnail(shape, textures))
    manifest = ModelManifest(
        source=source,
        version="{}.{}".format(*shape.rsm.version),
        thumbnail="thumbnail.png" if len(points) else None,
        triangles=shape.triangles,
        bounds=rounded(np.array([points.min(axis=0), points.max(axis=0)])) if len(points) else None,
        animation_seconds=round(shape.loop.seconds, 4) if animated else None,
        textures=sorted(set(paths.values())),
        missing=sorted(assets.missing.values()),
    )
    yield "model.json", manifest.model_dump_json().encode() + b"\n"
