"""The readers of tables and text. Table bytecode is read by Lua itself, inside a worker that may crash."""

from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from gamelode.afkj.formats.dump import read_dump_pool, read_dump_table, read_dump_text
from gamelode.afkj.formats.language import read_language
from gamelode.afkj.formats.pool import Pool
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.game import KEY, Game, GameTable
from gamelode.demo.afkj.install import write_language

TEXTS = {"1": "", "18446744073709551615": 'Line\n"two" ✓', "7": ""}
POOL = Pool([1, None, "a"], [1, 4])


def dumped(name):
    table = GameTable({"CasterID": KEY, "ID": KEY, "Args": [], "Extra": None})
    table.add(CasterID=9, ID=1, Args=[1, None, "a"], Extra={"a": [2]})
    table.add(CasterID=9, ID=2, Args=[1.5])
    with TemporaryDirectory() as folder:
        return (write_dump(Game(tables={"Skill/Skill_0": table}), Path(folder)) / name).read_bytes()


def table_seeds():
    explicit = {"_meta": {"format": "explicit_rows"}, "rows": [{"1": {"G": 7, "ID": 1, "L": {"1": 4}}}]}
    mappings = [
        {"_meta": {"format": "mapping_table", "source_table": name}, "data": data}
        for name, data in (("AIndexTable", {"F": {"1": {"1": 2}}}), ("A", {"BHeaderTable": {"ID": 0}}))
    ]
    written = map(dumped, ("Tables/Skill/Skill_0.json", "Tables/SkillIndex.json"))
    return [*written, *map(orjson.dumps, (explicit, *mappings))]


def language(data):
    parts = []
    read = read_language(data, "EN.bytes")
    read.write_json(parts.append)
    assert orjson.loads(b"".join(parts)) == read.texts()


TARGETS = {
    "language": (language, lambda: [write_language(TEXTS), write_language(TEXTS, relative=True)]),
    "dump_table": (lambda data: read_dump_table(data, "T.json", lambda: POOL)[1].to_json(), table_seeds),
    "dump_pool": (
        lambda data: read_dump_pool(data, "Array.json").resolve(1, "T.json"),
        lambda: [dumped("Tables/Array.json")],
    ),
    "dump_text": (lambda data: read_dump_text(data, "strings.json"), lambda: [orjson.dumps(TEXTS)]),
}
