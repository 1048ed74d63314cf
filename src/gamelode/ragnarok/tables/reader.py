"""Asking a client for its tables, within one process. Scripts run when they are first needed."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain
from typing import Any, Self

from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.text_table import NUMBER, read_text_table
from gamelode.ragnarok.lua.compiler import Compile
from gamelode.ragnarok.lua.interpreter import Interpreter, Runaway
from gamelode.ragnarok.lua.values import Closure, LuaTable, Value, boolean
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.loader import Loader
from gamelode.ragnarok.tables.plain import Converter
from gamelode.ragnarok.tables.precedence import (
    choose_item_info,
    is_custom,
    is_named,
    item_infos,
    scripts_named,
)
from gamelode.ragnarok.tables.providers import GLOBAL_PREFIX, ITEMS, Providers
from gamelode.ragnarok.tables.receivers import RECEIVERS, holds_items, receive
from gamelode.ragnarok.tables.remarks import Remark
from gamelode.ragnarok.tables.search import SearchedProviders
from gamelode.ragnarok.tables.text import Decoder


class ClientTables:
    def __init__(self, client: Client, providers: Providers, choices: Choices, compile: Compile) -> None:
        self.choices = choices
        self._providers = providers
        self._decoder = Decoder(choices.encoding, choices.stated)
        self._loader = Loader(client.find, providers, self._decoder, compile)
        self._converter = Converter(self._decoder)
        self._tables: dict[str, Any] = {}
        self._sources: dict[str, str] = {}
        self._functions: dict[tuple[str, str], tuple[Interpreter, str] | None] = {}
        self.seen = self._loader.seen
        """The fingerprint of all that was looked for, as `Job.saw` takes it."""
        self.remarks: list[Remark] = []

    @classmethod
    def of(cls, client: Client, *stems: str, choices: Choices | None = None) -> Self:
        """From the scripts whose file names start with one of the `stems`, and the files that they load."""
        choices = choices or Choices.of(client)
        scripts = scripts_named(client, stems)
        variants = item_infos(scripts, choices)
        item_info = choose_item_info(variants, choices) if variants else None
        others = [entry for entry in scripts if entry not in variants]
        providers = SearchedProviders(others, choices, {"mapTbl": "mapinfo"}, item_info and item_info.name)
        tables = cls(client, providers, choices, providers.compile)
        tables.seen.update((entry.name, entry.digest) for entry in scripts)
        return tables

    @property
    def files(self) -> dict[str, str]:
        """The files among `seen`."""
        return {
            name: fingerprint for name, fingerprint in self.seen.items() if not name.startswith(GLOBAL_PREFIX)
        }

    @property
    def failures(self) -> Collection[GamelodeError]:
        """Of the scripts that have been tried."""
        return self._loader.failures.values()

    def failure(self, table: str) -> GamelodeError | None:
        """What cost a table that the client should have. A script that only lacks a file is not to blame."""
        best = self._providers.setting(table)[:1] if self.table(table) is None else []
        if best and all(remark.cause != "missing file" for remark in self._loader.lapses(best[0])):
            return self._loader.failures.get(best[0])
        return None

    def table(self, name: str) -> Any:
        """A global table as JSON, or None. Of one that the game takes from `main()`, what that gives."""
        if name not in self._tables:
            self._tables[name] = self._read(name)
        return self._tables[name]

    def call(self, function: str, *arguments: float | bool, beside: str = "") -> list[Any] | None:
        """What the client's function returns, or None. Of several, the one nearest the table `beside`."""
        if (function, beside) not in self._functions:
            self._functions[function, beside] = self._find_function(function, beside)
        if (found := self._functions[function, beside]) is None:
            return None
        (machine, script), name = found, function.encode()
        values = [boolean(value) if type(value) is bool else float(value) for value in arguments]
        machine.budget.begin_lookup()
        try:
            results = machine.enter(machine.globals[name], values, script)
            return [self._converter.convert(result, name) for result in results]
        except GamelodeError as error:
            if isinstance(error, Runaway):
                self._functions[function, beside] = None
            if (remark := Remark("failure", f"{error.problem} (in {function})")) not in self.remarks:
                self.remarks.append(remark)
            return None

    def text(
        self, name: str, width: int = 1, *, key: re.Pattern[bytes] = NUMBER, files: bool = False
    ) -> list[list[str]]:
        """The records of `data/<name>.txt`, each a key and `width` fields. `files`: they are file names."""
        return self.rows(f"data/{name}.txt", partial(read_text_table, key=key, width=width), files=files)

    def rows(
        self, name: str, parse: Callable[[bytes, str], Iterable[list[bytes]]], *, files: bool = False
    ) -> list[list[str]]:
        """What `parse` finds in a file, as text. A file that the client lacks has no rows."""
        if (entry := self._loader.find(name)) is None:
            return []
        records = list(parse(entry.read(), entry.source))
        decoder = Decoder(self.choices.encoding, self.choices.stated)
        texts = decoder.files if files else decoder.display
        unusual = {field: field.split(b"\n") for record in records for field in record if not field.isascii()}
        if not files:
            decoder.meet(entry.name, chain.from_iterable(unusual.values()))
        # Line by line, since a description can be half translated.
        fields = {field: "\n".join(map(texts.__getitem__, lines)) for field, lines in unusual.items()}
        decoded = [[fields.get(field) or field.decode() for field in record] for record in records]
        self.remarks += decoder.remarks()
        return decoded

    def _read(self, name: str) -> Any:
        for script in self._providers.setting(name):
            try:
                if isinstance(table := self._run(script, name), LuaTable):
                    self._sources[name] = script
                    return self._converter.convert(table, name.encode())
            except GamelodeError as error:
                self._loader.failures[script] = error
        return None

    def _run(self, script: str, name: str) -> Value:
        if (machine := self._loader.run(script)) is None:
            return None
        own = machine.globals.get(name.encode())
        if name == ITEMS and not holds_items(own):
            own = None
        if name not in RECEIVERS or (name == ITEMS and not is_named(script, "iteminfo")):
            return own
        return receive(machine, name, script, self._loader.entry(script).source).records or own

    def _find_function(self, function: str, beside: str) -> tuple[Interpreter, str] | None:
        if beside and self.table(beside) is None:
            return None
        scripts = self._loader.nearest(function, self._sources.get(beside, ""))
        for script in sorted(scripts, key=lambda script: not is_custom(script)):
            machine = self._loader.run(script)
            if machine and isinstance(machine.globals.get(function.encode()), Closure):
                return machine, script
        return None
