"""Calling a script's `main()` as the game does, and keeping what it passes to `AddItem` and its kin.

The game never reads `tbl`. Servers rely on that: their `main()` loads several files, merges them, and
adds lines to descriptions.
"""

from functools import partial
from typing import NamedTuple

from gamelode.errors import GamelodeError
from gamelode.ragnarok.lua.interpreter import Interpreter
from gamelode.ragnarok.lua.machine import Machine
from gamelode.ragnarok.lua.values import FALSE, TRUE, Closure, LuaTable, Value, show
from gamelode.ragnarok.tables.providers import ACHIEVEMENTS, ITEMS, MAPS


class Receiver(NamedTuple):
    """A function of the game's. Its first argument is the key of a record."""

    fields: tuple[bytes, ...] = ()
    """Its other arguments, named as the official scripts name the fields that they pass."""
    into: bytes = b""
    """The list that each call adds to: a table of the fields, or with none its one argument."""


_LOOKS = (b"unidentifiedDisplayName", b"unidentifiedResourceName", b"identifiedDisplayName")
RECEIVERS = {
    ITEMS: {
        b"AddItem": Receiver((*_LOOKS, b"identifiedResourceName", b"slotCount", b"ClassNum")),
        b"AddItemUnidentifiedDesc": Receiver(into=b"unidentifiedDescriptionName"),
        b"AddItemIdentifiedDesc": Receiver(into=b"identifiedDescriptionName"),
        b"AddItemEffectInfo": Receiver((b"EffectID",)),
        b"AddItemIsCostume": Receiver((b"costume",)),
        b"AddItemPackageID": Receiver((b"PackageID",)),
    },
    ACHIEVEMENTS: {
        b"InsertAchieveInfo": Receiver((b"title", b"summary", b"details", b"score")),
        b"InsertAchieveResource": Receiver((b"text", b"count", b"shortcut"), into=b"resource"),
        b"InsertAchieveRewardItem": Receiver((b"rewardItem",)),
        b"InsertAchieveRewardTitle": Receiver((b"rewardTitle",)),
        b"InsertAchieveRewardBuff": Receiver((b"rewardBuff",)),
        b"InsertAchieveUIType": Receiver((b"UI_Type", b"group")),
        b"SetAchieveIDByTab": Receiver((b"major", b"minor")),
    },
    MAPS: {
        b"AddMapDisplayName": Receiver((b"displayName", b"notifyEnter")),
        b"AddMapSignName": Receiver((b"subTitle", b"mainTitle")),
        b"AddMapBackgroundBmp": Receiver((b"backgroundBmp",)),
    },
}
"""By the table that the official script keeps its records in. The first function of each starts a record."""

_ITEM_FIELDS = {b"identifiedDisplayName", b"identifiedResourceName", b"unidentifiedDisplayName"}
_RECORD_BYTES, _LINE_BYTES = 1000, 80


def holds_items(table: Value) -> bool:
    rows = table.values() if isinstance(table, LuaTable) else ()
    return any(isinstance(row, LuaTable) and not _ITEM_FIELDS.isdisjoint(row) for row in rows)


class Received(NamedTuple):
    records: LuaTable
    """Empty if the script has no `main()`."""
    stopped: str | None = None
    """Why `main()` did not get to its end."""


def receive(machine: Interpreter, table: str, script: str, source: str) -> Received:
    """Where `main()` stops halfway, the script's own table fills in the rest. With none, that is an error."""
    own, main = machine.globals.get(table.encode()), machine.globals.get(b"main")
    game = _Game()
    if not isinstance(main, Closure):
        return Received(game.records)
    for place, (name, receiver) in enumerate(RECEIVERS[table].items()):
        handler = game.start if place == 0 else game.append if receiver.into else game.update
        machine.globals.setdefault(name, partial(handler, receiver))
    machine.budget.begin_main()
    try:
        worked, reason, *_ = (*machine.enter(main, [], script, source), None, None)
        if worked is FALSE:
            raise GamelodeError(f"{source}: main() gave up: {show(reason)}")
    except GamelodeError as error:
        if not isinstance(own, LuaTable):
            raise
        return Received(LuaTable(own | game.records), error.problem)
    return Received(game.records)


class _Game:
    def __init__(self) -> None:
        self.records = LuaTable()
        self._lists: dict[Value, dict[bytes, LuaTable]] = {}

    def start(self, receiver: Receiver, machine: Machine, key: Value = None, *values: Value) -> list[Value]:
        """The record keeps what else its row holds, since scripts have fields that the game is not given."""
        if type(key) not in (float, bytes):
            return [FALSE, b"a record has no id"]
        machine.budget.allocate(_RECORD_BYTES)
        machine.budget.spend(len(machine.globals) // 8)
        given = _named(receiver, values)
        rows = [row for it in machine.globals.values() if type(it) is LuaTable and (row := it.get(key))]
        best, row = 0, {}
        for other in rows:
            if type(other) is LuaTable and (alike := len(given.items() & other.items())) > best:
                best, row = alike, other
        machine.budget.allocate(_LINE_BYTES * len(row))
        self.records[key], self._lists[key] = LuaTable(row | given), {}
        return [TRUE]

    def update(self, receiver: Receiver, machine: Machine, key: Value = None, *values: Value) -> list[Value]:
        if key in self.records:
            self.records[key].update(_named(receiver, values))
        return [TRUE]

    def append(self, receiver: Receiver, machine: Machine, key: Value = None, *values: Value) -> list[Value]:
        if (lists := self._lists.get(key)) is not None and values and values[0] is not None:
            machine.budget.memory -= _RECORD_BYTES if receiver.fields else _LINE_BYTES
            if (lines := lists.get(receiver.into)) is None:
                lines = lists[receiver.into] = self.records[key][receiver.into] = LuaTable()
            lines[len(lines) + 1.0] = _named(receiver, values) if receiver.fields else values[0]
        return [TRUE]


def _named(receiver: Receiver, values: tuple[Value, ...]) -> LuaTable:
    return LuaTable([pair for pair in zip(receiver.fields, values, strict=False) if pair[1] is not None])
