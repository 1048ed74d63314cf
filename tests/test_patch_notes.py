"""The update routine through real runs: accept, patch, list, diff."""

import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelode.demo.afkj.content import made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.ragnarok import tables as client_tables
from gamelode.demo.ragnarok.archives import write_client
from gamelode.notes import posts, render
from gamelode.notes.changes import Change, Notes
from gamelode.notes.edits import edited, pieces
from tests.forked import ForkedProject


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    """A project whose baseline is one patch behind its feed. `earlier` is its out folder before the patch."""
    project = ForkedProject(tmp_path_factory.mktemp("notes"))
    game = made_up_game()
    project.source = write_dump(game, project.folder / "dump")
    assert project.doit("feed", source=project.source).last_line.endswith("no baseline yet")
    assert "no baseline yet" in project.doit("diff").last_line
    project.doit("accept")
    assert {name.partition("/")[2]: data for name, data in project.files("api").items()}.items() < {
        name.partition("/")[2]: data for name, data in project.files("baseline").items()
    }.items()
    project.earlier = shutil.copytree(project.out, project.folder / "earlier")
    patch(game)
    skill(game, 5, 21)["TargetShapeArgs"] = [9]
    game.tables["Unit"].row(8)["Enable"] = False
    write_dump(game, project.source)
    project.feed = project.doit("feed", source=project.source)
    return project


@pytest.fixture
def copy(updated, project):
    shutil.copytree(updated.out, project.out)
    return project


def test_the_notes_tell_the_patch_by_entity(updated, copy):
    assert updated.feed.last_line.startswith("PASSED")
    assert "1 hero added, 4 heroes changed" in updated.feed.last_line
    output = copy.doit("diff").output
    markdown = (copy.out / "build/diff.md").read_text(encoding="utf-8")
    for line in (
        r"Wren: new hero",
        r"Bramble, Skill I Lv1–4 “.+”: cooldown 11 → 9",
        r"Marigold, Ultimate Lv1–2 “.+”: “.+ 75%/80% → 80%/85% .+”",
        r"Osric, Skill I Lv1 “.+”: range \w+ → 9",
        r"“Every 5s, .+”: now for Wren",
    ):
        assert len(re.findall(line, output)) == len(re.findall(f"- {line}", markdown)) == 1, line
    assert "<ins>" in (copy.out / "build/diff.html").read_text(encoding="utf-8")
    assert copy.json("build/diff.json")["summary"].startswith("1 hero added, 4 heroes")
    assert "Morrow" not in markdown  # the game no longer enables her


