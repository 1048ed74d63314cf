"""What the readers of a server's files give: numbered rows, and the problems found on the way."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypedDict

Row = dict[str, Any]
"""An entry with the keys of rAthena's YAML. The rows of the older text tables are translated to these."""


class Parsed(TypedDict):
    rows: list[tuple[int, Any]]
    """Each with the number of its first line."""
    problems: list[tuple[int, str]]
    clear: bool
    """The file's header discards the rows of the files before it."""


class Sheet(NamedTuple):
    """A parsed file, with its name in the server's folder."""

    name: str
    parsed: Parsed

    @property
    def is_text(self) -> bool:
        return not self.name.lower().endswith(".yml")


class BadRow(Exception):
    """The server would skip this row."""


class Problems(list[str]):
    """Each names a file and a line. `where` is those of the row that is being read."""

    where = ""

    def add(self, problem: object) -> None:
        self.append(f"{self.where}: {problem}")

    def choose(self, key: str, value: Any, choices: Mapping[str, str], default: str) -> str:
        """One of the server's constants. It takes the default for one that it does not know."""
        if (name := text(key, value).lower()) not in choices:
            self.add(f"{key} {value!r:.40} is unknown, so it becomes {default}.")
        return choices.get(name, default)

    def apply(self, sheet: Sheet, read_row: Callable[[Any], None]) -> None:
        """Hand each row to `read_row`. One for which it raises `BadRow` is noted, and the rest are read."""
        self.extend(f"{sheet.name}, line {line}: {problem}" for line, problem in sheet.parsed["problems"])
        for line, row in sheet.parsed["rows"]:
            self.where = f"{sheet.name}, line {line}"
            try:
                read_row(row)
            except BadRow as error:
                self.add(f"{error}, so the row is skipped.")


def required(row: Row, key: str) -> Any:
    if key not in row:
        raise BadRow(f"it has no {key}")
    return row[key]


def number(key: str, value: Any) -> int:
    """A whole number that is not negative, in decimal or in hexadecimal."""
    try:
        found = value if type(value) is int else int(value, 16 if value[:2] in ("0x", "0X") else 10)
    except (ValueError, TypeError, KeyError):
        found = -1
    if not 0 <= found < 1 << 48:
        raise BadRow(f"{key} is {value!r:.40}, where a whole number belongs")
    return found


def text(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise BadRow(f"{key} is {value!r:.40}, where text belongs")
    return value


def flag(key: str, value: Any) -> bool:
    if (word := str(value).lower()) not in ("true", "false"):
        raise BadRow(f"{key} is {value!r:.40}, where true or false belongs")
    return word == "true"


def flags(key: str, value: Any) -> dict[str, bool]:
    if not isinstance(value := value or {}, dict):
        raise BadRow(f"{key} is {value!r:.40}, where names with true or false belong")
    return {name: flag(f"{key}: {name}", state) for name, state in value.items()}


def by_lower_case(names: Iterable[str]) -> dict[str, str]:
    """The server's constants ignore letter case. This gives each one's usual spelling, by its lower case."""
    return {name.lower(): name for name in names}
