"""Patch notes from the tables: a real patch against its known changes, and made-up ones for the rest."""

import json
import re
import shutil
import zipfile

import pytest

from gamelode.afkj.formats.table import Table
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.partitions import missing_partitions
from gamelode.demo.afkj.art import add_art, repaint
from gamelode.demo.afkj.content import ARTIFACT_CASTER, CHARM_CASTER, made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.game import KEY, GameTable
from gamelode.demo.afkj.install import write_install
from gamelode.demo.ragnarok import tables
from gamelode.demo.ragnarok.archives import write_client
from tests.forked import ForkedProject
from tests.project import ROOT

DAY, JULY_2 = 86_400, 1_782_950_400


@pytest.fixture(scope="module")
def real(shared, tmp_path_factory):
    """The notes from 1.7.1 to 1.7.2, with nothing but the baseline kept between the two."""
    builds, project = shared / "afkj/builds", ForkedProject(tmp_path_factory.mktemp("real"))
    project.configure(languages=["en"])
    project.doit("feed", "accept", source=builds / "1.7.1")
    project.doit("clean")
    project.source = builds / "1.7.2"
    project.doit("feed", "diff", source=project.source)
    project.answers = json.loads((builds / "1.7.1-1.7.2.json").read_bytes())
    project.notes = project.json("build/diff.json")
    project.markdown = (project.out / "build/diff.md").read_text("utf-8")
    return project


def test_every_known_change_of_a_real_patch_is_told(real):
    told = [cell for change in real.notes["changes"] for cell in change["cells"]]
    wanted = [{key: entry[key] for key in told[0]} for entry in real.answers["mustTell"]]
    assert len(wanted) == 64
    assert [cell for cell in wanted if cell not in told] == []
    assert "table" not in {change["subject"] for change in real.notes["changes"]}
    assert {change["name"] for change in real.notes["changes"]}.isdisjoint(real.answers["unchangedHeroes"])
    assert {change["name"] for change in real.notes["changes"] if change["subject"] == "hero"}.isdisjoint(
        real.answers["unchangedKits"]
    )
    for family in real.notes["tables"].keys() & real.answers["tables"].keys():
        assert real.notes["tables"][family] == real.answers["tables"][family], family
    assert {"Skill", "DraftHeroMod", "Item"} < real.notes["tables"].keys()


def test_a_real_patch_reads_as_notes(real):
    headings = re.findall(r"^## (.*)", real.markdown, re.MULTILINE)
    assert headings[:4] == ["New heroes", "Balance changes", "Mode rules", "Phantimals"]
    assert real.markdown.startswith("# Patch notes: 1.7.1 → 1.7.2\n")
    for line in (
        "- Orion: new hero, Lightbearer Warrior, release date 2026-07-17",
        "- **Kazim**\n  - Initial energy 700 → 600\n  - Normal attack: energy gain 60 → 80",
        "  - Skill II Lv1–4 “Stormy Dominion”\n    - “Allies inside the wind field gain 25 → 30 Haste.”",
        "- Perseus, Honor Duel: damage dealt −10% → −20%, damage taken +10% → +15%",
    ):
        assert f"\n{line}\n" in real.markdown
    assert re.search(r"- Skill I Power scaling “Soaring Falcon”: .*\+40% → 50% per Power", real.markdown)
    assert "- Silven: left the Honor Duel pool\n" in real.markdown
    assert re.search(r"- Reruns: .*Valen", real.markdown)
    assert not re.search(r"SArg|ep7|(Item|Offer|Unit|Event|group) \d|true\b|false|\[\d", real.markdown)


def test_upcoming_has_the_heroes_that_players_lack_and_no_stock_units(real):
    real.doit("upcoming", source=real.source)
    heroes = real.json("build/upcoming.json")["heroes"]
    assert [(hero["id"], hero["releaseDate"]) for hero in heroes] == [
        (128, "2026-07-17"),
        (131, None),
        (133, None),
    ]
    assert "dealing 40% (ATK) damage 8 times" in (real.out / "build/upcoming.md").read_text("utf-8")


