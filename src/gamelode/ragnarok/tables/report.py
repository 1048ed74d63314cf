"""The report of a run: the chosen itemInfo, conflicts, skipped entries, failures and load order."""

import re
from collections.abc import Mapping, Sequence

from gamelode.ragnarok.tables.scripts import Ran

REPORT = "ragnarok/tables.md"


def _code(text: str) -> str:
    """Names come from the client, so they must not be read as Markdown."""
    return "`" + re.sub(r"[`\x00-\x1f]", " ", text) + "`"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(_code, names))


def _loaded(script: str, ran: Ran) -> str:
    position = ran["order"].index(script)
    before, after = ran["order"][:position], ran["order"][position + 1 :]
    return (
        f"{_code(script)} sets {_listed(ran['tables']) or 'no table'}"
        + (f"; loaded after {_listed(before)}" if before else "")
        + (f"; extended by {_listed(after)}" if after else "")
    )


def render_report(
    runs: Mapping[str, Ran],
    setters: Mapping[str, Sequence[str]],
    item_infos: Sequence[str],
    failures: Sequence[str],
) -> bytes:
    """`setters` has each table's scripts and `item_infos` the variants, both with the chosen one first."""
    worked = {script for script, ran in runs.items() if ran["order"]}
    order = dict.fromkeys(script for ran in runs.values() for script in ran["order"] if script in worked)
    sections = {
        "itemInfo": [
            f"{_code(name)} {'is not run on its own' if rank else 'is read (see `iteminfo=`)'}"
            for rank, name in enumerate(item_infos)
        ],
        "Failures": [_code(failure.partition("\n")[0]) for failure in sorted(failures)],
        "Skipped entries, calls and scripts": [
            _code(entry) for ran in runs.values() for entry in ran["skipped"]
        ],
        "Conflicts": [
            f"{_code(table)}: {_code(scripts[0])} wins over {_listed(scripts[1:])}"
            for table, scripts in sorted(setters.items())
            if len(scripts) > 1
        ],
        "Load order": [_loaded(script, runs[script]) for script in order],
    }
    lines = ["# Client tables"]
    for title, items in sections.items():
        lines += ["", f"## {title}", "", *([f"- {item}" for item in items] or ["None."])]
    return "\n".join([*lines, ""]).encode()
