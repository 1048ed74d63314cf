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


@pytest.mark.parametrize("code_page", NATIVE)
def test_korean_and_utf_8_files_stay_readable_beside_a_code_page(code_page):
    files = [(NATIVE[code_page], code_page), (KOREAN, "cp949"), (NATIVE[code_page], "utf-8")]
    decoder = Decoder(code_page)

    for texts, encoding in files:
        strings = [text.encode(encoding) for text in texts]
        decoder.meet(strings)
        assert [decoder.display[raw] for raw in strings] == texts
    assert decoder.remarks("x") == []


def test_korean_survives_being_saved_as_utf_8_by_a_western_editor():
    saved = "빨간 포션".encode("cp949").decode("cp1252").encode()

    assert Decoder("cp1252").display[saved] == "빨간 포션"


def test_one_chinese_word_is_not_taken_for_korean():
    decoder, apple = Decoder("gbk"), "苹果".encode("gbk")
    decoder.meet([apple])

    assert decoder.display[apple] == "苹果"


@pytest.mark.parametrize("code_page", NATIVE)
def test_undecodable_text_names_the_code_page_to_try(code_page):
    decoder = Decoder("utf-8")
    for text in NATIVE[code_page]:
        decoder.display[text.encode(code_page)]

    assert [remark.advice for remark in decoder.remarks("x")] == [f"Try encoding={code_page}."]


@pytest.mark.parametrize(
    ("info", "encoding", "expected"),
    [
        ("<!-- <langtype>4</langtype> --><LangType> 12 </LangType>", None, Choices("cp1252", 12)),
        ("<servicetype>taiwan</servicetype><servertype>sakray</servertype>", None, Choices("cp950", 4, True)),
        ("<servicetype>japan</servicetype><langtype>14</langtype>", None, Choices("cp1251", 14)),
        ("<langtype>12</langtype>", "utf-8", Choices("utf-8", 12)),
        ("not XML", None, Choices("cp949", 0)),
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
        assert "pass encoding=" in said
    assert "clientinfo.xml cannot be read" in (project.out / "ragnarok/tables.md").read_text("utf-8")


def test_each_line_of_a_description_has_its_own_code_page(tmp_path):
    write_client(
        tmp_path, {"data/d.txt": "501#\n빨간 포션\n".encode("cp949") + "Nível 1\n#".encode("cp1252")}
    )

    tables = ClientTables.of(Client.open(tmp_path), choices=Choices("cp1252"))

    assert tables.text("d") == [["501", "빨간 포션\nNível 1"]]
