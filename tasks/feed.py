"""Wiring of `feed`."""

from dataclasses import replace
from functools import partial
from typing import Any

import orjson

from gamelode.afkj.feed.inputs import API, COMPARED, REPORT_JSON, REPORT_MARKDOWN, Inputs
from gamelode.afkj.feed.layout import SKILL, TABLES
from gamelode.afkj.feed.published import published_languages
from gamelode.afkj.feed.steps import pick_text, publish_feed, write_keys, write_report
from gamelode.afkj.sources.source import Source
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.errors import GamelodeError, NoSource
from gamelode.fingerprint import digest_value

from .baseline import baseline_digest, one_line_summary
from .roster import describe, extract, roster_stage, single_step
from .source import open_source

_SHOWN = 15
"""How many errors, and how many warnings, are printed. The report has them all."""


def feed(build: Build) -> None:
    """Build the feed from the game's tables and text, check it, and publish it to api/.

    Only what changed is rebuilt. If a gate finds an error, api/ stays as it was. Either way,
    build/report.md lists every finding with its fix. config.json chooses heroes and languages.
    """
    build.preload.append("gamelode.afkj.feed.draft")
    source = open_source(build)
    try:
        _publish(build, _inputs(build, source))
    except NoSource:
        raise
    except GamelodeError as error:
        _report_stop(build, error)
        raise
    if not build.dry:
        _report(build, source)


def _inputs(build: Build, source: Source) -> Inputs:
    listed = build.settings.feed.get("languages")
    wanted = None if listed is None else {*listed, "en"}
    # Leaving a language out is worth it only if that saves a download: raw/locales should stay whole.
    inputs = extract(build, source, (*TABLES, f"{SKILL}/*"), wanted if source.text_from == "cdn" else None)
    if wanted is not None:
        return inputs.only(wanted)
    published = set(published_languages(build.out / API))
    return replace(inputs, dropped=sorted(published - {*inputs.languages, *inputs.broken_languages}))


def _publish(build: Build, inputs: Inputs) -> None:
    texts = Stage("feed_text", [Step(code, partial(pick_text, code)) for code in inputs.languages])
    for stage in (roster_stage(inputs), single_step("feed_keys", write_keys, inputs), texts):
        if build.make(stage).failed:
            raise GamelodeError(f"Not all of {stage.family} was built, so nothing is published.")
    made = build.make(single_step("feed", publish_feed, inputs))
    if made.failed and not made.result("feed"):
        raise GamelodeError(f"The feed could not be published: {made.failed['feed']}")


def _report(build: Build, source: Source) -> None:
    config = build.settings.feed
    # An install may not name its build. Text from the CDN is known to be of the same one.
    version = source.game_version or source.text_source.game_version
    data_build = source.data_build or source.text_source.data_build
    action = partial(write_report, config, version, data_build)
    labelled = {
        "config.json": digest_value(config),
        "build": f"{version} {data_build}",
        "baseline": baseline_digest(build),
        "feed": digest_value([build.digest(f"{API}/{name}") for name in COMPARED]),
    }
    if build.make(Stage("feed_report", [Step("", action, labelled)])).ok:
        _tell(build, orjson.loads((build.out / REPORT_JSON).read_bytes()))


def _tell(build: Build, report: dict[str, Any]) -> None:
    """From the report, so that a run with nothing to do says the same as the one that did the work."""
    warnings, errors = (
        [finding for finding in report["findings"] if finding["severity"] == severity]
        for severity in ("warning", "error")
    )
    for finding in warnings[:_SHOWN]:
        build.warn(describe(finding))
    for finding in errors[:_SHOWN]:
        build.fail(GamelodeError(describe(finding)))

    found = " and ".join(
        _count(len(some), noun) for some, noun in ((errors, "error"), (warnings, "warning")) if some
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
    build.write(REPORT_JSON, to_json(report))
    build.write(REPORT_MARKDOWN, to_markdown(report))


def _size(report: dict[str, Any]) -> str:
    heroes = report["counts"]["heroes"]
    return f"{heroes} hero{'es' * (heroes != 1)} in {_count(len(report['languages']), 'language')}"


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
