"""A kind is one module, and a field needs no mention: the notes, site, database and schemas follow."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from pydantic_core import ValidationError

from gamelode.demo.afkj.content import made_up_game
from gamelode.demo.afkj.dump import write_dump
from gamelode.kinds.kind import Entity, Kind
from gamelode.notes.records import compare_kind
from tests.forked import ForkedProject
from tests.project import ROOT, Project

NESTS = """
from dataclasses import dataclass
from gamelode.kinds.kind import Field, Kind, Link, Entity

class Nest(Entity):
    tree: str
    monster: int
    egg_count: int

KIND = Kind(
    "nests", "nest", file="ragnarok/data/nests.json", table="ro_nest", record=Nest, key=("tree",),
    fields={"monster": Field(link=Link("monsters", back="Nests"))},
)
"""


def save(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


def edit(path, change):
    content = json.loads(path.read_bytes())
    change(content)
    save(path, content)


def ask(project, query):
    with closing(sqlite3.connect(project.out / "gamelode.sqlite")) as database:
        return database.execute(query).fetchall()


def test_a_new_module_reaches_the_notes_the_site_the_database_and_the_schemas(tmp_path):
    project, code = Project(tmp_path), tmp_path / "code"
    shutil.copytree(ROOT / "src", code)
    run = {"env": {"PYTHONPATH": str(code)}}
    monsters = [{"id": 7, "name": "Crow", "constant": None, "kind": "monster", "sprite": None}]
    for folder, eggs in ((project.out, 5), (tmp_path / "earlier", 3)):
        nests = [{"tree": "oak", "monster": 7, "eggCount": count} for count in (2, eggs)]
        save(folder / "ragnarok/data/nests.json", nests)
        save(folder / "ragnarok/data/monsters.json", monsters)
    (code / "gamelode/ragnarok/kinds/nests.py").write_text(NESTS)

    output = project.doit("-n", "0", "diff", "db", "site", against=tmp_path / "earlier", **run).output

    assert "egg count 3 → 5" in output
    assert "1 nest changed" in project.json("build/diff.json")["summary"]
    assert ask(project, "SELECT tree, monster, egg_count FROM ro_nest") == [("oak", 7, 2), ("oak", 7, 5)]
    assert 'href="#/nests"><b>2</b> Nests' in (project.out / "site/index.html").read_text("utf-8")
    assert "#/nests/oak" in (project.out / "site/data/lists/monsters/details-0.js").read_text("utf-8")


@pytest.fixture(scope="module")
def accepted(tmp_path_factory):
    project = ForkedProject(tmp_path_factory.mktemp("kinds"))
    project.doit("feed", "accept", source=write_dump(made_up_game(), project.folder / "dump"))
    return project


@pytest.fixture
def copy(accepted, project):
    shutil.copytree(accepted.out, project.out)
    return project


def give_heroes(folder, **fields):
    for path in folder.glob("*/skills.json"):
        edit(path, lambda skills: [hero.update(fields) for hero in skills["heroes"].values()])


def test_a_field_that_no_code_names_is_noted_once_then_compared_and_stored(copy):
    give_heroes(copy.out / "api", shoeSize=41)
    output = copy.doit("diff").output
    assert output.count("shoe size") == 1
    assert copy.json("build/diff.json")["changes"] == []

    give_heroes(copy.out / "baseline", shoeSize=41)
    for path in copy.out.glob("api/*/skills.json"):
        edit(path, lambda skills: skills["heroes"]["marigold"].update(shoeSize=42))
    assert "shoe size 41 → 42" in copy.doit("diff", "db").output
    assert [change["id"] for change in copy.json("build/diff.json")["changes"]] == ["marigold"]
    assert ask(copy, "SELECT slug FROM feed_hero WHERE shoe_size = 42") == [("marigold",)]


def test_a_kind_that_the_baseline_lacks_is_noted_once(copy):
    for path in copy.out.glob("baseline/*/phantimals.json"):
        path.unlink()
    assert copy.doit("diff").output.count("predates Phantimals") == 1
    assert copy.json("build/diff.json")["changes"] == []


def test_a_stray_copy_is_no_language(copy):
    for folder in ("api", "baseline"):
        shutil.copytree(copy.out / folder / "en", copy.out / folder / f"en {len(folder)}")
    shutil.copy(copy.out / "api/en/skills.json", copy.out / "api/en/skills 2.json")
    assert "no changes" in copy.doit("diff").last_line
    copy.doit("accept", "db")
    assert not (copy.out / "baseline/en 3").exists()
    assert ask(copy, "SELECT code FROM feed_language WHERE code LIKE 'en%'") == [("en",)]


def test_a_nested_field_is_new_only_if_every_object_has_it():
    kind = Kind("skills", "skill", file="skills.json", table="skill")
    old = {key: {"name": "Heal", "needs": {"acolyte": 1}, "levels": [{"sp": 3}]} for key in "12"}
    new = {key: record | {"levels": [{"sp": 3, "castTime": 1}]} for key, record in old.items()}
    new["2"] |= {"needs": {"acolyte": 1, "crusader": 5}}

    found = compare_kind(kind, old, new, str)

    assert [(change.id, change.summary) for change in found.changes] == [("2", "needs crusader none → 5")]
    assert ["cast time" in remark for remark in found.remarks] == [True]


def test_a_record_is_validated_and_described_by_its_dataclass():
    class Nest(Entity):
        egg_count: int

    kind = Kind("nests", "nest", file="ragnarok/data/nests.json", table="ro_nest", record=Nest)
    assert kind.validate({"eggCount": 2}) == {"eggCount": 2}
    with pytest.raises(ValidationError):
        kind.validate({"eggCount": 2, "colour": "blue"})
    name, model = kind.schema()
    assert name == "ragnarok-nests"
    assert model.model_json_schema()["$defs"]["Nest"]["required"] == ["eggCount"]
