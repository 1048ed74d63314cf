"""Each gate finds its fault, and the fix that it suggests works."""

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.formats.text import LANGUAGES, text_key
from gamelode.afkj.gates.shape import check_files
from gamelode.afkj.rules.findings import Findings
from gamelode.demo.afkj.content import CHARM_CASTER, SEASON, made_up_game, skill
from tests.afkj.feed.memory import attempt, blank, rename, reword

REFINEMENT = "精炼${1}级：竞技模式下，提升${2}"


def clash(game):
    reword(game, game.tables["Unit"].row(2), "DisplayName", en="Marigold!")


def climbing_partition(game):
    game.tables["Skill/Skill/../../x"] = game.tables.pop(f"Skill/Skill{game.skill_index()[1]}")


def same_charm_slug(game):
    for row in game.tables[f"Skill/Skill{game.skill_index()[CHARM_CASTER]}"].rows:
        if row["SkillName"] == "gemskill_ep2dew":
            row["SkillName"] = "ep2hearth"


FIXABLE = [
    ("S3", "Skill", lambda game: rename(game, "Skill", "CD", "Cooldown")),
    ("S3", "Skill", lambda game: rename(game, "Skill", "SArg1", "SkillArg1")),
    ("S3", "Unit", lambda game: rename(game, "Unit", "DisplayName", "ShownName")),
    ("S3", "FairyLevel", lambda game: rename(game, "FairyLevel", "AttrValue2", "AttrAmount2")),
    ("S7", "marigold", lambda game: game.tables["Exclusive"].row(1).update(ExtraSkillID=77)),
    ("S7", "marigold", lambda game: skill(game, 1, 11).update(SkillLevel="one")),
    ("S7", "marigold", lambda game: game.tables["GemSuit"].row(1, 4).update(SkillID=101)),
    ("S7", "marigold", lambda game: game.tables.pop(f"Skill/Skill{game.skill_index()[1]}")),
    ("S7", "marigold", climbing_partition),
    ("S8", "Season", lambda game: game.tables["Season"].row(SEASON - 1).update(IsOnline=True)),
    ("S8", "Season", lambda game: game.tables["Season"].row(SEASON).update(IsOnline=False)),
    ("M1", "marigold", lambda game: skill(game, 1, 21).update(CD="soon")),
    ("M1", "marigold", lambda game: skill(game, 1, 22).update(SkillLevel=1)),
    ("M2", "marigold", lambda game: reword(game, fr="{SArg99%} de dégâts")),
    ("M2", "marigold", lambda game: reword(game, en="{SArg1*2}s")),
    ("M2", "marigold", lambda game: skill(game, 1, 11).update(PlusRatio=None)),
    ("M3", "marigold", blank),
    ("M3", "marigold", lambda game: skill(game, 1, 11).update(Description="404")),
    ("M3", "marigold", lambda game: skill(game, 1, 11).update(Description=None)),
    ("M3", "ep2hearth", lambda game: blank(game, skill(game, CHARM_CASTER, 101))),
    ("M5", "marigold", lambda game: reword(game, zh="[dazle]目眩[/]")),
    ("M6", "marigold", lambda game: skill(game, 1, 1002).update(Description=game.say("404", en=" ", zh=""))),
    ("M7", "marigold", clash),
    ("M7", "ep2hearth", same_charm_slug),
    ("M7", "unnamed-2", lambda game: blank(game, game.tables["Unit"].row(2), "DisplayName")),
]


@pytest.mark.parametrize(("code", "subject", "damage"), FIXABLE)
def test_an_error_publishes_nothing_until_its_fix_is_pasted(game, code, subject, damage):
    damage(game)
    failed = attempt(game)
    assert failed.found("error") == [(code, subject)]
    assert (failed.report["status"], failed.api) == ("failed", {})
    assert [gate["code"] for gate in failed.report["gates"] if gate["status"] == "failed"] == [code]
    assert [gate["status"] for gate in failed.report["gates"] if gate["code"] == "C2"] == ["skipped"]

    fixed = attempt(game, **failed.report["suggestedConfig"])
    assert (fixed.found("error"), fixed.report["status"]) == ([], "passed")
    assert fixed.heroes()


