"""Lua modules in, tables out: every accessor shape, every module shape, and modules that misbehave."""

import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelode.afkj.formats.modules import runtime
from gamelode.afkj.formats.modules.reader import ModuleReader
from gamelode.afkj.formats.shapes import UnknownShapeError
from gamelode.afkj.formats.table import Table
from gamelode.demo.afkj.game import KEY, GameTable
from gamelode.demo.afkj.modules import SHAPES, PoolWriter, Shape, compile_lua, flat_module
from gamelode.errors import FormatError

POOL = 'config.Lists = {{7, 8, nil, "false", "true", 1.5, nil}, {1, 3, 6, 8, 8}}'

# Written by hand, unlike our writer's modules. Each test replaces the parts that it is about.
MODULE = """
local header = {ID = 0, HP = 1, Tags = 3}
local data = {{9, 5, nil, 2,  4, nil, nil, nil}, {9, 4}, Len = 8}
local defaults = {ID = "null", HP = 0, Tags = {}}
local function default(field) return defaults[field] end
local function is_array(field) return field == "Tags" end
local function row(r)
  local built = {}
  for field, column in pairs(header) do
    local cell = data[1][r * 4 + column + 1]
    if cell == nil then cell = default(field)
    elseif isnumber(cell) and is_array(field) then
      local values, starts = table.unpack(config.Lists)
      cell = table.move(values, starts[cell], starts[cell + 1] - 1, 1, {})
    end
    built[field] = cell
  end
  return built
end
local function find(_, key)
  for r, own in ipairs(data[2]) do if own == key then return row(r - 1) end end
end
config.THeaderTable, config.TTable = header, setmetatable({__dataTable = data}, {__index = find})
"""
ROWS = {"9": {"ID": 9, "HP": 5, "Tags": [None, "false", "true"]}, "4": {"ID": 4, "HP": 0, "Tags": []}}
NO_PROBE = ("for r, own in", "missing() for r, own in")
INLINED = ("return defaults[field]", 'return field == "HP" and 0 or field == "Tags" and {} or nil')


@pytest.fixture(scope="module")
def reader():
    return ModuleReader(compile_lua(POOL))


def edited(*edits):
    source = MODULE
    for old, new in edits:
        assert old in source
        source = source.replace(old, new)
    return source


def extract(reader, source, name="T"):
    return reader.extract(compile_lua(source), name, f"{name}.luae")


def rows(reader, source, name="T"):
    return json.loads(extract(reader, source, name).json)["rows"]


def round_trip(table, shape):
    pool = PoolWriter()
    source = flat_module("Family/T", table, pool, shape)
    found = extract(ModuleReader(compile_lua(pool.module())), source)
    whole = [table.defaults | row for row in table.rows]
    assert found.json == Table.keyed(table.defaults, table.arrays, table.keys, whole, "").to_json()
    assert found.warnings == ()


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_every_accessor_shape_gives_the_same_table(depth):
    keys = {f"K{level}": KEY for level in range(depth)}
    others = {"N": 0, "On": False, "If": "true", "Action(s)": [], "": None}
    table = GameTable({"Before": 0} | keys | others)
    cells = [
        {"Before": 3, "N": 9731.0, "On": True, "Action(s)": [None, "a", None], "": {"a": [1, 2]}},
        {"N": 9731, "If": False, "Action(s)": [4]},
        {"N": 2**63 - 1, "Action(s)": [1.0, 1]},
    ]
    for last, row in zip((5, "two", 1), cells, strict=True):
        table.add(**dict.fromkeys(keys, 3) | {f"K{depth - 1}": last} | row)
    variations = product(
        ("field", "column", "column + 1"),
        ("fields", "columns", "search", "default"),
        ("eager", "lazy", "shared"),
    )
    for number, variation in enumerate(variations):
        slices = "proxied" if number % 2 else "copied"
        round_trip(table, Shape(*variation, slices, cached=number % 4 < 2, reverse_upvalues=number % 5 < 2))


SCALARS = (
    st.booleans()
    | st.integers(-(2**63) + 1, 2**63 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=8)
)
LISTS = st.lists(st.none() | SCALARS, max_size=4)


