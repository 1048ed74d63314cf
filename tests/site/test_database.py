import json
import re
import sqlite3
from contextlib import closing

import pytest

from gamelode.afkj.formats.table import Table
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.kinds import kinds as afkj_kinds
from gamelode.ragnarok.kinds import kinds as ragnarok_kinds
from tests.project import ROOT, Project
from tests.site.browsing import HOSTILE

TEXTS = {
    "zh": {"1": "为最虚弱的友军提供护盾，ATK提升{SArg0%}", "2": "盾牌与守护", str(2**64 - 1): "梅林"},
    "jp": {"1": "味方にアルティメットスキルを与える"},
    "fr": {"1": "Un bouclier d'énergie", "2": HOSTILE, text_key("梅林（不用翻译）"): "Merlin"},
    "th": {"1": "มอบโล่ ให้พันธมิตร"},
}
ODD_COLUMNS = ["ID", "id", "Action(s)", 'a "b"; --', "", "_key", "order"]
TABLES = {
    "Odd": [
        dict(zip(ODD_COLUMNS, [2**53 + 1, 2**64 - 1, [1, None], "007", 0.5, True, {"a": 1}], strict=True))
    ],
    "odd_Index": [{"Mixed": "1"}, {"Mixed": 2}],
    "Text": [{"ID": 1, "Cell": "梅林（不用翻译）"}, {"ID": 2, "Cell": str(2**64 - 1)}],
    "sqlite_master": [{"ID": 1}],
    "it's; DROP TABLE text": [{"ID": 1}],
    "Skill/Skill_0": [{"ID": 1, "CD": 8}],
    "Skill/Skill_12": [{"ID": 2, "CD": 0.5, "Late": "yes"}],
    "Skill/Skill_12_Index": [{"Field": "CD"}],
    "skill_index": [{"ID": 3}],
    "Wide": [{f"C{number}": number for number in range(2_500)}],
}


def ask(project, query, *values):
    with closing(sqlite3.connect(project.out / "gamelode.sqlite")) as database:
        return database.execute(query, values).fetchall()


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """A database of awkward tables and text, and of nothing else."""
    project = Project(tmp_path_factory.mktemp("odd"))
    files = {f"locales/{code}": json.dumps(texts).encode() for code, texts in TEXTS.items()}
    for name, rows in TABLES.items():
        files[f"tables/{name}"] = Table.keyed(rows[0], (), list(rows[0])[:1], rows, name).to_json()
    for name, data in files.items():
        path = project.out / "raw" / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    assert "Wide is left out: it has 2,500 columns" in project.doit("-n", "0", "db").output
    return project


def test_the_queries_in_the_manual_give_their_answers(built):
    queries = re.findall(
        r"```sql\n(.*?)```", (ROOT / "docs/database.md").read_text(encoding="utf-8"), re.DOTALL
    )
    unreleased, chinese, quickest, unused, maps = (ask(built, query) for query in queries)

    assert {row[:2] for row in unreleased} == {(900, "Sorrel")}
    assert all(name and description for *_, name, description in unreleased)
    assert chinese
    assert all("护盾" in source and "shield" in english for source, english in chinese)
    assert ("bramble", "skill2", 9) in [row[:3] for row in quickest]
    items = built.json("ragnarok/data/items.json")
    assert {id for id, _ in unused} == {item["id"] for item in items if not item["sprite"]} != set()
    assert [row[0] for row in maps] == ["Lodehaven"]


