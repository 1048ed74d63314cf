"""Finding the game's files under any folder: their place differs by platform, and between copies."""

import os
from collections import defaultdict, deque
from dataclasses import dataclass, field
from pathlib import Path

from gamelode.afkj.sources.guard import Guard
from gamelode.errors import GamelodeError

MAX_DEPTH = 7
MAX_FOLDERS = 5_000

PACKAGE, TEXT, TEXTURES = "igame.pkg", "Config/AutoGenConfigBytes", "ui"
INDEX, FILE_TABLE, SETTINGS, PACKS = "igame.pkg.bin", "afk.bin", "*.jsone", "*.lpak"
DUMP = "Tables"
LANDMARKS = (PACKAGE, TEXT, TEXTURES, PACKS, FILE_TABLE)

# Where an app keeps the files it shipped with, which the downloaded ones supersede: iOS, Android, Windows.
_SHIPPED = {"raw", "assets", "streamingassets"}


@dataclass
class Survey:
    """Where each landmark was seen under `folder`, shallowest first."""

    folder: Path
    seen: dict[str, list[Path]] = field(default_factory=lambda: defaultdict(list))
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
        if len(self.seen[DUMP]) > 1:
            raise _several(self.folder, self.seen[DUMP])
        return next(iter(self.seen[DUMP]), None)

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
        entries = {entry.name.casefold(): entry for entry in listing if not entry.name.startswith(".")}
    folders = {
        name: here / entry.name for name, entry in entries.items() if entry.is_dir(follow_symlinks=False)
    }
    if _is_dump(folders):
        result.seen[DUMP].append(here)
        return []
    if PACKAGE in entries:
        result.seen[PACKAGE].append(here)
    if TEXTURES in entries and entries[TEXTURES].is_dir():
        result.seen[TEXTURES].append(here)
        folders.pop(TEXTURES, None)
    if "config" in folders and "autogenconfigbytes" in map(str.casefold, os.listdir(folders["config"])):
        result.seen[TEXT].append(here)
        del folders["config"]
    elif any(name.startswith("languagedb") and name.endswith(".bytes") for name in entries):
        result.seen[TEXT].append(here)
    if any(name.endswith(".lpak") for name in entries):
        result.seen[PACKS].append(here)
    for name in sorted(name for name in entries if name in (INDEX, FILE_TABLE) or name.endswith(".jsone")):
        result.seen[SETTINGS if name.endswith(".jsone") else name].append(here / entries[name].name)
    return sorted(folders.values())


def _is_dump(folders: dict[str, Path]) -> bool:
    """Launchers have folders of these names too, so look inside."""
    if "localization" in folders and any(folders["localization"].glob("*/strings.json")):
        return True
    return "tables" in folders and any(folders["tables"].rglob("*.json"))


def _several(folder: Path, roots: list[Path]) -> GamelodeError:
    problem = "\n  ".join([f"{folder} holds more than one copy of the game's files.", *map(str, roots)])
    return GamelodeError(problem, "Pass source= one of them.")