@settings(max_examples=60)
@given(
    st.lists(st.fixed_dictionaries({}, optional={"A": SCALARS, "B": LISTS}), max_size=5),
    st.sampled_from(SHAPES),
)
def test_any_cells_read_back_exactly(cells, shape):
    numbered = [{"ID": number} | row for number, row in enumerate(cells)]
    round_trip(GameTable({"ID": KEY, "A": None, "B": []}, numbered), shape)


def test_a_column_gap_and_a_pool_under_any_name(reader):
    found = extract(reader, MODULE)

    assert json.loads(found.json) == {"fields": ["ID", "HP", "Tags"], "arrayFields": ["Tags"], "rows": ROWS}
    assert found.pooled
    assert found.readings["Where the array pool is kept"] == "config.Lists"


@pytest.mark.parametrize(
    "edits",
    [
        [INLINED],
        [('ID = "null", ', "")],
        [
            ("return defaults[field]", "return (decoy and defaults)[field]"),
            ("local h", "local decoy = {'null', 7} local h"),
        ],
        [
            (
                "{__dataTable = data}, {__index = find}",
                '{}, {__index = function(_, key) return key == "__dataTable" and data or find(_, key) end}',
            )
        ],
        [
            (
                "    built[field] = cell",
                "    built[field], data[1][r * 4 + column + 1] = cell, field == 'ID' and cell or nil",
            )
        ],
    ],
    ids=["defaults in code", "no key mark", "two candidates", "served data", "accessor consumes cells"],
)
def test_the_probe_settles_what_the_scan_cannot(reader, edits):
    found = extract(reader, edited(*edits))

    assert json.loads(found.json)["rows"] == ROWS
    assert found.warnings == ()


def test_the_probe_chooses_when_defaults_fit_counting_from_0_and_from_1(reader):
    """The cell before the key equals it, so the row keys cannot tell which of the two is marked."""
    found = extract(
        reader,
        edited(
            ("ID = 0, HP = 1,", "HP = 0, ID = 1,"),
            ("9, 5, nil, 2,  4, nil,", "9, 9, nil, 2,  4, 4,"),
            ('{ID = "null", HP = 0, Tags = {}}', '{"null", nil, {}}'),
            ("defaults[field]", "defaults[header[field]]"),
        ),
    )

    assert json.loads(found.json)["rows"] == {key: row | {"HP": row["ID"]} for key, row in ROWS.items()}
    assert found.warnings == ()


def test_an_empty_table_whose_defaults_fit_both_ways_is_unconfirmed(reader):
    empty = (("9, 5, nil, 2,  4, nil, nil, nil}, {9, 4}, Len = 8", "}, {}, Len = 0"),)
    defaults = '{ID = "null", HP = 0, Tags = {}}'

    key_first = extract(reader, edited(*empty, (defaults, '{"null", 0}')))
    key_later = extract(reader, edited(*empty, ("Tags = 3", "Tags = 2"), (defaults, '{0, "null"}')))

    assert key_first.warnings == ()
    assert "no row to ask for" in key_later.warnings[0]


def test_the_probe_wins_a_disagreement_and_reports_it(reader):
    found = extract(
        reader, edited(("return defaults[field]", 'return field == "HP" and 1 or defaults[field]'))
    )

    assert json.loads(found.json)["rows"]["4"]["HP"] == 1
    assert "disagree on HP" in found.warnings[0]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (NO_PROBE, "unknown global 'missing'"),
        (('return field == "Tags"', 'return table.bseek({"Tags"}, field) == true'), "table.bseek"),
        (
            (
                "local function find",
                "local made = {row(0), row(1)} row = function(r) return default and made[r + 1] end "
                "local function find",
            ),
            "did not return the cell",
        ),
    ],
    ids=["error", "another bseek", "rows built in advance"],
)
def test_a_probe_that_cannot_be_trusted_leaves_the_scan_unconfirmed(reader, edit, cause):
    found = extract(reader, edited(edit))

    assert json.loads(found.json)["rows"] == ROWS
    assert "unconfirmed" in found.warnings[0]
    assert cause in found.warnings[0]


def test_defaults_are_never_guessed(reader):
    with pytest.raises(FormatError, match=r"0 of the accessor's tables .*'missing'.*__index = function"):
        extract(reader, edited(NO_PROBE, INLINED))