def test_feed_and_client_rows_equal_their_files(built):
    level = built.json("api/zh/skills.json")["heroes"]["marigold"]["skills"]["ultimate"]["levels"][0]
    where = "hero = 'marigold' AND slot = 'ultimate' AND level = 1 AND language = 'zh'"
    [(plain, markup)] = ask(built, f"SELECT description, markup FROM feed_skill_text WHERE {where}")
    assert markup == level["description"]
    assert "80% (HP)" in plain
    assert ask(built, "SELECT name FROM feed_hero_text WHERE hero = 'quill' AND language = 'fr'") == [
        (HOSTILE,)
    ]

    icon = "data/texture/유저인터페이스/item/밀짚모자.bmp"
    assert ask(built, "SELECT kind, id FROM ro_asset_use WHERE asset = ?", icon) == [
        ("item", 2201),
        ("headgear", 1),
    ]
    placed = built.json("ragnarok/maps/lodehaven/manifest.json")["models"]
    found = ask(built, "SELECT asset, x, y FROM ro_map_object WHERE map = 'lodehaven' AND kind = 'model'")
    assert found == [(model["file"], *model["cell"]) for model in placed]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("盾", ["zh 1", "zh 2"]),
        ("护盾", ["zh 1"]),
        ("提供护盾", ["zh 1"]),
        ("虚弱 护盾 atk", ["zh 1"]),
        ("盾护", []),
        ("梅林", [f"zh {2**64 - 1}"]),
        ("アルティメットスキル", ["jp 1"]),
        ("与える", ["jp 1"]),
        ("ENERGIE", ["fr 1"]),
        ('"drop table"', ["fr 2"]),
        ("ให้*", ["th 1"]),
    ],
)
def test_full_text_search(odd, query, found):
    rows = ask(odd, "SELECT language, key, text FROM text_fts WHERE text_fts MATCH ?", query)
    assert [f"{language} {key}" for language, key, _ in rows] == found
    assert all(text == TEXTS[language][key] for language, key, text in rows)


def test_cells_and_names_survive_whatever_they_are(odd):
    assert ask(odd, "SELECT * FROM Odd") == [
        (2**53 + 1, str(2**64 - 1), "[1,null]", "007", 0.5, 1, '{"a":1}', str(2**53 + 1))
    ]
    columns = [name for (name,) in ask(odd, "SELECT name FROM pragma_table_info('Odd')")]
    assert columns == ["ID", "id_2", "Action(s)", 'a "b"; --', "_", "_key_2", "order", "_key"]
    assert ask(odd, "SELECT Mixed FROM odd_Index ORDER BY rowid") == [("1",), (2,)]
    renamed = dict(
        ask(odd, "SELECT name, sql_name FROM raw_table WHERE name != sql_name AND name NOT LIKE '%/%'")
    )
    assert renamed == {
        "Text": "game_Text",
        "sqlite_master": "game_sqlite_master",
        "skill_index": "skill_index_2",
    }


def test_partitions_share_a_table(odd):
    assert ask(odd, "SELECT ID, CD, Late, _source FROM Skill") == [
        (1, 8, None, "Skill/Skill_0"),
        (2, 0.5, "yes", "Skill/Skill_12"),
    ]
    assert ask(odd, "SELECT Field FROM Skill_Index") == [("CD",)]


def test_a_cell_joins_to_its_translations_whether_it_holds_a_key_or_the_wording(odd):
    query = "SELECT ID, language, text FROM game_Text JOIN translation USING (cell) ORDER BY ID"
    assert ask(odd, query) == [(1, "fr", "Merlin"), (2, "zh", "梅林")]


def test_a_kind_without_records_has_its_table_with_types_and_keys(project):
    (project.out / ".gamelode").mkdir(parents=True)
    for name in ("ragnarok/data/items.json", "wiki/data/en/skins.json"):
        (project.out / name).parent.mkdir(parents=True)
        (project.out / name).write_text("[]" if "ragnarok" in name else "{}")

    project.doit("db")

    tables = {name for (name,) in ask(project, "SELECT name FROM sqlite_master")}
    assert {kind.table for kind in (*afkj_kinds(), *ragnarok_kinds())} <= tables
    columns = "SELECT name, type, pk FROM pragma_table_info(?)"
    assert {("id", "INTEGER", 1), ("costume", "BOOLEAN", 0)} <= {*ask(project, columns, "ro_item")}
    assert {("slug", "TEXT", 1), ("attack_range", "NUMERIC", 0)} <= {*ask(project, columns, "feed_hero")}
    assert ask(project, columns, "wiki_event_text") == [
        ("event", "INTEGER", 0),
        ("language", "TEXT", 0),
        ("name", "TEXT", 0),
        ("shop", "TEXT", 0),
        ("rewards", "TEXT", 0),
    ]
    references = ask(project, 'SELECT "from", "table" FROM pragma_foreign_key_list(?)', "ro_item")
    assert {("headgear", "ro_headgear"), ("icon", "ro_asset"), ("sprite", "ro_asset")} <= {*references}
    assert {"ro_warp_by_to_map", "ro_npc_by_map_x_y", "wiki_skin_by_hero"} <= tables
