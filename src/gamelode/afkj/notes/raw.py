"""Two out folders' raw tables compared by row and column, and their text by key."""

import filecmp
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gamelode.afkj.formats.text import text_key
from gamelode.errors import FormatError
from gamelode.notes.baseline import read_json
from gamelode.notes.changes import Change, Comparison, Verb, paired, whole
from gamelode.notes.edits import edited

_Compare = Callable[[str, Any, Any], Iterator[Change]]


def compare_raw(old_out: Path, new_out: Path) -> Comparison:
    """The changes, and remarks on what only one side has built."""
    changes, remarks = [], []
    stages: list[tuple[str, str, _Compare]] = [
        ("tables", "table", _table_changes),
        ("locales", "language", _text_changes),
    ]
    for stage, subject, compare in stages:
        (old, old_is_part), (new, new_is_part) = (_stage(out / "raw" / stage) for out in (old_out, new_out))
        if bool(old) != bool(new):
            remarks.append(f"Only one side has raw/{stage}, so it was not compared.")
            continue
        unbuilt = []
        for name in sorted(old.keys() | new.keys()):
            if name in old and name in new:
                changes += _compare_files(compare, name, old[name], new[name])
            elif new_is_part if name in old else old_is_part:
                unbuilt.append(name)
            else:
                changes.append(whole(subject, name, name, "removed" if name in old else "added"))
        if unbuilt:
            some = ", ".join(unbuilt[:10]) + ", …" * (len(unbuilt) > 10)
            remarks.append(
                f"Only one side has these {stage} ({len(unbuilt):,}), and the other built just a part: {some}"
            )
    return Comparison(changes, remarks, {"language": "languages", "table": "tables", "text": "texts"})


def _stage(folder: Path) -> tuple[dict[str, Path], bool]:
    """Its files by name, and whether its stamp says that they are not all."""
    paths = folder.rglob("[!.]*.json")
    files = {path.relative_to(folder).as_posix().removesuffix(".json"): path for path in paths}
    match read_json(files.pop("_stage")) if "_stage" in files else None:
        case {"complete": False}:
            return files, True
    return files, False


def _compare_files(compare: _Compare, name: str, old: Path, new: Path) -> list[Change]:
    if filecmp.cmp(old, new, shallow=False):
        return []
    try:
        return list(compare(name, read_json(old), read_json(new)))
    except (KeyError, TypeError, AttributeError):
        raise FormatError(
            str(old), f"it or {new} is not as gamelode writes it.", hint="Check against=."
        ) from None


def _table_changes(name: str, old: Any, new: Any) -> Iterator[Change]:
    columns = [column for column in new["fields"] if column in old["fields"]]
    for column, was, _ in paired(*(dict.fromkeys(table["fields"], True) for table in (old, new))):
        kind: Verb = "removed" if was else "added"
        yield Change("table", name, name, kind, "removed" if was else "new", f"column {column}")
    for key, was, now in paired(old["rows"], new["rows"]):
        part = f"row {key}"
        if was is None or now is None:
            kind = "removed" if now is None else "added"
            yield Change(
                "table", name, name, kind, "removed" if now is None else "new", part, before=was, after=now
            )
            continue
        for column in columns:
            if not _same_cell(was.get(column), now.get(column)):
                yield edited(
                    Change("table", name, name, "changed", "", part), was.get(column), now.get(column), column
                )


def _same_cell(was: object, now: object) -> bool:
    """The dump holds a text's key where an install holds the text."""
    if isinstance(was, str) and isinstance(now, str):
        return was == now or text_key(was) == text_key(now)
    return was == now and isinstance(was, bool) == isinstance(now, bool)


def _text_changes(code: str, old: Any, new: Any) -> Iterator[Change]:
    for key, was, now in paired(old, new):
        if was is None or now is None:
            kind: Verb = "removed" if now is None else "added"
            yield Change(
                "text", key, key, kind, f"{kind}: {was or now or ''}", language=code, before=was, after=now
            )
        else:
            yield edited(Change("text", key, key, "changed", "", language=code), was, now)