def test_a_whole_game_has_no_findings():
    assert attempt(made_up_game(languages=LANGUAGES)).report["findings"] == []


def test_a_renamed_unit_column_does_not_hide_a_renamed_skill_column(game):
    rename(game, "Unit", "DisplayName", "ShownName")
    game.tables["Skill/Skill_5"].defaults["Cooldown"] = game.tables["Skill/Skill_5"].defaults.pop("CD")

    assert attempt(game).found("error") == [("S3", "Unit"), ("S3", "Skill")]


def test_all_findings_come_in_one_run_and_their_fixes_keep_the_config(game):
    rename(game, "Fairy", "MaxLevel", "TopLevel")
    rename(game, "Skill", "InitCD", "FirstCD")
    clash(game)
    blank(game)
    skill(game, 3, 1002)["Description"] = "404"
    reword(game, skill(game, 4, 11), en="{Nope} [what]is this[/]")
    config = {"awakeningLv2Blocklist": ["osric"], "slugOverrides": {"heroes": {"6": "june"}}}

    failed = attempt(game, **config)

    assert [code for code, _ in failed.found("error")] == ["S3", "S3", "M2", "M3", "M5", "M6", "M7"]
    suggested = failed.report["suggestedConfig"]
    assert suggested["awakeningLv2Blocklist"] == ["osric", "quill"]
    assert suggested["slugOverrides"] == {"heroes": {"6": "june", "2": "marigold-2"}}
    assert attempt(game, **config | suggested).found("error") == []


def test_a_renamed_column_is_told_from_its_lookalikes(game):
    before = attempt(game).api["skillNumbers.json"]
    for name, table in game.tables.items():
        if name.startswith("Skill/"):
            table.defaults |= {"GlobalCD": 0, "SimpleDescription": None}
    rename(game, "Skill", "CD", "Cooldown")
    rename(game, "Skill", "Description", "Desc")
    suggested = attempt(game).report["suggestedConfig"]
    assert suggested == {"renamedColumns": {"Skill": {"CD": "Cooldown", "Description": "Desc"}}}
    assert attempt(game, **suggested).api["skillNumbers.json"] == before


def test_a_column_that_is_just_gone_gets_no_guess(game):
    del game.tables["Unit"].defaults["StartMP"]
    finding = attempt(game).finding("S3")
    assert (finding["message"], finding["config"]) == ("The column StartMP is missing from Unit.", None)


def test_missing_tables(game):
    del game.tables["SkillBuff"]
    made = attempt(game)
    assert ("S2", "SkillBuff") in made.found("warning")
    assert "skillNumbers.json" in made.api
    assert "buffs.json" not in made.api
    del game.tables["SkillKeywords"], game.tables["Season"]
    assert sorted(attempt(game).found("error")) == [("S2", "Season"), ("S2", "SkillKeywords")]


def test_english_is_required(game):
    del game.text["en"], game.tables["GemSuit"]
    assert attempt(game, holdBackHeroes=["quill"]).found("error") == [("S2", "GemSuit"), ("S4", "en")]


def test_other_languages(game):
    assert attempt(game).found("warning") == [("S5", "languages")]
    assert attempt(game, languages=["zh"]).report["findings"] == []
    assert attempt(game, languages=["de", "ge"]).found("error") == [("S5", "de"), ("S5", "ge")]
    assert attempt(game, dropped=["ge"]).finding("S6")["config"] == {"languages": ["en", "fr", "zh"]}


def test_a_stray_brace_is_kept_with_a_warning(game):
    reword(game, fr="PV×SArg1%} et {SArg1} s")
    made = attempt(game)
    assert made.text("fr") == "PV×SArg1%} et [[2.5]] s"
    assert ("M2", "marigold") in made.found("warning")


def test_english_stands_in_for_a_blank(game):
    reword(game, fr='<sprite name="a"> ')
    made = attempt(game)
    assert made.text("fr") == made.text("en")
    assert made.finding("M3")["message"] == "ultimate Lv1: blank in fr. English is used."


def test_languages_must_agree(game):
    files, findings = attempt(game).api, Findings()
    del files["fr/skills.json"]["heroes"]["quill"]["skills"]["ex"]
    files["zh/charms.json"]["charms"].pop()
    check_files({path: orjson.dumps(file) for path, file in files.items()}, Outline(), findings)
    assert [(each.code, each.subject) for each in findings] == [("M4", "quill")] * 2 + [("M4", "ep2hearth")]


