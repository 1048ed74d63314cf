"""The steps of one script: see what it provides, run it and keep its tables, publish those that win."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from gamelode.errors import FormatError, GamelodeError
from gamelode.fingerprint import digest
from gamelode.publish import STATE

if TYPE_CHECKING:
    from gamelode.build.job import Job
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.client.layered import Client
    from gamelode.ragnarok.lua.machine import Machine
    from gamelode.ragnarok.tables.catalog import Catalog, Provides

SCRIPT_SECONDS = 60
"""A step's timeout. The interpreter bounds itself, but Lua's compiler can be made to take hours."""

MAX_TABLES = 5000
"""Global tables that one script may set. Each becomes a file."""

GLOBAL_PREFIX = "_G."
"""Among the files that a step has seen, this marks a global whose providers it looked up."""


class Ran(TypedDict):
    """What the report and the choice between scripts need of a run."""

    tables: list[str]
    order: list[str]
    skipped: list[str]
    digest: str
    """Of the script."""


def kept(script: str, table: str, extension: str) -> str:
    """Where a table waits. Which script's is published is known only when all have run."""
    return f"{STATE}/ro_tables/{digest(f'{script} {table}'.encode())}{extension}"


def scan_script(entry: Entry, job: Job) -> Provides:
    """A script that cannot be read provides nothing. Running it will say why."""
    from gamelode.ragnarok.lua.compiler import compile_entry
    from gamelode.ragnarok.lua.usage import usage
    from gamelode.ragnarok.tables.text import global_name

    try:
        sets, extends = usage(compile_entry(entry))
    except FormatError:
        sets, extends = [], []
    return {"sets": list(map(global_name, sets)), "extends": list(map(global_name, extends))}


def run_script(client: Client, catalog: Catalog, entry: Entry, encoding: str, lua: bool, job: Job) -> Ran:
    from gamelode.ragnarok.tables.loader import Loader

    loader = Loader(client.find, catalog)
    try:
        machine = loader.run(entry.name)
    except GamelodeError as error:
        ran = Ran(tables=[], order=[], skipped=[], digest=entry.digest)
        if constant := _constant_of_the_game(error, entry.name, catalog):
            ran["skipped"].append(
                f"{entry.name}: skipped the script and its tables: it needs {constant}, which no script "
                "sets. If only the game does, you can set it in a script of your own under System/."
            )
        else:
            job.fail(error)
    else:
        tables = _keep_tables(machine, entry, encoding, lua, job)
        ran = Ran(tables=tables, order=loader.order, skipped=list(machine.lapses.notes), digest=entry.digest)
    for name, fingerprint in loader.files.items():
        job.saw(name, fingerprint)
    for name in sorted(loader.asked):
        job.saw(GLOBAL_PREFIX + name, catalog.fingerprint(name))
    for warning in ran["skipped"]:
        job.warn(warning.removeprefix(entry.name).lstrip(",: "))
    return ran


def _constant_of_the_game(error: GamelodeError, script: str, catalog: Catalog) -> str | None:
    """The constant that stopped a script, if a healthy client can lack it and the joined data loses nothing.

    The executable lends scripts plain values, never tables, so a missing table means a missing script.
    """
    from gamelode.ragnarok.lua.machine import UnsetConstant
    from gamelode.ragnarok.tables.joins import JOINS

    if not isinstance(error, UnsetConstant) or error.name in catalog.setters:
        return None
    needed = any(script in catalog.writers(table) for join in JOINS.values() for table in join.tables)
    return None if needed else error.name


def _keep_tables(machine: Machine, entry: Entry, encoding: str, lua: bool, job: Job) -> list[str]:
    from gamelode.ragnarok.lua.values import Table
    from gamelode.ragnarok.tables.plain import Converter
    from gamelode.ragnarok.tables.readable import to_lua
    from gamelode.ragnarok.tables.text import Decoder, global_name, misread

    found = {
        key: value
        for key, value in machine.globals.items()
        if type(key) is bytes and isinstance(value, Table)
    }
    if len(found) > MAX_TABLES:
        problem = f"{entry.source}: sets {len(found):,} global tables, and the limit is {MAX_TABLES:,}."
        job.fail(GamelodeError(problem))
        return []
    decoder = Decoder(encoding)
    converter = Converter(decoder)
    written = []
    for key, table in found.items():
        name = global_name(key)
        try:
            job.write_json(kept(entry.name, name, ".json"), converter.convert(table, key), indent=True)
        except GamelodeError as error:
            job.fail(GamelodeError(f"{entry.source}: {name} {error.problem}", error.hint))
            continue
        if lua:
            job.write(kept(entry.name, name, ".lua"), to_lua(key, table, decoder))
        for loss in sorted(converter.losses):
            job.warn(f"in {name}, {loss}.")
        written.append(name)
    if decoder.unreadable:
        job.warn(misread(decoder.unreadable, encoding))
    return written


def publish_table(copies: dict[str, str], job: Job) -> None:
    for source, target in copies.items():
        if (data := job.read(source)) is not None:
            job.write(target, data)
