"""`wiki_push` against a real MediaWiki. The tests share one wiki, each with a hero of its own."""

import html
import re
import signal
import subprocess

import pytest

from gamelode.afkj.wiki.push.client import split_address
from gamelode.demo.afkj.art import add_art, repaint
from gamelode.demo.afkj.content import skill
from gamelode.demo.afkj.world import add_item
from gamelode.errors import GamelodeError
from tests.afkj.feed.memory import reword
from tests.afkj.wiki.mediawiki import BOT_PASSWORD
from tests.afkj.wiki.pushing import CHECKPOINTS
from tests.project import ROOT

HOSTILE = (
    "[[Main Page]] a|b=c {{Nope}} ~~~~ <b>x</b> <!-- ''i'' &amp; __NOTOC__ http://a.invalid ISBN 0306406152"
)


def shown(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def assert_renders(wiki, title):
    page = wiki.html(title)
    assert not re.search("scribunto-error|<pre", page)
    assert re.findall(r'class="new" title="((?:Template|File|Module):[^"]*)', page) == []
    assert "{{" not in shown(page).replace("{{Nope}}", "")
    return page


def test_it_shows_then_writes_then_has_nothing_to_do(site, monkeypatch):
    site.wiki.edit("Template:ATK", "our own {{{1}}}")
    run, changes = site.push(hero="marigold", apply=0)
    assert changes == {}
    assert "+|name         = Marigold" in run.output
    assert run.last_line.endswith("apply=1 does that.")

    site.wiki.requests()
    _, changes = site.push(hero="marigold")
    assert [title for title in changes if ":" not in title] == ["Marigold"]
    assert {"Template:Skill", "Module:Gamelode", "Module:Gamelode/glossary.json"} < changes.keys()
    assert not {"Template:ATK", "Template:Event Infobox", "Module:Gamelode/items/1.json"} & changes.keys()
    assert all(each.get("maxlag") == "5" for each in site.wiki.requests() if each["action"] == "edit")
    page = assert_renders(site.wiki, "Marigold")
    assert "a shield of 75% + 15%\xa0×\xa0Power for 2.5s." in shown(page)
    assert 'title="The unit with the least energy."' in page

    for _ in range(2):
        assert site.push(hero="marigold")[1] == {}
        assert len([each for each in site.wiki.requests() if "titles" in each]) == 1
        site.forget()

    site.patch(1, 0.8)
    assert site.push(hero="marigold")[1] == {
        "Marigold": "gamelode: game 1.0.0, build 1000, Skill Ultimate full: 75% → 80%"
    }


def test_an_editors_work_outlives_every_push(site):
    hero, title = 2, "Bramble"
    site.push(hero=title)
    site.replace(title, "|faction ", "|race = Hedgehog <!-- seen in the story -->\n|faction ")
    site.replace(title, f"Life of {title.lower()}.", "A better life.")
    site.replace(title, "==Change History==", "==Tips==\nAn ''unclosed [[tip]].\n==Change History==")
    site.wiki.edit(title, re.sub(r"\{\{Hero Stories.*?\}\}\n", "", site.wiki.text(title), flags=re.DOTALL))
    reword(site.game, site.game.tables["Unit"].row(hero), "Description", en="A new life.")

    for ratio in (1.11, 1.22):
        before = site.wiki.text(title)
        site.patch(hero, ratio)
        run, changes = site.push(hero=title)
        assert changes.keys() - {CHECKPOINTS} == {title}
        assert site.wiki.text(title) == re.sub(
            r"(full   = .*?\{\{ATK\|)[0-9]+", rf"\g<1>{ratio * 100:.0f}", before, count=1
        )
        assert re.search("Bramble clashes.*\n  Character Infobox description: .* not applied", run.output)
        site.forget()

    site.wiki.edit(title, before)  # a revert
    assert site.push(hero=title)[1] == {}


def test_takeover_replaces_only_our_values(site):
    by_hand = (
        "Intro.\n{{character_Infobox\n| race = Human\n| class = Wrong\n| name = Osric\n"
        "| title = Mine<ref>x</ref>\n}}\n"
        "{{Skill|type=Skill I|name=Old|notes=Mine}}\nOutro."
    )
    site.wiki.edit("Osric", by_hand)
    assert "Name the pages" in site.push(takeover=1, ok=False)[0].output
    run, _ = site.push(hero="osric", takeover=1)
    text = site.wiki.text("Osric")
    assert text.startswith(
        "Intro.\n{{character_Infobox\n| race = Human\n| class = Rogue\n| name = Osric\n"
        "| title = The Hedge Knight\n| faction = Lightbearer\n"
    )
    assert re.findall(r"type *= *([\w ]+)", text)[:3] == ["Ultimate", "Skill I", "Skill II"]
    assert "{{Skill|type=Skill I|name=Falling Star|notes=Mine|range=" in text
    assert text.endswith("}}\nOutro.")
    assert "No place for a {{Hero Stories}} in Osric" in run.output
    site.forget()
    assert site.push(hero="osric")[1] == {}


def test_it_stays_away_where_it_is_not_wanted(site):
    wiki, title = site.wiki, "Juniper"
    site.push(hero=title)
    site.patch(6, 1.5)
    text = wiki.text(title)
    wiki.edit(title, text + "{{Bots|deny=Other, lodebot}}")
    run, changes = site.push(hero=title)
    assert (changes, "it asks bots to stay away" in run.output) == ({}, True)
    wiki.edit(title, text + "{{bots|deny=Other}}<!-- {{nobots}} -->")
    wiki.write("protect", title=title, protections="edit=sysop")
    assert "Juniper is left alone: it is protected" in site.push(hero=title)[0].output
    wiki.write("protect", title=title, protections="edit=all")

    wiki.write("move", **{"from": title, "to": "Juniper the Green"})
    assert list(site.push(hero=title)[1]) == ["Juniper the Green"]
    assert wiki.text(title).startswith("#REDIRECT")
    for text in ("#REDIRECT [[Main Page]]", "#REDIRECT [[Marigold]]", "A juniper is a shrub."):
        wiki.edit(title, text)
        run, changes = site.push(hero=title)
        assert (changes, "Juniper is left alone" in run.output) == ({}, True)
    wiki.write("delete", title=title)
    wiki.write("delete", title="Juniper the Green")
    assert "it was deleted on the wiki" in site.push(hero=title)[0].output
    assert wiki.text(title) is None


def test_an_edit_conflict_is_merged_and_a_busy_wiki_waited_for(site):
    title = "Lady Ember"
    site.push(hero="lady-ember")
    site.patch(7, 1.5)
    site.wiki.requests()
    (site.wiki.folder / "theirs.txt").write_text(
        site.wiki.text(title).replace("|buffs ", "|note = Mine\n|buffs ", 1)
    )
    site.wiki.configure(
        """
        function once($name) { return !file_exists("$GLOBALS[dir]/$name") && touch("$GLOBALS[dir]/$name"); }
        $GLOBALS["dir"] = $dir;
        $wgHooks["ApiMaxLagInfo"][] = function (&$info) { if (once("lagged")) $info["lag"] = 6; };
        $wgHooks["ApiBeforeMain"][] = function ($main) use ($dir) {
            if ($main->getRequest()->getVal("action") != "edit" || !once("interfered")) return;
            $page = WikiPage::factory(Title::newFromText("Lady Ember"));
            $text = new WikitextContent(file_get_contents("$dir/theirs.txt"));
            $page->doUserEditContent($text, User::newFromName("Admin"), "in between");
        };
        """
    )
    assert list(site.push(hero="lady-ember")[1]) == [title]
    assert [each["action"] for each in site.wiki.requests()].count("edit") == 2
    assert (site.wiki.folder / "lagged").exists()
    assert re.search(r"\|150%.*\n\|note = Mine", site.wiki.text(title))


def test_an_interrupted_push_carries_on_and_one_failure_stops_nothing(site):
    site.wiki.configure('$wgRateLimits["edit"]["user"] = [2, 3];')
    command = site.project.command("wiki_push", wiki=site.wiki.url, apply=1, only="events,bosses,skins")
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        assert any("The wiki asks for a pause" in line for line in process.stdout)
        assert any("created" in line for line in process.stdout)
        process.send_signal(signal.SIGKILL)

    site.wiki.configure('$wgSpamRegex = ["/Lamp-Eater/"];')
    run, changes = site.push(only="events,bosses,skins", ok=False)
    assert ("Lantern Fair" in changes, "Lamp-Eater Moth failed: the wiki refused" in run.output) == (
        True,
        True,
    )
    assert run.last_line.startswith("FAILED")
    site.wiki.configure()
    assert list(site.push(only="events,bosses,skins")[1]) == ["Lamp-Eater Moth"]
    for title in ("Lamp-Eater Moth", "Lantern Fair", "Rate Up Recruitment/2026-01-08", "Festival Finery"):
        assert_renders(site.wiki, title)


def test_the_games_text_stays_text(site):
    game, unit = site.game, site.game.tables["Unit"].row(4)
    reword(game, unit, "Description", en=f"* {HOSTILE}\n==h==")
    in_a_skill = HOSTILE.replace("{{Nope}} ", "")
    skill(game, 4, 11)["Description"] = game.say("敌意", en=f"{in_a_skill} [dazzle]a=b|c[/] {{SArg1}}")
    add_item(game, 77, game.say("物", en=HOSTILE), "Odd", Description=game.say("物说", en='"><i>' + HOSTILE))
    site.build()
    site.push(only="Tess*,Template:Item*")
    site.wiki.edit("Odd items", "{{Item Category|Odd}} {{Item|77}} {{Item|Lamp Oil}}")

    page = assert_renders(site.wiki, "Tess & Tink")
    assert f"* {HOSTILE}==h==" in shown(page)
    assert f"{in_a_skill} a=b|c 2" in shown(page)
    items = assert_renders(site.wiki, "Odd items")
    assert (shown(items).count(HOSTILE), 'title="Lamp Oil is sold at every fair."' in items) == (3, True)
    assert not re.search(r"Main_Page|external|BookSources", page + items)
    assert site.push(only="Tess*,Template:Item*")[1] == {}


def test_files_are_compared_by_hash(site):
    add_art(site.game)
    site.build()
    _, changes = site.push(hero="morrow")
    assert {"File:Hero Morrow.png", "File:Skill First Light (Morrow).png"} < changes.keys()
    assert "File:Hero Marigold.png" not in changes
    assert assert_renders(site.wiki, "Morrow").count("<img") == 4
    assert site.push(hero="morrow")[1] == {}

    other = (site.project.out / "wiki/files/Hero Quill.png").read_bytes()
    site.wiki.write(
        "upload", files={"file": other}, filename="Skill First Light (Morrow).png", ignorewarnings=1
    )
    repaint(site.game, 8)
    site.build()
    run, changes = site.push(hero="morrow")
    assert list(changes) == ["File:Hero Morrow.png"]
    assert "Skill First Light (Morrow).png is left alone: an editor uploaded another picture" in run.output


def test_special_import_takes_the_dump_and_displaces_nobody(site):
    site.wiki.edit("Rate Up Recruitment/2026-02-19", "Ours.")
    site.wiki.write("delete", title="Festival Finery")
    dump = (site.project.out / "wiki/import.xml").read_bytes()
    imported = site.wiki.write("import", files={"xml": dump}, interwikiprefix="gamelode")
    assert len(imported) == len(site.project.json("wiki/index.json")["pages"])
    assert site.wiki.text("Rate Up Recruitment/2026-02-19") == "Ours."
    assert "Marigold, dressed for the lantern fair." in site.wiki.html("Festival Finery")


def test_the_password_goes_nowhere_else(site, monkeypatch):
    def refused(**options):
        run, changes = site.push(ok=False, **options)
        assert changes == {}
        assert not re.search(f"{BOT_PASSWORD}|hunter2|Lodebot", run.output)
        return run.output

    assert "holds a login" in refused(wiki=site.wiki.url.replace("//", "//me:hunter2@"))
    assert "not the URL of an api.php" in refused(wiki=site.wiki.root)
    site.wiki.intercept('header("Location: /moved/api.php", true, 307); exit;')
    assert "redirects to /moved/api.php" in refused()
    site.wiki.configure()
    monkeypatch.setenv("GAMELODE_WIKI_PASSWORD", "hunter2" * 5)
    assert "refused the login" in refused()
    monkeypatch.delenv("GAMELODE_WIKI_PASSWORD")
    assert "must both be set" in refused()
    stored = b"".join(path.read_bytes() for path in site.project.out.rglob("*") if path.is_file())
    assert not re.search(f"{BOT_PASSWORD}|hunter2|Lodebot".encode(), stored)


def test_plain_http_goes_only_to_loopback():
    """The check comes before any connection, and is tried without one."""
    for host in ("localhost", "127.0.0.1:8080", "[::1]"):
        assert split_address(f"http://{host}/w/api.php") == ("http", host, "/w/")
    for host in ("wiki.invalid", "127.0.0.1.invalid", "localhost.invalid"):
        assert split_address(f"https://{host}/api.php")[1] == host
        with pytest.raises(GamelodeError, match="plain HTTP"):
            split_address(f"http://{host}/api.php")
