"""Which of a client's scripts are run, and how."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.joining.joins import joins, usual_scripts, with_joins
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.precedence import (
    choose_item_info,
    is_custom,
    is_stray,
    item_infos,
)
from gamelode.ragnarok.tables.providers import (
    GLOBAL_PREFIX,
    ITEMS,
    NOTHING,
    RECEIVED_TABLES,
    Providers,
    Provides,
)
from gamelode.ragnarok.tables.scripts import Ran
from gamelode.ragnarok.tables.survey import Survey


class Inventory:
    """The client's scripts. The itemInfo files are not scanned, since they are large and set one table."""

    def __init__(self, client: Client, files: Survey, choices: Choices) -> None:
        self.client, self.files, self.choices = client, files, choices
        scripts = [entry for name in files["scripts"] if (entry := client.find(name))]
        texts = {join.text: client.find(f"data/{join.text}.txt") for _, join in joins().values() if join.text}
        self.texts = {name: entry for name, entry in texts.items() if entry}
        self.variants = item_infos(scripts, choices)
        self.item_info = choose_item_info(self.variants, choices)
        if (
            self.item_info
            and joins()["items"][1].text in self.texts
            and is_stray(self.item_info.name, choices)
        ):
            self.item_info = None
        self.scanned = [entry for entry in scripts if entry not in self.variants]
        others = filter(None, (client.find(name) for _, join in joins().values() for name in join.files))
        names = [entry.name for entry in (*scripts, *self.texts.values(), *others)]
        self.empty = not names
        self.pictures = files["pictures"] if names else {}
        if names and choices.prefer and not any(map(choices.prefers, names)):
            raise GamelodeError(
                f"prefer={','.join(choices.prefer)} names none of the client's scripts.",
                "ragnarok/tables.md lists those that set one table, under Conflicts.",
            )


class Script(NamedTuple):
    entry: Entry
    needed: bool
    """The joined data is made from it, so its failure is the run's."""
    receives: str
    """The table of `RECEIVED_TABLES` whose records its `main()` passes, if any."""


class Schedule:
    """How each script is to be run, given what the scans found."""

    def __init__(self, inventory: Inventory, scans: Mapping[str, Provides]) -> None:
        self.inventory, item_info = inventory, inventory.item_info
        self._scans = {entry.name: scans.get(entry.name) or NOTHING for entry in inventory.scanned}
        self.providers = Providers.of(
            self._scans, inventory.choices, usual_scripts(), item_info and item_info.name
        )
        self._tables: dict[str, list[str]] = defaultdict(list)
        for table, scripts in (*self.providers.setters.items(), *self.providers.extenders.items()):
            for script in scripts:
                self._tables[script].append(table)
        needed = {script for table in usual_scripts() for script in self._feeding(table)}
        receives = {script: table for table in RECEIVED_TABLES for script in self.best(table)}
        self.scripts = [
            Script(entry, entry.name in needed, receives.get(entry.name, ""))
            for entry in ([item_info] if item_info else []) + inventory.scanned
        ]
        self.spares = {name for name in self._scans if name not in needed and self._is_outranked(name)}
        """The scripts that are run only if a better one fails. Many clients hold every script twice."""

    def called_up(self, runs: Mapping[str, Ran]) -> list[Script]:
        """The spares that set a global whose best script has not run cleanly."""
        clean = {script for script, ran in runs.items() if ran["clean"] and script not in self.spares}
        return [
            script
            for script in self.scripts
            if (name := script.entry.name) in self.spares
            and any(self.providers.setters[table][0] not in clean for table in self._scans[name]["sets"])
        ]

    def aliases(self, script: str) -> list[str]:
        """The other names by which `only=` reaches a script."""
        return with_joins(self._tables[script])

    def lookup(self, name: str) -> str:
        """Today's fingerprint of what a task has seen."""
        if name.startswith(GLOBAL_PREFIX):
            return self.providers.fingerprint(name.removeprefix(GLOBAL_PREFIX))
        return self.inventory.client.lookup(name)

    def best(self, table: str) -> list[str]:
        """The script that the game would load for a table, if any. Only an itemInfo's `tbl` is the items."""
        if table == ITEMS and not self.inventory.item_info:
            return []
        return self.providers.setting(table)[:1]

    def _is_outranked(self, script: str) -> bool:
        """Whether it does nothing but set globals that better scripts set too."""
        scan = self._scans[script]
        if scan["calls"] or scan["extends"] or not scan["sets"] or ITEMS in scan["sets"]:
            return False
        return all(self.providers.setters[table][0] != script for table in scan["sets"])

    def _feeding(self, table: str) -> list[str]:
        """That, and those that are sure to add to its table."""
        best = self.best(table)
        return best + [
            script
            for script in self.providers.extending(table)
            if (is_custom(script) or table in self._scans[script]["extends"])
            and best
            and self.providers.nearest(table, script)[:1] == best
        ]
