"""A sprite as the player loads it: the SPR's images and the layers, from which it draws all the rest."""

from typing import TypedDict

from gamelode.built.outputs import parse_json, read_needed
from gamelode.engine.job import Job
from gamelode.site.content.files import base64
from gamelode.site.content.scripts import script_target, write_script

_KEYS = ("kind", "sources", "thumbnail", "images", "actions")


class Summary(TypedDict):
    """What the gallery needs."""

    kind: str
    sources: list[str]
    thumbnail: bool


def write_sprite(name: str, job: Job) -> Summary:
    """`name` is its folder under `ragnarok/`."""
    from isal import isal_zlib

    folder = f"ragnarok/{name}"
    manifest, images = (read_needed(job, f"{folder}/{file}") for file in ("sprite.json", "images.png"))
    sprite = parse_json(_without_actions(manifest), job.out / folder / "sprite.json", *_KEYS)
    thumbnail = f"site/thumbnails/{name}.png"
    job.expect([script_target(name), thumbnail])
    packed = {"manifest": base64(isal_zlib.compress(manifest)), "images": base64(images)}
    write_script(job, name, packed)
    if sprite["thumbnail"]:
        job.write(thumbnail, read_needed(job, f"{folder}/thumbnail.png"))
    return {"kind": sprite["kind"], "sources": sprite["sources"], "thumbnail": bool(sprite["thumbnail"])}


def _without_actions(manifest: bytes) -> bytes:
    """Only the player reads the actions. They come last, and make up a gigabyte for a whole client."""
    start = manifest.find(b',"actions":[')
    return manifest[:start] + b',"actions":[]}' if start > 0 and manifest.endswith(b"]}\n") else manifest
