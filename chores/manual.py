"""Generates the table of variables in docs/commands.md from `Settings`."""

import re
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from gamelode.engine import settings

PAGE = Path(__file__).resolve().parent.parent / "docs/commands.md"

_TABLE = re.compile(r"(?s)(?<=from Settings\. -->\n).*?(?=<!-- end -->)")


def task_manual() -> dict[str, object]:
    """Write the manual's table of variables"""
    return {"actions": [write_page], "file_dep": [__file__, settings.__file__], "uptodate": [is_current]}


def write_page() -> None:
    PAGE.write_text(with_variables(PAGE.read_text("utf-8")), "utf-8", newline="\n")


def is_current() -> bool:
    page = PAGE.read_text("utf-8")
    return page == with_variables(page)


def with_variables(page: str) -> str:
    """The page, with today's variables between its two marker comments."""
    before, after = _TABLE.split(page)
    rows = (_row(variable) for variable in fields(settings.Settings) if variable.metadata)
    return "\n".join([before, "| Variable | Meaning |", "|---|---|", *rows, "", after])


def _row(variable: Field[Any]) -> str:
    mark = " ●" if variable.metadata["stored"] else ""
    meaning = variable.metadata["meaning"]
    default = f" (default `{_as_typed(variable.default)}`)" if variable.default else ""
    return f"| `{variable.name}=`{mark} | {meaning[0].upper()}{meaning[1:]}{default} |"


def _as_typed(value: object) -> str:
    """A value as a user writes it on the command line."""
    if isinstance(value, tuple):
        return ",".join(value)
    return "1" if value is True else str(value)
