"""The tasks of one script: see what it provides, run it and keep its tables, publish those that win."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, TypedDict

from gamelode.engine.publish import STATE
from gamelode.errors import GamelodeError
from gamelode.ragnarok.tables.precedence import stem
from gamelode.ragnarok.tables.providers import ITEMS, Providers, Provides, provides
from gamelode.ragnarok.tables.remarks import Remark
from gamelode.reading.collector import CollectorPaused
from gamelode.reading.fingerprint import digest

if TYPE_CHECKING:
    from gamelode.engine.job import Job
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.client.layered import Client
    from gamelode.ragnarok.formats.lub import Function
    from gamelode.ragnarok.lua.interpreter import Interpreter
    from gamelode.ragnarok.tables.text import Decoder

SCRIPT_SECONDS = 180
"""A task's timeout. The interpreter bounds itself, but Lua's compiler can be made to take hours."""

MAX_TABLES = 5000
"""Global tables that one script may set. Each becomes a file."""

_WORTH_KEEPING = 32 << 10
"""Bytes of text. A shorter script is compiled again sooner than its bytecode is written and read."""

RECEIVED = "main()"
"""Stands for a table's name, for what a script's `main()` gave the game."""


class Ran(TypedDict):
    """What the report and the choice between scripts need of a run."""

    tables: list[str]
    received: str
    """The table that its `main()` gave the records of, if any."""
    order: list[str]
    remarks: list[tuple[object, ...]]
    clean: bool
    """It ran to its end, and all its tables were kept."""
    failed: bool
    digest: str
    """Of the script."""


def kept(script: str, table: str, extension: str) -> str:
    """Where a table waits. Which script's is published is known only when all have run."""
    return f"{STATE}/ro_tables/{digest(f'{script} {table}'.encode())}{extension}"


def scan_script(script: Entry, job: Job) -> Provides:
    return provides(script, partial(_compile_and_keep, job))


def _compile_and_keep(job: Job, script: Entry) -> Function:
    from gamelode.ragnarok.formats.lub import read_chunk
    from gamelode.ragnarok.lua.compiler import NotLua, bytecode, read_script

    data, is_long = read_script(script), script.size >= _WORTH_KEEPING
    try:
        chunk = bytecode(data, script.source)
    except NotLua as error:
        if is_long:
            job.write(_compiled(script), error.said)
        raise
    if is_long and chunk != data:
        job.write(_compiled(script), chunk)
    return read_chunk(chunk, script.source)


def recall_compiled(job: Job, script: Entry) -> Function:
    """A script's function. Long text has been compiled, or refused, by its scan."""
    from gamelode.ragnarok.formats.lub import SIGNATURE, read_chunk
    from gamelode.ragnarok.lua.compiler import NotLua, compile_entry

    if script.size < _WORTH_KEEPING or (chunk := job.read(_compiled(script))) is None:
        return compile_entry(script)
    if not chunk.startswith(SIGNATURE):
        raise NotLua(script.source, chunk)
    return read_chunk(chunk, script.source)


def _compiled(script: Entry) -> str:
    """Where a script's bytecode waits, or the compiler's reason to refuse it."""
    return kept(script.name, script.digest, ".luac")


def run_script(
    client: Client,
    providers: Providers,
    script: Entry,
    encoding: str | None,
    stated: Sequence[str],
    lua: bool,
    needed: bool,
    receives: str,
    job: Job,
) -> Ran:
    """`lua`: keep its tables as Lua too. `needed` and `receives` are as in `schedule.Script`."""
    from gamelode.ragnarok.tables.loader import Loader
    from gamelode.ragnarok.tables.text import Decoder

    name, decoder = script.name, Decoder(encoding, stated)
    loader = Loader(client.find, providers, decoder, partial(recall_compiled, job))
    keeper = _Keeper(script, decoder, job)
    with CollectorPaused(), closing(loader):
        if machine := loader.run(name):
            keeper.keep_globals(machine, lua)
            if receives:
                keeper.keep_received(machine, receives)
        else:
            keeper.errors.append(loader.failures[name])
        lapses = loader.lapses(name)
    for seen, fingerprint in loader.seen.items():
        job.saw(seen, fingerprint)

    remarks = [*lapses, *keeper.remarks, *decoder.remarks()]
    # A script that stops for want of a file is not broken. The client is only part of one.
    failed = needed and bool(keeper.errors) and all(it.cause != "missing file" for it in remarks)
    for error in keeper.errors:
        remarks.append(Remark("needed" if failed else "failure", error.problem, advice=error.hint))
        if failed:
            job.fail(error)
    return Ran(
        tables=keeper.tables,
        received=keeper.received,
        order=loader.order if machine else [],
        remarks=[tuple(remark) for remark in remarks],
        clean=not keeper.errors,
        failed=failed,
        digest=script.digest,
    )


class _Keeper:
    def __init__(self, entry: Entry, decoder: Decoder, job: Job) -> None:
        self._entry, self._decoder, self._job = entry, decoder, job
        self.tables: list[str] = []
        self.received = ""
        self.errors: list[GamelodeError] = []
        self.remarks: list[Remark] = []

    def keep_globals(self, machine: Interpreter, lua: bool) -> None:
        from gamelode.ragnarok.lua.values import LuaTable
        from gamelode.ragnarok.tables.plain import Converter
        from gamelode.ragnarok.tables.readable import to_lua
        from gamelode.ragnarok.tables.receivers import holds_items
        from gamelode.ragnarok.tables.text import global_name

        entry, converter = self._entry, Converter(self._decoder)
        found = {
            key: it for key, it in machine.globals.items() if type(key) is bytes and isinstance(it, LuaTable)
        }
        if len(found) > MAX_TABLES:
            problem = f"{entry.source}: sets {len(found):,} global tables, and the limit is {MAX_TABLES:,}."
            self.errors.append(GamelodeError(problem))
            return
        for key, table in found.items():
            name = global_name(key)
            if name == ITEMS and not holds_items(table):
                name = f"{ITEMS}.{stem(entry.name)}"
            try:
                self._job.write_json(
                    kept(entry.name, name, ".json"), converter.convert(table, key), indent=True
                )
            except GamelodeError as error:
                self.errors.append(GamelodeError(f"{entry.source}: {name} {error.problem}", error.hint))
                continue
            if lua:
                self._job.write(kept(entry.name, name, ".lua"), to_lua(key, table))
            self.remarks += (
                Remark("loss", f"{entry.name}: in {name}, {it}.") for it in sorted(converter.losses)
            )
            self.tables.append(name)

    def keep_received(self, machine: Interpreter, table: str) -> None:
        from gamelode.ragnarok.tables.plain import Converter
        from gamelode.ragnarok.tables.receivers import receive

        entry = self._entry
        try:
            records, stopped = receive(machine, table, entry.name, entry.source)
            value = Converter(self._decoder).convert(records, table.encode())
        except GamelodeError as error:
            self.errors.append(error)
            return
        if stopped:
            self.remarks.append(Remark("main", stopped))
        if records:
            self._job.write_json(kept(entry.name, RECEIVED, ".json"), value)
            self.received = table


def publish_table(copies: dict[str, str], job: Job) -> None:
    for source, target in copies.items():
        if (data := job.read(source)) is not None:
            job.write(target, data)
