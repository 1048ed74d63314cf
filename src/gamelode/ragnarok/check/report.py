"""The findings as people read them, and which of them are new."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import get_args
from urllib.parse import quote

from gamelode.errors import FormatError
from gamelode.kinds.kind import Json, counted
from gamelode.notes.baseline import RESTORE, read_json
from gamelode.notes.markdown import escape_markdown
from gamelode.ragnarok.check.finding import CHECK, Code, cells_picture

_CODES = {code: place for place, code in enumerate(get_args(Code))}


def in_order(findings: Iterable[Json]) -> list[Json]:
    return sorted(
        findings, key=lambda it: (it["severity"], _CODES[it["code"]], isinstance(it["id"], str), it["id"])
    )


def picture_of(finding: Json) -> str | None:
    """Under `out`."""
    target = cells_picture(finding["id"]) if finding["code"] == "map-cells" else None
    return target if target and target in finding["message"] else None


def totals(findings: Iterable[Json]) -> str:
    counts = Counter(each["severity"] for each in findings)
    return (
        ", ".join(counted(counts[name], name) for name in ("error", "warning") if counts[name])
        or "no findings"
    )


def by_code(findings: Sequence[Json]) -> Iterator[tuple[str, str]]:
    """Each code that was found, with its totals."""
    for code in _CODES:
        if own := [each for each in findings if each["code"] == code]:
            yield code, totals(own)


def markdown(findings: Sequence[Json], *, has_server: bool) -> str:
    what = "The client against its server" if has_server else "The client alone"
    lines = ["# What will break for players", "", f"{what}: {totals(findings)}."]
    for (severity, code), group in groupby(findings, key=lambda each: (each["severity"], each["code"])):
        own = list(group)
        fixes = {each["fix"] for each in own}
        lines += ["", f"## `{code}`: {counted(len(own), severity)}", ""]
        lines += [escape_markdown(*fixes), ""] if len(fixes) == 1 else []
        for each in own:
            lines.append(
                f"- {escape_markdown(each['message'] + (' ' + each['fix'] if len(fixes) > 1 else ''))}"
            )
            if picture := picture_of(each):
                lines += ["", f"  ![The cells that differ]({quote(picture.removeprefix('ragnarok/'))})", ""]
    return "\n".join([*lines, ""])


def new_errors(findings: Iterable[Json], baseline: Path) -> list[Json]:
    """The errors whose code and id were no error in the baseline. With no baseline, all are new."""
    path = baseline / CHECK
    try:
        old = read_json(path)["findings"] if path.exists() else []
        known = {(each["code"], each["id"]) for each in old if each["severity"] == "error"}
    except (KeyError, TypeError):
        raise FormatError(str(path), "it is not a list of findings.", hint=RESTORE) from None
    return [
        each for each in findings if each["severity"] == "error" and (each["code"], each["id"]) not in known
    ]
