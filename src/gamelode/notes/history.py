"""`baseline/history/`: the notes of every accepted patch. Nothing in it is ever rewritten or deleted."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from gamelode.notes import render
from gamelode.notes.baseline import HISTORY, Accepted, Baseline
from gamelode.notes.changes import Comparison
from gamelode.notes.question import Question


def history_entry(baseline: Baseline, share: Accepted, found: Comparison) -> dict[str, dict[str, bytes]]:
    """One game's notes as `{name: files}`. Empty at its first accept, and when no patch has come since."""
    new_build = share.build not in (None, (baseline.game_version, baseline.data_build))
    if not (found.changes or any(found.tables.values()) or (new_build and found.subjects)):
        return {}
    names = _names(share.label)
    while True:
        name = next(names)
        if name in baseline.history:
            continue
        files = _files(name, Question(baseline.folder.parent), found)
        # An accept that was undone has left its notes here. They are taken again if they are the same.
        paths = {baseline.folder / file: data for file, data in files.items()}
        if all(not path.exists() or path.read_bytes() == data for path, data in paths.items()):
            return {name: files}


def _names(label: str) -> Iterator[str]:
    """Such as 13753, then 13753-2. A label that is no data build is numbered from the first."""
    yield label if label.isdigit() else f"{label}-1"
    yield from (f"{label}-{number}" for number in count(2))


def _files(name: str, asked: Question, found: Comparison) -> dict[str, bytes]:
    """`<name>.md` and `<name>.json`, with their pictures in `<name>/` where `diff` has them in `diff/`."""
    moved = {path: f"{name}/{path.partition('/')[2]}" for path in found.pictures}
    changes = [
        change.but(before=moved.get(str(change.before)), after=moved.get(str(change.after)))
        if change.subject == "picture"
        else change
        for change in found.changes
    ]
    pictures = {moved[path]: data for path, data in found.pictures.items()}
    forms = render.files(asked.answer(replace(found, changes=changes)), pictures, sentences=False)
    files = {f"{name}.{form}": forms[f"build/diff.{form}"] for form in ("md", "json")} | pictures
    return {f"{HISTORY}/{path}": data for path, data in files.items()}
