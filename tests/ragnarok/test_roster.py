import json

import pytest

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.look import Item, Look
from gamelode.ragnarok.characters.roster import read_roster

HEADER = (
    "char_id,name,class,sex,option,hair,hair_color,clothes_color,body,"
    "weapon,shield,head_top,head_mid,head_bottom,robe"
)
ROW = "150000,João,4008,F,0,5,2,3,0,2,1,17,17,125,4"
LOOK = Look(4008, "female", head=5, hairdye=2, bodydye=3, weapon=2, shield=1, headgears=(125, 17), garment=4)
RECORD = dict(zip(HEADER.split(","), ROW.split(","), strict=True))


@pytest.fixture
def read(tmp_path):
    def read(content, name="char.csv", **defaults):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(tmp_path / name, defaults)

    return read


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}\n{ROW}\n",
        f"\ufeffsep=;\r\n{HEADER}\r\n;;\r\n{ROW};;".replace(",", ";").replace("4008", "4.008"),
        f"Characters, May\n\n{HEADER.upper().replace('_', ' ')}\n{ROW}".replace(",", " , "),
        f"{HEADER}\n{ROW}".replace(",", "\t").replace("\t0\t", "\tNULL\t").replace("4008", "4008.0"),
        f"{HEADER}\n{ROW}".replace("4008", "4.008E+03").replace("ã", "a\u0303"),
        json.dumps([RECORD]),
        json.dumps({"char": [RECORD]}),
        json.dumps([{"type": "header"}, {"type": "table", "name": "char", "data": [RECORD]}]),
    ],
)
def test_a_servers_table_reads_alike_however_it_was_saved(read, content):
    roster = read(content)
    assert ([(it.name, it.look) for it in roster.members], roster.errors) == ([("João", LOOK)], [])


def test_our_own_columns_take_items_and_the_variables_fill_the_gaps(read):
    rows = [
        {"name": "a", "job": 1, "gender": "male", "headgears": [17, "item:2220"], "shadow": False},
        {"name": "../b", "job": 1, "weapon": "Item: 1101"},
    ]
    first, second = read(json.dumps(rows), shadow=True, gender="f").members
    assert first.look == Look(1, "male", headgears=(17, Item(2220)))
    assert (second.name, second.look) == ("..%2Fb", Look(1, "female", weapon=Item(1101), shadow=True))


@pytest.mark.parametrize(
    ("cells", "job", "outfit"),
    [
        ("7,40,0", 13, 0),
        ("4054,8388608,1", 4088, 1),
        ("1,32,1", 1, 0),
        ("4055,0,4055", 4055, 0),
        ("4055,0,4335", 4055, 1),
        ("4061,0,4335", 4061, 1),
        ("4070,0,4016", 4016, 0),
        ("4016,0,4342", 4070, 1),
        ("4008,32,7", 13, 0),
        ("4060,524288,4332", 4081, 1),
        ("4096,0,4332", 4096, 1),
        ("4096,0,7", 4030, 0),
        ("4345,0,0", 4080, 1),
    ],
)
def test_option_mounts_a_character_and_body_is_its_outfit_or_another_job(read, cells, job, outfit):
    (member,) = read(f"name,sex,class,option,body\na,M,{cells}").members
    assert (member.look.job, member.look.outfit) == (job, outfit)


def test_each_bad_row_is_named_and_the_rest_are_read(read):
    rows = [
        "a,7,M,1",
        "b,knight,M,1",
        "c,7,U,1",
        ",7,M,1",
        "A,7,M,1",
        "d,7,M,1,9",
        "e,7,M,4.01E+03",
        "f,7,M,1_남",
        "g,7,F",
    ]
    roster = read("\n".join(["name,class,sex,hair", *rows]))
    assert [member.name for member in roster.members] == ["a", "g"]
    assert [error.problem.removeprefix("char.csv, ") for error in roster.errors] == [
        "line 3 ('b'): job is 'knight', which is no id.",
        "line 4 ('c'): Its sex is U, which means its account's.",
        "line 5: The name is missing.",
        "line 6 ('A'): Its name is also that of line 2.",
        "line 7 ('d'): It has 5 cells under 4 columns. Check its quotes.",
        "line 8 ('e'): head is '4.01E+03', which is no id.",
        "line 9 ('f'): head is '1_남', which is no id.",
    ]


def test_a_misspelt_column_is_pointed_out(read):
    assert read("name,class,sex,hair_colour,zeny\na,7,M,1,1").warnings == [
        "char.csv: the column 'hair_colour' is not read. Did you mean 'hair_color'?"
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{HEADER}\n{ROW}".encode("cp1252"), "line 2: the text is not UTF-8"),
        (ROW, "no line of column names"),
        (HEADER, "lists no character"),
        ("name,job,job\na,1,2", "two columns are called job"),
        ('[{"name": "a",}]', "is not JSON.*line 1"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, content, message):
    with pytest.raises(GamelodeError, match=message):
        read(content)
