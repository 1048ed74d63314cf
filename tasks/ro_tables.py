from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from gamelode.build.action import consulted, known_by
from gamelode.build.context import Build
from gamelode.build.family import Family, Tasks
from gamelode.errors import NoSource
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.client.spelling import spell
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.tables.catalog import ITEMS, Catalog, Provides, by_precedence, choose_item_info, named
from gamelode.ragnarok.tables.data import export_data, export_pictures
from gamelode.ragnarok.tables.joins import JOINS
from gamelode.ragnarok.tables.report import REPORT, render_report
from gamelode.ragnarok.tables.scripts import (
    GLOBAL_PREFIX,
    SCRIPT_SECONDS,
    kept,
    publish_table,
    run_script,
    scan_script,
)
from gamelode.ragnarok.tables.survey import Survey, survey

FOLDER = "ragnarok/tables"


@dataclass(frozen=True)
class _Scripts:
    files: Survey
    variants: list[Entry]
    item_info: list[Entry]
    others: list[Entry]

    @property
    def all(self) -> list[Entry]:
        return self.item_info + self.others


@Family()
def task_ro_tables_scan(build: Build) -> Tasks:
    """Find who provides each global, which even a narrowed run must know"""
    scripts = build.once(_scripts)
    yield {"name": None, "meta": {"prune": open_client(build).complete}}
    for script in scripts.others:
        yield {"name": script.name, "actions": [(scan_script, [script])], "meta": {"timeout": SCRIPT_SECONDS}}


@Family(task_dep=["ro_tables_scan"], despite="failures", filtered=True)
def task_ro_tables_run(build: Build) -> Tasks:
    """Run each script, and keep its tables"""
    client, settings, scripts = open_client(build), build.settings, build.once(_scripts)
    scanned = build.results("ro_tables_scan")
    provides = {it.name: scanned[it.name] for it in scripts.others if it.name in scanned}
    provides |= {it.name: Provides(sets=[ITEMS], extends=[]) for it in scripts.item_info}
    catalog = Catalog.of(provides)

    def lookup(name: str) -> str:
        if name.startswith(GLOBAL_PREFIX):
            return catalog.fingerprint(name.removeprefix(GLOBAL_PREFIX))
        return client.lookup(name)

    yield {"name": None, "meta": {"prune": client.complete}}
    for script in scripts.all:
        arguments = [
            consulted(client, lookup),
            consulted(catalog, lookup),
            script,
            settings.encoding or "cp949",
        ]
        aliases = _with_joins(provides[script.name]["sets"]) if script.name in provides else ()
        yield {
            "name": script.name,
            "actions": [(run_script, [*arguments, settings.lua])],
            "meta": {"aliases": aliases, "timeout": SCRIPT_SECONDS},
        }


@Family(
    RAGNAROK,
    "encoding iteminfo prefer lua only limit",
    task_dep=["ro_tables_run"],
    despite="failures",
    targets=[FOLDER],
    filtered=True,
)
def task_ro_tables(build: Build) -> Tasks:
    """Client tables as JSON, and the joined data

    encoding= is the code page of display text, such as cp1252. iteminfo= picks among several itemInfo
    files. lua=1 also writes each table as readable Lua. only= takes scripts, tables or joined files.
    """
    yield {"name": None, "meta": {"prune": open_client(build).complete}}
    if not build.once(_scripts).files["scripts"]:
        raise NoSource(
            f"{build.settings.client} holds no .lub or .lua file.", "Set client= to the game's folder."
        )
    extensions, targets = (".json", ".lua") if build.settings.lua else (".json",), build.once(_targets)
    for table, (script, *_) in build.once(_setters).items():
        stem = targets[table].removesuffix(".json")
        copies = {kept(script, table, extension): stem + extension for extension in extensions}
        yield {
            "name": table,
            "actions": [(publish_table, [copies])],
            "targets": [*copies.values()],
            "meta": {"aliases": [script, *_with_joins([table])]},
        }