def table(keys, *rows):
    defaults = {name: [] if isinstance(cell, list) else None for row in rows for name, cell in row.items()}
    return GameTable(defaults | dict.fromkeys(keys.split(), KEY), list(rows))


def small_game(*, patched=False):
    game = made_up_game(4, ("en", "zh"))
    if patched:
        patch(game)
    for name in [name for name in game.tables if name.startswith(("Item", "Schedule", "Activity", "Tavern"))]:
        del game.tables[name]

    def say(text):
        return game.say(f"中{text}", en=text)

    timing = {"Type": 1, "ActiveDays": 0, "EndDays": 7, "IsEndless": False, "ParamID": 0}
    game.tables |= {
        "Schedule": table("ID", {"ID": 1, "Name": say("Kite Fair"), **timing}),
        "ScheduleOpen": table("ID", {"ID": 1, "StartDate": JULY_2, "ScheduleIDs": [1], "IsEnable": True}),
        "Activity": table("ID", {"ID": 1, "ScheduleID": 1, "Name": None}),
        "TavernPool": table("PoolID", {"PoolID": 1, "TavernUpHeroID": 0}),
        "Item/Item_Main": table(
            "ID", {"ID": 1, "Name": say("Old Rope"), "Category": "Tool", "Icon": "a.png"}
        ),
        "Shop": table("Type", {"Type": 3, "DisplayName": say("Harbour Store")}),
        "ShopSlot": table("ShopType SlotID", {"ShopType": 3, "SlotID": 1, "GroupID": 30}),
        "ShopGoods": table("ID", {"ID": 1, "GroupID": 30, "Goods": [1, 1, 5], "MaxBuyAmount": 1}),
        "DuelHeroInfluence": table("HeroID", {"HeroID": 1, "Enable": True, "MakeDmgFix": 0, "TakeDmgFix": 0}),
    }
    return game, say, timing


def notes(project, before, after, **variables):
    project.configure(languages=["en", "zh"])
    project.doit("feed", "accept", source=write_dump(before, project.folder / "before"))
    project.doit("feed", source=write_dump(after, project.folder / "after"))
    project.doit("diff", **variables)
    return (project.out / "build/diff.md").read_text("utf-8")


def test_dates_items_shops_and_seasonal_skills(project):
    before, (game, say, timing) = small_game()[0], small_game()
    tables = game.tables
    tables["Schedule"].add(ID=2, Name=say("Moon Race"), **timing)
    tables["Activity"].add(ID=2, ScheduleID=2)
    tables["Schedule"].add(ID=3, **timing | {"Type": 40, "ParamID": 2})
    tables["TavernPool"].add(PoolID=2, TavernUpHeroID=2)
    tables["ScheduleOpen"].add(ID=2, StartDate=JULY_2 + 14 * DAY, ScheduleIDs=[1, 2, 3], IsEnable=True)
    tables["Item/Item_Main"].rows = [{"ID": 2, "Name": say("Lantern"), "Category": "Tool"}]
    tables["ShopGoods"].add(ID=2, GroupID=30, Goods=[1, 2, 10])
    tables["DuelHeroInfluence"].add(HeroID=2, Enable=True, MakeDmgFix=0, TakeDmgFix=0)
    skill(game, CHARM_CASTER, 202)["SArg1"] = 77
    skill(game, ARTIFACT_CASTER, 103)["SArg1"] = 66
    for hero in (1, 3, 4):
        tables["Unit"].row(hero)["StartMP"] = 999
        before.tables["Unit"].row(hero)["StartMP"] = 100

    text = notes(project, before, game)

    for line in (
        "Initial energy 100 → 999: ",
        "Bramble: new banner, 2026-07-16 to 2026-07-22",
        "Moon Race: new event, 2026-07-16 to 2026-07-22",
        "Kite Fair: runs 2026-07-16 to 2026-07-22",
        "Lantern: new item",
        "Old Rope: removed",  # only the baseline still has this name
        "Lantern × 10: new offer, in Harbour Store",
    ):
        assert text.count(f"\n- {line}") == 1, line
    assert len(re.findall(r"Tier 2.* → 77", text)) == len(re.findall(r"Lv3.* → 66", text)) == 1
    assert text.count("999") == 1
    assert "Duel" not in text


