"""`out/baseline`: the accepted build, which patch notes are measured from. Users keep it for years.

Format 1 is a copy of `api/` at the top, `images/` and `ragnarok/` as under `out`, and `baseline.json`.
Format 2 adds `tables.zip`. Format 3 adds `history/` and `undo.zip`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from gamelode.engine.publish import OutFolder
from gamelode.errors import FormatError, GamelodeError

BASELINE = "baseline"
HISTORY = "history"
NO_BASELINE = "no baseline yet"
_ABOUT = "baseline.json"
_UNDO = "undo.zip"
_FORMAT = 3
RESTORE = "Restore it from a copy, or build it again; `gamelode accept` makes a new baseline."


@dataclass(frozen=True)
class Accepted:
    """One game's share of a new baseline."""

    what: str
    """Such as "the Ragnarok client"."""
    label: str
    """What its notes are called in the history, such as "13753" or "ragnarok"."""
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
    history: Sequence[str] = ()
    """The names of the notes in `history/` that led to this baseline, oldest first."""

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
                build, history = facts.get("dataBuild"), facts.get("history")
                build = build if isinstance(build, int) else None
                history = list(map(str, history)) if isinstance(history, list) else []
                return cls(folder, facts.get("gameVersion"), build, facts.get("madeUp") is True, history)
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
            notes = (out / BASELINE / HISTORY).glob("[!.]*.json")
            names = sorted((path.stem for path in notes), key=_in_number_order)
            return cls(out / BASELINE, history=names)

    def accept(self, shares: Sequence[Accepted], notes: Mapping[str, Mapping[str, bytes]]) -> None:
        """Swap in the games' files, and the files of each named set of `notes`, all at once."""
        builds = (share.build for share in shares if share.build)
        version, build = next(builds, (self.game_version, self.data_build))
        new = replace(self, game_version=version, data_build=build, history=[*self.history, *notes])
        files = {name: data for share in shares for name, data in share.files.items()}
        outdated = {path.relative_to(self.folder).as_posix() for share in shares for path in share.outdated}
        history = {name: data for each in notes.values() for name, data in each.items()}
        self._change(files | {_ABOUT: new._about()}, outdated, history)

    def undo(self) -> None:
        """Take back the last change, which may itself be an undo. No file in `history/` is touched."""
        from gamelode.notes.undo import read_undo

        if not (self.folder / _UNDO).is_file():
            raise GamelodeError(
                f"{self.folder} holds no earlier baseline, so nothing was undone.",
                "`gamelode accept` keeps one each time it replaces a baseline.",
            )
        self._change(*read_undo(self.folder / _UNDO), history={})

    def _change(self, files: dict[str, bytes], outdated: Collection[str], history: dict[str, bytes]) -> None:
        """Write `files`, delete the other `outdated` ones, and store in `undo.zip` how to go back."""
        from gamelode.notes.undo import pack_undo

        out = OutFolder(self.folder.parent)
        present = out.files_in(BASELINE)
        old = {name: (self.folder / name).read_bytes() for name in present & {*files, *outdated}}
        replaced = {name: data for name, data in old.items() if files.get(name) != data}
        written = {name: data for name, data in files.items() if old.get(name) != data}
        if not replaced and not written:
            return  # accepting the same build again must not cost the way back
        if old:
            written[_UNDO] = pack_undo(replaced, added=files.keys() - old.keys())
        written |= history
        out.swap(BASELINE, written, kept=present - replaced.keys(), durable=True)

    def _about(self) -> bytes:
        about = {
            "formatVersion": _FORMAT,
            "gameVersion": self.game_version,
            "dataBuild": self.data_build,
            "history": self.history,
        }
        about |= {"madeUp": True} if self.made_up else {}
        return orjson.dumps(about, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def read_json(path: Path) -> Any:
    """A stored file, which may have been through an editor or version control since we wrote it."""
    try:
        return orjson.loads(path.read_text("utf-8-sig"))
    except ValueError as error:
        raise FormatError(str(path), f"it is not JSON: {error}.", hint=RESTORE) from None


def _in_number_order(name: str) -> list[str]:
    return [part.zfill(20) for part in name.split("-")]
