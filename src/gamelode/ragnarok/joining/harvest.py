"""Which tables are published and which kinds are joined, decided once the scripts have run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from gamelode.ragnarok.client.spelling import spell
from gamelode.ragnarok.joining.joins import joins, usual_scripts
from gamelode.ragnarok.joining.schedule import Schedule
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.precedence import (
    by_precedence,
)
from gamelode.ragnarok.tables.providers import ITEMS
from gamelode.ragnarok.tables.scripts import RECEIVED, Ran, kept

FOLDER = "ragnarok/tables"


class Publication(NamedTuple):
    table: str
    script: str
    copies: dict[str, str]
    """From where the files wait to where they go."""


class Joining(NamedTuple):
    kind: str
    sources: dict[str, tuple[str, str]]
    """For each of its tables that the client has, the script and where the table waits."""
    lost: bool
    """The script of its records failed. An empty list would say that the game has removed them all."""


class Harvest:
    """Which script's table is published, and what each join is made from, given how the runs went."""

    def __init__(self, schedule: Schedule, runs: Mapping[str, Ran]) -> None:
        self.schedule, self.inventory = schedule, schedule.inventory
        self.runs = {it.entry.name: ran for it in schedule.scripts if (ran := runs.get(it.entry.name))}
        found = defaultdict(list)
        for script, ran in self.runs.items():
            for table in ran["tables"]:
                found[table].append(script)
        self.setters = {table: self._ranked(table, scripts) for table, scripts in found.items()}
        """The scripts that set each table, the published one first."""

    def rivals(self, table: str) -> list[str]:
        """The scripts whose version of a table is not the published one, whether or not they were run."""
        winner, *others = self.setters[table]
        unused = self.schedule.spares - self.runs.keys()
        spares = [it for it in self.schedule.providers.setters.get(table, ()) if it in unused]
        return [script for script in self._ranked(table, [winner, *others, *spares]) if script != winner]

    def publications(self, lua: bool) -> list[Publication]:
        paths = spell(
            [f"{table.replace('/', '%2F')}.json" for table in self.setters], [0] * len(self.setters)
        )
        found = []
        for (table, (script, *_)), path in zip(self.setters.items(), paths, strict=True):
            target = f"{FOLDER}/{path.removesuffix('.json')}"
            extensions = (".json", ".lua") if lua else (".json",)
            found.append(
                Publication(table, script, {kept(script, table, it): target + it for it in extensions})
            )
        return found

    def joinings(self) -> list[Joining]:
        return [
            Joining(name, {it: self.kept[it] for it in join.tables if it in self.kept}, self.lost(join))
            for name, (_, join) in joins().items()
            if not self.inventory.empty
        ]

    def lost(self, join: Join) -> bool:
        best = (script for table in join.listings for script in self.schedule.best(table))
        failed = any(script not in self.runs or self.runs[script]["failed"] for script in best)
        return failed and self.kept.keys().isdisjoint(join.listings)

    @cached_property
    def kept(self) -> dict[str, tuple[str, str]]:
        """The script and the file of each table, as the game sees it. One is left out for its text table."""
        found = {
            table: (script, kept(script, table, ".json")) for table, (script, *_) in self.setters.items()
        }
        for script, ran in self.runs.items():
            if ran["received"]:
                found[ran["received"]] = script, kept(script, RECEIVED, ".json")
        choices = self.inventory.choices
        unwanted = {ITEMS} if choices.text_items else set()
        for _, join in joins().values():
            if (text := self.inventory.texts.get(join.text)) and choices.prefers(text.name):
                unwanted.update(join.listings)
        return {table: where for table, where in found.items() if table not in unwanted}

    def _ranked(self, table: str, scripts: list[str]) -> list[str]:
        if not scripts[1:]:
            return scripts
        ranked = by_precedence(scripts, self.inventory.choices, usual_scripts().get(table, ""))
        item_info = self.schedule.best(ITEMS) if table == ITEMS else []
        return sorted(ranked, key=lambda script: script not in item_info)