def test_one_hero_is_shown_in_every_language(copy):
    (copy.out / "baseline/en/._skills.json").write_bytes(b"\0")  # as macOS leaves on another kind of disk
    skills = copy.out / "baseline/en/skills.json"
    skills.write_text(skills.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    copy.doit("diff", hero="Marigold!")
    changes = copy.json("build/narrowed/diff.json")["changes"]
    assert {change["id"] for change in changes} == {"marigold"}
    marked = {
        (change["language"], piece["text"])
        for change in changes
        for piece in change["pieces"]
        if piece["kind"] == "added"
    }
    assert {text for language, text in marked if language == "th"} == {"80%", "85%"}
    assert {text for language, text in marked if not language} == {"80%/85%"}
    assert "Did you mean 'marigold'?" in copy.doit("diff", hero="marigld", ok=False).output


def test_an_earlier_out_folder_adds_rows_columns_and_text_keys(updated, copy):
    shutil.rmtree(copy.out / "api/fr")
    (copy.out / "raw/locales/fr.json").unlink()
    output = copy.doit("diff", against=updated.earlier).output
    assert output.count("fr: removed") == 1
    markdown = (copy.out / "build/diff.md").read_text(encoding="utf-8")
    assert re.search(r"Skill, row \\\[2,21\\\] “.+”: CD 11 → 9", markdown)
    assert "Morrow" not in markdown
    assert "Unit, row 901 “Wren”: new" in markdown
    assert "[en]: added: Wren" in output
    assert "4 heroes changed" in copy.doit("diff", against=updated.out / "baseline").last_line
    assert "is not an out folder" in copy.doit("diff", against=updated.source, ok=False).output


def test_accept_refuses_after_a_failed_run_or_an_edit(updated, copy):
    baseline = copy.files("baseline")
    (copy.out / "api/en/charms.json").write_text("{}")
    assert "is not as `feed` left it" in copy.doit("accept", ok=False).output
    copy.doit("feed", source=copy.folder / "nowhere", ok=False)
    assert "did not pass" in copy.doit("accept", ok=False).output
    assert copy.files("baseline") == baseline

    (copy.out / "baseline/NOTES.md").write_text("mine")
    copy.doit("feed", "accept", source=updated.source)
    assert (copy.out / "baseline/NOTES.md").read_text() == "mine"
    assert "no changes" in copy.doit("diff").last_line


def test_trace_after_a_failed_run_does_not_deny_the_published_feed(updated, copy):
    source = shutil.copytree(updated.source, copy.folder / "dump")
    (source / "Tables/Unit.json").write_text("{")
    copy.doit("feed", source=source, ok=False)

    assert "The last `feed` run failed" in copy.doit("trace", hero="marigold", ok=False).last_line


def test_trace_names_a_damaged_file_that_it_needs(copy):
    assert "column StartMP" in copy.doit("trace", hero="marigold", language="EN").output
    (copy.out / "raw/tables/Unit.json").write_text("{")
    assert "Unit.json is not as `feed` left it" in copy.doit("trace", hero="marigold", ok=False).output


@pytest.mark.parametrize(
    ("target", "text", "message"),
    [
        ("baseline.json", '{"formatVersion": 4}', "Upgrade gamelode"),
        ("en/skills.json", '{"heroes": ', "skills.json: it is not JSON"),
        ("skillNumbers.json", "[]", "skillNumbers.json: it does not hold heroes"),
    ],
)
def test_an_unreadable_baseline_is_named(copy, target, text, message):
    (copy.out / "baseline" / target).write_text(text)
    assert message in copy.doit("diff", ok=False).output
    copy.doit("accept", ok="Upgrade" not in message)


def test_a_client_has_notes_of_its_own_and_leaves_the_feeds_baseline_alone(copy):
    client, feed_baseline = copy.folder / "client", copy.files("baseline")
    write_client(client, client_tables.files() | {"data/old.txt": b"old", "data/kept.txt": b"one"})
    copy.doit("ro_tables", "accept", client=client)
    assert feed_baseline.items() < copy.files("baseline").items()

    shutil.rmtree(client)
    write_client(client, client_tables.files(patched=True) | {"data/새.txt": b"new", "data/kept.txt": b"two"})
    output = copy.doit("ro_tables", "diff", client=client).output
    for line in (
        "data/새.txt: new file",
        "data/old.txt: removed",
        "data/kept.txt: changed",
        "Frostdrop (1004): new ",
        "new item",
        "SP by level 8/10/12 → 8/10/11",
    ):
        assert line in output

    (client / "System/itemInfo.lub").write_bytes(b"= = =")
    assert "force=1" in copy.doit("ro_tables", "accept", client=client, ok=False).output
    copy.doit("accept", client=client, force=1)


@pytest.mark.parametrize(
    ("before", "after", "removed", "added"),
    [
        ("Deals 75% damage", "Deals 80% damage", "75%", "80%"),
        ("Stuns the nearest enemy", "Stuns all adjacent enemy", "the nearest", "all adjacent"),
        ("对敌人造成75%的伤害", "对友军造成75%的伤害", "敌人", "友军"),
        ("สร้างความเสียหาย1.5วินาที", "สร้างความเสียหาย2.5วินาที", "1.5", "2.5"),
        ("ศัตรูที่ใกล้", "ศัตรูที่ใกล่", "ล้", "ล่"),  # a tone mark stays with its consonant
    ],
)
def test_an_edit_is_marked_without_the_words_around_it(before, after, removed, added):
    assert [(piece.kind, piece.text) for piece in pieces(before, after) if piece.kind != "same"] == [
        ("removed", removed),
        ("added", added),
    ]


@given(st.text("ab 1.%敌人ที่\n"), st.text("ab 1.%敌人ที่\n"))
def test_the_pieces_spell_both_texts(before, after):
    marked = pieces(before, after)
    assert "".join(piece.text for piece in marked if piece.kind != "added") == before
    assert "".join(piece.text for piece in marked if piece.kind != "removed") == after


@pytest.mark.parametrize(
    ("after", "summary"),
    [([], "Sweet. → empty"), ("", "Sweet. → empty"), (None, "Sweet. → none"), (0, "Sweet. → 0")],
)
def test_an_emptied_value_is_told_in_words(after, summary):
    assert edited(Change("item", "501", "Apple", "changed", ""), "Sweet.", after).summary == summary


def test_game_text_stays_text():
    hostile = "<script>alert(1)</script> [x](y) ${1}$ \x1b[2J" + " pad" * 20
    notes = Notes(
        "then", "", [edited(Change("hero", "x", hostile, "changed", ""), hostile, f"{hostile} *now*")]
    )
    assert "<script>" not in render.html(notes, {})
    assert r"\<script\>alert(1)\</script\> \[x\](y) \${1}\$" in render.markdown(notes, sentences=True)
    assert not re.search(r"<script|\[x]|\{1}", posts.wikitext(notes, sentences=True))
    assert "\x1b" not in "".join(render.terminal_lines(notes, sentences=True))


@pytest.mark.parametrize(("name", "line"), [("- a", r"- \- a"), ("+ a", r"- \+ a"), (" 1. a", r"- 1\. a")])
def test_a_name_does_not_start_a_list(name, line):
    notes = Notes("then", "", [Change("item", "1", name, "added", "new item")])
    assert f"\n{line}: new item" in render.markdown(notes, sentences=False)


def test_a_large_patch_is_cut_from_its_end():
    changes = [
        Change(subject, str(number), f"{subject} {number}", "changed", f"{number} → {'9' * 80}")
        for subject, count in (("hero", 300), ("item", 3_000), ("offer", 3_000))
        for number in range(count)
    ]
    text = render.markdown(Notes("then", "", changes), sentences=False)
    assert 45_000 < len(text.encode()) < 60_000
    assert [text.count(f"- {subject} ") for subject in ("hero", "offer")] == [300, 10]
    assert "and 2,990 more" in text


def test_discord_messages_fit_lose_nothing_and_mention_nobody():
    summaries = ["@everyone <@123> <@&4>", "😀" * 2_500, "*" * 3_000, *(f"line {n};" for n in range(300))]
    notes = Notes("then", "", [Change("hero", text, "A", "changed", text) for text in summaries])

    messages = posts.discord_messages(notes, sentences=False)

    assert all(0 < len(message["content"].encode("utf-16-le")) <= 4_000 for message in messages)
    assert all(message["allowed_mentions"] == {"parse": []} for message in messages)
    text = "".join(message["content"] for message in messages)
    assert (text.count("😀"), text.count("\\*"), text.count(";")) == (2_500, 3_000, 300)
    assert not re.search("@(?!\u200b)", text)
