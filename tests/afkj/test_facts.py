"""A hero's fact is described once and told once, and what cannot be read is neither skipped nor leaked."""

import re
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from gamelode.afkj.formats.table import Table
from gamelode.afkj.notes.told import Told, carried_over
from gamelode.afkj.rules.ownership import find_unreleased
from gamelode.afkj.rules.release import Unreleased
from gamelode.afkj.rules.roster import Member, Roster
from gamelode.afkj.rules.tables import Tables
from gamelode.afkj.wiki.released import public_notes
from gamelode.demo.afkj.content import NEWCOMER_ID, made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from tests.project import ROOT, Project


def small_game():
    return made_up_game(4, ("en", "zh"))


def lines(project, before, after):
    project.doit("feed", "accept", source=write_dump(before, project.folder / "before"))
    project.doit("feed", "diff", source=write_dump(after, project.folder / "after"))
    return project.json("build/diff.json")["changes"]


def test_a_line_in_the_list_of_facts_reaches_every_output(tmp_path):
    project, code = Project(tmp_path), tmp_path / "code"
    shutil.copytree(ROOT / "src", code)
    facts = code / "gamelode/afkj/rules/facts.py"
    new = '\nFACTS = (Fact("baseHealth", "HP", "number", "sturdiness"),'
    facts.write_text(facts.read_text("utf-8").replace("\nFACTS = (", new), "utf-8")
    run = {"env": {"PYTHONPATH": str(code)}}
    game = made_up_game(4, ("en",))
    game.tables["Unit"].row(1)["HP"] = 741
    project.doit("-n", "0", "feed", "accept", source=write_dump(game, tmp_path / "before"), **run)
    game.tables["Unit"].row(1)["HP"] = 742

    tasks = ("feed", "diff", "wiki", "db", "site")
    project.doit("-n", "0", *tasks, source=write_dump(game, tmp_path / "after"), **run)

    assert project.json("api/en/skills.json")["heroes"]["marigold"]["baseHealth"] == 742
    assert project.json("wiki/data/en/heroes.json")["marigold"]["baseHealth"] == 742
    assert [each["summary"] for each in project.json("build/diff.json")["changes"]] == [
        "sturdiness 741 → 742"
    ]
    [page] = project.out.glob("wiki/**/Marigold.wiki")
    assert re.search(r"more_rows +=.* base_health.*\n\|base_health = 742\n", page.read_text("utf-8"))
    assert "sturdiness" in (project.out / "site/data/feed/en.js").read_text("utf-8")
    with closing(sqlite3.connect(project.out / "gamelode.sqlite")) as database:
        assert database.execute("SELECT slug FROM feed_hero WHERE base_health = 742").fetchall() == [
            ("marigold",)
        ]


def test_a_cell_that_the_feed_copies_is_told_once_and_with_its_cell(project):
    game = small_game()
    game.tables["Unit"].row(1).update(
        HeroTagID=8, UnitRarity=3, StartMP=777, Name="goldie", DisplayTitle=game.say("中新", en="The New")
    )
    game.tables["UnitTime"].row(1)["EnableTime"] = 1_782_950_400
    skill(game, 1, 0)["TargetShapeArgs"] = [13]
    skill(game, 1, 11).update(DisplayName=game.say("中名", en="Fresh Name"), InitCD=31, PlusRatio=9.87)
    for name, table in game.tables.items():
        if name.startswith("Skill/"):
            table.rows = [row for row in table.rows if (row["CasterID"], row.get("DisplaySlot")) != (2, 3)]

    changes = lines(project, small_game(), game)

    assert [each for each in changes if not each["cells"] and "text changed" not in each["summary"]] == [
        each for each in changes if (each["part"], each["field"]) == ("Skill II", "name")
    ]
    summaries = "\n".join(each["summary"] for each in changes)
    for word in (
        "dimensional",
        "rare",
        "777",
        "goldie",
        "The New",
        "2026-07-02",
        "13",
        "Fresh",
        "31",
        "987%",
    ):
        assert summaries.count(word) == 1, word


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        (Told("hero", "a", ("levels", 3, "text")), [{"level": 3, "text": "Hits 6 times."}]),
        (Told("hero", "a", ("levels", 3, "text"), only_numbers=True), [{"level": 3, "text": "Heals 5."}]),
        (Told("hero", "a", ("levels", 4)), [{"level": 3, "text": "Heals 5."}, {"level": 4, "text": "New."}]),
    ],
)
def test_only_what_was_told_is_carried_into_the_old_feed(told, expected):
    old = {"a": {"levels": [{"level": 3, "text": "Heals 5."}]}}
    new = {"a": {"levels": [{"level": 3, "text": "Hits 6 times."}, {"level": 4, "text": "New."}]}, "b": {}}

    assert carried_over(old, new, [told]) == {"a": {"levels": expected}}
    assert old == {"a": {"levels": [{"level": 3, "text": "Heals 5."}]}}


