"""A large table is loaded in parts, and must come out as it went in."""

import pytest

from gamelode.afkj.formats import table
from gamelode.afkj.formats.table import Table


@pytest.mark.parametrize("cell", [7, {"a": {"b": 1}, "c": {"d": 2}}, ["x},", ":{"], '},"1":{', {"a": 1}])
@pytest.mark.parametrize("part_bytes", [1, 100])
def test_a_table_loads_the_same_wherever_it_is_cut(monkeypatch, cell, part_bytes):
    monkeypatch.setattr(table, "_PART_BYTES", part_bytes)
    rows = ({"Group": number % 3, "ID": number, "A": cell, "B": cell} for number in range(40))
    written = Table.keyed(("Group", "ID", "A", "B"), (), ("Group", "ID"), rows, "T")

    loaded = Table.from_json(written.to_json())

    assert (loaded, [*loaded.rows]) == (written, [*written.rows])
