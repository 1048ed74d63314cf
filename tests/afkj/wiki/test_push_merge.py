"""The push's merge, without a wiki."""

import re
from itertools import count
from random import Random

import pytest

from gamelode.afkj.sources.version import Version
from gamelode.afkj.wiki.push.documents import Calls, shuts_out
from gamelode.afkj.wiki.push.merge import merge
from gamelode.afkj.wiki.push.missing import supplemented, with_pictures
from gamelode.afkj.wiki.push.summaries import describe
from gamelode.afkj.wiki.push.wikitext import Parser
from gamelode.afkj.wiki.push.words import merge_words

PARSER = Parser({"nowiki", "ref", "gallery", "tabber"})

LEVEL = "* Level {}: Deals {{{{ATK|{}%}}}} + {{{{PWR|{}%}}}} damage to the {} enemy for {{{{b|{}}}}}s."
TARGETS = ("nearest", "weakest", "farthest")
NOTES = ("{}", "[[{}]]", "''{}''", "<!-- {} 50% -->", "<ref>{} saw 60%</ref>", "{{{{#ifexpr: 3<5|{}|b}}}}")
_NUMBER = re.compile(r"\{\{(?:ATK|PWR|b)\|([0-9.]+)")


def game_page(skills):
    calls = (
        f"{{{{Skill\n|type = {name}\n|buffs =\n"
        + "".join(LEVEL.format(level, *row) + "\n" for level, row in enumerate(rows, 1))
        + "}}\n"
        for name, rows in skills.items()
    )
    return "{{Box\n|name = Kazim\n}}\n" + "".join(calls)


def patch(skills, random):
    """Few distinct numbers, so that one level often takes another's."""
    rows = random.choice(list(skills.values()))
    for row in rows:
        for column in random.sample((0, 1, 3), random.randint(0, 2)):
            row[column] = random.randrange(10, 70, 10)
        if random.random() < 0.2:
            row[2] = random.choice(TARGETS)
    if len(rows) < 5 and random.random() < 0.3:
        rows.append([*rows[-1]])


def edit(text, random, word, touched):
    """An editor corrects a number, links a word, or adds a word of their own, anywhere in a skill."""
    kind, start = random.random(), text.index("* Level")
    if kind < 0.25:
        found = random.choice(list(_NUMBER.finditer(text)))
        own = f"{random.randrange(100, 999)}.5"
        touched.add(own)
        return text[: found.start(1)] + own + text[found.end(1) :]
    if kind < 0.45 and (plain := list(re.compile(r"(?<= )(damage|enemy)(?= )").finditer(text, start))):
        found = random.choice(plain)
        return f"{text[: found.start()]}[[{word}|{found[0]}]]{text[found.end() :]}"
    at = random.choice(list(re.compile(r"(?<=Deals)|(?<=\}\}s\.)|(?<= for)").finditer(text, start))).start()
    return f"{text[:at]} {random.choice(NOTES).format(word)}{text[at:]}"


@pytest.mark.parametrize("seed", range(40))
def test_no_editors_word_is_lost_and_every_other_number_is_the_games(seed):
    random, words, touched = Random(seed), (f"mine{number}x" for number in count()), set()
    skills = {name: [[10, 20, "nearest", 30], [20, 20, "nearest", 30]] for name in ("Ultimate", "Skill I")}
    text = game_page(skills)
    bases = Calls(text, PARSER).ours
    for _ in range(6):
        for _ in range(random.randint(0, 3)):
            text = edit(text, random, next(words), touched)
        patch(skills, random)
        ours = Calls(game_page(skills), PARSER)
        merged = merge(ours.ours, ours.values(text), bases)
        before, text, bases = text, ours.changed(text, merged.changes), merged.bases

        editors = r"mine[0-9]+x(?: 50%| saw 60%)?|[0-9]{3}\.5"
        assert re.findall(editors, text) == re.findall(editors, before)
        numbers = _NUMBER.findall(text), _NUMBER.findall(game_page(skills))
        assert len(numbers[0]) == len(numbers[1]), (before, text, merged.clashes)
        for found, game in zip(*numbers, strict=True):
            assert found == game or found in touched, text
        assert not merge(ours.ours, ours.values(text), bases).changes


