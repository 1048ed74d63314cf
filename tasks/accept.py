"""Wiring of `accept`."""

from dataclasses import replace
from pathlib import Path

import orjson

from gamelode.afkj.notes.feed import feed_files
from gamelode.afkj.notes.pictures import load_pictures
from gamelode.build.context import Build
from gamelode.errors import FormatError, GamelodeError
from gamelode.notes.baseline import Baseline, read_json
from gamelode.ragnarok import notes as ragnarok

from .client import open_client


def accept(build: Build) -> None:
    """Make the published feed and images the baseline, from which the next patch notes are measured.

    With client=, it accepts Ragnarok's joined data and file list instead; name source= too for both.
    It refuses after a failed run. Real clients often hold a script that never loads, so for Ragnarok
    force=1 accepts all the same.
    """
    settings, baseline = build.settings, Baseline.open(build.out)
    files: dict[str, bytes] = {}
    accepted, outdated = [], list[Path]()
    client_alone = "client" in settings.given and "source" not in settings.given
    if not client_alone and ((build.out / "api").exists() or not settings.client):
        files |= _feed(build)
        report = read_json(build.out / "build/report.json")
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


def _feed(build: Build) -> dict[str, bytes]:
    api = build.out / "api"
    if build.last_run_failed("feed"):
        raise GamelodeError(
            "The last `feed` did not pass, so nothing was accepted.",
            "Fix what it reported, and run it again.",
        )
    paths = {path.relative_to(build.out).as_posix(): path for path in feed_files(api)}
    if not paths:
        raise GamelodeError(f"There is no feed in {api} to accept.", "Run `gamelode feed` first.")
    gated = {
        target: output[0]
        for record in build.records("feed").values()
        for target, output in record.outputs.items()
    }
    for target in {*paths, *gated}:
        if build.digest(target) != gated.get(target):
            raise GamelodeError(
                f"{build.out / target} is not as `feed` published it.", "Run `gamelode feed` again first."
            )
    return {target.removeprefix("api/"): path.read_bytes() for target, path in paths.items()}


def _client(build: Build, baseline: Baseline) -> dict[str, bytes]:
    client = open_client(build)
    if (build.last_run_failed("ragnarok") or not client.complete) and not build.settings.force:
        raise GamelodeError(
            "The last Ragnarok run did not pass, so nothing was accepted.",
            "Fix what it reported and run it again, or accept what was built with force=1.",
        )
    try:
        known = ragnarok.load_listing(baseline.folder)
    except FormatError:
        known = {}  # it only saves reading, and accepting is how a damaged one is replaced
    files = {ragnarok.FILES: orjson.dumps({"files": list(ragnarok.list_files(client, known).values())})}
    data = sorted((build.out / ragnarok.DATA).glob("*.json"))
    if not data:
        build.warn("Only the file list is accepted: `gamelode ro_tables` has not built the joined data.")
    return files | {f"{ragnarok.DATA}/{path.name}": path.read_bytes() for path in data}
