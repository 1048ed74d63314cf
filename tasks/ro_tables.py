from functools import partial

from gamelode.engine.action import consulted, known_by
from gamelode.engine.context import Build
from gamelode.engine.stage import KEEP_OTHERS, Stage, Tasks
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.joining.data import export_pictures, join_records, publish_records
from gamelode.ragnarok.joining.harvest import FOLDER, Harvest
from gamelode.ragnarok.joining.joins import with_joins
from gamelode.ragnarok.joining.report import REPORT, Report
from gamelode.ragnarok.joining.schedule import Inventory, Schedule, Script
from gamelode.ragnarok.joining.served import SERVED
from gamelode.ragnarok.server.opening import note_server, open_server
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.scripts import SCRIPT_SECONDS, publish_table, run_script, scan_script
from gamelode.ragnarok.tables.survey import survey

from .ro import lacks
from .ro_server import report_server
from .ro_server import task_ro_tables_rows as task_ro_tables_rows
from .ro_server import task_ro_tables_server as task_ro_tables_server


@Stage()
def task_ro_tables_scan(build: Build) -> Tasks:
    """Find who provides each global, which even a narrowed run must know"""
    inventory = build.once(_inventory)
    for script in inventory.scanned:
        yield {"name": script.name, "actions": [(scan_script, [script])], "meta": {"timeout": SCRIPT_SECONDS}}


@Stage(variables="only", needs=["ro_tables_scan"], despite="failures")
def task_ro_tables_run(build: Build) -> Tasks:
    """Run each script, and keep its tables"""
    schedule = build.once(_schedule)
    return _runs(build, [script for script in schedule.scripts if script.entry.name not in schedule.spares])


@Stage(variables="only", needs=["ro_tables_run"], despite="failures")
def task_ro_tables_spare(build: Build) -> Tasks:
    """Run the other versions of the scripts that failed"""
    return _runs(build, build.once(_schedule).called_up(build.results("ro_tables_run")))


@Stage(
    RAGNAROK,
    "server renewal encoding iteminfo prefer lua only limit",
    needs=["ro_tables_rows", "ro_tables_spare"],
    then=["ro_tables_join", "ro_tables_icons", "ro_tables_server", "ro_tables_data"],
    despite="failures",
    outputs=[FOLDER],
)
def task_ro_tables(build: Build) -> Tasks:
    """Client tables as JSON, and the joined data

    With server=, the joined data has that server's stats, drops, prices, spawns, warps, NPCs and shops.
    encoding= overrides the code page found for each file. iteminfo= picks an itemInfo file, or `text`;
    prefer= picks among the variants of any other script. lua=1 also writes each table as readable
    Lua. only= takes scripts, tables or joined files.
    """
    harvest = build.once(_harvest)
    if harvest.inventory.empty:
        lacks(build, "ro_tables", ".lub or .lua file, and no text table")
    for table, script, copies in harvest.publications(build.settings.lua):
        yield {
            "name": table,
            "actions": [(publish_table, [copies])],
            "targets": [*copies.values()],
            "meta": {"aliases": [script, *with_joins([table])]},
        }


@Stage(variables="only")
def task_ro_tables_join(build: Build) -> Tasks:
    """Join the tables into lists of records"""
    harvest = build.once(_harvest)
    inventory, schedule = harvest.inventory, harvest.schedule
    client = known_by(inventory.client, inventory.files["linkable"])
    providers = consulted(schedule.providers, schedule.lookup)
    for name, sources, lost in harvest.joinings():
        arguments = [client, providers, name, sources, lost, inventory.choices]
        aliases = ["monsters"] if name == "jobs" and open_server(build) else []  # which start from the jobs
        meta = {"timeout": SCRIPT_SECONDS, "aliases": aliases}
        yield {"name": name, "actions": [(join_records, arguments)], "meta": meta}


