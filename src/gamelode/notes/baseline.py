"""`out/baseline`: the accepted build, which patch notes are measured from. Users keep it for years.

Format 1 is a copy of `api/` at the top, `images/` and `ragnarok/` as under `out`, and `baseline.json`.
Format 2 adds `tables.zip`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from gamelode.errors import FormatError, GamelodeError
from gamelode.publish import OutFolder

BASELINE = "baseline"
NO_BASELINE = "no baseline yet"
_ABOUT = "baseline.json"
_FORMAT = 2
RESTORE = "Restore it from a copy, or build it again; `gamelode accept` makes a new baseline."


@dataclass(frozen=True)
class Accepted:
    """One game's share of a new baseline."""

    what: str
    """Such as "the Ragnarok client"."""
    files: dict[str, bytes]
    outdated: Sequence[Path]
    """The present baseline's files that these replace."""
    build: tuple[str | None, int | None] | None = None
    """The game version and data build to record."""
    warnings: Sequence[str] = ()


@dataclass(frozen=True)
class Baseline:
    folder: Path
    game_version: str | None = None
    data_build: int | None = None
    """Of the AFK Journey source that the accepted feed was built from."""
    made_up: bool = False
    """It is the demo's, and goes when a real game is built."""

    @classmethod
    def open(cls, out: Path) -> "Baseline":
        """The folder need not exist yet."""
        return cls.at(out / BASELINE)

    @classmethod
    def at(cls, folder: Path) -> "Baseline":
        about = read_json(folder / _ABOUT) if (folder / _ABOUT).exists() else {"formatVersion": _FORMAT}
        match about:
            case {"formatVersion": int(version)} if version <= _FORMAT:
                facts: dict[str, Any] = dict(about)
                build = facts.get("dataBuild")
                build = build if isinstance(build, int) else None
                return cls(folder, facts.get("gameVersion"), build, facts.get("madeUp") is True)
            case {"formatVersion": int(version)}:
                raise GamelodeError(
                    f"{folder} has format {version}, from a later gamelode.", "Upgrade gamelode."
                )
        raise FormatError(str(folder / _ABOUT), "it has no formatVersion.", hint=RESTORE)

    @classmethod
    def salvage(cls, out: Path) -> "Baseline":
        """As `open`, but a damaged `baseline.json` only loses what it said."""
        try:
            return cls.open(out)
        except FormatError:
            return cls(out / BASELINE)

    def replace(self, shares: Sequence[Accepted]) -> None:
        """Swap in their files at once, keeping the present ones that are not outdated."""
        files = {name: data for share in shares for name, data in share.files.items()}
        outdated = {path for share in shares for path in share.outdated}
        builds = (share.build for share in shares if share.build)
        version, build = next(builds, (self.game_version, self.data_build))
        present = {
            path.relative_to(self.folder).as_posix(): path
            for path in self.folder.rglob("*")
            if path.is_file()
        }
        kept = {name: path.read_bytes() for name, path in present.items() if path not in outdated}
        about = {"formatVersion": _FORMAT, "gameVersion": version, "dataBuild": build}
        about |= {"madeUp": True} if self.made_up else {}
        stored = orjson.dumps(about, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
        OutFolder(self.folder.parent).swap(BASELINE, {**kept, **files, _ABOUT: stored})


def read_json(path: Path) -> Any:
    """A stored file, which may have been through an editor or version control since we wrote it."""
    try:
        return orjson.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise FormatError(str(path), f"it is not JSON: {error}.", hint=RESTORE) from None