@pytest.mark.parametrize(
    ("theirs", "ours", "text", "clashes"),
    [
        ("Deals '''340%''' to a foe.", "Deals 440% to a foe.", "Deals '''440%''' to a foe.", []),
        ("Deals [[440%]] to a foe.", "Deals 440% to a foe.", None, []),
        ("Deals 345% to a foe.", "Deals 440% to a rival.", "Deals 345% to a rival.", ["340% → 440%"]),
        ("Deals 340% to a [[foe]].", "Deals 440% to a rival.", "Deals 440% to a [[foe]].", ["foe → rival"]),
        ("Once, 340% was the best of them all", "Deals 440% to a foe.", None, ["340% → 440%"]),
        ("", "Deals 440% to a foe.", None, ["340% → 440%"]),
    ],
)
def test_only_a_true_clash_is_reported(theirs, ours, text, clashes):
    merged = merge_words("Deals 340% to a foe.", theirs, ours)
    assert (merged.text, merged.clashes) == (text or theirs, clashes)


def test_what_both_filled_in_is_not_written_twice():
    assert merge_words("", "8s", "Ten")[::2] == ("8s", ["+Ten"])
    assert merge_words("Deals damage.", "Deals 5 damage.", "Deals 6 damage.")[::2] == (
        "Deals 5 damage.",
        ["+6"],
    )


def test_an_editors_link_is_not_reported():
    merged = merge(
        {"A|b": "Hits an enemy for 6."},
        {"A|b": "Hits an [[Foes|enemy]] for 5."},
        {"A|b": "Hits an enemy for 5."},
    )
    assert (merged.changes, merged.kept, merged.clashes) == ({"A|b": "Hits an [[Foes|enemy]] for 6."}, [], [])


def test_a_new_section_is_added_only_where_its_place_is_evident():
    old = "{{Box|name=A}}\n==History==\n{{History|1.0}}"
    ours = Calls("{{Box|name=A}}\n==Gear==\n{{Gear|hp=5}}\n==History==\n{{History|1.1}}\n{{Log|a=1}}", PARSER)
    changes = merge(ours.ours, ours.values(old), {}).changes
    assert ours.changed(old, changes) == old + "\n{{Log|a=1}}"
    whole = "{{Box|name=A}}\n==Gear==\n{{Gear|hp=5}}\n==History==\n{{History|1.0}}\n{{Log|a=1}}"
    assert ours.changed(old, changes, our_layout=True) == whole


def test_calls_are_found_in_tabs_and_told_apart_by_their_first_parameter():
    ours = Calls("{{Box|name=A}}{{Change|version=2|text=b}}{{Change|version=1|text=a}}", PARSER)
    theirs = "{{Box|name=A}}<tabber>Old={{Change|version=1|text=mine}}</tabber>"
    assert ours.values(theirs)["Change 1|text"] == "mine"


def test_a_missing_picture_stays_in_a_list_that_grows():
    live = "* [[File:A.png|48px]] [[A]] (Epic)\n* [[File:B.png|48px]] [[B]] (Epic)"
    ours = "* [[A]] (Epic)\n* [[B]] (Elite)\n* [[C]] (Epic)"
    expected = "* [[File:A.png|48px]] [[A]] (Epic)\n* [[B]] (Elite)\n* [[C]] (Epic)"
    assert with_pictures(ours, live, {"A.png", "C.png"}) == expected
    assert with_pictures("", "A.png", {"A.png"}) == "A.png"


