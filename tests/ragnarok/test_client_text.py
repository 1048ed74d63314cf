"""The `#`-separated tables, and telling one code page from another."""

import pytest

from gamelode.demo.ragnarok.archives import write_client, write_grf
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.text_table import FILE_NAME, NUMBER, read_text_table
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.reader import ClientTables
from gamelode.ragnarok.tables.text import Decoder

KOREAN = [
    "빨간 포션",
    "사과",
    "검",
    "HP를 회복",
    "똠얌꿍",
    "가드",
    "단검 [3]",
    "모자",
    "날개",
    "바나나",
    "포링 카드",
]
NATIVE = {
    "cp1252": ["Poção", "POÇÃO", "AÇÕES", "Às vezes", "Éowyn", "¡Éxito!", "Größe", "1ª", "MAÇÃ"],
    "gbk": [
        "苹果",
        "红色药水",
        "短剑",
        "帽子",
        "波利卡片",
        "蝴蝶翅膀",
        "香蕉",
        "胡萝卜",
        "空瓶",
        "箭矢",
        "蓝色药水",
        "铁矿石",
    ],
    "cp950": [
        "蘋果",
        "紅色藥水",
        "短劍",
        "帽子",
        "波利卡片",
        "蝴蝶翅膀",
        "香蕉",
        "紅蘿蔔",
        "空瓶",
        "箭矢",
        "藍色藥水",
    ],
    "cp1251": [
        "ВОДА",
        "Яблоко",
        "Красное зелье",
        "Нож",
        "Шляпа",
        "Карта",
        "Крыло",
        "Банан",
        "Морковь",
        "Стрела",
        "Руда",
    ],
    "cp874": ["แอปเปิ้ล", "ยาแดง", "มีด", "หมวก", "การ์ด", "ปีก", "กล้วย", "แครอท", "ขวด", "ธนู", "แร่เหล็ก"],
    "cp932": [
        "リンゴ",
        "赤ポーション",
        "短剣",
        "帽子",
        "カード",
        "蝶の羽",
        "バナナ",
        "にんじん",
        "空きビン",
        "矢",
        "鉄鉱石",
    ],
}


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        (b"\xef\xbb\xbf// a#b\r\n 501 #Red#\r\n\r\n502#Blue#", 1, [["501", "Red"], ["502", "Blue"]]),
        (b"501#\nOne\n// no\n2\n#502#Two\n#\n", 1, [["501", "One\n2"], ["502", "Two"]]),
        (
            b"501#Red\n502#Blue##\nsurplus#\n503#7#\n504#Last",
            1,
            [["501", "Red"], ["502", "Blue"], ["503", "7"], ["504", "Last"]],
        ),
        (b"// items\r501#Red#\r502#\rOne\rTwo\r#\r", 1, [["501", "Red"], ["502", "One\nTwo"]]),
        (b"// items\r\r\n502#\r\r\nOne\r\r\nTwo#", 1, [["502", "One\nTwo"]]),
        (b"1#A#b#\nc#\n2#D#\n3#E##f#", 3, [["1", "A", "b", "c"], ["2", "D", "", ""], ["3", "E", "", "f"]]),
    ],
)
def test_a_slip_in_a_text_table_spoils_no_other_record(text, width, expected):
    assert [
        [it.decode() for it in record] for record in read_text_table(text, "x", NUMBER, width)
    ] == expected


def test_a_text_table_may_go_by_file_names():
    records = read_text_table(b"1@a.rsw#bgm\\\\1.mp3#\nb.gat#c.gat#", "x", FILE_NAME, 1)

    assert list(records) == [[b"1@a.rsw", b"bgm\\\\1.mp3"], [b"b.gat", b"c.gat"]]


def read(files, given=None, stated=()):
    """Each file is a list of texts with their encodings. Gives the remarks, once all texts have come back."""
    decoder = Decoder(given, stated)
    for number, file in enumerate(files):
        strings = [text.encode(encoding) for text, encoding in file]
        decoder.meet(f"file{number}", strings)
        assert [decoder.display[raw] for raw in strings] == [text for text, _ in file]
    return [remark.text for remark in decoder.remarks()]


