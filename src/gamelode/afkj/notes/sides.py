"""One side of a comparison: the raw tables and text of an out folder, or what a baseline keeps of them."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path
from typing import Any

import orjson

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.notes.noted import NOTED
from gamelode.afkj.rules.facts import FACTS
from gamelode.afkj.rules.tables import Renamed, Tables
from gamelode.errors import FormatError
from gamelode.kinds.kind import LANGUAGE_CODE
from gamelode.notes.baseline import RESTORE, read_json

ARCHIVE = "tables.zip"
"""In a baseline of format 2: `tables/` and `locales/en.json`, laid out as under `raw/`."""

TEXT_COLUMNS = {"Name", "PoolName", *(fact.column for fact in FACTS if fact.type == "text")}
"""Those whose English a baseline keeps."""


class Side:
    def __init__(
        self,
        where: Path,
        files: dict[str, Callable[[], bytes]],
        stamps: dict[str, Any],
        renamed: Renamed | None = None,
    ) -> None:
        """`files` are by path under `raw/` without `.json`, and `stamps` by stage."""
        self.where = where
        self.stamps = stamps
        self._files = files
        self.tables = Tables(self.read, renamed or {}, folder=str(where / "tables"))
        self.texts = cache(self.read_texts)

    @classmethod
    def of_out(cls, out: Path) -> "Side":
        raw = out / "raw"
        paths = {
            path.relative_to(raw).as_posix().removesuffix(".json"): path
            for stage in ("tables", "locales")
            for path in (raw / stage).rglob("[!.]*.json")
        }
        stamps = {
            stage: stamp
            for stage in ("tables", "locales")
            if (path := paths.pop(f"{stage}/_stage", None)) and isinstance(stamp := read_json(path), dict)
        }
        return cls(raw, {name: path.read_bytes for name, path in paths.items()}, stamps)

    @classmethod
    def of_baseline(cls, folder: Path) -> "Side":
        if not (path := folder / ARCHIVE).is_file():
            return cls(path, {}, {})
        try:
            archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        except zipfile.BadZipFile as error:
            raise FormatError(str(path), f"it is damaged: {error}.", hint=RESTORE) from None

        def member(name: str) -> bytes:
            try:
                return archive.read(name)
            except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
                raise FormatError(str(path), f"its {name} is damaged: {error}.", hint=RESTORE) from None

        names = (name for name in archive.namelist() if name.endswith(".json"))
        return cls(path, {name.removesuffix(".json"): partial(member, name) for name in names}, {})

    def renamed(self, columns: Renamed) -> "Side":
        """The same side, with its tables read through `renamedColumns`."""
        return Side(self.where, self._files, self.stamps, columns)

    def names(self, stage: str) -> list[str]:
        """Of its `tables` or `locales`."""
        names = sorted(name.partition("/")[2] for name in self._files if name.startswith(f"{stage}/"))
        return names if stage == "tables" else list(filter(LANGUAGE_CODE.fullmatch, names))

    def noted(self) -> list[str]:
        return [
            name
            for name in self.names("tables")
            if not name.endswith("_Index") and any(fnmatchcase(name, glob) for glob in NOTED)
        ]

    def is_partial(self, stage: str) -> bool:
        return self.stamps.get(stage, {}).get("complete") is False

    def read(self, name: str, stage: str = "tables") -> bytes | None:
        return read() if (read := self._files.get(f"{stage}/{name}")) else None

    def rows(self, name: str) -> dict[str, RawRow]:
        """A table's rows by key, or none if this side lacks it."""
        return table.rows if (table := self.tables.peek(name)) else {}

    def pack(self) -> bytes:
        """What a baseline keeps, as `ARCHIVE`. The same tables give the same bytes."""
        english = self.texts("en")
        kept = {key: english[key] for key in sorted(set(self._text_keys())) if key in english}
        files = {f"tables/{name}.json": self.read(name) or b"" for name in self.noted()}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in (files | {"locales/en.json": orjson.dumps(kept)}).items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    def read_texts(self, language: str) -> dict[str, str]:
        """A language by text key. `texts` gives the same, and keeps it in memory."""
        with suppress(orjson.JSONDecodeError):
            if isinstance(texts := orjson.loads(self.read(language, "locales") or b"{}"), dict):
                return texts
        hint = "Build it again. If it is the baseline's, restore it or run `gamelode accept`."
        raise FormatError(
            str(self.where / f"locales/{language}.json"), "gamelode did not write it so.", hint=hint
        )

    def _text_keys(self) -> Iterator[str]:
        for name in self.noted():
            for row in self.rows(name).values():
                yield from (
                    text_key(cell) for column in TEXT_COLUMNS if isinstance(cell := row.get(column), str)
                )
