"""The diff gates: warnings about what changed since the baseline."""

from pathlib import Path

from gamelode.afkj.feed.config import DiffThresholds
from gamelode.afkj.feed.inputs import API, COMPARED
from gamelode.afkj.gates.findings import Findings
from gamelode.afkj.notes.feed import changed_levels, compare_feeds
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import Baseline, read_json


def check_against_baseline(
    out: Path, data_build: int | None, limits: DiffThresholds, findings: Findings
) -> bool:
    """D2 to D4, for the feed just published. False if there is no baseline to compare it with."""
    try:
        baseline = Baseline.open(out)
        old, new = (
            {name: read_json(side / name) for name in COMPARED} for side in (baseline.folder, out / API)
        )
        changes = compare_feeds(old, new)
    except (FileNotFoundError, GamelodeError):
        return False  # the summary of changes tells a damaged baseline from none

    for slug, count in changed_levels(changes).items():
        if count > limits.changed_levels:
            message = f"{count} skill levels have changed, more than the {limits.changed_levels} expected."
            findings.warn("D2", slug, message, f"See whether it is a rework: gamelode diff hero={slug}")

    if data_build is not None and baseline.data_build is not None and data_build < baseline.data_build:
        message = f"The source's data build {data_build} is older than the baseline's {baseline.data_build}."
        findings.warn("D3", "source", message, "Update the source, unless you mean to go back.")

    removed = [each.id for each in changes if (each.subject, each.kind, each.part) == ("hero", "removed", "")]
    if len(removed) > limits.removed_heroes:
        for slug in removed:
            fix = "If the game renamed the hero, slugOverrides keeps the old slug. Otherwise accept the feed."
            findings.warn("D4", slug, "The baseline has this hero, and the feed does not.", fix)
    return True
