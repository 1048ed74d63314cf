"""The site's own copies of pictures, and small versions of them for the galleries."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import quote

from gamelode.build.job import Job
from gamelode.site.content.collection import Card, write_collection
from gamelode.site.content.scripts import page_url
from gamelode.site.outputs import damaged

if TYPE_CHECKING:
    from PIL.Image import Image

_THUMBNAIL = (256, 256)


def media_url(target: str) -> str:
    """Of the copy of a file under `out`."""
    return quote(f"media/{target}")


def thumbnail_url(target: str) -> str:
    return quote(f"thumbnails/{target}.webp")


def copy_file(target: str, job: Job) -> bytes | None:
    data = job.read(target)
    if data is not None:
        job.write(f"site/media/{target}", data)
    return data


def copy_folder(folder: str, job: Job) -> None:
    """For thousands of icons, which are their own thumbnails."""
    files = {f"site/media/{folder}/{path.name}": path for path in (job.out / folder).glob("*.png")}
    job.expect(files)
    for target, path in files.items():
        job.write(target, path.read_bytes())


def copy_picture(target: str, job: Job) -> None:
    from PIL import Image

    try:
        image = Image.open(BytesIO(copy_file(target, job) or b""), formats=["PNG"])
        image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise damaged(job.out / target, "it is not a whole PNG.") from None
    _write_thumbnail(job, target, image)


def shrink_bitmap(target: str, job: Job) -> None:
    """A thumbnail of one of the client's own textures."""
    from PIL import Image

    from gamelode.ragnarok.formats.bitmap import read_bitmap

    pixels = read_bitmap(job.read(target) or b"", str(job.out / target))
    _write_thumbnail(job, target, Image.fromarray(pixels))


def write_gallery(targets: Sequence[str], job: Job) -> dict[str, int]:
    cards = []
    for target in targets:
        path = PurePosixPath(target.removeprefix("raw/").removeprefix("textures/"))
        folders = path.parts[:-1]
        link, picture = page_url("textures", target), thumbnail_url(target)
        cards.append(Card(link, path.stem, "/".join(folders), picture, "/".join(folders[:2])))
    return {"textures": write_collection(job, "textures", cards, dict.fromkeys(targets, True))}


def _write_thumbnail(job: Job, target: str, image: "Image") -> None:
    image.thumbnail(_THUMBNAIL)
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=80, method=0)
    job.write(f"site/thumbnails/{target}.webp", encoded.getvalue())
