"""Runs a script and whatever it turns out to need.

The client loads its scripts in an order fixed in its executable, into one set of globals. Here each has
globals of its own, and reading one that it has not set first runs the script that provides it. That
derives the order, and makes a table depend on exactly the scripts that had a hand in it.
"""

import posixpath
from collections.abc import Callable
from dataclasses import dataclass

from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.formats.names import decode_name
from gamelode.ragnarok.lua.compiler import Compile, NotLua
from gamelode.ragnarok.lua.interpreter import Interpreter
from gamelode.ragnarok.lua.machine import Host
from gamelode.ragnarok.lua.values import Closure, LuaTable, Value
from gamelode.ragnarok.tables.providers import GLOBAL_PREFIX, Providers
from gamelode.ragnarok.tables.remarks import Remark
from gamelode.ragnarok.tables.text import Decoder, global_name
from gamelode.reading.fingerprint import ABSENT

MAX_PATH_BYTES = 1024

_LEFT_TO_THE_ARCHIVE = {
    b"JOBID": b"skillinfoz/jobinheritlist.lub",
    b"EFST_IDs": b"stateicon/efstids.lub",
    b"JobSkillTab": b"skillinfoz/skillinfo_f.lub",
    b"SKID": b"skillinfoz/skillid.lub",
    b"ACCESSORY_IDs": b"datainfo/accessoryid.lub",
    b"SPRITE_ROBE_IDs": b"datainfo/spriterobeid.lub",
    b"jobtbl": b"datainfo/npcidentity.lub",
    b"JTtbl": b"datainfo/jobidentity.lub",
    b"pcJobTbl": b"admin/pcidentity.lub",
}
"""Translations do not ship these tables, yet their own scripts use them. That is no fault of a script."""
_STAND_INS: dict[bytes, dict[bytes, Value]] = {
    b"JOBID": {},
    b"EFST_IDs": {},
    b"JobSkillTab": {b"ChangeSkillTabName": lambda *_: []},
}
"""With these the rest of a script loads. Without one of the others, nothing of it would be left."""


class Loader:
    def __init__(
        self, find: Callable[[str], Entry | None], providers: Providers, decoder: Decoder, compile: Compile
    ) -> None:
        self._find = find
        self._compile = compile
        self._providers = providers
        self._decoder = decoder
        self._machines: dict[str, Interpreter] = {}
        self._compiled: dict[str, Function] = {}
        self.failures: dict[str, GamelodeError] = {}
        self.order: list[str] = []
        """The scripts that ran, each after those it needed."""
        self.seen: dict[str, str] = {}
        """The fingerprint of each file, and of each global's providers, that was looked for."""

    def run(self, script: str) -> Interpreter | None:
        """Run a script once, and then those that add to its tables. One that fails provides nothing."""
        if script not in self._machines:
            machine = self._machines[script] = Interpreter(_View(self, script))
            try:
                machine.run(self.compile(script), script, self.entry(script).source)
            except GamelodeError as error:
                self.failures[script] = error
            else:
                self.order.append(script)
                self._extend(script, machine)
        return None if script in self.failures else self._machines[script]

    def close(self) -> None:
        """Free what the scripts made. It is full of cycles, which would otherwise wait for the collector."""
        for machine in self._machines.values():
            machine.close()
        self._machines.clear()
        self._compiled.clear()

    def lapses(self, script: str) -> list[Remark]:
        """What a script that has been run went on without."""
        notes = self._machines[script].lapses.notes.items()
        return [
            Remark(cause, f"{script}: {text}" if cause == "missing file" else text) for text, cause in notes
        ]

    def find(self, name: str) -> Entry | None:
        entry = self._find(name)
        self.seen[name] = ABSENT if entry is None else entry.digest
        return entry

    def entry(self, script: str) -> Entry:
        entry = self.find(script)
        assert entry is not None
        return entry

    def compile(self, script: str) -> Function:
        if script not in self._compiled:
            entry = self.entry(script)
            try:
                main = self._compiled[script] = self._compile(entry)
            except NotLua as error:
                raise error.in_words(entry.read(), self._decoder.file_text) from None
            self._decoder.meet(script, _constants(main))
        return self._compiled[script]

    def nearest(self, name: str, reader: str) -> list[str]:
        self.seen[GLOBAL_PREFIX + name] = self._providers.fingerprint(name)
        return self._providers.nearest(name, reader)

    def inherit(self, key: bytes, reader: str) -> Value:
        providers = self.nearest(global_name(key), reader)
        for machine in filter(None, (self.run(script) for script in providers if script != reader)):
            if key in machine.globals:
                return machine.globals[key]
        if providers or key not in _LEFT_TO_THE_ARCHIVE:
            return None
        self._machines[reader].lapses.skip_file(_LEFT_TO_THE_ARCHIVE[key])
        return LuaTable(_STAND_INS[key]) if key in _STAND_INS else None

    def _extend(self, script: str, machine: Interpreter) -> None:
        """Run those that add to a script's tables, directly or through its functions.

        Only the game calls a `main`, and many large scripts have one.
        """
        for key, value in list(machine.globals.items()):
            if type(key) is bytes and key != b"main" and isinstance(value, LuaTable | Closure):
                name = global_name(key)
                self.seen[GLOBAL_PREFIX + name] = self._providers.fingerprint(name)
                for extender in self._providers.extending(name):
                    working = (it for it in self.nearest(name, extender) if it not in self.failures)
                    # One that has been compiled has run already, perhaps through dofile.
                    if extender not in self._compiled and next(working, None) == script:
                        self.run(extender)


def _constants(function: Function) -> list[Value]:
    return [*function.constants, *(it for inner in function.functions for it in _constants(inner))]


@dataclass
class _View(Host):
    """The client as one script sees it."""

    loader: Loader
    script: str

    def find(self, path: bytes) -> str | None:
        """A path counts from the game's folder, from data/, or from the script's folder or one above it,
        since `client=` may name a folder within the game's or one that holds it.

        Official scripts name each other as their authors had them, before `.lua` was compiled to `.lub`.
        """
        if len(path) > MAX_PATH_BYTES or path.startswith((b"/", b"\\")):
            return None
        name, folders = posixpath.normpath(decode_name(path)), self.script.split("/")[:-1]
        if name.startswith("..") or ":" in name:
            return None
        beside = ["/".join([*folders[:depth], name]) for depth in range(len(folders), 0, -1)]
        names = [name, *(beside or [name.partition("/")[2]]), f"data/{name}"]
        if name.lower().endswith(".lua"):
            names += [f"{it[:-1]}b" for it in names]
        return next((entry.name for entry in map(self.loader.find, names) if entry), None)

    def load(self, name: str) -> Function:
        return self.loader.compile(name)

    def inherit(self, name: bytes) -> Value:
        return self.loader.inherit(name, self.script)
