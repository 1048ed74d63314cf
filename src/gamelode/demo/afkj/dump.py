"""Writes a made-up game as an AFKJourneyData checkout, and reads a checkout back as a game."""

from functools import cache
from pathlib import Path
from typing import Any

import orjson

from gamelode.afkj.formats.dump import read_dump_pool, read_dump_table, read_dump_text
from gamelode.afkj.formats.pool import Pool
from gamelode.afkj.formats.shapes import cell_value
from gamelode.afkj.formats.text import text_key
from gamelode.demo.afkj.game import Game, GameTable
from gamelode.demo.afkj.install import write_tree
from gamelode.demo.afkj.modules import PoolWriter


def write_dump(game: Game, root: Path) -> Path:
    """Write the tables and text, over any earlier version. Returns `root`."""
    pool = PoolWriter()
    tables = {name: _flat_rows(name, table, pool) for name, table in game.tables.items()}
    tables["Array"] = _mapping("Array", [pool.values, pool.starts])
    for family, index in game.indexes().items():
        tables[f"{family}Index"] = _mapping(f"{family}Table", {family: index})
    write_tree(root / "Tables", {f"{name}.json": orjson.dumps(table) for name, table in tables.items()})
    languages = {f"{code}/strings.json": orjson.dumps(texts) for code, texts in game.text.items()}
    write_tree(root / "Localization", languages)
    (root / "COMMIT_SUBJECT").write_text(f"[{game.version}] Build 1 | Data {game.build} | CL 1\n", "utf-8")
    return root


def read_game(root: Path) -> Game:
    """A checkout's flat tables and text, to pack into an install. Keys become the `cn` text again."""
    game = Game()
    for path in sorted(root.glob("Localization/*/strings.json")):
        game.text[path.parent.name] = read_dump_text(path.read_bytes(), str(path))
    wording = _wording(game.text.get("cn", {}))

    @cache
    def pool() -> Pool:
        return read_dump_pool((root / "Tables/Array.json").read_bytes(), "Array.json")

    for path in sorted(root.glob("Tables/**/*.json")):
        name, data = path.relative_to(root / "Tables").with_suffix("").as_posix(), path.read_bytes()
        if defaults := orjson.loads(data).get("default"):
            rows = read_dump_table(data, name, pool)[1].rows.values()
            game.tables[name] = GameTable(
                {field: cell_value(default, name) for field, default in defaults.items()},
                [{f: wording.get(c, c) if isinstance(c, str) else c for f, c in row.items()} for row in rows],
            )
    return game


def _wording(chinese: dict[str, str]) -> dict[str, str]:
    return {key: text for key, text in chinese.items() if text_key(text) == key}


def _flat_rows(name: str, table: GameTable, pool: PoolWriter) -> dict[str, Any]:
    arrays = table.arrays
    rows = [
        {
            field: {"$arrayRef": pool.reference(cell)}
            if field in arrays and pool.takes(cell)
            else _object(cell)
            for field, cell in (table.defaults | row).items()
        }
        for row in table.rows
    ]
    meta = {"table": name.rpartition("/")[2], "format": "flat_rows", "row_count": len(rows)}
    return {"_meta": meta, "default": _object(table.defaults), "row_keys": [], "rows": rows}


def _mapping(name: str, data: Any) -> dict[str, Any]:
    return {"_meta": {"source_table": name, "format": "mapping_table"}, "data": _object(data)}


def _object(value: Any) -> Any:
    """The dump writes every Lua table as an object, lists too."""
    if isinstance(value, list):
        value = {position: item for position, item in enumerate(value, 1) if item is not None}
    return {str(key): _object(item) for key, item in value.items()} if isinstance(value, dict) else value