def test_past_patches_and_a_missing_tables_lines_stay():
    live = {"Version Changes|list": "* 1.2\n** a\n* 1.1\n** b", "Balance|list": "* Duel\n* Tournament"}
    ours = {"Version Changes|list": "* 1.3\n** c\n* 1.2\n** A", "Balance|list": "* Duel"}
    history = {"Version Changes|list": "* 1.3\n** c\n* 1.2\n** A\n* 1.1\n** b"}
    assert supplemented(ours, live, (), complete=False) == history
    assert supplemented(ours, live, (), complete=True) == ours | history


def test_builds_are_ordered_by_number_and_else_by_version():
    assert Version("1.7.1", 9).precedes(Version("1.6.9", 10))
    assert Version("1.9.0", 10).precedes(Version("1.10.0"))
    assert Version("1.7.2").may_precede(Version("1.7.2", 10))
    assert Version().may_precede(Version("1.7.2"))
    assert not Version("1.7.2", 10).may_precede(Version("1.7.2"))


def test_the_ways_of_shutting_a_bot_out():
    calls = ("nobots", "bots|deny=all", "bots|allow=none", "bots|allow=Other", "bots|allow=Other,Us", "bots")
    assert [shuts_out(f"{{{{{call}}}}}", {"us"}, PARSER) for call in calls] == [True] * 4 + [False] * 2


def test_a_summary_says_what_changed():
    old = {"Skill Skill I|buffs": "{{b|8}}s, {{b|8}}s", "Box|title": "King's Vow", "Box|list": "* a"}
    new = {"Skill Skill I|buffs": "{{b|6}}s, {{b|6}}s", "Box|title": "Queen's Vow", "Box|list": ""}
    assert describe(new, old) == "Skill I buffs: 8 → 6; Box title: King's → Queen's; Box list: removed"


OURS = "{{Box\n|name = Kazim\n|rarity = A\n}}\n==Skills==\n{{Skill/Header}}\n"
GALE = "{{Skill\n|type = Skill I\n|name = Gale's End\n|cd = 9s\n}}\n"


def pushed(ours, text, bases=None):
    page = Calls(ours, PARSER)
    merged = merge(page.ours, page.values(text), bases or {})
    return page.changed(text, merged.changes), merged


def test_a_value_that_is_only_a_comment_is_filled_and_keeps_the_comment():
    text, first = pushed(OURS, OURS.replace("= A", "= <!-- S or A -->"))
    assert (text, first.kept) == (OURS.replace("= A", "= A <!-- S or A -->"), [])
    assert pushed(OURS.replace("= A", "= S"), text, first.bases)[0] == OURS.replace(
        "= A", "= S <!-- S or A -->"
    )
    hidden = OURS.replace("= A", "= <!-- A -->")  # an editor has hidden what a push wrote
    assert pushed(OURS, hidden, first.bases)[0] == hidden


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("[[Skills|Skill I]]", "Old name"),
        ("skill_I", "Old name"),
        ("First", "'''Gale\u2019s end'''"),
        ("First", "[[Gale&#39;s End]]"),
    ],
)
def test_a_skill_is_known_through_an_editors_markup_and_not_added_again(kind, name):
    theirs = GALE.replace("Skill I", kind).replace("Gale's End", name)
    assert pushed(OURS + GALE, OURS + theirs.replace("9s", ""))[0] == OURS + theirs


def test_of_two_skills_of_one_type_ours_is_the_one_with_our_name():
    retired = "{{Skill\n|type = Skill I\n|name = Retired\n|cd = 9s\n}}\n"
    bases, patched = Calls(OURS + GALE, PARSER).ours, GALE.replace("9s", "7s")
    assert pushed(OURS + patched, OURS + retired + GALE, bases)[0] == OURS + retired + patched


def test_a_skill_that_another_template_shows_is_not_added_beside_it():
    theirs = OURS + GALE.replace("{{Skill", "{{Hero Skill")
    assert pushed(OURS + GALE, theirs)[0] == theirs
    assert pushed(OURS + GALE, OURS)[0] == OURS + GALE
