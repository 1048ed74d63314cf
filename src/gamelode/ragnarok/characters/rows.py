"""The rows of a CSV or JSON file, as a spreadsheet or a database's export tool saves them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gamelode.errors import GamelodeError

MAX_BYTES = 100 << 20
_HEADER_WITHIN = 20  # lines; a title may stand above it
_DELIMITERS = ",;\t|"


class ListedRow(NamedTuple):
    place: str
    """Such as "line 7"."""
    cells: dict[str, object]
    problem: str = ""


def read_rows(path: Path, is_header: Callable[[list[str]], bool], header: str) -> Iterator[ListedRow]:
    """Column names come in lower case with underscores. `header` describes the least that they must have."""
    if path.stat().st_size > MAX_BYTES:
        raise GamelodeError(
            f"{path} passes the limit of {MAX_BYTES >> 20} MB.", "Export fewer columns or rows."
        )
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GamelodeError(
            f"{path}, line {line}: the text is not UTF-8.", 'Save it as "CSV UTF-8".'
        ) from None
    if path.suffix.lower() == ".json" or text.lstrip().startswith(("[", "{")):
        return _json_rows(path, text)
    return _csv_rows(path, text, is_header, header)


def _column(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip().strip("`").lower())


def _csv_rows(
    path: Path, text: str, is_header: Callable[[list[str]], bool], header: str
) -> Iterator[ListedRow]:
    file = io.StringIO(text, newline="")
    for above in range(_HEADER_WITHIN):
        line = file.readline(csv.field_size_limit())
        for delimiter in _DELIMITERS:
            columns = [*map(_column, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))]
            if is_header(columns):
                return _rows_below(path, file, delimiter, columns, above + 1)
    raise GamelodeError(f"{path} has no line of column names with {header}.", "Export it with its header.")


def _rows_below(
    path: Path, file: io.StringIO, delimiter: str, columns: list[str], line: int
) -> Iterator[ListedRow]:
    if twice := next((name for place, name in enumerate(columns) if name and name in columns[:place]), None):
        raise GamelodeError(f"{path}, line {line}: two columns are called {twice}.", "Rename or delete one.")
    lines = file.readlines()
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader, start = read(lines), 0
    try:
        for cells in reader:
            # A cell may span lines, but only with its quotes in order, and not with a whole row inside.
            if spanning := [cell for cell in cells if "\n" in cell or "\r" in cell]:
                next(read(lines[start : reader.line_num], strict=True))
                if any(cell.count(delimiter) >= len(columns) - 1 for cell in spanning):
                    raise csv.Error(f"a quoted cell takes in the rows up to line {line + reader.line_num}")
            if any(map(str.strip, cells)) and [*map(_column, cells)] != columns:
                problem = ""
                if any(map(str.strip, cells[len(columns) :])):
                    problem = f"It has {len(cells)} cells under {len(columns)} columns. Check its quotes."
                yield ListedRow(f"line {line + start + 1}", dict(zip(columns, cells, strict=False)), problem)
            start = reader.line_num
    except csv.Error as error:
        raise GamelodeError(
            f"{path}, line {line + start + 1}: {error}.", "Look for a quote that is not closed."
        ) from None


def _json_rows(path: Path, text: str) -> Iterator[ListedRow]:
    try:
        rows = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise GamelodeError(
            f"{path} is not JSON: {error}.", "Give a list with an object for each row."
        ) from None
    if isinstance(rows, list):  # phpMyAdmin puts a header and the database before the table
        rows = next(
            (
                it["data"]
                for it in rows
                if isinstance(it, dict) and it.get("type") == "table" and "data" in it
            ),
            rows,
        )
    elif isinstance(rows, dict) and len(rows) == 1:  # others put the rows under the table's name
        (rows,) = rows.values()
    if not isinstance(rows, list):
        raise GamelodeError(f"{path} holds no list.", "Give a list with an object for each row.")
    for number, row in enumerate(rows, 1):
        if isinstance(row, dict):
            yield ListedRow(f"row {number}", {_column(name): value for name, value in row.items()})
        else:
            yield ListedRow(f"row {number}", {}, "It is not an object.")
