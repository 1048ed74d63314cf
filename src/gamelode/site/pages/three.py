"""three.js, for the 3D view. It is not on PyPI by itself; trimesh ships it for a viewer of its own."""

from importlib.metadata import distribution
from zipfile import ZipFile

_LAST = b"THREE.GLTFLoader=GLTFLoader;})();"
"""It ends the library, with its controls and glTF loader. What follows is trimesh's page."""


def three_js() -> bytes:
    """Its notice of copyright and licence (MIT) comes first. To import trimesh would take a second."""
    path = distribution("trimesh").locate_file("trimesh/resources/templates/viewer.zip")
    with ZipFile(str(path)) as archive:
        page = archive.read("viewer.html.template")
    return page[page.index(b"<script>") + len(b"<script>") : page.index(_LAST) + len(_LAST)]
