"""The folder that `templates=` names, and our own templates on a real MediaWiki."""

import re

import orjson
import pytest

from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.pages.render import render
from gamelode.afkj.wiki.pages.sources import read_own_sources, scaffolding, with_defaults
from gamelode.demo.afkj import world
from gamelode.demo.afkj.dump import write_dump
from gamelode.errors import GamelodeError
from tests.afkj.wiki.mediawiki import MediaWiki
from tests.afkj.wiki.test_planning_data import busy_game


def sources(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return with_defaults(read_own_sources(folder))


def rendered(templates, **context):
    return render(Page("A", "heroes", "a.wiki"), context, orjson.dumps(templates), ()).decode().strip()


def test_letter_case_does_not_matter_in_a_files_name(tmp_path):
    own = {"Hero.WIKI": '<% include "Mine.wiki" %>', "mine.wiki": "mine", "template/change_History.wiki": "x"}
    templates = sources(tmp_path, own | {"README.md": "", ".git/old.wiki": "", "hero.wiki~": ""})
    assert rendered(templates) == "mine"
    assert [text for page, text in scaffolding(templates) if page.title == "Template:Change History"] == ["x"]


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["heroes.wiki"], "Did you mean 'hero.wiki'?"),
        (["hero.wiki.txt"], "would have no effect"),
        (["Templates/Box.wiki"], "Template/*.wiki"),
        (["Module/Box.wiki"], "Module/*.lua"),
        (["Template/Box#1.wiki"], "MediaWiki does not allow"),
        (["Template/My box.wiki", "Template/My_box.wiki"], "are both Template/My box.wiki"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused(tmp_path, names, told):
    with pytest.raises(GamelodeError, match=re.escape(told)):
        sources(tmp_path, dict.fromkeys(names, ""))


def test_a_colon_in_a_name_gives_a_title_and_a_portable_path():
    [(page, _)] = scaffolding({"Template/Box: big.wiki": ""})
    assert (page.title, page.path) == ("Template:Box: big", "pages/Template/Box%3A big.wiki")


def test_a_field_is_never_taken_for_a_python_method():
    level = {"values": {"PlusRatio": {"value": 1.6}}}
    assert rendered({"hero.wiki": "<< level.values.PlusRatio.value >>"}, level=level) == "1.6"
    with pytest.raises(GamelodeError, match="no field 'items'"):
        rendered({"hero.wiki": "<< level.items >>"}, level=level)


def test_the_pages_render_and_items_cost_no_expensive_call_each(project, tmp_path):
    game = busy_game()
    for number in range(10, 1200):
        world.add_item(game, number, game.say(f"物{number}", en=f"Trinket {number}"), "Trinket")
    project.doit("wiki", source=write_dump(game, tmp_path / "game"))
    titles = [
        each["title"] for each in project.json("wiki/index.json")["pages"] if each["kind"] != "scaffolding"
    ]
    wiki = MediaWiki(tmp_path / "wiki")
    try:
        wiki.maintain("importDump", "--no-updates", project.out / "wiki/import.xml")
        assert wiki.text("Template:Item List") is None  # the game's wiki has its own, for rewards
        uses = " ".join(f"{{{{Item|Trinket {number}}}}}" for number in range(10, 1200, 8))
        text = f"{uses} {{{{Item|2}}}} {{{{Item|Unknown}}}} {{{{Item Category|Currency}}}}"
        parsed = wiki.call("parse", text=text, contentmodel="wikitext", prop="text|limitreportdata")
        report = {each["name"]: each["0"] for each in parsed["limitreportdata"]}
        assert report["limitreport-expensivefunctioncount"] <= 3
        assert parsed["text"].count("<span>Trinket ") == 149
        assert all(word in parsed["text"] for word in ("Honey Cake", "Unknown", "<td>100000001</td>"))

        shown = ["Tess & Tink", "Candlelight Spell", "Night Market", "Encore Recruitment/2026-05-18"]
        assert {*shown} < {*titles}
        for title in shown:
            assert not re.search(r"scribunto-error|title=Template:|\{\{|&lt;t", wiki.html(title)), title
        assert "Upcoming" not in wiki.html("Tess & Tink")  # her day is past
    finally:
        wiki.stop()
