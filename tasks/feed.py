"""The inner stages of `feed`, which dodo.py defines."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import orjson

from gamelode.afkj.feed.inputs import API, COMPARED, KEYS, REPORT_JSON, REPORT_MARKDOWN, Inputs, picked_text
from gamelode.afkj.feed.published import published_languages
from gamelode.afkj.gates.console import SHOWN, describe
from gamelode.afkj.notes.noted import NOTED
from gamelode.afkj.publishing.actions import pick_text, write_keys, write_report
from gamelode.afkj.publishing.actions import publish_feed as publish_feed
from gamelode.afkj.rules.layout import SKILL, TABLES
from gamelode.afkj.sources.opening import open_source
from gamelode.engine.context import Build
from gamelode.engine.settings import Settings
from gamelode.engine.stage import Stage, TaskDict, Tasks
from gamelode.errors import GamelodeError, NoSource
from gamelode.kinds.kind import counted
from gamelode.notes.baseline import BASELINE
from gamelode.reading.addresses import is_remote

from .baseline import feed_targets, one_line_summary
from .roster import extracted
from .roster import task_feed_release as task_feed_release
from .roster import task_feed_roster as task_feed_roster

_TABLES = (*TABLES, f"{SKILL}/*")
EXTRACTED = (*_TABLES, *NOTED)
"""The tables that `feed` brings up to date: its own, and those that the patch notes compare."""


def raw_tasks(tables: Sequence[str], settings: Settings) -> list[str]:
    """Leaving a language out is worth it only if that saves a download: raw/locales should stay whole."""
    listed, remote = (
        settings.feed.get("languages"),
        settings.locales == "cdn" or is_remote(settings.source or ""),
    )
    codes = [*listed, "en"] if remote and listed is not None else ["*"]
    return [*(f"tables:{name}" for name in tables), *(f"locales:{code}" for code in codes)]


@Stage(needs=lambda settings: [*raw_tasks(_TABLES, settings), "feed_roster"])
def task_feed_keys(build: Build) -> TaskDict:
    """List the texts that the feed prints"""
    return {"actions": [(write_keys, [build.once(inputs)])], "targets": [KEYS]}


@Stage(needs=["feed_keys"])
def task_feed_text(build: Build) -> Tasks:
    """Pick those texts out of each language"""
    for code in build.once(inputs).languages:
        yield {"name": code, "actions": [(pick_text, [code])], "targets": [picked_text(code)]}


@Stage(despite="errors")
def task_feed_report(build: Build) -> Tasks:
    """Compare the feed with the baseline, and tell what the gates found"""
    open_source(build)  # with none, there is no report to replace
    error = build.outcomes["feed"].error
    if not error and (failure := build.outcomes["feed"].failed.get("")) and not build.results("feed"):
        error = GamelodeError(f"The feed could not be published: {failure}")
    if error:
        if not isinstance(error, NoSource):
            _report_stop(build, error)
        raise error
    version, data_build = game_build(build)
    accepted = [*feed_targets(build, BASELINE), f"{BASELINE}/baseline.json"]
    yield {
        "actions": [(write_report, [build.settings.feed, version, data_build])],
        "file_dep": [*accepted, *(f"{API}/{name}" for name in COMPARED)],
        "targets": [REPORT_JSON, REPORT_MARKDOWN],
    }
    yield {"name": "_tell", "actions": [(_tell, [build])]}


def game_build(build: Build) -> tuple[str | None, int | None]:
    """An install may not name its version and data build. Text from the CDN is known to be of the same."""
    source = open_source(build)
    text = source.text_source
    return source.game_version or text.game_version, source.data_build or text.data_build


def inputs(build: Build) -> Inputs:
    if (listed := build.settings.feed.get("languages")) is not None:
        return extracted(build, _TABLES, {*listed, "en"})
    found, published = extracted(build, _TABLES, None), set(published_languages(build.out / API))
    return replace(found, dropped=sorted(published - {*found.languages, *found.broken_languages}))


def _tell(build: Build) -> None:
    """From the report, so that a run with nothing to do says the same as the one that did the work."""
    if build.outcomes["feed_report"].failed:
        return
    report = orjson.loads(build.read(REPORT_JSON) or b"")
    warnings, errors = (
        [finding for finding in report["findings"] if finding["severity"] == severity]
        for severity in ("warning", "error")
    )
    for finding in warnings[:SHOWN]:
        build.warn(describe(finding))
    for finding in errors[:SHOWN]:
        build.fail(GamelodeError(describe(finding)))

    found = " and ".join(
        counted(len(some), noun) for some, noun in ((errors, "error"), (warnings, "warning")) if some
    )
    found = found and f"; {found} in {build.out / REPORT_MARKDOWN}"
    if errors:
        build.conclude(f"FAILED: nothing was published{found}")
    else:
        build.conclude(f"PASSED: {_size(report)}{found}; {one_line_summary(build)}")


def _report_stop(build: Build, error: GamelodeError) -> None:
    """The last run's report must not be taken for this one's."""
    from gamelode.afkj.gates.reporting import stopped_report, to_json, to_markdown

    report = stopped_report(error)
    build.write("report", {REPORT_JSON: to_json(report), REPORT_MARKDOWN: to_markdown(report)})


def _size(report: dict[str, Any]) -> str:
    heroes = counted(report["counts"]["heroes"], "hero", "heroes")
    return f"{heroes} in {counted(len(report['languages']), 'language')}"
