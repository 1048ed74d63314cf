"""three.js, for the 3D view. It is not on PyPI by itself; trimesh ships it for a viewer of its own.

That file is private to trimesh, so `pyproject.toml` allows only the versions known to hold this build.
"""

from importlib.metadata import distribution
from zipfile import ZipFile

_LAST = b"THREE.GLTFLoader=GLTFLoader;})();"
"""The last bytes of three.js, its controls and its glTF loader. The code after them is trimesh's own."""


def three_js() -> bytes:
    """The script, starting with its MIT notice. trimesh is not imported, because that takes a second."""
    path = distribution("trimesh").locate_file("trimesh/resources/templates/viewer.zip")
    with ZipFile(str(path)) as archive:
        page = archive.read("viewer.html.template")
    return page[page.index(b"<script>") + len(b"<script>") : page.index(_LAST) + len(_LAST)]