@Family(follows="ro_tables", despite="errors", targets=["ragnarok/data"], filtered=True)
def task_ro_tables_data(build: Build) -> Tasks:
    """Join the tables into lists of records"""
    client, scripts, targets = open_client(build), build.once(_scripts), build.once(_targets)
    failed = [script for script in scripts.all if script.name in build.failures("ro_tables_run")]
    yield {"name": None, "meta": {"prune": client.complete}}
    # Under limit=, some of the tables that a join reads may not have been built.
    for name, join in JOINS.items() if scripts.files["scripts"] and build.settings.limit is None else ():
        present = {table: targets[table] for table in join.tables if table in targets}
        arguments = [
            known_by(client, scripts.files["linkable"]),
            name,
            present,
            bool(named(failed, join.script)),
        ]
        yield {"name": name, "actions": [(export_data, arguments)], "targets": [f"ragnarok/data/{name}.json"]}


@Family(follows="ro_tables_data", despite="errors")
def task_ro_tables_icons(build: Build) -> Tasks:
    """Write the pictures that the records link to"""
    client, files = open_client(build), build.once(_scripts).files
    wanted = build.chosen("ro_tables_data") or not build.filtered
    yield {"name": None, "actions": [(_report, [build])], "meta": {"prune": client.complete and wanted}}
    for name, (keys, fingerprint) in files["pictures"].items() if wanted and files["scripts"] else ():
        yield {"name": name, "actions": [(export_pictures, [known_by(client, fingerprint), keys])]}


def _scripts(build: Build) -> _Scripts:
    client = open_client(build)
    files = build.cache.memo("ro_tables survey", client.fingerprint, partial(survey, client))
    scripts = [entry for name in files["scripts"] if (entry := client.find(name))]
    variants = named(scripts, "iteminfo")
    chosen = choose_item_info(variants, build.settings.iteminfo)
    if chosen and len(variants) > 1:
        build.say(f"Items come from {chosen.name}, one of {len(variants)} itemInfo files; see iteminfo=.")
    return _Scripts(files, variants, [chosen] if chosen else [], [it for it in scripts if it not in variants])


def _setters(build: Build) -> dict[str, list[str]]:
    scripts, runs, setters = build.once(_scripts), build.results("ro_tables_run"), defaultdict(list)
    for script in scripts.item_info:
        if (ran := runs.get(script.name)) and ran["order"] and ITEMS not in ran["tables"]:
            build.warn(f"{script.name} sets no `{ITEMS}`, so it gives no items. Name another with iteminfo=.")
    for name in [it.name for it in scripts.item_info] + by_precedence(it.name for it in scripts.others):
        # A listing cannot know the tables of a script that has never run, so it counts the script.
        for table in runs[name]["tables"] if name in runs else [name] * build.listing:
            setters[table].append(name)
    return setters


def _targets(build: Build) -> dict[str, str]:
    tables = build.once(_setters)
    paths = spell([f"{table.replace('/', '%2F')}.json" for table in tables], [0] * len(tables))
    return {table: f"{FOLDER}/{path}" for table, path in zip(tables, paths, strict=True)}


def _with_joins(tables: Iterable[str]) -> list[str]:
    """The tables and the joined files made from them, so that `only=items` reaches `tbl`."""
    names = set(tables)
    return [*names, *(name for name, join in JOINS.items() if names.intersection(join.tables))]


def _report(build: Build) -> None:
    scripts, setters, results = build.once(_scripts), build.once(_setters), build.results("ro_tables_run")
    if not scripts.files["scripts"]:
        if not build.filtered and open_client(build).complete:
            build.write(REPORT, {})
    elif build.filtered:
        build.say(f"Tables in {build.out / FOLDER}: {len(build.records.names('ro_tables')):,}.")
    else:
        runs = {script.name: results[script.name] for script in scripts.all if script.name in results}
        item_infos = [*dict.fromkeys(entry.name for entry in scripts.item_info + scripts.variants)]
        failures = sorted(build.failures("ro_tables_run").values())
        build.write(REPORT, {REPORT: render_report(runs, setters, item_infos, failures)})
        conflicts = sum(len(names) > 1 for names in setters.values())
        build.say(
            f"{len(setters):,} tables, {conflicts:,} of them set by several scripts: see {build.out / REPORT}"
        )