def test_a_translation_mended_along_with_a_number_is_told_too(project):
    before, after = small_game()[0], small_game()[0]
    ultimate = skill(after, 1, 11)
    ultimate["PlusRatio"] = 9.87
    after.text["en"][text_key(ultimate["Description"])] += " Cannot miss."

    text = notes(project, before, after)

    assert "→ 987%" in text
    assert "Cannot miss" in text


def test_a_table_in_another_shape_loses_only_its_own_part(project):
    before, after = small_game()[0], small_game(patched=True)[0]
    after.tables["ScheduleOpen"] = table("ID", {"ID": 1, "Begins": 5})
    del after.tables["TavernPool"]

    text = notes(project, before, after)

    assert "The tables of events are not as this gamelode knows them" in text
    assert "Only one side has these tables: TavernPool." in text
    assert "cooldown 11 → 9" in text


def test_tables_of_another_build_are_not_taken_for_the_feeds(project):
    before, after = small_game()[0], small_game(patched=True)[0]
    notes(project, before, before)
    project.doit("tables", source=write_dump(after, project.folder / "later"))

    baseline = project.files("baseline")
    for task in ("diff", "accept"):
        assert "`feed` is of another build" in project.doit(task, ok=False).output
    assert project.files("baseline") == baseline


def test_a_damaged_archive_is_named_and_accept_replaces_it(project):
    game = small_game()[0]
    notes(project, game, game)
    archive = project.out / "baseline/tables.zip"
    whole = archive.read_bytes()
    assert "tables/Unit.json" in zipfile.ZipFile(archive).namelist()
    for damaged in (whole[:-30], whole[:100] + bytes(200) + whole[300:]):
        archive.write_bytes(damaged)
        assert re.search(r"tables\.zip: .*damaged", project.doit("diff", ok=False).output)
    project.doit("accept")
    assert archive.read_bytes() == whole


def test_a_baseline_of_format_1_opens_whole(project):
    """Release 5001d48 wrote it, from the made-up games: three heroes, a portrait and a client's tables."""
    game, source, client = made_up_game(3, ("en", "zh")), project.folder / "game", project.folder / "client"
    patch(game)
    add_art(game)
    repaint(game, hero_id=2)
    write_install(game, source)
    write_client(client, tables.files(patched=True))
    project.configure(languages=["en", "zh"])
    project.doit("feed", "ro_tables", source=source, client=client)
    project.doit("images", source=source, hero="bramble")
    shutil.copytree(ROOT / "tests/released/baseline", project.out / "baseline")

    output = project.doit("diff", client=client).output

    assert output.count("The baseline keeps no tables") == 1
    assert re.search(r"Marigold\n +Ultimate Lv1 “.+”: “.+ 75% → 80% .+”", output)
    for line in ("Wren: new hero", "cooldown 11 → 9", "heroes/bramble: repainted", "ew item"):
        assert line in output
    project.doit("accept", source=source, client=client)
    assert project.json("baseline/baseline.json")["formatVersion"] == 3
    assert "no changes" in project.doit("diff", client=client).last_line


def test_a_partition_that_the_source_lacks_is_named_until_it_is_back(project):
    source = write_dump(made_up_game(2, ("en",)), project.folder / "dump")
    lost = source / "Tables/Skill/Skill_1.json"
    content = lost.read_bytes()
    lost.unlink()
    for task in ("tables", "verify"):
        output = project.doit(task, source=source).output
        assert re.search(r"lacks 1 of the \d+ partitions of Skill, which hold 1 of .*: Skill_1", output), task
    lost.write_bytes(content)
    assert "lacks" not in project.doit("tables", "verify", source=source).output


def test_a_split_table_keeps_its_partitions_a_folder_deeper():
    rows = [{"ID": id, "Partition": suffix} for id, suffix in enumerate(["_A_0", "_B_0", "_B_0", "_AIndex"])]
    index = Table.keyed(rows[0], (), ["ID"], rows, "")
    [warning] = missing_partitions("Field/SplitIndex", index, ["Field/Split/Field_A_0"])
    assert warning.endswith("1 of the 2 partitions of Field, which hold 2 of its 3 indexed keys: Field_B_0")
