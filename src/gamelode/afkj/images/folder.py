"""What describes a folder of images: its manifest, and a contact sheet to check it by eye."""

import csv
import io
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from gamelode.engine.job import Job
from gamelode.errors import GamelodeError

CONTACT_SHEET = "_contact-sheet.png"

_CELL, _SHEET_COLUMNS = (135, 186), 10  # three quarters of a portrait
_COLUMNS = ("slug", "name", "file", "source", "table", "row", "size", "hash")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t")
_PICTURE_TYPES = (".png", ".webp", ".jpg", ".jpeg", ".avif", ".gif")


def reference_names(folder: Path) -> set[str]:
    """The pictures at any depth in a folder of existing art, in lower case and without their extensions."""
    if not folder.is_dir():
        raise GamelodeError(
            f"reference={folder} is not a folder.", "Name the folder that holds your own art."
        )
    return {path.stem.lower() for path in folder.rglob("*") if path.suffix.lower() in _PICTURE_TYPES}


def describe_folder(folder: str, rows: Sequence[Mapping[str, str]], compared: bool, job: Job) -> None:
    from gamelode.pictures.contact_sheet import contact_sheet

    present = [(row, png) for row in rows if (png := job.read(f"images/{folder}/{row['file']}"))]
    columns = _COLUMNS + ("set",) * (folder == "artifacts") + ("in_reference",) * compared
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_as_text(row[column]) for column in columns] for row, _ in present)
    job.write(f"images/{folder}/manifest.csv", text.getvalue().encode())
    sheet = contact_sheet(
        {row["file"].removesuffix(".png"): png for row, png in present}, _CELL, _SHEET_COLUMNS
    )
    job.write(f"images/{folder}/{CONTACT_SHEET}", sheet)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    cell = cell.replace("\r", " ")  # it ends a row, and not every Python quotes it
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def rows_of(
    folder: str, pictures: Mapping[str, dict[str, str]], reference: Container[str] | None
) -> list[dict[str, str]]:
    """A folder's rows, of all the pictures built so far, so that a narrowed run keeps the others'."""
    rows = [row for name, row in sorted(pictures.items()) if name.rpartition("/")[0] == folder]
    if reference is None:
        return rows
    return [
        row | {"in_reference": str(row["file"].removesuffix(".png") in reference).lower()} for row in rows
    ]