def test_the_notes_and_upcoming_remark_on_skills_that_cannot_be_read(project):
    game = small_game()
    patch(game)
    skill(game, NEWCOMER_ID, 11)["SkillLevel"] = "one"
    skill(game, 1, 0)["UnlockSeasonLevel"] = "soon"
    project.doit("feed", "accept", source=write_dump(small_game(), project.folder / "before"))
    project.configure(holdBackHeroes=["wren"])

    project.doit("feed", "diff", source=write_dump(game, project.folder / "after"))
    project.doit("upcoming", source=project.folder / "after")

    assert "Power scaling of some skills could not be read" in str(project.json("build/diff.json")["remarks"])
    [remark] = project.json("build/upcoming.json")["remarks"]
    assert remark.startswith("The skills of Wren could not be read")
    assert "'one' in SkillLevel" in (project.out / "build/upcoming.md").read_text("utf-8")


def test_what_cannot_be_read_is_withheld_with_a_warning():
    def table(keys, *rows):
        return Table.keyed(rows[0], (), keys.split(), rows, "test").to_json()

    level = {"CasterID": 1, "DisplaySlot": 1}
    files = {
        "SkillIndex": table("ID", {"ID": 1, "Partition": "_0"}),
        "Skill/Skill_0": table(
            "CasterID SkillID",
            level | {"SkillID": 11, "IsShow": True, "SkillLevel": 1},
            level | {"SkillID": 12, "IsShow": False, "SkillLevel": "two"},
        ),
        "ItemIndex": table("ID", {"ID": 5, "Partition": "_Main"}, {"ID": 6, "Partition": "?"}),
        "Item/Item_Main": table("ID", {"ID": 5}),
    }
    warnings = []

    roster = Roster(heroes=[Member("a", "A", 1, "1")])
    found = find_unreleased(Tables(files.get, {}), roster, (), lambda keys: {}, warnings.append)

    assert (found.levels, found.items) == ({(1, 12)}, {6})
    assert len(warnings) == 2


def test_a_hero_who_is_only_held_back_sets_off_no_gate(project):
    dump = write_dump(small_game(), project.folder / "dump")
    project.doit("feed", "accept", source=dump)
    project.configure(holdBackHeroes=["marigold"])

    project.doit("feed", source=dump)

    assert "marigold" not in project.json("api/en/skills.json")["heroes"]
    assert {gate["code"]: gate["status"] for gate in project.json("build/report.json")["gates"]}[
        "D4"
    ] == "passed"


def test_the_changes_to_artifacts_phantimals_and_charms_are_told_once(project):
    game = small_game()
    pets = {row["CampPetUnitID"] for row in game.tables["CampPet"].rows}
    for name, table in game.tables.items():
        for row in table.rows if name.startswith("Skill/") else ():
            row["PlusRatio"] = 9.87
    for row in game.tables["Unit"].rows:
        if row["ID"] in pets:
            row["DamageType"] = "AP" if row.get("DamageType") == "AD" else "AD"
    for row in game.tables["FairyLevel"].rows:
        row["AttrValue1"] = 55

    changes = lines(project, small_game(), game)

    assert {"hero", "artifact", "Phantimal", "charm"} <= {each["subject"] for each in changes}
    assert [each for each in changes if not each["cells"] and "text changed" not in each["summary"]] == []


def test_notes_that_tell_of_a_level_withheld_since_are_not_published():
    warnings = []
    release = Unreleased(levels=frozenset({(1, 62)})).to_json()
    job = SimpleNamespace(read=lambda target: release, warn=warnings.append)

    def notes(row):
        change = {"subject": "hero", "name": "A", "summary": "new", "cells": [{"table": "Skill", "row": row}]}
        return {"changes": [change]}

    assert public_notes(notes([1, 61]), job) == notes([1, 61])
    assert public_notes(notes([1, 62]), job) is None
    assert len(warnings) == 1