def test_sparse_integer_keys_make_a_list_only_in_an_array_column(reader):
    found = rows(reader, edited(("9, 5, nil, 2,", "9, {[4] = 1}, nil, {[4] = 1},")))

    assert found["9"] == {"ID": 9, "HP": {"4": 1}, "Tags": [None, None, None, 1]}


def test_what_json_cannot_hold_is_counted(reader):
    found = extract(reader, edited(("9, 5, nil, 2,", r'9, "a\xffb", nil, {1/0},')))

    assert json.loads(found.json)["rows"]["9"] == {"ID": 9, "HP": "a\ufffdb", "Tags": [None]}
    assert [warning[-3:] for warning in found.warnings] == [": 1", ": 1"]
    assert not found.pooled


@pytest.mark.parametrize(
    ("source", "kind", "expected"),
    [
        ("config.A = {Split = {THeaderTable = {ID = 0}}}", "header only", {}),
        ("config.THeaderTable, config.TTable = {ID = 0}, {}", "header only", {}),
        (
            "config.THeaderTable = {ID = 0, L = 1} config.TTable = {[10] = {ID = 10, L = {2}}, {ID = 1}}",
            "explicit rows",
            {"1": {"ID": 1, "L": None}, "10": {"ID": 10, "L": [2]}},
        ),
        (
            "config.THeaderTable = {G = 0, ID = 1} config.TTable = {{{G = 1, ID = 1}}, {{G = 2, ID = 1}}}",
            "explicit rows",
            {"[1,1]": {"G": 1, "ID": 1}, "[2,1]": {"G": 2, "ID": 1}},
        ),
        ('config.A = {THeaderTable = {ID = 0}, TTable = {null = {ID = "null"}}}', "explicit rows", {}),
        (
            'config.SkillTable = {Skill = {"_0", [10] = "_1"}}',
            "partition index",
            {"1": {"ID": 1, "Partition": "_0"}, "10": {"ID": 10, "Partition": "_1"}},
        ),
        (
            'config.TIndexTable = {A = {"_0"}, B = {"_1"}}',
            "partition index",
            {
                '["A",1]': {"Family": "A", "ID": 1, "Partition": "_0"},
                '["B",1]': {"Family": "B", "ID": 1, "Partition": "_1"},
            },
        ),
        (
            "config.TIndexTable = {On = {[true] = {3, 4}}}",
            "secondary index",
            {'["On","true"]': {"Field": "On", "Value": "true", "Rows": [3, 4]}},
        ),
    ],
)
def test_other_module_shapes(reader, source, kind, expected):
    found = extract(reader, source)

    assert found.kind == kind
    assert list(json.loads(found.json)["rows"].items()) == list(expected.items())


@pytest.mark.parametrize(
    "source",
    [
        "return 1",
        "setmetatable(config, {})",
        "config.Colours = {1, 2}",
        "local class = {} class.__index = class config.Class = class",
        "config.Seen = {[{}] = true}",
        "config.THeaderTable, config.TTable = {ID = 0}, function() end",
        "config.THeaderTable, config.TTable = {ID = 0}, setmetatable({}, {__index = type})",
        "config.THeaderTable, config.TTable = {ID = 0}, {{5}, {6}}",
        "config.THeaderTable, config.Rows = {ID = 0}, {1}",
    ],
)
def test_an_unknown_shape_is_not_taken_for_an_empty_table(reader, source):
    with pytest.raises(UnknownShapeError):
        extract(reader, source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("os.exit()", "unknown global 'os'"),
        ("return python", "unknown global 'python'"),
        ("error({})", "raised a table"),
        ("while true do end", "did not finish"),
        ("while true do pcall(function() while true do end end) end", "did not finish"),
        ("xpcall(function() while true do end end, function() while true do end end)", "did not finish"),
        ("local s = 'x' while true do s = s .. s end", "MiB of memory"),
        ("return ('x'):rep(1 << 30)", "MiB of memory"),
        ("local function f() return 1 + f() end f()", "did not finish|memory|overflow"),
        ("setmetatable({}, {__gc = type})", "finalizer"),
        ("getmetatable('').__index = {}", "attempt to index"),
        (edited(("Len = 8", "Len = 9")), "Len is 9, but 2 rows of 4 cells make 8"),
        (edited(("nil, 2,", "nil, 5,")), "list 5, but the array pool has 4"),
        (edited(("  4, nil", "  9, nil")), "two rows have the key 9"),
        (edited(("  4, nil", "  nil, nil")), "a row has no 'ID'"),
        (edited(("Tags = 3", "Tags = 1 << 40")), "puts the field 'Tags' in column"),
        (edited(("{9, 4}, Len = 8", "{}, Len = 1 << 40")), "more than 10000000 cells"),
        (edited(("9, 5,", "9, type,")), "holds a function"),
        (
            edited(("9, 5,", "9, loop,"), ("local h", "local loop = {} loop[1] = loop local h")),
            "nested more than",
        ),
    ],
    ids=lambda value: value[:30].strip(),
)
def test_a_bad_module_fails_by_name_and_harms_no_other(source, message, monkeypatch):
    monkeypatch.setattr(runtime, "MAX_INSTRUCTIONS", 1_000_000)
    monkeypatch.setattr(runtime, "MAX_MEMORY_BYTES", 8 << 20)
    reader = ModuleReader(compile_lua(POOL))

    with pytest.raises(FormatError, match=rf"^Bad\.luae: .*({message})"):
        extract(reader, source, "Bad")
    assert rows(reader, MODULE) == ROWS


