"""Asking a client's scripts for the tables that `facts` reads. A script runs only when one is needed."""

from functools import cached_property
from typing import Any

from gamelode.ragnarok.characters.facts import ITEM_VIEWS, LANGTYPE
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.kinds.items import item_rows
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.reader import ClientTables
from gamelode.ragnarok.tables.rows import looked_up

_SCRIPTS = (
    "accessoryid", "accname", "spriterobe", "weapontable", "shadowtable", "npcidentity", "jobidentity",
    "jobinheritlist", "2dlayerdir", "biglayerdir", "smalllayerdir", "_new_", "offsetitempos", "pc",
)  # fmt: skip
_THROUGH_FUNCTIONS = {  # which is where a server's additions come in
    "AccNameTable": ("ACCESSORY_IDs", "ReqAccName"),
    "RobeNameTable": ("SPRITE_ROBE_IDs", "ReqRobSprName"),
    "WeaponNameTable": ("Weapon_IDs", "ReqWeaponName"),
}


class Lookup:
    def __init__(self, client: Client, choices: Choices) -> None:
        self._client = client
        self._choices = choices
        self.problems: list[str] = []
        """Of the scripts that have failed so far."""

    def table(self, name: str) -> Any:
        if name == LANGTYPE:
            return self._choices.langtype
        tables = self._tables if name != ITEM_VIEWS else self._open("iteminfo")
        if name == ITEM_VIEWS:
            table = {str(item): row.get("ClassNum") for item, row in item_rows(tables).items()}
        elif name in _THROUGH_FUNCTIONS:
            table = {str(view): it for view, it in looked_up(tables, name, *_THROUGH_FUNCTIONS[name]).items()}
        else:
            table = tables.table(name)
        self.problems += (it.problem for it in tables.failures if it.problem not in self.problems)
        return table

    @cached_property
    def _tables(self) -> ClientTables:
        return self._open(*_SCRIPTS)

    def _open(self, *stems: str) -> ClientTables:
        return ClientTables.of(self._client, *stems, choices=self._choices)
