"""`wiki_push` on a real MediaWiki that has editors, sysops and outages. Each test has a hero of its own."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from random import Random

import pytest

from gamelode.afkj.wiki.push import client
from gamelode.demo.afkj.art import add_art
from gamelode.demo.afkj.content import skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.errors import GamelodeError


def our_page(site, title):
    return (site.project.out / f"wiki/pages/heroes/{title}.wiki").read_text("utf-8").strip()


def test_a_first_push_fills_adopts_and_keeps(site):
    ours = our_page(site, "Marigold")
    by_hand = ours.replace("The Lamplighter", "The Lamplighter <gallery>\nA.png|Old\n</gallery>")
    by_hand = re.sub(r"(release_date *= ).*", r"\g<1>2026-01-05", by_hand)
    by_hand = re.sub(r"(\|full .*?) ally ", r"\1 [[Allies|ally]] ", by_hand, count=1)
    by_hand = by_hand.replace("Marigold turns the tide.", "Mine. ''Checked in game.''")
    site.wiki.start_afresh("Marigold", re.sub(r"\|faction .*\n", "", by_hand).replace("= Warrior", "="))

    run, _ = site.push(hero="marigold", apply=0)
    summary = run.output[run.output.index("\nTo create (") :]
    assert "To edit (1):\n  Marigold: Character Infobox faction: added, Character Infobox class" in summary
    assert f"Marigold keeps what editors wrote: {site.wiki.root}/index.php" in summary
    assert "release date: “2026-01-05” where the game has “2026-01-08”" in summary.replace("_", " ")

    site.push(hero="marigold")
    assert sorted(site.wiki.text("Marigold").splitlines()) == sorted(by_hand.splitlines())
    assert site.push(hero="marigold")[1] == {}

    before = site.wiki.text("Marigold")
    site.forget()
    skill(site.game, 1, 12)["PlusRatio"] = 0.83  # a value that was adopted
    site.patch(1, 0.77)  # and one in the editor's text
    site.push(hero="marigold")
    assert site.wiki.text("Marigold") == before.replace("HP|75%", "HP|77%").replace("b|80%", "b|83%", 1)


def test_a_patch_is_applied_inside_an_editors_text(site):
    title = "Bramble"
    site.patch(2, 3.4)
    site.push(hero=title)
    site.replace(title, "{{ATK|340%}}", "[[Area damage|a wide]] {{ATK|340%}}")
    for ratio, was, now in ((4.4, "340%", "440%"), (3.4, "440%", "340%")):
        before = site.wiki.text(title)
        site.patch(2, ratio)
        run, changes = site.push(hero=title)
        assert site.wiki.text(title) == before.replace(was, now)
        assert changes[title].endswith(f"merged: Skill Ultimate full: {was} → {now}")
        assert "warning" not in run.output
        site.forget()

    site.replace(title, "340%", "345%")
    site.patch(2, 4.4)
    for apply in (1, 0):
        run, changes = site.push(hero=title, apply=apply)
        assert title not in changes
        clash = run.output.splitlines()[-3:-1]
        assert re.fullmatch(rf"warning: Bramble clashes with the game: {site.wiki.root}/\S+Bramble", clash[0])
        assert clash[1] == "  Skill Ultimate full: 340% → 440% not applied"


def test_parser_functions_are_left_whole(site, shared):
    reported = (shared / "afkj/reports/wiki-parser-function/page.wiki").read_text("utf-8")
    tier = re.search(r"\|tier .*\n", reported)[0]
    theirs = tier + "|note = {{#if:<nowiki>}}|title=</nowiki>|a|b}}\n|title "
    right = our_page(site, "Quill").replace("|title ", theirs, 1)
    site.wiki.start_afresh("Quill", right.replace("The Storm Chaser", "Stale words"))
    site.push(hero="quill", takeover=1)
    assert site.wiki.text("Quill") == right

    # Only MediaWiki's own parse tree knows that this bar ends no parameter.
    site.replace("Quill", "The Storm Chaser", "Stale -{a|b}- words")
    run, changes = site.push(hero="quill", takeover=1)
    assert (changes, "Quill is left alone: its markup is too unusual" in run.output) == ({}, True)


def test_our_parse_is_mediawikis(site):
    wiki, random = client.Wiki(site.wiki.url, print, writing=False), Random(1)
    pieces = "{{a {{b| {{{ }} }} }}} | | = == \n \n= [[ ]] { } 3<5 <!-- --> <nowiki> </nowiki> <pre/> {| |}"
    for _ in range(60):
        text = "{{c|" + "".join(random.choices(pieces.split(" "), k=14)) + "}}"
        assert wiki.parser.agrees(text, wiki.parse_tree(text)), text


def test_a_hidden_revision_counts_as_an_editors(site):
    title = "Osric"
    site.push(hero=title)
    site.replace(title, "Life of osric.", "What an editor knows.")
    hidden = site.wiki.revision(title)
    site.patch(5, 1.5)
    site.push(hero=title)
    site.wiki.write("revisiondelete", type="revision", ids=hidden, hide="content|comment|user")
    site.forget()
    before = site.wiki.text(title)
    site.patch(5, 1.6)
    site.push(hero=title)
    assert site.wiki.text(title) == before.replace("150%", "160%") != before


def test_a_move_is_followed_and_expired_protection_ignored(site):
    wiki = site.wiki
    site.push(hero="juniper")
    for old, new in (("Juniper", "Juniper (hero)"), ("Juniper (hero)", "Juniper the Green")):
        wiki.write("move", **{"from": old, "to": new}, noredirect=1)
    wiki.write("protect", title="Juniper the Green", protections="edit=sysop", expiry="1 week")
    site.patch(6, 1.5)
    assert "it is protected" in site.push(hero="juniper")[0].output
    with closing(sqlite3.connect(wiki.folder / "my_wiki.sqlite")) as database, database:
        database.execute("UPDATE page_restrictions SET pr_expiry = '20200101000000'")
    assert list(site.push(hero="juniper")[1]) == ["Juniper the Green"]
    assert wiki.text("Juniper") is None


def test_a_new_skill_gets_past_an_unknown_type(site):
    title, ours = "Quill", our_page(site, "Quill")
    seasonal = "{{Skill\n|type = Season Skill\n|name = Mine\n}}\n{{Skill/Footer}}"
    renamed = ours.replace("= Skill II\n", "= Second Skill\n").replace("{{Skill/Footer}}", seasonal)
    focus = r"(?s)\{\{Skill\n\|type += Hero Focus\n.*?\n\}\}\n"
    site.wiki.start_afresh(title, re.sub(focus, "", renamed))
    site.push(hero=title)
    assert site.wiki.text(title) == renamed


def test_upcoming_goes_when_the_day_has_come(site):
    title, index = "Lady Ember", site.project.out / "wiki/index.json"
    built = index.read_text("utf-8")

    def push_with_date(day):
        index.write_text(re.sub(r'("upcomingUntil": ")[^"]*', rf"\g<1>{day}", built), "utf-8")
        site.push(hero="lady-ember")
        index.write_text(built, "utf-8")
        return site.wiki.text(title)

    upcoming = push_with_date("2999-01-01")
    line = re.search(r"\|type += Upcoming\n", upcoming)[0]
    assert push_with_date("2020-01-01") == upcoming.replace(line, "")
    site.wiki.edit(title, upcoming)  # an editor knows of a delay
    assert push_with_date("2020-01-01") == upcoming


def test_a_second_import_is_not_taken_for_the_pages_past(site):
    title = "Tess & Tink"
    for ratio in (1.5, 1.6):
        site.patch(4, ratio)
        dump = (site.project.out / "wiki/import.xml").read_text("utf-8")
        others = r"<page>\s*<title>(?!Tess &amp; Tink<).*?</page>"
        site.wiki.write(
            "import", files={"xml": re.sub(others, "", dump, flags=re.DOTALL)}, interwikiprefix="g"
        )
    run, changes = site.push(only="Tess*")
    assert (changes[title].endswith("150% → 160%"), "warning" in run.output) == (True, False)


def test_an_older_build_is_refused_from_any_machine(site):
    site.game.build = 1020
    site.patch(8, 2.0)
    site.push(hero="morrow")
    site.forget()
    site.game.build = 1019
    skill(site.game, 4, 11)["PlusRatio"] = 1.7
    site.patch(8, 1.9)
    for hero in ("morrow", "tess-tink"):
        run, changes = site.push(hero=hero, ok=False)
        assert (changes, "already has game 1.0.0, data build 1020" in run.output) == ({}, True)
    assert list(site.push(hero="morrow", force=1)[1]) == ["Morrow"]
    assert "Tess & Tink" in site.push(hero="tess-tink")[1]


def test_a_dump_takes_no_picture_or_story_away(site, project):
    add_art(site.game)
    site.patch(7, 1.77)
    titles = ("Lady Ember", "Festival Finery", "Marigold", "Module:Gamelode/items/1.json")
    site.wiki.start_afresh("Marigold", our_page(site, "Marigold"))
    site.push(only=",".join(titles))
    before = [site.wiki.text(title) for title in titles]
    assert all(".png" in text for text in before)

    game = deepcopy(site.game)
    skill(game, 7, 11)["PlusRatio"] = 1.78
    del game.tables["TrustStory"]
    project.doit("wiki", source=write_dump(game, project.folder / "dump"))
    assert not re.search(rb"\.png|no moon", project.files("wiki")["wiki/pages/heroes/Marigold.wiki"])
    project.doit("wiki_push", wiki=site.wiki.url, apply=1, only=",".join(titles))
    assert [site.wiki.text(title) for title in titles] == [text.replace("177%", "178%") for text in before]


def test_a_dump_that_keeps_an_installs_art_still_has_its_build(site):
    site.project.doit("wiki", source=write_dump(site.game, site.folder / "dump"))
    [summary] = site.push(only="Category:Events")[1].values()
    assert f"build {site.game.build}," in summary


def test_edits_are_flagged_as_a_bots_or_the_user_is_told(site):
    assert "High-volume" not in site.push(only="Category:Bosses")[0].output
    flagged = site.wiki.call("query", list="recentchanges", rcuser="Lodebot", rctype="new", rcprop="flags")
    assert {each["bot"] for each in flagged["recentchanges"]} == {True}
    site.wiki.configure('$wgGrantPermissions["highvolume"]["bot"] = false;')
    assert "High-volume editing" in site.push(only="Category:Bosses")[0].output


@pytest.mark.parametrize(
    ("php", "said", "most"),
    [
        (
            'if (isset($_POST["titles"]) || filesize("$dir/intercepted") > 6) { STOP(403) }',
            "every request",
            9,
        ),
        ('if (($_POST["action"] ?? "") == "edit") { STOP(403) }', "refuses every edit", 20),
        ('if (isset($_POST["titles"])) { header("Retry-After: 86400"); STOP(429) }', "wait 86,400 s", 8),
    ],
)
def test_an_outage_stops_the_push_once(site, php, said, most):
    site.wiki.intercept(re.sub(r"STOP\((\d+)\)", r"http_response_code(\1); exit;", php))
    run, _ = site.push(only="Template:*", ok=False)
    assert len(re.findall(f"(?m)^error: .*{said}", run.output)) == 1
    assert len(site.wiki.intercepted.read_text()) <= most


def test_retry_after_is_honoured_for_ten_minutes(site, monkeypatch):
    wiki, slept = client.Wiki(site.wiki.url, print, writing=True), []
    monkeypatch.setattr(client.time, "sleep", slept.append)
    site.wiki.intercept('header("Retry-After: 45"); http_response_code(503); exit;')
    with pytest.raises(GamelodeError, match=r"ten minutes: HTTP 503"):
        wiki.last_summaries()
    assert (slept[0], 550 < sum(slept) <= 600) == (45, True)


def test_version_and_build_number_an_install_that_states_neither(site, project):
    source = shutil.copytree(site.folder / "game", project.folder / "game")
    next(source.rglob("Version.jsone")).unlink()
    project.configure(source=str(source))
    assert "not a version number" in project.doit("feed", version="new", ok=False).output
    project.doit("feed", version="1.7.2", build=14012)
    project.doit("accept")
    assert project.json("baseline/baseline.json")["dataBuild"] == 14012
    assert "older than the baseline's 14012" in project.doit("feed", "wiki", build=13753).output
    assert json.loads((project.out / "wiki/index.json").read_bytes())["gameVersion"] == "1.7.2"
