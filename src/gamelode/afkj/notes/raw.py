"""Two out folders' raw tables compared by row and column, and their text by key."""

import filecmp
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from gamelode.afkj.formats.text import text_key
from gamelode.errors import FormatError
from gamelode.notes.baseline import read_json
from gamelode.notes.changes import Change, Kind, paired, whole
from gamelode.notes.edits import edited

_STAMP = "_stage"


def compare_raw(old_out: Path, new_out: Path) -> tuple[list[Change], list[str]]:
    """The changes, and remarks on what only one side has built."""
    changes, remarks = [], []
    stages: list[tuple[str, str, Callable[[str, Any, Any], Iterator[Change]]]] = [
        ("tables", "table", _table_changes),
        ("locales", "language", _text_changes),
    ]
    for stage, subject, compare in stages:
        old, new = (_stage_files(out / "raw" / stage) for out in (old_out, new_out))
        unbuilt = []
        for name in sorted((old.keys() | new.keys()) - {_STAMP}):
            if name not in old or name not in new:
                lacking = new if name in old else old
                if _STAMP in lacking and not read_json(lacking[_STAMP]).get("complete"):
                    unbuilt.append(name)
                elif lacking:
                    changes.append(whole(subject, name, name, "removed" if name in old else "added"))
            elif not filecmp.cmp(old[name], new[name], shallow=False):
                try:
                    changes += compare(name, read_json(old[name]), read_json(new[name]))
                except (KeyError, TypeError, AttributeError):
                    raise FormatError(
                        str(old[name]), f"it is not one of gamelode's {stage}.", hint="Check against=."
                    ) from None
        if unbuilt:
            some = ", ".join(unbuilt[:10]) + ", …" * (len(unbuilt) > 10)
            remarks.append(
                f"Only one side has these {stage} ({len(unbuilt):,}), and the other built just a part: {some}"
            )
        elif bool(old) != bool(new):
            remarks.append(f"Only one side has raw/{stage}, so it was not compared.")
    return changes, remarks


def _stage_files(folder: Path) -> dict[str, Path]:
    return {
        path.relative_to(folder).as_posix().removesuffix(".json"): path for path in folder.rglob("*.json")
    }


def _table_changes(name: str, old: Any, new: Any) -> Iterator[Change]:
    columns = [column for column in new["fields"] if column in old["fields"]]
    for column, was, _ in paired(*(dict.fromkeys(table["fields"], True) for table in (old, new))):
        yield Change(
            "table",
            name,
            name,
            "removed" if was else "added",
            "removed" if was else "new",
            f"column {column}",
        )
    for key, was, now in paired(old["rows"], new["rows"]):
        part = f"row {key}"
        if was is None or now is None:
            kind: Kind = "removed" if now is None else "added"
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
            kind: Kind = "removed" if now is None else "added"
            yield Change(
                "text", key, key, kind, f"{kind}: {was or now or ''}", language=code, before=was, after=now
            )
        else:
            yield edited(Change("text", key, key, "changed", "", language=code), was, now)
