"""`mystical.codee`: the CDN's announcement of the current build. It is Lua, and is never run."""

import re
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from gamelode.afkj.formats.bytecode import Constant
from gamelode.afkj.formats.jsone import read_frame
from gamelode.afkj.formats.records import Readings
from gamelode.afkj.formats.stores import StoredTable, Value, read_stores
from gamelode.errors import FormatError, did_you_mean
from gamelode.reading.cursor import Bytes

ANNOUNCEMENT_PATH = "mystical/global/mystical.codee"
MAX_PLATFORMS = 100

_CHANGED = "The game may have changed how it announces a build. Please report this message."
_BUILD_IN_NAME = re.compile(r"Build([0-9]{1,12})", re.IGNORECASE)
_BUILD_FIELD = re.compile(r".{0,20}build", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,19}")
_DECIMAL = re.compile(r"-?[0-9]{1,20}")
_HEX = re.compile(r"(?:0x)?[0-9a-f]{1,16}", re.IGNORECASE)


@dataclass(frozen=True)
class Release:
    """One platform's current build, and where its file table lies in its package."""

    platform: str
    version: str | None
    build: int
    table_offset: int
    table_size: int
    table_hash: int | float | str
    """As it was written. Ask `announces`."""
    readings: Readings

    def announces(self, xxh64: int) -> bool:
        match self.table_hash:
            case float(rounded):  # what a decimal literal of 2^63 or more compiles to
                return rounded == float(xxh64)
            case int(signed):
                return signed % 2**64 == xxh64
            case text:
                spellings = ((_DECIMAL, 10), (_HEX, 16))
                return any(
                    form.fullmatch(text) and int(text, base) % 2**64 == xxh64 for form, base in spellings
                )


@dataclass(frozen=True)
class Announcement:
    source: str
    info: StoredTable

    @property
    def platforms(self) -> list[str]:
        names = sorted(key for key in self._table(self.info, "headers_info") if isinstance(key, str))
        if len(names) > MAX_PLATFORMS:
            raise self._unexpected(f"at most {MAX_PLATFORMS} platforms", self.info)
        return names

    def release(self, platform: str) -> Release:
        """The platform is matched in any letter case."""
        spelt = next((known for known in self.platforms if known.casefold() == platform.casefold()), None)
        if spelt is None:
            problem = f"it announces no build for platform={platform}, only for {_show(self.platforms)}."
            hint = did_you_mean(platform, self.platforms, "Pass one of those as platform=.")
            raise FormatError(self.source, problem, hint=hint)
        header = self._table(self._table(self.info, "headers_info"), spelt)
        table_hash = header.get("header_info_hash")
        if not isinstance(table_hash, int | float | str):
            raise self._unexpected("a number or string as header_info_hash", header)
        build, build_reading = self._build(spelt)
        version = self.info.get("latest_version")
        return Release(
            platform=spelt,
            version=str(version) if isinstance(version, str | int) and str(version).isprintable() else None,
            build=build,
            table_offset=self._size(header, "files_info_offset"),
            table_size=self._size(header, "files_info_size"),
            table_hash=table_hash,
            readings={"latest_pkgs": build_reading, "header_info_hash type": type(table_hash).__name__},
        )

    def _build(self, platform: str) -> tuple[int, str]:
        packages = self._table(self.info, "latest_pkgs")
        fields = list(_fields(packages.get(platform)))
        leaves = dict.fromkeys(leaf for _, leaf in fields)
        if named := [int(digits) for leaf in leaves for digits in _BUILD_IN_NAME.findall(str(leaf))]:
            return max(named), "a name with Build<digits>"
        called_build = dict.fromkeys(leaf for key, leaf in fields if _BUILD_FIELD.match(str(key)))
        for leaf in called_build | leaves:  # a table may give a size too
            if (number := _whole_number(leaf)) is not None:
                return number, "a bare number"
        raise self._unexpected(f"a build number for {platform} in latest_pkgs", packages)

    def _table(self, parent: StoredTable, key: str) -> StoredTable:
        if not isinstance(table := parent.get(key), StoredTable):
            raise self._unexpected(f"a table as {key}", parent)
        return table

    def _size(self, header: StoredTable, key: str) -> int:
        if (number := _whole_number(header.get(key))) is None:
            raise self._unexpected(f"a whole number as {key}", header)
        return number

    def _unexpected(self, expected: str, found: StoredTable) -> FormatError:
        return FormatError(self.source, f"expected {expected}, found {_show(found)}.", hint=_CHANGED)


def package_path(build: int, platform: str) -> str:
    """Where the CDN keeps a whole build, as one file."""
    return f"pkg/AFKArena.DataPackage.PublicRelease.Build{build}.{quote(platform, safe='')}.pkg"


def read_announcement(data: Bytes, source: str) -> Announcement:
    stores = read_stores(read_frame(data, source), source)
    for name, value in reversed(stores):
        if name == "packageInfo" and isinstance(value, StoredTable) and value:
            return Announcement(source, value)
    problem = f"expected a table stored as ed.packageInfo, found {_show(dict(stores))}."
    raise FormatError(source, problem, hint=_CHANGED)


def _whole_number(value: Value) -> int | None:
    text = str(value).removesuffix(".0") if isinstance(value, int | float | str) else ""
    return int(text) if _NUMBER.fullmatch(text) else None


def _fields(value: Value) -> Iterator[tuple[object, Constant]]:
    """The constants in a value with their keys, shallowest first. Tables may contain themselves."""
    queue: list[tuple[object, Value]] = [(None, value)]
    seen = set()
    for key, item in queue:
        if not isinstance(item, StoredTable):
            yield key, item
        elif id(item) not in seen:
            seen.add(id(item))
            queue += item.items()


class _Structure(reprlib.Repr):
    """Prints a value from the network within bounds."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxdict, self.maxlist, self.maxstring = 3, 12, 12, 100

    def repr_StoredTable(self, table: StoredTable, level: int) -> str:
        return self.repr_dict(table, level)


_show = _Structure().repr
