"""The gates on tables: is every table and column there that is read?"""

from collections import defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher
from string import digits

from gamelode.afkj.rules.findings import REPAIR, Findings, listed
from gamelode.afkj.rules.layout import SKILL, Layout, base_table
from gamelode.afkj.rules.tables import Sheet, Tables
from gamelode.afkj.rules.wiki_layout import WIKI
from gamelode.errors import did_you_mean

_NOTHING_TO_DO = "Nothing else needs it. Older builds and some dumps do not have it."


def check_tables(tables: Tables, broken: Mapping[str, str], findings: Findings) -> None:
    """S1 to S3, for each table that was asked for. `broken` says why a table could not be extracted."""
    absent, lacking = defaultdict(list), defaultdict(list)
    for name, sheet in tables.opened.items():
        if name in broken:
            continue
        if sheet is None or sheet.hollow:
            absent[base_table(name), sheet is None].append(name)
        elif sheet.table.rows:  # a dump gives an empty table no columns
            for column in sorted(
                {*tables.layout.columns(base_table(name)), *sheet.missed} - {*sheet.columns}
            ):
                lacking[base_table(name), column].append(sheet)

    report_broken({name: broken[name] for name in tables.opened if name in broken}, findings)
    for (table, missing), names in absent.items():
        _report_absent(table, names, tables.layout, findings, hollow=not missing)
    _report_columns(lacking, tables, findings)


def report_broken(broken: Mapping[str, str], findings: Findings) -> None:
    """S1. A reason starts with the table's own file, which is at fault only if no other shares the rest."""
    by_reason = defaultdict(list)
    for name, why in broken.items():
        by_reason[why.split(": ", 1)[-1]].append(name)
    for reason, names in by_reason.items():
        problem = f"The table could not be extracted: {broken[names[0]]}"
        if len(names) > 1:
            problem = f"{len(names):,} tables could not be extracted, for the same reason: {reason}"
        findings.error("S1", listed(names, 3), problem, REPAIR)


def _report_absent(table: str, names: list[str], layout: Layout, findings: Findings, *, hollow: bool) -> None:
    subject, problem = (
        names[0],
        "The table has a header and no rows" if hollow else "The source has no such table",
    )
    if len(names) > 1:
        state = "have a header and no rows" if hollow else "are not in the source"
        subject, problem = table, f"{len(names):,} partitions {state}: {listed(names, 3)}"
    if table in layout.needed:
        one_hero = " If a hero's skills are still to come, hold it back." * (
            table == SKILL and len(names) == 1
        )
        findings.error("S2", subject, f"{problem}.", REPAIR + one_hero)
    elif parts := layout.parts(table):
        findings.warn("S2", subject, f"{problem}, so {_left_out(parts)}.", _NOTHING_TO_DO)


def _report_columns(
    lacking: Mapping[tuple[str, str], list[Sheet]], tables: Tables, findings: Findings
) -> None:
    gone, layout = defaultdict(list), tables.layout
    for (table, column), sheets in lacking.items():
        where = listed((sheet.name for sheet in sheets), 3)
        problem, optional = f"The column {column} is missing from {where}.", column in sheets[0].optional
        new_name = likely_new_name(column, sheets[0], layout)
        if optional and (new_name is None or tables.renamed.get(table, {}).get(column, column) is None):
            gone[table, where, _left_out(layout.parts(table, column))].append(column)
        elif new_name is None:
            findings.error("S3", table, problem, "No column is new. Name its successor in renamedColumns.")
        else:
            fix = f"If {new_name} means the same, have it read."
            fix += " If not, put null in its place to go without." * optional
            renamed = {"renamedColumns": {table: {column: new_name}}}
            findings.error("S3", table, f"{problem} Its likely new name is {new_name}.", fix, renamed)
    for (table, where, left_out), columns in gone.items():
        findings.warn(
            "S3", table, f"There is no {' or '.join(columns)} in {where}, so {left_out}.", _NOTHING_TO_DO
        )


def _left_out(parts: list[str]) -> str:
    return f"{' and '.join(parts)} {'are' if len(parts) > 1 else 'is'} left out"


def likely_new_name(column: str, sheet: Sheet, layout: Layout) -> str | None:
    """Of the columns that the table did not use to have, the one most like `column`."""
    table = base_table(sheet.name)
    known = {*layout.columns(table), *layout.others.get(table, "").split()}
    new = [name for name in sheet.columns if not known & {name, name.rstrip(digits)}]
    new += [name for name in sheet.columns if name.rstrip(digits) == column]
    return max(
        new, key=lambda name: SequenceMatcher(None, column.lower(), name.lower()).ratio(), default=None
    )


def check_renames(tables: Tables, findings: Findings) -> None:
    """C1: a rename that applies to nothing is a slip, or has outlived its build."""
    sheets = [sheet for sheet in tables.opened.values() if sheet is not None]
    for table, renames in tables.renamed.items():
        if table not in WIKI.tables:
            hint = did_you_mean(table, WIKI.tables, "Remove it.")
            findings.error(
                "C1", "renamedColumns", f"Neither the feed nor the wiki reads a table {table}.", hint
            )
        if table not in tables.layout.tables:
            continue
        in_force = {old for sheet in sheets if base_table(sheet.name) == table for old in sheet.renamed}
        for old, new in sorted(renames.items()):
            if new is not None and old not in in_force:
                message = f"{table} has no column {new} to read in place of {old}."
                findings.warn("C1", "renamedColumns", message, "Correct the entry, or remove it.")