def written(texts, encoding):
    return [(text, encoding) for text in texts]


@pytest.mark.parametrize("code_page", NATIVE)
@pytest.mark.parametrize("told", ["encoding=", "langtype", "detected"])
def test_korean_and_utf_8_files_stay_readable_beside_a_code_page(code_page, told):
    native = NATIVE[code_page]
    files = [written(native, code_page), written(KOREAN, "cp949"), written(native, "utf-8")]

    said = read(files, code_page if told == "encoding=" else None, [code_page] * (told == "langtype"))

    assert said[0] == f"file0: {code_page} ({told})"
    assert said[1].startswith("file1: cp949")
    assert said[2:] == ["file2: utf-8"]


@pytest.mark.parametrize(
    ("stated", "code_page"),
    [("cp949", "cp1252"), ("cp949", "gbk"), ("cp950", "cp1252"), ("cp1252", "cp1251"), ("cp1252", "cp950")],
)
def test_a_langtype_that_does_not_fit_a_file_is_passed_over(stated, code_page):
    texts = NATIVE[code_page] + [f"{text} {text}" for text in NATIVE[code_page]]

    assert read([written(texts, code_page)], stated=[stated]) == [f"file0: {code_page} (detected)"]


@pytest.mark.parametrize(
    ("text", "code_page"),
    [
        ("Poção", "cp1252"),
        ("红色药水", "gbk"),
        ("Красное зелье", "cp1251"),
        ("사과", "cp949"),
        ("Poção", "utf-8"),
    ],
)
def test_a_file_of_one_string_is_read_right(text, code_page):
    assert len(read([[(text, code_page)]])) == 1


@pytest.mark.parametrize("code_page", NATIVE)
def test_untranslated_korean_stays_korean_within_a_file(code_page):
    sentences = ["머리에 쓰는 작은 모자이다.", "체력을 조금 회복하는 물약."]
    file = written(NATIVE[code_page], code_page) + written(sentences, "cp949")

    read([file], stated=["cp949", code_page])


@pytest.mark.parametrize("own", ["cp932", "cp1252"])
def test_short_names_are_read_in_the_code_pages_that_the_files_longer_ones_show(own):
    """The publisher's own list of items has Korean, Japanese and Taiwanese names."""
    long = ["聖母的光輝箱子", "開啟的鎧甲寶箱"]
    short = ["熱狗堡箱子", "消費券轉蛋", "春節福袋", "飾品", "聖誕禮盒"]
    names = [f"{text} {number}" for text in NATIVE[own] for number in range(9)]
    file = written(short + long, "cp950") + written(names, own) + written(KOREAN, "cp949")

    assert read([file], stated=[own]) == [f"file0: {own} (langtype), cp950 (some strings)"]


SENTENCES = [f"머리에 쓰는 작은 모자이다 {number}" for number in range(20)]


@pytest.mark.parametrize("stated", [[], ["cp1252"]])
def test_one_syllable_beside_latin_letters_is_korean_in_a_korean_file(stated):
    half_translated = written(["Guild원", "좌A-0", "lhz동", "행Merchant"], "cp949")

    read([written(SENTENCES, "cp949") + half_translated + written(NATIVE["cp1252"], "cp1252")], stated=stated)


@pytest.mark.parametrize("stated", ["cp1252", "cp1251"])
def test_a_cut_syllable_spoils_no_other_and_is_reported(stated):
    decoder = Decoder(None, [stated])
    cut = "릴리유에게 보고".encode("cp949") + b"\xad"
    decoder.meet("x", [*(text.encode("cp949") for text in SENTENCES), cut])

    assert decoder.display[cut] == "릴리유에게 보고\ufffd"
    assert decoder.remarks()[-1].text == "x: 1 string is not valid cp949."


