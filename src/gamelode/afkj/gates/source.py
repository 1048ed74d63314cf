"""The source gates: are the languages there, and the season's content?"""

from collections.abc import Mapping

from gamelode.afkj.feed.config import FeedConfig
from gamelode.afkj.feed.inputs import Inputs
from gamelode.afkj.formats.text import LANGUAGES
from gamelode.afkj.locales import MORE_LANGUAGES
from gamelode.afkj.rules.findings import REPAIR, Findings
from gamelode.afkj.rules.roster import Roster


def check_season(roster: Roster, counts: Mapping[str, int], findings: Findings) -> None:
    """S8. A consumer takes an empty list to mean that its own files should go."""
    artifacts = sum(artifact.set == "season" for artifact in roster.artifacts)
    for table, kind, count in (
        ("Fairy", "artifacts", artifacts),
        ("CampPet", "Phantimals", counts["phantimals"]),
        ("GemSuit", "charms", counts["charms"]),
    ):
        if not count:
            message = f"Season {roster.season} has no {kind}."
            findings.warn("S8", table, message, "At a cutover, they may come with the next update.")


def check_english(inputs: Inputs, findings: Findings) -> None:
    """S1 for the languages, and S4."""
    for code, reason in inputs.broken_languages.items():
        findings.error("S1", code, f"The language could not be extracted: {reason}", REPAIR)
    if "en" not in (*inputs.languages, *inputs.broken_languages):
        findings.error(
            "S4", "en", "The source has no English, which the slugs are made from.", MORE_LANGUAGES
        )


def check_languages(inputs: Inputs, config: FeedConfig, findings: Findings) -> None:
    """S1 and S4 to S6."""
    check_english(inputs, findings)
    in_source, dropped = {*inputs.languages, *inputs.broken_languages}, inputs.dropped
    if config.languages is not None:
        for code in sorted({*config.languages} - in_source - {"en"}):
            message = f"config.json lists {code}, which the source does not have."
            codes = f"The game's codes are {', '.join(code for code in LANGUAGES if code != 'cn')}."
            findings.error("S5", code, message, MORE_LANGUAGES if code in LANGUAGES else codes)
        return

    settle = {"languages": sorted(in_source | {"en"})}
    fix = f"{MORE_LANGUAGES} To go without, list the languages that you want."
    if lost := sorted({*dropped} - {"en"}):
        message = f"The published feed has {', '.join(lost)}, which this source lacks."
        findings.error("S6", "languages", message, fix, settle)
    if absent := sorted(LANGUAGES.keys() - in_source - {"cn", "en", *dropped}):
        findings.warn("S5", "languages", f"The source lacks {', '.join(absent)}.", fix, settle)
