"""Runs a script and whatever it turns out to need.

The client loads its scripts in an order fixed in its executable, into one set of globals. Here each has
globals of its own, and reading one that it has not set first runs the script that provides it. That
derives the order, and makes a table depend on exactly the scripts that had a hand in it.
"""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field

from gamelode.errors import GamelodeError
from gamelode.fingerprint import ABSENT
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.formats.names import decode_name
from gamelode.ragnarok.lua.compiler import compile_entry
from gamelode.ragnarok.lua.machine import Host, Machine
from gamelode.ragnarok.lua.values import Closure, Table, Value
from gamelode.ragnarok.tables.catalog import Catalog
from gamelode.ragnarok.tables.text import global_name

MAX_PATH_BYTES = 1024


class Loader:
    def __init__(self, find: Callable[[str], Entry | None], catalog: Catalog) -> None:
        self._find = find
        self._catalog = catalog
        self._machines: dict[str, Machine] = {}
        self._compiled: dict[str, Function] = {}
        self._failed: set[str] = set()
        self.order: list[str] = []
        """The scripts that ran, each after those it needed."""
        self.files: dict[str, str] = {}
        """The fingerprint of each file that was looked for."""
        self.asked: set[str] = set()
        """Each global that was looked for in the catalog."""

    def run(self, script: str) -> Machine:
        """Run a script, and then those that add to its tables, directly or through its functions."""
        entry = self.find(script)
        assert entry is not None
        machine = self._machines[script] = Machine(_View(self, script))
        machine.run(self.compile(script), script, entry.source)
        self.order.append(script)
        for key, value in list(machine.globals.items()):
            if type(key) is bytes and isinstance(value, Table | Closure):
                self.asked.add(name := global_name(key))
                for extender in self._catalog.extenders.get(name, ()):
                    # One that has been compiled has run already, perhaps through dofile.
                    if extender not in self._compiled and self._provider(name, extender) == script:
                        self._require(extender)
        return machine

    def find(self, name: str) -> Entry | None:
        entry = self._find(name)
        self.files[name] = ABSENT if entry is None else entry.digest
        return entry

    def compile(self, script: str) -> Function:
        if script not in self._compiled:
            entry = self.find(script)
            assert entry is not None
            self._compiled[script] = compile_entry(entry)
        return self._compiled[script]

    def inherit(self, key: bytes, reader: str) -> Value:
        self.asked.add(name := global_name(key))
        for provider in self._catalog.providers(name, reader):
            self._require(provider)
            if provider not in self._failed:
                return self._machines[provider].globals.get(key)
        return None

    def _provider(self, name: str, reader: str) -> str | None:
        """The nearest that is not known to fail."""
        return next((it for it in self._catalog.providers(name, reader) if it not in self._failed), None)

    def _require(self, script: str) -> None:
        """A script that fails provides nothing. It is that script's own step that says why."""
        if script not in self._machines:
            try:
                self.run(script)
            except GamelodeError:
                self._failed.add(script)


@dataclass
class _View(Host):
    """The client as one script sees it."""

    loader: Loader
    script: str
    inherited: dict[bytes, Value] = field(default_factory=dict)

    def find(self, path: bytes) -> str | None:
        """A path counts from the game's folder, from the script's (which `client=` may name) or from data/.

        Official scripts name each other as their authors had them, before `.lua` was compiled to `.lub`.
        """
        if len(path) > MAX_PATH_BYTES or path.startswith((b"/", b"\\")):
            return None
        name, folder = posixpath.normpath(decode_name(path)), posixpath.dirname(self.script)
        if name.startswith("..") or ":" in name:
            return None
        beside = f"{folder}/{name}" if folder else name.partition("/")[2]
        names = [name, beside, f"data/{name}"]
        if name.lower().endswith(".lua"):
            names += [f"{it[:-1]}b" for it in names]
        return next((entry.name for entry in map(self.loader.find, names) if entry), None)

    def load(self, name: str) -> Function:
        return self.loader.compile(name)

    def inherit(self, name: bytes) -> Value:
        if self.inherited.get(name) is None:
            self.inherited[name] = self.loader.inherit(name, self.script)
        return self.inherited[name]
