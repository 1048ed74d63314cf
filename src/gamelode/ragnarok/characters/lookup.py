"""Asking a client's scripts for the tables that `facts` reads. A script runs only when one is needed."""

from functools import cached_property
from threading import Lock
from typing import Any

from gamelode.ragnarok.characters.facts import ITEM_RESOURCES, ITEM_VIEWS, LANGTYPE
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.kinds.items import item_rows
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.reader import ClientTables
from gamelode.ragnarok.tables.rows import looked_up

_SCRIPTS = (
    "accessoryid", "accname", "spriterobe", "weapontable", "shadowtable", "npcidentity", "jobidentity",
    "jobinheritlist", "2dlayerdir", "biglayerdir", "smalllayerdir", "_new_", "offsetitempos", "pc",
    "tb_layer_priority",
)  # fmt: skip
_THROUGH_FUNCTIONS = {  # which is where a server's additions come in
    "AccNameTable": ("ACCESSORY_IDs", "ReqAccName"),
    "RobeNameTable": ("SPRITE_ROBE_IDs", "ReqRobSprName"),
    "WeaponNameTable": ("Weapon_IDs", "ReqWeaponName"),
}
_ITEM_FIELDS = {ITEM_VIEWS: "ClassNum", ITEM_RESOURCES: "identifiedResourceName"}


class Lookup:
    def __init__(self, client: Client, choices: Choices) -> None:
        self._client = client
        self._choices = choices
        self._lock = Lock()  # a Lua machine serves one thread at a time
        self._known: dict[str, Any] = {}
        self.problems: list[str] = []
        """Of the scripts that have failed so far."""

    def table(self, name: str) -> Any:
        if name == LANGTYPE:
            return self._choices.langtype
        with self._lock:  # threads that ask at once wait for the first one's answer
            if name not in self._known:
                self._known[name] = self._items[name] if name in _ITEM_FIELDS else self._read(name)
            return self._known[name]

    def _read(self, name: str) -> Any:
        tables = self._tables
        if name in _THROUGH_FUNCTIONS:
            names = looked_up(tables, name, *_THROUGH_FUNCTIONS[name])
            table = {str(view): it for view, it in names.items()}
        else:
            table = tables.table(name)
        self._note_failures(tables)
        return table

    @cached_property
    def _items(self) -> dict[str, dict[str, Any]]:
        """Only the fields that are needed, since all the items take much memory."""
        tables = self._open("iteminfo")
        rows = item_rows(tables).items()
        self._note_failures(tables)
        return {name: {str(id): row.get(field) for id, row in rows} for name, field in _ITEM_FIELDS.items()}

    def _note_failures(self, tables: ClientTables) -> None:
        self.problems += (it.problem for it in tables.failures if it.problem not in self.problems)

    @cached_property
    def _tables(self) -> ClientTables:
        return self._open(*_SCRIPTS)

    def _open(self, *stems: str) -> ClientTables:
        return ClientTables.of(self._client, *stems, choices=self._choices)