def test_one_broken_string_does_not_change_the_code_page():
    decoder = Decoder()
    strings = [text.encode("cp950") for text in NATIVE["cp950"] * 2]
    decoder.meet("x", [*strings, *(raw + b"!" for raw in strings), broken := strings[0] + b"\xb3"])

    assert decoder.display[broken] == "蘋果\ufffd"
    assert [it.text for it in decoder.remarks()] == [
        "x: cp950 (detected)",
        "x: 1 string is not valid cp950.",
    ]


def test_a_few_symbols_do_not_make_english_russian():
    file = [("P.Slayer\u2160", "cp949"), ("Don\u2019t", "cp949"), ("llegan aÂ\xa00, así", "cp1252")]

    assert read([file]) == ["file0: cp1252 (detected)"]


@pytest.mark.parametrize("code_page", ["gbk", "cp1251", "cp1252"])
def test_a_few_translated_names_are_not_lost_among_korean_resource_names(code_page):
    resources = [f"빨간포션{number}".encode("cp949") for number in range(5000)]
    names = [text.encode(code_page) for text in NATIVE[code_page]]
    decoder = Decoder()
    decoder.meet("itemInfo.lub", resources + names)

    assert [decoder.display[raw] for raw in names] == NATIVE[code_page]


def test_encoding_wins_over_the_detector():
    decoder = Decoder("cp1251", ["cp1252"])
    decoder.meet("x", [raw := "Poção".encode("cp1252")])

    assert decoder.display[raw] == "Poзгo"


def test_korean_survives_being_saved_as_utf_8_by_a_western_editor():
    saved = "빨간 포션".encode("cp949").decode("cp1252").encode()

    assert Decoder("cp1252").display[saved] == "빨간 포션"


def test_one_chinese_word_is_not_taken_for_korean():
    assert read([[("苹果", "gbk")]], stated=["gbk"]) == ["file0: gbk (langtype)"]


@pytest.mark.parametrize(
    ("info", "encoding", "expected"),
    [
        (
            "<!-- <langtype>4</langtype> --><LangType> 12 </LangType>",
            None,
            Choices(None, 12, stated=("cp1252",)),
        ),
        (
            "<servicetype>taiwan</servicetype><servertype>sakray</servertype>",
            None,
            Choices(None, 4, True, stated=("cp950",)),
        ),
        (
            "<servicetype>japan</servicetype><langtype>14</langtype>",
            None,
            Choices(None, 14, stated=("cp1251",)),
        ),
        ("<langtype>12</langtype>", "utf-8", Choices("utf-8", 12, stated=("cp1252",))),
        ("not XML", None, Choices()),
    ],
)
def test_the_code_page_is_the_clients_unless_one_is_given(tmp_path, info, encoding, expected):
    write_client(tmp_path, {"data/clientinfo.xml": info.encode("utf-8-sig")})

    assert Choices.of(Client.open(tmp_path), encoding) == expected


def test_a_locked_clientinfo_is_reported(project, tmp_path):
    info = b"<langtype>12</langtype>" * 9
    files = {"data/clientinfo.xml": info, "data/idnum2itemdisplaynametable.txt": b"501#Apple#"}
    archive = bytearray(write_grf(files))
    archive[48:60] = bytes(range(200, 212))  # within the first entry, which follows the 46-byte header
    (client := tmp_path / "data.grf").write_bytes(archive)

    for _ in ("built", "up to date"):
        said = " ".join(project.doit("ro_tables", client=client).output.split())
        assert "data/clientinfo.xml cannot be read" in said
    assert "clientinfo.xml cannot be read" in (project.out / "ragnarok/tables.md").read_text("utf-8")


def test_each_line_of_a_description_has_its_own_code_page(tmp_path):
    write_client(
        tmp_path, {"data/d.txt": "501#\n빨간 포션\n".encode("cp949") + "Nível 1\n#".encode("cp1252")}
    )

    tables = ClientTables.of(Client.open(tmp_path), choices=Choices("cp1252"))

    assert tables.text("d") == [["501", "빨간 포션\nNível 1"]]