def test_a_module_cannot_change_what_the_next_one_gets():
    reader = ModuleReader(compile_lua(POOL))
    extract(reader, "config.Lists[1][4], table.unpack, isnumber = 'spoilt' config.THeaderTable = {ID = 0}")

    found = extract(reader, MODULE)

    assert (json.loads(found.json)["rows"], found.warnings) == (ROWS, ())


@pytest.mark.parametrize(
    ("pool", "message"),
    [
        (None, "Array.luae: it is missing"),
        (b"\x1bLuaS", "not a Lua 5.4 chunk"),
        (b"config.Lists = {{1, 2}, {1, 3, 2}}", "not rising"),
        (b"config.Lists = {{1, 2}, {1, 3, 1 << 40}}", "only 2 values"),
        (FormatError("Array.luae", "it is truncated."), "it is truncated"),
    ],
)
def test_a_bad_pool_fails_only_the_tables_that_refer_to_it(pool, message):
    reader = ModuleReader(pool)

    with pytest.raises(FormatError, match=message):
        extract(reader, MODULE)
    assert rows(reader, edited(("nil, 2,", "nil, {1},")))["9"]["Tags"] == [1]


def test_each_of_many_pooled_lists_reads_back_whatever_its_neighbours_hold():
    odd = [["a,\n,b", None], ["x" * 2000, 1], [{"k": [1]}, 2.0], [None]]
    lists = [*([number, "text"] for number in range(600)), *odd, [7, 8]]
    numbered = [{"ID": number, "L": items} for number, items in enumerate([*lists, *reversed(lists)])]

    round_trip(GameTable({"ID": KEY, "L": []}, numbered), SHAPES[0])


def test_a_broken_text_in_the_pool_counts_in_each_table_that_uses_it():
    reader = ModuleReader(compile_lua(POOL.replace('"false"', r'"\xff"')))

    first, second = extract(reader, MODULE), extract(reader, MODULE)
    neighbour = extract(reader, edited(("nil, 2,", "nil, 1,")))

    assert first.warnings == second.warnings == ("texts that are not UTF-8, written with U+FFFD: 1",)
    assert (json.loads(neighbour.json)["rows"]["9"]["Tags"], neighbour.warnings) == ([7, 8], ())


def test_a_replay_gives_each_cell_as_the_accessor_does_and_names_the_rows_that_it_lacks():
    numbered = [{"G": number // 9, "ID": f"k{number}", "L": [number, None, "a"]} for number in range(1500)]
    pool = PoolWriter()
    source = flat_module("T", GameTable({"G": KEY, "ID": KEY, "L": []}, numbered), pool, SHAPES[1])
    chunk = compile_lua(source.replace("if not firsts[key]", "if key == 'k1400' or not firsts[key]"))
    reader = ModuleReader(compile_lua(pool.module()))

    replay = reader.replay(chunk, "T", "T.luae", Table.from_json(reader.extract(chunk, "T", "T.luae").json))

    assert replay.lost == {1400}
    assert replay.cells[:3] == [0, "k0", {"1": 0, "3": "a"}]
    assert replay.cells[-3:] == [166, "k1499", {"1": 1499, "3": "a"}]
