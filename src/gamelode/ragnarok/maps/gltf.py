"""The little of glTF 2.0 that maps and models need, written as one binary file."""

import struct
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from gamelode.ragnarok.maps.space import Floats, Integers
from gamelode.reading.cursor import Bytes

Json = dict[str, Any]

REPEAT, CLAMP = 10497, 33071
_VERTICES, _INDICES = 34962, 34963
_LINEAR, _TRILINEAR = 9729, 9987
_COMPONENTS = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}


class Glb:
    """Collects the document's lists and its one buffer. Each method gives what refers to the new item."""

    def __init__(self) -> None:
        self.extensions: set[str] = set()
        """Those in use. A reader that ignores them loses only some motion."""
        self._lists: defaultdict[str, list[Json]] = defaultdict(list)
        self._known: dict[tuple[str, bytes], int] = {}
        self._buffer: list[Bytes] = []
        self._size = 0

    def add(self, kind: str, item: Json) -> int:
        self._lists[kind].append(item)
        return len(self._lists[kind]) - 1

    def share(self, kind: str, item: Json) -> int:
        """As `add`, but an equal item is stored once."""
        key = kind, orjson.dumps(item)
        if key not in self._known:
            self._known[key] = self.add(kind, item)
        return self._known[key]

    def image(self, name: str, png: bytes) -> int:
        return self.add("images", {"name": name, "mimeType": "image/png", "bufferView": self._view(png)})

    def texture(self, image: int, wrap: int, mipmaps: bool = True) -> int:
        filters = {"magFilter": _LINEAR, "minFilter": _TRILINEAR if mipmaps else _LINEAR}
        sampler = self.share("samplers", {**filters, "wrapS": wrap, "wrapT": wrap})
        return self.share("textures", {"source": image, "sampler": sampler})

    def primitive(self, attributes: Mapping[str, NDArray[Any]], triangles: Integers, material: int) -> Json:
        """Attributes are stored as floats, but bytes as fractions of 255."""
        # The largest value of an index's type is reserved.
        indices = triangles.astype("<u2" if len(attributes["POSITION"]) <= 0xFFFF else "<u4").ravel()
        return {
            "attributes": {name: self._attribute(name, values) for name, values in attributes.items()},
            "indices": self._accessor(indices, _INDICES, type="SCALAR"),
            "material": material,
        }

    def sampler(self, seconds: Floats, values: Floats) -> Json:
        """Of an animation, with straight steps between its keys."""
        times = seconds.astype("<f4")
        kind = f"VEC{values.shape[1]}" if values.shape[1] > 1 else "SCALAR"
        return {
            "input": self._accessor(times, type="SCALAR", min=times[:1].tolist(), max=times[-1:].tolist()),
            "output": self._accessor(np.ascontiguousarray(values, "<f4"), type=kind),
        }

    def encode(self, name: str, roots: list[int]) -> bytes:
        document = {
            "asset": {"version": "2.0", "generator": "gamelode"},
            "scene": 0,
            "scenes": [{"name": name, "nodes": roots} if roots else {"name": name}],
            **self._lists,
        }
        if self.extensions:
            document["extensionsUsed"] = sorted(self.extensions)
        body: list[Bytes] = []
        if self._size:
            document["buffers"] = [{"byteLength": self._size}]
            body = [struct.pack("<I4s", self._size, b"BIN\0"), *self._buffer]
        text = orjson.dumps(document)
        text += b" " * (-len(text) % 4)
        total = 20 + len(text) + sum(map(len, body))
        return b"".join((struct.pack("<4sIII4s", b"glTF", 2, total, len(text), b"JSON"), text, *body))

    def _attribute(self, name: str, values: NDArray[Any]) -> int:
        details: Json = {"type": f"VEC{values.shape[1]}"}
        if values.dtype == np.uint8:
            details["normalized"] = True
        else:
            values = np.ascontiguousarray(values, "<f4")
        if name == "POSITION":
            axes = np.ascontiguousarray(values.T)
            details |= {"min": axes.min(axis=1).tolist(), "max": axes.max(axis=1).tolist()}
        return self._accessor(values, _VERTICES, **details)

    def _accessor(self, values: NDArray[Any], target: int = 0, **details: Any) -> int:
        view = self._view(values.data.cast("B"), **{"target": target} if target else {})
        component = _COMPONENTS[values.dtype.name]
        return self.add(
            "accessors", {"bufferView": view, "componentType": component, "count": len(values), **details}
        )

    def _view(self, data: Bytes, **details: int) -> int:
        view = {"buffer": 0, "byteOffset": self._size, "byteLength": len(data), **details}
        padding = bytes(-len(data) % 4)
        self._buffer += (data, padding)
        self._size += len(data) + len(padding)
        return self.add("bufferViews", view)
