"""Writes one picture, from a loose texture or from a pack."""

import hashlib
import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamelode.afkj.images.subjects import Subject
from gamelode.engine.job import Job
from gamelode.reading.files import File

if TYPE_CHECKING:
    from gamelode.pictures.png import Pixels

_LONGEST_WEBP_SIDE = 16_383


@dataclass(frozen=True)
class Origin:
    file: File
    packed: str = ""
    """The picture's path in the index, if the file is a pack."""


def export_texture(texture: File, target: str, linear: bool, job: Job) -> dict[str, object]:
    _, png, stored_as = _read_loose(texture, linear, job)
    job.write(target, png)
    return {"readings": {"texture format": stored_as}}


def export_image(
    subject: Subject, origin: Origin, linear: bool, webp: bool, engine: str, job: Job
) -> dict[str, str]:
    """Returns its row of the folder's manifest."""
    pixels, png = read_picture(origin, linear, engine, job)
    job.write(f"images/{subject.name}.png", png)
    if webp and max(pixels.shape) > _LONGEST_WEBP_SIDE:
        job.warn(f"it has no .webp, as that format holds at most {_LONGEST_WEBP_SIDE:,} pixels a side.")
    elif webp:
        job.write(f"images/{subject.name}.webp", _webp(pixels))
    inside = origin.packed.removeprefix(origin.file.name.rpartition(".")[0] + "/")
    return {
        "slug": subject.slug,
        "name": subject.title,
        "file": f"{subject.stem}.png",
        "source": f"{origin.file.name} > {inside}" if inside else origin.file.name,
        "table": subject.table,
        "row": subject.row,
        "size": f"{pixels.shape[1]}x{pixels.shape[0]}",
        "hash": hashlib.sha256(png).hexdigest(),
        "set": subject.set,
    }


def keep_image(row: dict[str, str], job: Job) -> dict[str, str]:
    """Stands in for `export_image` where the source has no art. `row` is what that last returned."""
    job.keep_rest()
    return row


def read_picture(origin: Origin, linear: bool, engine: str, job: Job) -> tuple["Pixels", bytes]:
    """Its pixels and its PNG."""
    if not origin.packed:
        return _read_loose(origin.file, linear, job)[:2]
    from gamelode.afkj.bundles.export import decode_one
    from gamelode.pictures.png import encode_png

    pixels = decode_one(origin.file, origin.packed, engine, job).pixels
    return pixels, encode_png(pixels)


def _read_loose(file: File, linear: bool, job: Job) -> tuple["Pixels", bytes, str]:
    """Its pixels, its PNG and its codec. A file that is a true PNG is kept as it is."""
    from gamelode.afkj.formats.texture import read_png, read_texture
    from gamelode.pictures.png import SIGNATURE, encode_png

    data = file.read()
    if data.startswith(SIGNATURE):
        return read_png(data, file.name), data, "PNG"
    texture = read_texture(data, file.name)
    if texture.unknown_code is not None:
        job.warn(f"format {texture.unknown_code:#04x} is unknown; its size fits {texture.codec.name} alone.")
    pixels = texture.pixels(linear)
    return pixels, encode_png(pixels, "linear" if linear else "srgb"), texture.codec.name


def _webp(pixels: "Pixels") -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "WEBP", lossless=True, exact=True)
    return file.getvalue()
