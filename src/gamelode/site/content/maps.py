"""A map as the map view loads it."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from gamelode.build.job import Job
from gamelode.errors import FormatError
from gamelode.ragnarok.formats.names import name_key
from gamelode.site.content.pictures import copy_file, copy_picture, media_url
from gamelode.site.content.scripts import data_url, page_url, write_script
from gamelode.site.links import map_assets
from gamelode.site.outputs import MAPS, parse_json, read_manifest

_SHOWN = ("size", "frame", "collision", "lights", "sounds", "effects", "missing")


def write_map(name: str, job: Job) -> bool:
    """The step must have the fingerprint of the map's folder as an input. True marks it as fit to list."""
    folder, manifest = f"{MAPS}/{name}", read_manifest(job, name)
    view = {key: manifest[key] for key in _SHOWN}
    view["models"] = [_placed(model) for model in manifest["models"]]
    if manifest["collision"]:
        view["cells"] = (job.out / folder / "cells.csv").read_text(encoding="ascii")
        view["masks"] = {
            mask: data_url(job.out / folder / f"{mask}.png") for mask in ("walkable", "shootable", "water")
        }
    if cover := cover_of(name, manifest):
        copy_picture(cover, job)
    if manifest["ground"]:
        view["preview"] = media_url(f"{folder}/preview.png")
    if manifest["scene"]:
        copy_file(f"{folder}/scene.glb", job)
        view["scene"] = media_url(f"{folder}/scene.glb")
    write_script(job, f"maps/{name}/map", view)
    return True


def cover_of(name: str, manifest: dict[str, Any]) -> str | None:
    """The picture that stands for it in the gallery."""
    if manifest["ground"]:
        return f"{MAPS}/{name}/preview.png"
    return f"{MAPS}/{name}/walkable.png" if manifest["collision"] else None


def map_textures(out: Path, names: list[str]) -> list[str]:
    """The client paths of the textures that the maps found and could read."""
    textures: set[str] = set()
    for name in names:
        path = out / MAPS / name / "manifest.json"
        with suppress(FormatError):  # the map's own step reports it
            manifest = parse_json(path.read_bytes(), path, "assets", "missing")
            textures.update(texture.path for texture in map_assets(manifest).textures if not texture.missing)
    return sorted(textures)


def _placed(model: dict[str, Any]) -> dict[str, Any]:
    placed = {key: model[key] for key in ("name", "file", "cell", "bounds")}
    return placed | {
        "position": model["transform"]["translation"],
        "asset": page_url("assets", name_key(model["file"])),
    }
