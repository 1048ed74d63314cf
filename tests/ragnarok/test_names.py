import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelode.ragnarok.client.spelling import spell
from gamelode.ragnarok.formats.names import decode_name, name_key, repair_name, repair_together
from gamelode.reading.portable import MAX_PART_BYTES, MAX_PATH_BYTES, portable

GARBLE = "À¯ÀúÀÎÅÍÆäÀÌ½º"


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (bytes.fromhex("8c63bee7b2e1") + b".act", "똠양꿍.act"),  # neither EUC-KR nor Johab
        ("책".encode("cp949"), "책"),  # valid UTF-8 too
        ("data\\몬스터".encode(), "data/몬스터"),
        (f"{GARBLE}\\몸\\".encode() + "남".encode("cp949"), "유저인터페이스/몸/남"),
        ("¸ö".encode(), "몸"),  # valid CP949 too
        ("남³².spr".encode(), "남남.spr"),
        (GARBLE.encode().decode("latin-1").encode(), "유저인터페이스"),
        ("몬스터".encode().decode("cp1252").encode(), "몬스터"),
        (b"\\data\\\\a/b\\", "data/a/b"),
        (b"data\\\xfb", "data/%FB"),
        ("몸".encode("cp949") + b"\xb8.bmp", "몸%B8.bmp"),
    ],
)
def test_stored_names_come_out_as_hangul(raw, name):
    assert decode_name(raw) == name


@pytest.mark.parametrize(
    ("listed", "name"),
    [
        (GARBLE, "유저인터페이스"),
        ("Œc.spr", "똠.spr"),
        ("\x81A", "갂"),
        (unicodedata.normalize("NFD", f"몬스터/{GARBLE}"), "몬스터/유저인터페이스"),
        ("몸".encode("cp949").decode("utf-8", "surrogateescape"), "몸"),
        ("Poção/café.txt", "Poção/café.txt"),
        ("Ärger/Adventurer’s Hat.bmp", "Ärger/Adventurer’s Hat.bmp"),
        ("地图.gat", "地图.gat"),
    ],
)
def test_names_on_disk_are_repaired_only_where_they_hide_hangul(listed, name):
    assert repair_name(listed) == name


@pytest.mark.parametrize("code_page", ["gbk", "cp950", "cp1251", "cp874"])
def test_a_game_folder_garbled_in_any_code_page_gives_its_neighbours_away(code_page):
    names = ["data/sprite/몬스터/poring.spr", "data/texture/item/사과.bmp"]

    assert repair_together([name.encode("cp949").decode(code_page) for name in names]) == names


def test_truly_chinese_names_stay():
    alone = ["data/texture/工具/苹果.bmp"]
    beside_garbled = ["工具/苹果.txt", "data/texture/说明.txt"]

    assert repair_together(alone) == alone
    assert repair_together(["data/sprite/阁胶磐/a.spr", *beside_garbled])[1:] == beside_garbled


def test_case_is_folded_after_decoding():
    assert name_key("DATA\\Sprite/몸.SPR") == name_key("data/sprite/¸ö.spr")
    assert name_key(decode_name(b"\x8c\x43")) != name_key(decode_name(b"\x8c\x63"))


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("data/a b (1) 50%.txt", "data/a b (1) 50%.txt"),
        ("../../a", ".%2E/.%2E/a"),
        ("/etc//a", "etc/a"),
        ("C:/a?.txt", "C%3A/a%3F.txt"),
        ("data/Nul.tar.gz", "data/%4Eul.tar.gz"),
        ("com1/console.txt", "%63om1/console.txt"),
        ("a /b.", "a%20/b%2E"),
        ("a\nb\\c", "a%0Ab%5Cc"),
    ],
)
def test_portable_spellings(name, path):
    assert portable(name) == path


def test_long_names_are_cut_but_stay_apart_and_keep_their_extension():
    sprite, motions, other = (portable("data/" + "몸" * 300 + end) for end in (".spr", ".act", "2.spr"))
    assert sprite.removesuffix(".spr") == motions.removesuffix(".act")
    assert other != sprite
    assert len(portable("a/" * 5000 + "b")) <= MAX_PATH_BYTES


def test_a_folder_keeps_the_spelling_of_most_files_in_its_oldest_layer():
    names = ["data/Sprite/a", "data/sprite/b", "data/sprite/c", *(f"DATA/SPRITE/N{n}" for n in range(5))]
    paths = spell(names, [0, 0, 0, 1, 1, 1, 1, 1])
    assert paths[:4] == ["data/sprite/a", "data/sprite/b", "data/sprite/c", "data/sprite/N0"]


PARTS = st.sampled_from(["a", "A", "a?", "a%3F", "..", "con", "ß", "SS", "a.", "몸" * 90])


@given(st.lists(st.lists(PARTS, min_size=1, max_size=4).map("/".join), unique=True, max_size=30))
def test_no_two_paths_meet_on_any_file_system(names):
    paths = spell(names, [0] * len(names))
    folders = {path[:end] for path in paths for end, letter in enumerate(path) if letter == "/"}
    everything = [*paths, *folders]
    assert len({path.casefold() for path in everything}) == len(everything)
    parts = {part for path in paths for part in path.split("/")}
    assert all(len(part.encode()) <= MAX_PART_BYTES and portable(part) == part for part in parts)