def test_the_blocklist_tells_when_it_is_no_longer_needed(game):
    assert ("M6", "quill") in attempt(game, awakeningLv2Blocklist=["quill"]).found("warning")


def test_a_reworded_term_is_reported_and_can_be_configured(game):
    for texts in game.text.values():
        texts[text_key("必杀技")] = texts.pop(text_key("终极技能"))
    assert "ultimate" in attempt(game).finding("M8")["message"]
    made = attempt(game, termSources={"ultimate": "必杀技"}, languages=["fr"])
    assert (made.api["fr/skills.json"]["_meta"]["terms"]["ultimate"], made.found("warning")) == ("Ultime", [])


def test_the_known_later_wording_of_a_refinement_is_followed(game):
    before, later = attempt(game).heroes(), REFINEMENT.replace("模式下", "模式中")
    for texts in game.text.values():
        texts[text_key(later)] = texts.pop(text_key(REFINEMENT))
    made = attempt(game)
    assert made.heroes() == before
    assert made.finding("M8")["config"] == {"termSources": {"refinement": later}}


def test_content_that_has_vanished_is_not_passed_over(game):
    game.tables["GemSuit"].rows.clear()
    game.tables["ExclusiveHeroLevel"].row(1, 29).update(PVPCRIT=0, PVPHAST=0)
    game.tables["SkillBuff"].rows.pop(0)
    expected = [("S7", "marigold"), ("S7", "SkillBuff"), ("S8", "GemSuit")]
    assert attempt(game, languages=["en"]).found("warning") == expected


def test_an_unknown_faction_is_null(game):
    game.tables["Unit"].row(1)["HeroTagID"] = 9
    made = attempt(game)
    assert made.heroes()["marigold"]["faction"] is None
    assert ("S7", "marigold") in made.found("warning")


@pytest.mark.parametrize("key", ["includeHeroes", "holdBackHeroes", "awakeningLv2Blocklist"])
def test_a_misspelt_hero_is_refused_with_the_nearest(game, key):
    finding = attempt(game, **{key: ["marygold"]}).finding("C1")
    assert (finding["severity"], finding["subject"], finding["fix"]) == (
        "error",
        key,
        "Did you mean 'marigold'?",
    )


def test_an_override_warns_once_the_game_changes_its_text(game):
    key = reword(game, en="Old {SArg1}")
    override = {"language": "en", "key": key, "replaces": "Old {SArg1}", "text": "Mine {SArg1}"}
    config = {"textOverrides": [override], "languages": ["en"]}
    made = attempt(game, **config)
    assert (made.text(), made.found("warning")) == ("Mine [[2.5]]", [])

    reword(game, en="New")
    made = attempt(game, **config)
    assert made.text() == "Mine [[2.5]]"
    assert made.finding("C2")["config"] == {"textOverrides": [override | {"replaces": "New"}]}

    skill(game, 1, 11)["Description"] = game.say("另一句", en="Another")
    assert "no longer" in attempt(game, **config).finding("C2")["message"]


def test_game_text_stays_text_in_the_markdown_report(game):
    reword(game, en="{<b>*x*</b>}")
    markdown = attempt(game).files["build/report.md"].decode()
    assert r"{\<b\>\*x\*\</b\>}" in markdown
    assert "<b>" not in markdown.partition("```")[0]


CELLS = st.sampled_from([None, True, -1, 0, 1.5, 1e300, 2**62, "", "x", "7", [], [None], [[1]], {"a": 1}])


@settings(max_examples=20)
@given(st.data())
def test_no_cell_makes_the_feed_crash(data):
    game = made_up_game(heroes=1, languages=["en"])
    for _ in range(3):
        table = game.tables[data.draw(st.sampled_from(sorted(game.tables)))]
        columns = [name for name in table.defaults if name not in table.keys and not name.startswith("SArg")]
        data.draw(st.sampled_from(table.rows))[data.draw(st.sampled_from(columns))] = data.draw(CELLS)
    made = attempt(game)
    assert bool(made.api) == (made.found("error") == [])
