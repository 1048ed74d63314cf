"""The refusal to touch an install while its game runs: the game patches its files in place.

The rules go by what a folder is, not by our platform, so they hold under Wine too.
"""

import os
from functools import cached_property
from pathlib import Path

from gamelode.errors import GamelodeError

MAC_PROCESS = "AFKJourney"
WINDOWS_PROCESS = "AFK Journey.exe"

_HINT = "Quit the game and run again, or pass source= a copy that was made while it was closed."


def containers_folder() -> Path:
    return Path.home() / "Library" / "Containers"


class Guard:
    """Looks at the running processes at most once, and only for a folder that may be an install."""

    def admit(self, folder: Path) -> None:
        """Call before listing or reading `folder`, which has no symlink in its path."""
        lineage = (folder, *folder.parents)
        if _within(folder, self._containers) or any(path.suffix.casefold() == ".app" for path in lineage):
            if self._executables(MAC_PROCESS, folder):
                raise _running(folder)
        elif any(os.path.isfile(path / WINDOWS_PROCESS) for path in lineage):
            # An executable whose path is hidden from us may be this one.
            running = self._executables(WINDOWS_PROCESS, folder)
            if any(path is None or _within(folder, path.parent) for path in running):
                raise _running(folder)

    @cached_property
    def _containers(self) -> Path:
        return containers_folder().resolve()

    def _executables(self, name: str, folder: Path) -> list[Path | None]:
        if self._games is None:
            problem = f"Cannot tell whether AFK Journey is running, so its install at {folder} is not read."
            raise GamelodeError(
                problem, "Let this program list processes, or pass source= a copy of the install."
            )
        return [path for found, path in self._games if found == name.casefold()]

    @cached_property
    def _games(self) -> list[tuple[str, Path | None]] | None:
        """The name and executable of each process of the game, or None if processes are hidden from us."""
        import psutil

        names = (MAC_PROCESS.casefold(), WINDOWS_PROCESS.casefold())
        try:
            processes = [
                ((process.info["name"] or "").casefold(), process)
                for process in psutil.process_iter(["name"])
            ]
            games = [
                (name, process.as_dict(["exe", "status"])) for name, process in processes if name in names
            ]
        except (psutil.Error, OSError):
            return None
        if not any(name for name, _ in processes):
            return None
        return [
            (name, _game_path(info["exe"])) for name, info in games if info["status"] != psutil.STATUS_ZOMBIE
        ]


def _game_path(executable: str | None) -> Path | None:
    """Under Wine the executable is the loader, which says nothing of the game's folder."""
    if executable and Path(executable).name.casefold() == WINDOWS_PROCESS.casefold():
        return Path(executable).resolve()
    return None


def _within(path: Path, folder: Path) -> bool:
    """Letter case is ignored, as the usual file systems of macOS and Windows ignore it."""
    return Path(str(path).casefold()).is_relative_to(str(folder).casefold())


def _running(folder: Path) -> GamelodeError:
    return GamelodeError(f"AFK Journey is running, so its install at {folder} is not read.", _HINT)
