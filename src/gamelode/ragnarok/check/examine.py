"""Decode the named files, to learn which are damaged and what they name in turn."""

from collections.abc import Callable, Sequence
from posixpath import splitext

from gamelode.errors import FormatError
from gamelode.kinds.kind import Json
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.act import INDEXED, RGBA, read_act
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.formats.gat import read_gat
from gamelode.ragnarok.formats.gnd import read_gnd
from gamelode.ragnarok.formats.rsw import read_rsw
from gamelode.ragnarok.formats.spr import read_spr
from gamelode.ragnarok.maps.ground import used_textures
from gamelode.ragnarok.maps.shape import read_shape


def examine(client: Client, keys: Sequence[str]) -> dict[str, Json]:
    """For each key: its `problem`, the `names` in it, an SPR's `images`, or the images that an ACT `uses`."""
    facts: dict[str, Json] = {}
    for entry in filter(None, map(client.find, keys)):
        stem, extension = splitext(entry.key)
        try:
            data = entry.read()
            facts[entry.key] = _READERS[extension](data, stem) if extension in _READERS else {}
        except FormatError as error:
            facts[entry.key] = {"problem": error.args[1]}
    return facts


def _bitmap(data: bytes, stem: str) -> Json:
    read_bitmap(data, stem)
    return {}


def _spr(data: bytes, stem: str) -> Json:
    spr = read_spr(data, stem)
    return {"images": [len(spr.indexed), len(spr.rgba)]}


def _act(data: bytes, stem: str) -> Json:
    """`uses` is how many indexed and RGBA images its SPR must have."""
    frames = (frame for action in read_act(data, stem).actions for frame in action.frames)
    used = {(layer.image_type, layer.image) for frame in frames for layer in frame.layers}
    return {"uses": [max((n + 1 for of, n in used if of == kind), default=0) for kind in (INDEXED, RGBA)]}


def _rsw(data: bytes, stem: str) -> Json:
    """Each of `names` is a list of paths, any of which will do. A renamed map can hold its old names."""
    rsw = read_rsw(data, stem)
    parts = [
        [f"data/{stored}", f"{stem}.{extension}"] if stored else [f"{stem}.{extension}"]
        for extension, stored in (("gat", rsw.gat), ("gnd", rsw.gnd))
    ]
    return {"names": parts + _under("data/model", [model.file for model in rsw.models])}


def _gat(data: bytes, stem: str) -> Json:
    read_gat(data, stem)
    return {}


def _gnd(data: bytes, stem: str) -> Json:
    return {"names": _under("data/texture", used_textures(read_gnd(data, stem)))}


def _rsm(data: bytes, stem: str) -> Json:
    return {"names": _under("data/texture", read_shape(data, stem).textures)}


def _under(folder: str, names: Sequence[str]) -> list[list[str]]:
    return [[f"{folder}/{name}"] for name in dict.fromkeys(names) if name]


_READERS: dict[str, Callable[[bytes, str], Json]] = {
    **dict.fromkeys((".bmp", ".tga", ".jpg", ".png"), _bitmap),
    ".spr": _spr,
    ".act": _act,
    ".rsw": _rsw,
    ".gat": _gat,
    ".gnd": _gnd,
    ".rsm": _rsm,
    ".rsm2": _rsm,
}
