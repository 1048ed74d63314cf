"""Wiring of `ro_tables`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.errors import NoSource
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.client.spelling import spell
from gamelode.ragnarok.tables.catalog import ITEMS, Catalog, Provides, by_precedence, choose_item_info, named
from gamelode.ragnarok.tables.data import export_data, export_pictures
from gamelode.ragnarok.tables.joins import JOINS
from gamelode.ragnarok.tables.report import REPORT, render_report
from gamelode.ragnarok.tables.scripts import (
    GLOBAL_PREFIX,
    SCRIPT_SECONDS,
    Ran,
    kept,
    publish_table,
    run_script,
    scan_script,
)
from gamelode.ragnarok.tables.survey import Survey, survey

from .client import open_client

_FOLDER = "ragnarok/tables"


def ro_tables(build: Build) -> None:
    """Turn a Ragnarok Online client's .lub and .lua scripts into JSON, and join them into ragnarok/data/.

    encoding= is the code page of display text, such as cp1252. iteminfo= picks among several itemInfo
    files. lua=1 also writes each table as readable Lua. only= takes scripts, tables or joined files.
    """
    client = open_client(build)
    _, listing_key = client.listing.home or (None, "")
    files = build.cache.memo("ro_tables survey", listing_key, partial(survey, client))
    scripts = [entry for name in files["scripts"] if (entry := client.find(name))]
    variants = named(scripts, "iteminfo")
    chosen = choose_item_info(variants, build.settings.iteminfo)
    item_info = [chosen] if chosen else []
    if chosen and len(variants) > 1:
        build.say(f"Items come from {chosen.name}, one of {len(variants)} itemInfo files; see iteminfo=.")

    others = [entry for entry in scripts if entry not in variants]
    provides = _scan(build, client, others) | {
        it.name: Provides(sets=[ITEMS], extends=[]) for it in item_info
    }
    runs, failures = _run(build, client, item_info + others, provides)
    if chosen and (ran := runs.get(chosen.name)) and ran["order"] and ITEMS not in ran["tables"]:
        build.warn(f"{chosen.name} sets no `{ITEMS}`, so it gives no items. Name another with iteminfo=.")

    setters = defaultdict(list)
    for script in [entry.name for entry in item_info] + by_precedence(entry.name for entry in others):
        # A listing cannot know the tables of a script that has never run, so it counts the script.
        unknown = [script] if build.dry else []
        for table in runs[script]["tables"] if script in runs else unknown:
            setters[table].append(script)
    targets = _publish(build, client, {table: names[0] for table, names in setters.items()})
    records = build.records("ro_tables_run")
    failed = [it for it in item_info + others if it.name in records and records[it.name].state == "failed"]
    _join(build, client, files if scripts else None, targets, failed)
    if not build.filtered and (scripts or client.complete):
        item_infos = [*dict.fromkeys(entry.name for entry in item_info + variants)]
        report = {REPORT: render_report(runs, setters, item_infos, failures)} if scripts else {}
        build.write_all(REPORT, report)
    if not scripts:
        raise NoSource(
            f"{build.settings.client} holds no .lub or .lua file.", "Set client= to the game's folder."
        )
    if build.dry:
        return
    if build.filtered:
        build.say(f"Tables in {build.out / _FOLDER}: {len(build.records('ro_tables')):,}.")
    else:
        conflicts = sum(len(names) > 1 for names in setters.values())
        build.say(
            f"{len(targets):,} tables, {conflicts:,} of them set by several scripts: see {build.out / REPORT}"
        )


def _scan(build: Build, client: Client, scripts: Sequence[Entry]) -> dict[str, Provides]:
    """Even a narrowed run must know who provides each global."""
    steps = [
        Step(it.name, partial(scan_script, it), {"script": it.digest}, timeout=SCRIPT_SECONDS)
        for it in scripts
    ]
    made = build.make(Stage("ro_tables_scan", steps, prune=client.complete))
    return {step.name: found for step in steps if (found := made.result("ro_tables_scan", step.name))}


def _run(
    build: Build, client: Client, scripts: Sequence[Entry], provides: Mapping[str, Provides]
) -> tuple[dict[str, Ran], list[str]]:
    settings, catalog = build.settings, Catalog.of(provides)

    def lookup(name: str) -> str:
        if name.startswith(GLOBAL_PREFIX):
            return catalog.fingerprint(name.removeprefix(GLOBAL_PREFIX))
        return client.lookup(name)

    steps = [
        Step(
            entry.name,
            partial(run_script, client, catalog, entry, settings.encoding or "cp949", settings.lua),
            {"script": entry.digest, "encoding": str(settings.encoding), "lua": str(settings.lua)},
            aliases=_with_joins(provides[entry.name]["sets"]) if entry.name in provides else (),
            timeout=SCRIPT_SECONDS,
        )
        for entry in scripts
    ]
    made = build.make(build.filter(Stage("ro_tables_run", steps, prune=client.complete, lookup=lookup)))
    runs = {step.name: ran for step in steps if (ran := made.result("ro_tables_run", step.name))}
    return runs, list(made.failed.values())


def _with_joins(tables: Iterable[str]) -> list[str]:
    """The tables and the joined files made from them, so that `only=items` reaches `tbl`."""
    names = set(tables)
    return [*names, *(name for name, join in JOINS.items() if names.intersection(join.tables))]


def _publish(build: Build, client: Client, winners: Mapping[str, str]) -> dict[str, str]:
    """Returns where each table's JSON goes."""
    paths = spell([f"{table.replace('/', '%2F')}.json" for table in winners], [0] * len(winners))
    targets = {table: f"{_FOLDER}/{path}" for table, path in zip(winners, paths, strict=True)}
    extensions = (".json", ".lua") if build.settings.lua else (".json",)
    steps = []
    for table, script in winners.items():
        stem = targets[table].removesuffix(".json")
        copies = {kept(script, table, extension): stem + extension for extension in extensions}
        inputs = {"script": script, "path": stem, "lua": str(build.settings.lua)}
        steps.append(
            Step(table, partial(publish_table, copies), inputs, aliases=[script, *_with_joins([table])])
        )
    build.make(build.filter(Stage("ro_tables", steps, prune=client.complete)))
    return targets


def _join(
    build: Build, client: Client, files: Survey | None, targets: Mapping[str, str], failed: Sequence[Entry]
) -> None:
    joins, pictures = [], []
    if files:
        for name, join in JOINS.items():
            present = {table: targets[table] for table in join.tables if table in targets}
            lost = bool(named(failed, join.script))
            inputs = present | {
                "the list of sprites and pictures": files["linkable"],
                "the failure of its script": str(lost),
            }
            joins.append(Step(name, partial(export_data, client, name, present, lost), inputs))
        for name, (keys, fingerprint) in files["pictures"].items():
            pictures.append(Step(name, partial(export_pictures, client, keys), {"a picture": fingerprint}))
    if build.settings.limit is not None:
        return  # some of the tables that a join reads may not have been built
    data = build.filter(Stage("ro_tables_data", joins, prune=client.complete))
    build.make(data)
    if data.chosen or not build.filtered:
        build.make(Stage("ro_tables_icons", pictures, prune=client.complete))
