"""Ragnarok's joined data and maps, linked to the client files that they use."""

import sqlite3
from collections.abc import Sequence
from functools import partial
from typing import Any, get_args, get_type_hints

from gamelode.built.links import Asset, map_assets, record_assets
from gamelode.built.outputs import read_display_names, read_kind, read_manifest
from gamelode.database.connection import create_tables, insert, new_database
from gamelode.database.records import add_records, kind_columns, record_type
from gamelode.database.schema import Column, snake_case
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json, Kind
from gamelode.ragnarok.kinds import kinds
from gamelode.ragnarok.notes import plain
from gamelode.ragnarok.server.rates import Rates
from gamelode.ragnarok.tables.links import Picture, Sprite

_USES_BY_MAPS = """
INSERT INTO ro_asset_use (asset, kind, id, name)
  SELECT asset, 'map', map, display_name FROM ro_map_asset JOIN ro_map ON name = map
  UNION ALL SELECT texture, 'model', model, NULL FROM ro_model_texture
"""
_OBJECTS = {"models": "model", "lights": "light", "sounds": "sound", "effects": "effect"}
_UNIQUE = ("items", "jobs", "monsters", "headgears", "skills")
"""The kinds whose id is their table's primary key."""
_ASSET = Column("TEXT", references="ro_asset (path)")
_ITEM_EXTRAS = {
    "unidentifiedName": Column("TEXT"),
    "headgear": Column("INTEGER", references="ro_headgear (id)"),
}


class _Assets:
    """Adds each file to `ro_asset` when it is first named, and spells it that way from then on."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._paths: dict[str, str] = {}

    def __call__(self, asset: Asset) -> str:
        if (key := asset.key) not in self._paths:
            self._paths[key] = asset.path
            row = {"path": asset.path, "kind": asset.kind, "output": asset.output, "missing": asset.missing}
            insert(self._database, "ro_asset", [row])
        return self._paths[key]


def write_ragnarok(maps: Sequence[str], target: str, job: Job) -> None:
    with new_database(job, target) as database:
        create_tables(database, "ragnarok")
        assets = _Assets(database)
        records = {kind.name: list(read_kind(job, kind).values()) for kind in kinds()}
        _relate(database, records)
        for kind in kinds():
            _add_kind(database, assets, kind, records[kind.name])
        display_names = read_display_names(job)
        for name in maps:
            _add_map(database, assets, name, display_names.get(name), read_manifest(job, name))
        database.execute(_USES_BY_MAPS)


def _relate(database: sqlite3.Connection, records: dict[str, list[Json]]) -> None:
    """Give each item its `_ITEM_EXTRAS`, and fill the tables that relate one kind to another."""
    worn_as = {item: headgear["id"] for headgear in records["headgears"] for item in headgear["items"]}
    for item in records["items"]:
        item |= {"headgear": worn_as.get(item["id"]), "unidentifiedName": item["unidentified"]["name"]}
    known = {skill["id"] for skill in records["skills"]}
    requirements = (
        {"skill": skill["id"], "requires": need["skill"], "level": need["level"]}
        for skill in records["skills"]
        for need in skill["requires"]
        if need["skill"] in known
    )
    insert(database, "ro_skill_requirement", requirements)
    insert(database, "ro_drop", Rates(records["multipliers"]).drops(records["monsters"], records["items"]))
    offers = ({"shop": shop["uniqueName"]} | offer for shop in records["shops"] for offer in shop["items"])
    insert(database, "ro_shop_item", offers)


def _add_kind(database: sqlite3.Connection, assets: _Assets, kind: Kind, records: list[Json]) -> None:
    rows, uses = [], list[Json]()
    for record in records:
        paths = {name: assets(asset) for name, asset in record_assets(record)}
        if isinstance(lines := record.get("description"), list):
            record = record | {"description": plain("\n".join(lines))}
        rows.append(record | paths)
        if kind.shown(record):
            user = {
                "kind": record.get("kind") or kind.subject,
                "id": record[kind.key[0]],
                "name": record.get("name"),
            }
            uses += ({"asset": path} | user for path in paths.values())
    add_records(database, kind, _columns(kind, rows), rows, unique=kind.name in _UNIQUE)
    insert(database, "ro_asset_use", uses)


def _columns(kind: Kind, rows: list[Json]) -> dict[str, Column]:
    """The kind's columns. A picture or sprite is stored as its path, and a description as plain text."""
    record = record_type(kind)
    columns, hints = kind_columns(kind, record, rows), get_type_hints(record) if record else {}
    for field in columns:
        hint = hints.get(snake_case(field))
        if any(choice in (Picture, Sprite) for choice in (hint, *get_args(hint))):
            columns[field] = _ASSET
        elif field == "description":
            columns[field] = Column("TEXT")
    return columns | (_ITEM_EXTRAS if kind.name == "items" else {})


def _add_map(
    database: sqlite3.Connection, assets: _Assets, name: str, title: str | None, manifest: Any
) -> None:
    add = partial(insert, database)
    size, collision, used = manifest["size"] or {}, manifest["collision"] or {}, map_assets(manifest)
    cells = {
        "width": size.get("width"),
        "height": size.get("height"),
        "walkable_cells": collision.get("walkableCells"),
    }
    add("ro_map", [{"name": name, "display_name": title} | cells])
    paths = {asset.path: assets(asset) for asset in used}
    add("ro_map_asset", ({"map": name, "asset": path} for path in paths.values()))
    for model, textures in used.models.items():
        add("ro_model_texture", ({"model": assets(model), "texture": assets(each)} for each in textures))
    for field, kind in _OBJECTS.items():
        objects = (
            {"map": name, "kind": kind, "name": each["name"], "asset": paths.get(each.get("file"))}
            | dict(zip("xy", each["cell"] or (None, None), strict=True))
            for each in manifest[field]
        )
        add("ro_map_object", objects)
