"""The source gates: is everything there that the feed reads?"""

from collections import defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher
from string import digits

from gamelode.afkj.feed.config import FeedConfig
from gamelode.afkj.feed.inputs import Inputs
from gamelode.afkj.feed.layout import BUFFS, COLUMNS, OTHER_COLUMNS, family
from gamelode.afkj.feed.roster import Roster
from gamelode.afkj.feed.tables import Sheet, Tables
from gamelode.afkj.formats.text import LANGUAGES
from gamelode.afkj.gates.findings import Findings, listed
from gamelode.afkj.locales import MORE_LANGUAGES
from gamelode.errors import did_you_mean

REPAIR = "Let the game or the dump finish updating, then run again."


def check_tables(tables: Tables, broken: Mapping[str, str], findings: Findings) -> None:
    """S1 to S3, for each table that was asked for. `broken` says why a table could not be extracted."""
    lacking: dict[tuple[str, str], list[Sheet]] = defaultdict(list)
    for name, sheet in tables.opened.items():
        if name in broken:
            findings.error("S1", name, f"The table could not be extracted: {broken[name]}", REPAIR)
        elif sheet is not None:
            for column in sorted({*COLUMNS[family(name)].split(), *sheet.missed} - {*sheet.columns}):
                lacking[family(name), column].append(sheet)
        elif name == BUFFS:
            message = "The source has no such table, so buffs.json is left out."
            findings.warn("S2", name, message, "Nothing else needs it. An install and the CDN have it.")
        else:
            findings.error("S2", name, "The source has no such table.", REPAIR)

    for (table, column), sheets in lacking.items():
        problem = f"The column {column} is missing from {listed((sheet.name for sheet in sheets), 3)}."
        if (new_name := likely_new_name(column, sheets[0])) is None:
            findings.error("S3", table, problem, "No column is new. Name its successor in renamedColumns.")
        else:
            fix = f"If {new_name} means the same, tell the feed to read it."
            renamed = {"renamedColumns": {table: {column: new_name}}}
            findings.error("S3", table, f"{problem} Its likely new name is {new_name}.", fix, renamed)


def likely_new_name(column: str, sheet: Sheet) -> str | None:
    """Of the columns that the table did not use to have, the one most like `column`."""
    table = family(sheet.name)
    known = {*COLUMNS[table].split(), *OTHER_COLUMNS.get(table, "").split()}
    new = [name for name in sheet.columns if not known & {name, name.rstrip(digits)}]
    new += [name for name in sheet.columns if name.rstrip(digits) == column]
    return max(
        new, key=lambda name: SequenceMatcher(None, column.lower(), name.lower()).ratio(), default=None
    )


def check_renames(tables: Tables, config: FeedConfig, findings: Findings) -> None:
    """C1: a rename that applies to nothing is a slip, or has outlived its build."""
    sheets = [sheet for sheet in tables.opened.values() if sheet is not None]
    for table, renames in config.renamed_columns.items():
        if table not in COLUMNS:
            hint = did_you_mean(table, COLUMNS, "Remove it.")
            findings.error("C1", "renamedColumns", f"The feed reads no table {table}.", hint)
            continue
        in_force = {old for sheet in sheets if family(sheet.name) == table for old in sheet.renamed}
        for old in sorted(renames.keys() - in_force):
            message = f"{table} has no column {renames[old]} to read in place of {old}."
            findings.warn("C1", "renamedColumns", message, "Correct the entry, or remove it.")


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
