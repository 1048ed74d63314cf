"""Wiring of `accept`."""

from dataclasses import replace
from pathlib import Path

import orjson

from gamelode.afkj.feed.inputs import REPORT_JSON
from gamelode.afkj.notes.feed import feed_files
from gamelode.afkj.notes.pictures import load_pictures
from gamelode.build.context import Build
from gamelode.errors import FormatError, GamelodeError
from gamelode.notes.baseline import Baseline, read_json
from gamelode.ragnarok import notes as ragnarok

from .cli.demo_folder import holds_demo
from .client import open_client
from .written import require_intact, written_by


def accept(build: Build) -> None:
    """Make the published feed and images the baseline, from which the next patch notes are measured.

    With client=, it accepts Ragnarok's joined data and file list instead; name source= too for both.
    It refuses after a failed run. Real clients often hold a script that never loads, so for Ragnarok
    force=1 accepts all the same.
    """
    settings, baseline = build.settings, replace(Baseline.salvage(build.out), made_up=holds_demo(build.out))
    files: dict[str, bytes] = {}
    accepted, outdated = [], list[Path]()
    client_alone = "client" in settings.given and "source" not in settings.given
    if not client_alone and ((build.out / "api").exists() or not settings.client):
        files |= _feed(build)
        report = read_json(build.out / REPORT_JSON)
        baseline = replace(
            baseline, game_version=report.get("gameVersion"), data_build=report.get("dataBuild")
        )
        outdated += feed_files(baseline.folder)
        accepted.append("the feed" + (f" of data build {baseline.data_build}" if baseline.data_build else ""))
        if pictures := load_pictures(build.out / "images"):
            files |= {f"images/{path}": data for path, data in pictures.items()}
            outdated += (baseline.folder / "images").rglob("*.png")
            accepted.append(f"{len(pictures):,} pictures")
    if settings.client:
        files |= _client(build, baseline)
        outdated += (baseline.folder / ragnarok.DATA).glob("*.json")
        accepted.append("the Ragnarok client")
    baseline.replace(files, {*outdated})
    build.conclude(f"The baseline is now {', '.join(accepted)}.")


def _failures(build: Build, *tasks: str) -> bool:
    families = (family for family in build.engine.ledger.families() if family.startswith(tasks))
    return any(record.state == "failed" for family in families for record in build.records(family).values())


def _feed(build: Build) -> dict[str, bytes]:
    api = build.out / "api"
    for task, failed in (("feed", build.last_run_failed("feed")), ("images", _failures(build, "images"))):
        if failed:
            raise GamelodeError(
                f"The last `{task}` did not pass, so nothing was accepted.",
                "Fix what it reported, and run it again.",
            )
    paths = {path.relative_to(build.out).as_posix(): path for path in feed_files(api)}
    if not paths:
        raise GamelodeError(f"There is no feed in {api} to accept.", "Run `gamelode feed` first.")
    gated = written_by(build, "feed", "feed_report")
    for target in sorted({*paths, *gated, REPORT_JSON}):
        require_intact(build, target, gated)
    return {target.removeprefix("api/"): path.read_bytes() for target, path in paths.items()}


def _client(build: Build, baseline: Baseline) -> dict[str, bytes]:
    client = open_client(build)
    scripts = build.records("ro_tables_run").items()
    problem = None
    if _failures(build, "ro_tables", "ro_files") or not client.complete:
        problem = "The last Ragnarok run did not pass"
    elif any(client.lookup(name) != record.inputs["script"] for name, record in scripts if record.inputs):
        problem = "The joined data was built from other scripts than this client's"
    if problem and not build.settings.force:
        hint = "Run `gamelode ro_tables` and fix what it reports, or accept what was built with force=1."
        raise GamelodeError(f"{problem}, so nothing was accepted.", hint)
    try:
        known = ragnarok.load_listing(baseline.folder)
    except FormatError:
        known = {}  # it only saves reading, and accepting is how a damaged one is replaced
    files = {ragnarok.FILES: orjson.dumps({"files": list(ragnarok.list_files(client, known).values())})}
    data = sorted((build.out / ragnarok.DATA).glob("*.json"))
    if not data:
        build.warn("Only the file list is accepted: `gamelode ro_tables` has not built the joined data.")
    return files | {f"{ragnarok.DATA}/{path.name}": path.read_bytes() for path in data}
