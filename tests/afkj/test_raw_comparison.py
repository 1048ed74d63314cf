"""`diff against=`: rows matched by identity, and the game's noise kept out."""

import json
from functools import partial
from pathlib import Path

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelode.afkj.formats.table import Table
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.notes.raw import compare_texts
from gamelode.afkj.notes.raw_withheld import RawWithheld
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.notes.withheld import Withheld
from gamelode.afkj.rules.release import Unreleased
from gamelode.notes.changes import paired


def write(out, tables, english=None):
    """Each table is its key columns and its rows."""
    files = {
        f"tables/{name}": Table.keyed(rows[0], (), keys.split(), rows, name).to_json()
        for name, (keys, rows) in tables.items()
    }
    for name, data in (files | {"locales/en": json.dumps(english or {}).encode()}).items():
        (out / "raw" / name).parent.mkdir(parents=True, exist_ok=True)
        (out / f"raw/{name}.json").write_bytes(data)


def compare(project, before, after, english=None, **variables):
    write(project.folder / "earlier", before, english)
    write(project.out, after, english)
    output = project.doit("diff", against=project.folder / "earlier", **variables).output
    notes = project.json("build/narrowed/diff.json" if "only" in variables else "build/diff.json")
    counts = {name: tuple(each.values()) for name, each in notes["tables"].items()}
    return output, counts


def skills(caster, cooldown, **more):
    return "CasterID SkillID", [{"CasterID": caster, "SkillID": 1, "CD": cooldown, **more}]


def test_a_row_that_changes_partition_is_the_same_row(project):
    before = {"Skill/Skill_0": skills(1, 5), "Skill/Skill_1": skills(2, 6)}
    after = {f"Skill/Skill_{n}": skills(*row, A=0, B=0) for n, row in enumerate([(3, 1), (1, 5), (2, 7)])}
    output, counts = compare(project, before, after)
    assert counts == {"Skill": (1, 0, 1)}
    assert "Skill, row [2,1]: CD 6 → 7" in output
    assert output.count("new: A, B") == 1


def test_keys_that_repeat_between_partitions_are_told_apart(project):
    def paths(*ids):
        return "ID", [{"ID": id} for id in ids]

    before = {"MapPath/MapPath_1": paths(1, 2), "MapPath/MapPath_2": paths(3), "MapPath/MapPath_3": paths(3)}
    after = before | {"MapPath/MapPath_1": paths(1), "MapPath/MapPath_2": paths(2, 3)}
    output, counts = compare(project, before, after)
    assert counts == {"MapPath": (1, 1, 0)}
    assert "row MapPath_2 2: new" in output


@pytest.mark.parametrize("backwards", [False, True])
def test_a_key_that_gains_a_column_keeps_its_rows(project, backwards):
    narrow = {"Draft": ("HeroID", [{"HeroID": hero, "Fix": hero} for hero in (1, 2)])}
    rows = [
        {"Group": group, "HeroID": hero, "Fix": hero * (group == 9)} for group in (8, 9) for hero in (1, 2)
    ]
    sides = [narrow, {"Draft": ("Group HeroID", rows)}]
    _, counts = compare(project, *(sides[::-1] if backwards else sides))
    assert counts == {"Draft": (0, 2, 0) if backwards else (2, 0, 0)}


def test_text_shows_as_text_and_noise_is_only_counted(project):
    def side(name, tips, zone, more=()):
        return {
            "Item": ("ID", [{"ID": 1, "Name": name, "Tips": tips}, *more]),
            "ParamServerControl": ("ID", [{"ID": 1, "Zone": zone}]),
            "Item_Index": ("Field Value", [{"Field": "Zone", "Value": "1", "Rows": [zone]}]),
        }

    english = {
        text_key("绳"): "Rope",
        text_key("灯"): "Lantern",
        text_key("短"): "Short",
        text_key("长"): "Long",
    }
    lantern = {"ID": 2, "Name": text_key("灯"), "Tips": None}
    before, after = side("绳", text_key("短"), 101), side(text_key("绳"), text_key("长"), 202, [lantern])

    output, counts = compare(project, before, after, english)

    assert counts == {"Item": (1, 0, 1), "Item_Index": (0, 0, 1), "ParamServerControl": (0, 0, 1)}
    assert "Item, row 1 “Rope”: Tips Short → Long" in output
    assert "Item, row 2 “Lantern”: new" in output
    assert "101 → 202" not in output
    assert "[202]" not in output
    assert compare(project, before, after, english, only="item")[1] == {"Item": (1, 0, 1)}
    assert "Did you mean 'Item'" in project.doit("diff", against=project.out, only="Itme", ok=False).output


_TEXTS = st.dictionaries(st.sampled_from("12345"), st.text('a",:\\}', max_size=4))


@given(_TEXTS, _TEXTS)
@settings(max_examples=150)
def test_every_changed_text_is_found_whatever_it_holds(before, after):
    old, new = (Side(Path(), {"locales/en": partial(orjson.dumps, texts)}, {}) for texts in (before, after))
    changes = compare_texts(
        old, new, (), RawWithheld((old, new), Withheld(Unreleased(), Unreleased()))
    ).changes
    found = {change.id: (change.before, change.after) for change in changes}
    assert found == {key: (was, now) for key, was, now in paired(before, after)}
