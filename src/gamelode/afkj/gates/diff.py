"""The diff gates: warnings about what changed since the baseline."""

from collections.abc import Container
from pathlib import Path

from gamelode.afkj.feed.config import DiffThresholds
from gamelode.afkj.feed.inputs import API, COMPARED
from gamelode.afkj.feed.published import published_languages
from gamelode.afkj.notes.feed import Feed, changed_levels, compare_feeds
from gamelode.afkj.rules.findings import Findings
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import RESTORE, Baseline, read_json
from gamelode.notes.changes import Change

_HEROES = "en/skills.json"


def check_against_baseline(
    out: Path, data_build: int | None, limits: DiffThresholds, held_back: Container[str], findings: Findings
) -> list[str]:
    """D2 to D5, for the feed just published. Returns the codes of the gates that had something to check."""
    checked = []
    try:
        baseline = Baseline.open(out)
        if baseline.data_build is None and not published_languages(baseline.folder):
            return []  # no feed has been accepted
        if data_build is not None and baseline.data_build is not None:
            _check_age(data_build, baseline.data_build, findings)
            checked.append("D3")
        changes = compare_feeds(_read_feed(baseline.folder), _read_feed(out / API))
    except GamelodeError as error:
        message = f"Changed and removed heroes were not looked for. {error.problem}"
        findings.warn("D5", "baseline", message, error.hint)
        return checked
    _check_heroes(changes, limits, held_back, findings)
    return [*checked, "D2", "D4", "D5"]


def _read_feed(folder: Path) -> Feed:
    """Its English files. One that a build may go without, such as `buffs.json`, is left out if absent."""
    feed = {name: read_json(folder / name) for name in COMPARED if (folder / name).is_file()}
    if _HEROES not in feed:
        raise GamelodeError(f"{folder / _HEROES} is missing.", RESTORE)
    return feed


def _check_age(data_build: int, accepted: int, findings: Findings) -> None:
    if data_build < accepted:
        message = f"The source's data build {data_build} is older than the baseline's {accepted}."
        findings.warn("D3", "source", message, "Update the source, unless you mean to go back.")


def _check_heroes(
    changes: list[Change], limits: DiffThresholds, held_back: Container[str], findings: Findings
) -> None:
    for slug, count in changed_levels(changes).items():
        if count > limits.changed_levels:
            message = f"{count} skill levels have changed, more than the {limits.changed_levels} expected."
            findings.warn("D2", slug, message, f"See whether it is a rework: gamelode diff hero={slug}")

    removed = [each.id for each in changes if (each.subject, each.kind, each.part) == ("hero", "removed", "")]
    removed = [slug for slug in removed if slug not in held_back]
    if len(removed) > limits.removed_heroes:
        for slug in removed:
            fix = "If the game renamed the hero, slugOverrides keeps the old slug. Otherwise accept the feed."
            message = "The baseline has this hero, and the feed does not."
            findings.warn("D4", slug, message, fix, cause="removed")
