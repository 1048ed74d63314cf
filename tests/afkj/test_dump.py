"""The dump's three table formats, which must give what an install gives."""

import codecs
import json

import pytest

from gamelode.afkj.formats.dump import read_dump_pool, read_dump_table, read_dump_text
from gamelode.errors import FormatError

POOL = {"data": {"1": {"1": 7, "3": "a"}, "2": {"1": 1, "2": 2, "3": 5}}}


def read(stored, pool=POOL):
    data = codecs.BOM_UTF8 + json.dumps(stored).encode()
    return read_dump_table(data, "T.json", lambda: read_dump_pool(json.dumps(pool).encode(), "Array.json"))[1]


def flat(*lists):
    rows = [{"N": 1.0, "ID": number, "L": cell} for number, cell in enumerate(lists)]
    return {"_meta": {"format": "flat_rows"}, "default": {"N": 0, "ID": "null", "L": {}}, "rows": rows}


def mapping(name, data):
    return {"_meta": {"format": "mapping_table", "source_table": name}, "data": data}


def test_each_spelling_of_a_list():
    table = read(flat({}, {"1": 5, "3": {"b": 1, "a": {}}}, {"$arrayRef": 2}, 1))

    assert table.array_fields == ("L",)
    assert {key: row["L"] for key, row in table.rows.items()} == {
        "0": [],
        "1": [5, None, {"a": [], "b": 1}],
        "2": [None, "a", None],
        "3": [7],
    }


def test_grouped_explicit_rows_get_back_the_keys_that_the_dump_dropped():
    groups = [{"2": {"G": 7, "ID": 2}, "1": {"G": 7, "ID": 1, "L": {"1": 4}}}, {"1": {"G": 3, "ID": 1}}]

    table = read({"_meta": {"format": "explicit_rows"}, "rows": groups})

    assert (table.key_fields, list(table.rows)) == (("G", "ID"), ["[3,1]", "[7,1]", "[7,2]"])
    assert table.rows["[7,1]"] == {"G": 7, "ID": 1, "L": [4]}


def test_partitions_that_the_dump_holds_as_mappings():
    rows = read(mapping("Ban", {"Ban_1Table": {"1": {"ID": 1, "To": {"1": 0}}}}))
    header = read(mapping("Wave", {"Split": {"Wave_1HeaderTable": {"Hardness": 1, "ID": 0}}}))

    assert rows.rows == {"1": {"ID": 1, "To": [0]}}
    assert (header.fields, header.rows) == (("ID", "Hardness"), {})


@pytest.mark.parametrize(
    ("stored", "pool", "message"),
    [
        (flat({"$arrayRef": 3}), POOL, "T.json: it refers to list 3, but the array pool has 2"),
        (flat(1), {"data": {"1": {}, "2": {"1": 2, "2": 1}}}, "Array.json: the starts"),
        (flat(1), {"data": {"1": {}, "2": {"1": 1, "2": 10**12}}}, "only 0 values"),
        (flat() | {"rows": [{"ID": 1}, {"ID": 1}]}, POOL, "two rows have the key 1"),
        (flat() | {"default": {"ID": 0}}, POOL, "marks a key"),
        (flat() | {"rows": None}, POOL, '"rows" is missing'),
        ([], POOL, "expected an object"),
    ],
)
def test_a_damaged_table_is_refused(stored, pool, message):
    with pytest.raises(FormatError, match=message):
        read(stored, pool)


@pytest.mark.parametrize("data", [b'{"1": 2}', b'{"name": "text"}', b"version https://git-lfs"])
def test_text_must_be_strings_by_decimal_key(data):
    with pytest.raises(FormatError, match=r"strings\.json"):
        read_dump_text(data, "strings.json")
