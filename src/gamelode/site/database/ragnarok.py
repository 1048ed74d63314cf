"""Ragnarok's joined data and maps, linked to the client files that they use."""

import re
import sqlite3
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from gamelode.build.job import Job
from gamelode.site.database.connection import create_tables, insert, new_database
from gamelode.site.links import Asset, map_assets, record_assets
from gamelode.site.outputs import read_display_names, read_manifest, read_records

_COLOUR_MARK = re.compile(r"\^[0-9A-Fa-f]{6}")
_OBJECTS = {"models": "model", "lights": "light", "sounds": "sound", "effects": "effect"}


class _Assets:
    """Adds each file to `ro_asset` when it is first named, and spells it that way from then on."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._paths: dict[str, str] = {}

    def __call__(self, asset: Asset) -> str:
        if (key := asset.key) not in self._paths:
            self._paths[key] = asset.path
            insert(self._database, "ro_asset", [(asset.path, asset.kind, asset.output, asset.missing)])
        return self._paths[key]

    def of(self, record: Mapping[str, Any], *roles: str) -> list[str | None]:
        used = dict(record_assets(record))
        return [self(used[role]) if role in used else None for role in roles]


def write_ragnarok(maps: Sequence[str], target: str, job: Job) -> None:
    with new_database(job, target) as database:
        create_tables(database, "ragnarok")
        assets = _Assets(database)
        _add_records(database, assets, job)
        display_names = read_display_names(job)
        for name in maps:
            _add_map(database, assets, name, display_names.get(name), read_manifest(job, name))


def _add_records(database: sqlite3.Connection, assets: _Assets, job: Job) -> None:
    add = partial(insert, database)
    worn_as: dict[int, int] = {}
    for headgear in read_records(job, "headgears"):
        facts = map(headgear.get, ("id", "name", "constant", "resourceName"))
        add("ro_headgear", [(*facts, *assets.of(headgear, "icon", "sprite", "female sprite"))])
        worn_as |= dict.fromkeys(headgear["items"], headgear["id"])
    for item in read_records(job, "items"):
        text = (item["name"], _description(item), item["unidentified"]["name"], item["resourceName"])
        links = (worn_as.get(item["id"]), *assets.of(item, "icon", "picture", "sprite"))
        add("ro_item", [(item["id"], *text, item["slots"], item["viewId"], *links)])
    for record in read_records(job, "jobs"):
        add("ro_job", [(*map(record.get, ("id", "name", "constant", "kind")), *assets.of(record, "sprite"))])
    skills = {skill["id"]: skill for skill in read_records(job, "skills")}
    for id, skill in skills.items():
        facts = map(skill.get, ("constant", "maxLevel", "spCost", "range"))
        add("ro_skill", [(id, skill["name"], _description(skill), *facts, *assets.of(skill, "icon"))])
        add(
            "ro_skill_requirement",
            ((id, need["skill"], need["level"]) for need in skill["requires"] if need["skill"] in skills),
        )


def _description(record: Mapping[str, Any]) -> str:
    return _COLOUR_MARK.sub("", "\n".join(record["description"]))


def _add_map(
    database: sqlite3.Connection, assets: _Assets, name: str, title: str | None, manifest: Any
) -> None:
    add = partial(insert, database)
    size, collision, used = manifest["size"] or {}, manifest["collision"] or {}, map_assets(manifest)
    add("ro_map", [(name, title, size.get("width"), size.get("height"), collision.get("walkableCells"))])
    paths = {asset.path: assets(asset) for asset in used}
    add("ro_map_asset", ((name, path) for path in paths.values()))
    add(
        "ro_model_texture",
        ((assets(model), assets(each)) for model in used.models for each in used.models[model]),
    )
    for field, kind in _OBJECTS.items():
        add(
            "ro_map_object",
            (
                (name, kind, each["name"], paths.get(each.get("file")), *(each["cell"] or (None, None)))
                for each in manifest[field]
            ),
        )
