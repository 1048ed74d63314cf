"""Finding the game's files under any folder: their place differs by platform, and between copies."""

import os
import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from pathlib import Path

from gamelode.afkj.sources.guard import Guard
from gamelode.afkj.sources.package import INDEX, PACKAGE
from gamelode.engine.publish import STATE
from gamelode.errors import GamelodeError

MAX_DEPTH = 7
MAX_FOLDERS = 5_000

# Of these and `PACKAGE`, a survey notes the folder that holds them.
TEXT, TEXTURES, PACKS, DUMP = "Config/AutoGenConfigBytes", "ui", "*.lpak", "Tables"
# Of these and `INDEX`, the files themselves.
FILE_TABLE, SETTINGS = "afk.bin", "*.jsone"

LANDMARKS = (PACKAGE, TEXT, TEXTURES, PACKS, FILE_TABLE)
"""Those that the user is told of."""

_SOUGHT = (*LANDMARKS, INDEX, SETTINGS, DUMP)
# Where an app keeps the files it shipped with, which the downloaded ones supersede: iOS, Android, Windows.
_SHIPPED = {"raw", "assets", "streamingassets"}
_IN_FOLDER = {
    PACKAGE: re.compile(r"\nigame\.pkg\n", re.IGNORECASE),
    TEXT: re.compile(r"\nLanguageDb\w+\.bytes\n", re.IGNORECASE),
    TEXTURES: re.compile(r"\nui\n", re.IGNORECASE),
    PACKS: re.compile(r"\.lpak\n", re.IGNORECASE),
}
_LOOSE_FILE = re.compile(r"\n(igame\.pkg\.bin|afk\.bin|[^.\n].*\.jsone)(?=\n)", re.IGNORECASE | re.ASCII)


@dataclass
class Survey:
    """Where each landmark was seen under `folder`, shallowest first."""

    folder: Path
    seen: dict[str, list[Path]] = field(default_factory=lambda: {name: [] for name in _SOUGHT})
    denied: list[Path] = field(default_factory=list)

    def roots(self) -> list[Path]:
        """The folders to read as one tree, the newest layer first."""
        marks: dict[Path, set[str]] = defaultdict(set)
        for landmark in (PACKAGE, TEXT, TEXTURES):
            for root in self.seen[landmark]:
                marks[root].add(landmark)

        def rank(root: Path) -> tuple[bool, bool, int]:
            return self._is_shipped(root), root != self.folder, -len(marks[root])

        roots: list[Path] = []
        for root in sorted(marks, key=rank):
            shipped = self._is_shipped(root)
            for rival in () if shipped else roots:
                alike = marks[root] == marks[rival] or PACKAGE in marks[root] & marks[rival]
                if alike and not root.is_relative_to(rival):
                    raise _several(self.folder, [rival, root])
            if shipped or marks[root].difference(*(marks[above] for above in roots)):
                roots.append(root)
        packs = [path for path in self.seen[PACKS] if not any(map(path.is_relative_to, roots))]
        if packs:
            roots.append(Path(os.path.commonpath(packs)) if roots else self.folder)
        return roots

    def dump(self) -> Path | None:
        """The AFKJourneyData checkout, unless it merely lies among an install's files."""
        dumps = self.seen[DUMP]
        if self.seen[PACKAGE] or self.folder in (*self.seen[TEXT], *self.seen[TEXTURES]):
            return None
        if len(dumps) > 1:
            raise _several(self.folder, dumps)
        return dumps[0] if dumps else None

    def _is_shipped(self, root: Path) -> bool:
        return not _SHIPPED.isdisjoint(part.casefold() for part in root.relative_to(self.folder).parts)


def survey(folder: Path, guard: Guard) -> Survey:
    """Search breadth first. Links are not followed, and the large folders that are landmarks not entered."""
    result = Survey(folder)
    queue = deque([(folder, 0)])
    for _ in range(MAX_FOLDERS):
        if not queue:
            break
        here, depth = queue.popleft()
        guard.admit(here)
        try:
            below = _look(here, result)
        except PermissionError:
            result.denied.append(here)
            continue
        if depth < MAX_DEPTH:
            queue.extend((path, depth + 1) for path in below)
    return result


def _look(here: Path, result: Survey) -> list[Path]:
    """Note the landmarks in one folder, and return the folders to search next."""
    with os.scandir(here) as listing:
        entries = list(listing)
    folders = {
        entry.name.casefold(): here / entry.name
        for entry in entries
        if entry.is_dir(follow_symlinks=False) and not entry.name.startswith(".")
    }
    if os.path.isdir(here / STATE):  # an out folder, whose tables would pass for a dump's
        return []
    if _is_dump(folders):
        result.seen[DUMP].append(here)
        return []
    # One search of all the names is several times as fast as one for each of a folder's 6,000 packs.
    names = "\n".join(["", *(entry.name for entry in entries), ""])
    for landmark, pattern in _IN_FOLDER.items():
        if pattern.search(names):
            result.seen[landmark].append(here)
    for name in sorted(_LOOSE_FILE.findall(names)):
        result.seen[SETTINGS if name.lower().endswith(".jsone") else name.lower()].append(here / name)
    if "config" in folders and "autogenconfigbytes" in map(str.casefold, os.listdir(folders["config"])):
        result.seen[TEXT].append(here)
        del folders["config"]
    folders.pop(TEXTURES, None)
    return sorted(folders.values())


def _is_dump(folders: dict[str, Path]) -> bool:
    """Launchers have folders of these names too, so look inside."""
    if "localization" in folders and any(folders["localization"].glob("*/strings.json")):
        return True
    return "tables" in folders and any(folders["tables"].rglob("*.json"))


def _several(folder: Path, roots: list[Path]) -> GamelodeError:
    problem = "\n  ".join([f"{folder} holds more than one copy of the game's files.", *map(str, roots)])
    return GamelodeError(problem, "Pass source= one of them.")
