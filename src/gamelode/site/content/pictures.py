"""The site's own copies of pictures, and small versions of them for the galleries."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import quote

from gamelode.built.outputs import damaged
from gamelode.engine.job import Job
from gamelode.site.content.collection import Card, write_collection
from gamelode.site.content.files import File, write_files
from gamelode.site.content.scripts import page_url

if TYPE_CHECKING:
    from PIL.Image import Image

_THUMBNAIL = (256, 256)


@dataclass(frozen=True, slots=True)
class Picture:
    label: str
    url: str
    """Of what a list or a page shows."""
    file: File
    """At full quality."""

    @classmethod
    def small(cls, label: str, target: str) -> "Picture":
        """One that `copy_folder` copies."""
        return cls(label, quote(f"media/{target}"), File.packed(target))

    @classmethod
    def large(cls, label: str, target: str, name: str = "") -> "Picture":
        """One that `copy_picture` or `copy_bitmap` copies."""
        return cls(label, quote(f"thumbnails/{target}.webp"), File.alone(target, name))


def copy_folder(folder: str, names: Sequence[str], job: Job) -> None:
    """For thousands of icons, which are their own thumbnails."""
    files = {target: data for name in names if (data := job.read(target := f"{folder}/{name}")) is not None}
    job.expect(f"site/media/{target}" for target in files)
    for target, data in files.items():
        job.write(f"site/media/{target}", data)
    write_files(job, {File.packed(target): data for target, data in files.items()})


def copy_picture(target: str, job: Job) -> None:
    from PIL import Image

    data = job.read(target) or b""
    try:
        image = Image.open(BytesIO(data), formats=["PNG"])
        image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise damaged(job.out / target, "it is not a whole PNG.") from None
    _write_large(job, target, image, data)


def copy_bitmap(target: str, job: Job) -> bool:
    """One of the client's own textures, as a PNG. True marks it as fit to show."""
    from PIL import Image

    from gamelode.pictures.png import encode_png
    from gamelode.ragnarok.formats.bitmap import read_bitmap

    pixels = read_bitmap(job.read(target) or b"", str(job.out / target))
    _write_large(job, target, Image.fromarray(pixels), encode_png(pixels))
    return True


def write_gallery(targets: Sequence[str], job: Job) -> dict[str, int]:
    cards, pictures = [], {target: Picture.large("", target) for target in targets}
    for target, picture in pictures.items():
        path = PurePosixPath(target.removeprefix("raw/").removeprefix("textures/"))
        folders = path.parts[:-1]
        link, tag = page_url("textures", target), "/".join(folders[:2])
        cards.append(Card(link, path.stem, "/".join(folders), picture.url, tag, [target]))
    return {"textures": write_collection(job, "textures", cards, pictures)}


def _write_large(job: Job, target: str, image: "Image", png: bytes) -> None:
    from gamelode.pictures.thumbnail import shrunk

    write_files(job, {File.alone(target): png})
    encoded = BytesIO()
    shrunk(image, _THUMBNAIL).save(encoded, "WEBP", quality=80, method=0)
    job.write(f"site/thumbnails/{target}.webp", encoded.getvalue())
