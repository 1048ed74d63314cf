"""The step that says who is published under which slug, for `feed` and `images` alike."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import partial

import orjson

from gamelode.afkj.feed.inputs import ROSTER, Inputs
from gamelode.afkj.feed.roster import ROSTER_KEYS, ROSTER_TABLES, Roster
from gamelode.afkj.feed.steps import write_roster
from gamelode.afkj.sources.source import Source
from gamelode.build.context import Build
from gamelode.build.job import Job
from gamelode.build.step import Stage, Step
from gamelode.errors import GamelodeError
from gamelode.fingerprint import digest_value

from .locales import locale_stage
from .tables import table_stage


def published_roster(build: Build, source: Source) -> Roster | None:
    """Build the roster and only what it needs. None in a listing, if it has never been built."""
    inputs = extract(build, source, ROSTER_TABLES, {"en"})
    made = build.make(roster_stage(inputs))
    if made.failed:
        raise GamelodeError("The list of heroes could not be made.")
    if not (build.out / ROSTER).is_file():
        return None
    roster = Roster.from_json((build.out / ROSTER).read_bytes())
    errors = [describe(finding) for finding in roster.findings if finding["severity"] == "error"]
    if errors and made.ok:
        raise GamelodeError("The list of heroes has errors.", "\n".join(errors))
    return roster


def extract(build: Build, source: Source, tables: Sequence[str], codes: Container[str] | None) -> Inputs:
    """Bring tables and languages (None is all) up to date. The gates say whether a failure matters."""
    locales = locale_stage(build, source).part(lambda code: codes is None or code in codes)
    stages = (table_stage(build, source, tables), locales)
    build.make(*(replace(stage, optional=True) for stage in stages))
    broken_tables, broken_languages = (failures(build, stage) for stage in stages)
    present = {step.name for step in locales.chosen}
    inputs = Inputs(
        build.settings.feed, sorted(present - broken_languages.keys()), broken_tables, broken_languages
    )
    return inputs.only(present - {"cn"})


def roster_stage(inputs: Inputs) -> Stage:
    """Its inputs are cut down to what it reads, so they are the same whichever task asks."""
    narrowed = replace(
        inputs.only({"en"}),
        config={key: value for key, value in inputs.config.items() if key in ROSTER_KEYS},
        broken_tables={name: why for name, why in inputs.broken_tables.items() if name in ROSTER_TABLES},
    )
    return single_step("feed_roster", write_roster, narrowed)


def single_step(family: str, action: Callable[[Inputs, Job], object], inputs: Inputs) -> Stage:
    labelled = {
        "config.json": digest_value(inputs.config),
        "languages": digest_value((inputs.languages, inputs.broken_languages, inputs.dropped)),
        "failed tables": digest_value(inputs.broken_tables),
    }
    return Stage(family, [Step("", partial(action, inputs), labelled)])


def describe(finding: dict[str, object]) -> str:
    """A finding of `report.json`, for the console."""
    lines = [f"{finding['code']} {finding['subject']}: {finding['message']}", str(finding["fix"])]
    if finding["config"]:
        lines.append(f"In config.json: {orjson.dumps(finding['config']).decode()[1:-1]}")
    return "\n".join(lines)


def failures(build: Build, stage: Stage) -> dict[str, str]:
    """The first line of each error among the chosen steps."""
    failed = build.engine.tallies[stage.family].failed
    return {step.name: failed[step.name].partition("\n")[0] for step in stage.chosen if step.name in failed}
