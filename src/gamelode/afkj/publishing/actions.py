"""The feed's tasks, in the order that they run. Each passes on only what the next needs.

A changed number therefore reloads no language, and a change to text that the feed does not use stops at
`pick_text`. Planning imports this module, so pydantic is imported inside the functions.
"""

from functools import partial
from typing import Any

import orjson

from gamelode.afkj.feed.inputs import (
    API,
    KEYS,
    REPORT_JSON,
    REPORT_MARKDOWN,
    ROSTER,
    VERDICT,
    Inputs,
    picked_text,
)
from gamelode.afkj.feed.picking import pick_texts
from gamelode.afkj.feed.published import feed_files
from gamelode.afkj.rules.release import RELEASE
from gamelode.afkj.rules.roster import Roster
from gamelode.engine.job import Job
from gamelode.errors import GamelodeError


def write_roster(inputs: Inputs, job: Job) -> None:
    from gamelode.afkj.publishing.draft import Draft

    job.write(ROSTER, Draft(job.read, inputs).choose_roster(partial(pick_texts, job, "en")).to_json())


def write_release(inputs: Inputs, job: Job) -> None:
    from gamelode.afkj.publishing.draft import Draft

    job.write(RELEASE, Draft(job.read, inputs).unreleased(partial(pick_texts, job, "en"), job.warn).to_json())


def write_keys(inputs: Inputs, job: Job) -> None:
    from gamelode.afkj.publishing.draft import Draft

    job.write_json(KEYS, Draft(job.read, inputs).text_keys())


def pick_text(language: str, job: Job) -> None:
    keys = orjson.loads(job.read(KEYS) or b"[]")
    texts = pick_texts(job, language, {*keys})
    job.write_json(picked_text(language), {key: texts[key] for key in keys if key in texts})


def publish_feed(inputs: Inputs, job: Job) -> bool:
    """True if it came to a verdict, whichever that is."""
    from gamelode.afkj.feed.encode import stamp
    from gamelode.afkj.publishing.draft import Draft

    draft = Draft(job.read, inputs)
    files = draft.check()
    verdict = {"languages": inputs.languages, "counts": draft.counts(), "findings": draft.findings.to_json()}
    job.write_json(VERDICT, verdict)
    if draft.findings.failed:
        job.fail(GamelodeError("It did not pass the gates, so nothing is published."))
    else:
        earlier = (path.relative_to(job.out / API).as_posix() for path in feed_files(job.out / API))
        stamp(files, job.out / API)
        job.publish(API, files, earlier)
    return True


def write_report(config: dict[str, Any], game_version: str | None, data_build: int | None, job: Job) -> None:
    """Only this task reads the baseline, so that accepting a feed does not make the feed stale."""
    from gamelode.afkj.feed.config import FeedConfig
    from gamelode.afkj.feed.selection import held_back
    from gamelode.afkj.gates.diff import check_against_baseline
    from gamelode.afkj.gates.reporting import make_report, to_json, to_markdown
    from gamelode.afkj.rules.findings import Findings

    verdict = orjson.loads(job.read(VERDICT) or b"{}")
    findings = Findings()
    findings.extend(verdict.pop("findings"))
    settings, roster = FeedConfig.model_validate(config), job.read(ROSTER)
    held = held_back(Roster.from_json(roster), settings) if roster else set()
    limits = settings.diff_thresholds
    compared = not findings.failed and check_against_baseline(job.out, data_build, limits, held, findings)
    facts = {"gameVersion": game_version, "dataBuild": data_build, **verdict}
    report = make_report(findings, facts, config, compared=compared)
    job.write(REPORT_JSON, to_json(report))
    job.write(REPORT_MARKDOWN, to_markdown(report))
