"""A map as the map view loads it."""

from typing import Any

from gamelode.built.links import map_assets
from gamelode.built.outputs import MAPS, read_manifest, read_needed
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.ragnarok.formats.names import name_key
from gamelode.site.content.files import File, write_files
from gamelode.site.content.pictures import copy_picture
from gamelode.site.content.scripts import page_url, write_script

_SHOWN = ("size", "frame", "lights", "effects", "missing")
_COLLISION = ("walkable.png", "shootable.png", "water.png", "cells.csv")


def write_map(name: str, job: Job) -> dict[str, list[str]]:
    """Its result marks it as fit to list, and has the client paths of the textures that it could read."""
    folder, manifest = f"{MAPS}/{name}", read_manifest(job, name)
    missing = set(manifest["missing"])
    models = [_placed(model, model["file"] in missing) for model in manifest["models"]]
    names = list(_COLLISION) if manifest["collision"] else []
    if ground := manifest["ground"]:
        names += filter(None, ("preview.png", ground["lightmap"], ground.get("topmost")))
    if manifest["scene"] and (ground or any(model["bounds"] for model in models)):
        names.append("scene.glb")

    files = {each: File.alone(f"{folder}/{each}", _saved_as(name, each)) for each in names}
    cover = cover_of(name, manifest)
    for each, file in files.items():
        if (target := f"{folder}/{each}") == cover:
            copy_picture(target, job)
        else:
            write_files(job, {file: read_needed(job, target)})
    view = {key: manifest[key] for key in _SHOWN} | {
        "files": files,
        "models": models,
        "sounds": [sound | {"asset": _asset_url(sound["file"])} for sound in manifest["sounds"]],
    }
    write_script(job, f"maps/{name}", view)
    return {"textures": [each.path for each in map_assets(manifest).textures if not each.missing]}


def cover_of(name: str, manifest: Json) -> str | None:
    """The picture that stands for it in the gallery."""
    if manifest["ground"]:
        return f"{MAPS}/{name}/preview.png"
    return f"{MAPS}/{name}/walkable.png" if manifest["collision"] else None


def _saved_as(name: str, file: str) -> str:
    stem = name.rpartition("/")[2]
    return f"{stem}.glb" if file == "scene.glb" else f"{stem}-{file}"


def _asset_url(path: str) -> str:
    return page_url("assets", name_key(path))


def _placed(model: Json, missing: bool) -> dict[str, Any]:
    return {key: model[key] for key in ("name", "file", "cell", "bounds")} | {
        "position": model["transform"]["translation"],
        "asset": _asset_url(model["file"]),
        "missing": missing,
    }