@Stage(outputs=["ragnarok/icons"])
def task_ro_tables_icons(build: Build) -> Tasks:
    """Write the pictures that the records link to"""
    inventory = build.once(_inventory)
    wanted = bool(build.outcomes["ro_tables_join"].judged) or not build.filtered
    if not wanted:
        yield KEEP_OTHERS
    for name, (keys, fingerprint) in inventory.pictures.items() if wanted else ():
        arguments = [known_by(inventory.client, fingerprint), name, keys]
        yield {"name": name, "actions": [(export_pictures, arguments)]}


@Stage(variables="only", outputs=["ragnarok/data"])
def task_ro_tables_data(build: Build) -> Tasks:
    """Write the lists, less their links to pictures that could not be read"""
    harvest, has_server = build.once(_harvest), bool(open_server(build))
    if not build.outcomes["ro_tables_server"].passed:
        raise GamelodeError("The server could not be read, so the joined data stays as it was.")
    yield {"name": "_start", "actions": [partial(note_server, build, "ro_tables", finished=False)]}
    for name, *_ in harvest.joinings():
        target = f"ragnarok/data/{name}.json"
        arguments = [name, target, [*harvest.inventory.pictures], has_server and name in SERVED]
        yield {"name": name, "actions": [(publish_records, arguments)], "targets": [target]}
    yield {"name": "_report", "actions": [(_report, [build])]}


def _inventory(build: Build) -> Inventory:
    client, settings = open_client(build), build.settings
    files = build.cache.memo("ro_tables survey", client.fingerprint, partial(survey, client))
    return Inventory(client, files, Choices.of(client, settings.encoding, settings.iteminfo, settings.prefer))


def _schedule(build: Build) -> Schedule:
    return Schedule(build.once(_inventory), build.results("ro_tables_scan"))


def _harvest(build: Build) -> Harvest:
    schedule, runs = build.once(_schedule), build.results("ro_tables_run")
    firsts = {script: ran for script, ran in runs.items() if script not in schedule.spares}
    spares = {script.entry.name for script in schedule.called_up(runs)}
    seconds = {script: ran for script, ran in build.results("ro_tables_spare").items() if script in spares}
    return Harvest(schedule, firsts | seconds)


def _runs(build: Build, scripts: list[Script]) -> Tasks:
    schedule = build.once(_schedule)
    client, choices = schedule.inventory.client, schedule.inventory.choices
    consulting = [consulted(each, schedule.lookup) for each in (client, schedule.providers)]
    for script, needed, receives in scripts:
        arguments = [*consulting, script, choices.encoding, choices.stated, build.settings.lua, needed]
        meta: dict[str, object] = {"aliases": schedule.aliases(script.name), "timeout": SCRIPT_SECONDS}
        if receives and not _joining(build, receives):
            meta["part"] = run_script, [*arguments, ""]  # main() can take longer than the rest
        yield {"name": script.name, "actions": [(run_script, [*arguments, receives])], "meta": meta}


def _joining(build: Build, table: str) -> bool:
    """Whether the run wants a list that is made from the table."""
    return build.matches(*with_joins([table])[1:])


def _report(build: Build) -> None:
    harvest, published = build.once(_harvest), build.outcomes["ro_tables_data"]
    note_server(build, "ro_tables", finished=published.passed and published.judged.keys() >= {*SERVED})
    report_server(build)
    if harvest.inventory.empty:
        if harvest.inventory.client.complete and not build.filtered:
            build.write(REPORT, {})
        return
    stages = ("ro_tables_run", "ro_tables_spare", "ro_tables_join", "ro_tables_icons")
    results = {stage: build.results(stage) for stage in stages}
    chosen = (results[stage].get(name, {}) for stage in results for name in build.outcomes[stage].judged)
    report = Report(harvest, (remark for result in chosen for remark in result.get("remarks", ())))
    for warning in report.warnings():
        build.warn(warning)
    if build.filtered:
        build.say(f"Tables in {build.out / FOLDER}: {len(build.records.names('ro_tables')):,}.")
    else:
        build.write(REPORT, {REPORT: report.render()})
        build.say("\n".join([*report.sources(), f"{report.totals()}: see {build.out / REPORT}"]))
