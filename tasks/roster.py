"""Who is published under which slug, for `feed` and the art alike."""

from collections.abc import Container, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from gamelode.afkj.feed.inputs import ROSTER, Inputs
from gamelode.afkj.gates.console import describe
from gamelode.afkj.publishing.actions import write_release, write_roster
from gamelode.afkj.rules.release import RELEASE, RELEASE_TABLES, Unreleased
from gamelode.afkj.rules.roster import ROSTER_KEYS, ROSTER_TABLES, Roster
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, TaskDict
from gamelode.errors import GamelodeError

from .locales import languages


@Stage(needs=[*(f"tables:{name}" for name in ROSTER_TABLES), "locales:en"])
def task_feed_roster(build: Build) -> TaskDict:
    """Choose the heroes, artifacts and Phantimals"""
    config = {key: value for key, value in build.settings.feed.items() if key in ROSTER_KEYS}
    inputs = replace(extracted(build, ROSTER_TABLES, {"en"}), config=config)
    return {"actions": [(write_roster, [inputs])], "targets": [ROSTER]}


@Stage(needs=[*(f"tables:{name}" for name in RELEASE_TABLES), "locales:en", "feed_roster"])
def task_feed_release(build: Build) -> TaskDict:
    """List what is unreleased, which no public output may hold"""
    keys = ("awakeningLv2Blocklist", "renamedColumns")
    config = {key: value for key, value in build.settings.feed.items() if key in keys}
    inputs = replace(extracted(build, RELEASE_TABLES, {"en"}), config=config)
    return {"actions": [(write_release, [inputs])], "targets": [RELEASE]}


def unreleased(build: Build) -> Unreleased:
    """For a task that depends on `feed_release`."""
    return Unreleased.from_json(build.read(RELEASE) or b"")


def published_roster(build: Build) -> Roster:
    roster = Roster.from_json(build.read(ROSTER) or b"")
    if errors := [describe(finding) for finding in roster.findings if finding["severity"] == "error"]:
        raise GamelodeError("The list of heroes has errors.", "\n".join(errors))
    return roster


def extracted(build: Build, tables: Sequence[str], codes: Container[str] | None) -> Inputs:
    """What became of these tables and languages (None is all). The gates say whether a failure matters."""
    present = {code for code in build.once(languages) if code != "cn" and (codes is None or code in codes)}
    broken_tables, broken_languages = (
        {name: error.partition("\n")[0] for name, error in sorted(build.outcomes[stage].failed.items())}
        for stage in ("tables", "locales")
    )
    wanted = {name: why for name, why in broken_tables.items() if any(fnmatchcase(name, it) for it in tables)}
    return Inputs(
        build.settings.feed, sorted(present - broken_languages.keys()), wanted, broken_languages
    ).only(present)
