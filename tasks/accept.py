"""Wiring of `accept`."""

from dataclasses import replace
from functools import partial

from gamelode.afkj.notes import game as afkj
from gamelode.build.context import Build
from gamelode.notes.baseline import Baseline
from gamelode.ragnarok import notes as ragnarok
from gamelode.ragnarok.client.layered import Client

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
    shares = []
    client_alone = "client" in settings.given and "source" not in settings.given
    if not client_alone and ((build.out / "api").exists() or not settings.client):
        failed = [task for task in afkj.GATED_BY if _failed(build, task)]
        shares.append(afkj.accept(build.out, failed=failed, require_intact=partial(_require_intact, build)))
    if settings.client:
        client = open_client(build)
        broken = _failed(build, "ro_tables") or _failed(build, "ro_files")
        outdated = _joined_from_other_scripts(build, client)
        shares.append(
            ragnarok.accept(build.out, client, failed=broken, outdated=outdated, force=settings.force)
        )
    baseline.replace(shares)
    for share in shares:
        for warning in share.warnings:
            build.warn(warning)
    build.conclude(f"The baseline is now {', '.join(share.what for share in shares)}.")


def _failed(build: Build, task: str) -> bool:
    if task == "feed":
        return build.last_run_failed(task)
    families = (family for family in build.engine.ledger.families() if family.startswith(task))
    return any(record.state == "failed" for family in families for record in build.records(family).values())


def _require_intact(build: Build, targets: list[str]) -> None:
    written = written_by(build, "feed", "feed_report")
    for target in sorted({*targets, *written}):
        require_intact(build, target, written)


def _joined_from_other_scripts(build: Build, client: Client) -> bool:
    scripts = build.records("ro_tables_run").items()
    return any(client.lookup(name) != record.inputs["script"] for name, record in scripts if record.inputs)
