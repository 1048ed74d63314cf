"""Which version of the game a source holds. It is optional: no file is known for certain to state it."""

import json
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

SUBJECT_FILE = "COMMIT_SUBJECT"

_DOTTED = re.compile(r"[0-9]+(\.[0-9]+)+")
_SUBJECT_VERSION = re.compile(r"\[\s*([0-9]+(?:\.\w+)+)\s*\]")
_SUBJECT_BUILD = re.compile(r"\bData\s+([0-9]{1,12})\b", re.IGNORECASE)
_VERSION_KEYS = ("gameversion", "appversion", "clientversion", "version")
_BUILD_KEYS = ("databuild", "dataversion")


class Version(NamedTuple):
    game: str | None = None
    data_build: int | None = None
    evidence: str = "not found"
    """Where it was read, for a bug report."""

    def __str__(self) -> str:
        facts = [f"game {self.game}"] if self.game else []
        facts += [f"data build {self.data_build}"] if self.data_build is not None else []
        return ", ".join(facts) or "an unnumbered build"

    def precedes(self, other: "Version") -> bool | None:
        """None if nothing tells. The data build comes first, since version numbers have gone backwards."""
        for pair in ((self.data_build, other.data_build), (self.game, other.game)):
            ours, theirs = ([int(part) for part in re.findall("[0-9]{1,12}", str(value))] for value in pair)
            if ours and theirs and ours != theirs:
                return ours < theirs
        return None

    def may_precede(self, other: "Version") -> bool:
        """Whether the two cannot be ordered because this one states less than the other."""
        if other.data_build is not None:
            return self.data_build is None and self.precedes(other) is None
        return bool(other.game) and self[:2] == (None, None)


def version_in_settings(settings: Mapping[str, object]) -> Version:
    """Look through the top-level keys of each settings file for one that names a version or a data build."""
    fields = [
        (re.sub("[^a-z]", "", key.lower()), str(value), f"{key} in {name}")
        for name, content in settings.items()
        if isinstance(content, dict)
        for key, value in content.items()
        if isinstance(value, str | int)
    ]
    dotted = [field for field in fields if "version" in field[0] and _DOTTED.fullmatch(field[1])]
    versions = [field for wanted in _VERSION_KEYS for field in dotted if field[0] == wanted] or dotted
    builds = [field for field in fields if field[0] in _BUILD_KEYS and re.fullmatch("[0-9]{1,12}", field[1])]
    return Version(
        versions[0][1] if versions else None,
        int(builds[0][1]) if builds else None,
        ", ".join(where for _, _, where in versions[:1] + builds[:1]) or "not found",
    )


def version_of_dump(root: Path) -> Version:
    """From a subject such as `[1.7.2] Build 2781 | Data 14012 | CL 1371295`."""
    for evidence, read in (("the last commit", _last_commit_subject), (SUBJECT_FILE, _saved_subject)):
        subject = read(root)
        game, build = _SUBJECT_VERSION.search(subject), _SUBJECT_BUILD.search(subject)
        if game or build:
            return Version(game[1] if game else None, int(build[1]) if build else None, evidence)
    return Version()


def _last_commit_subject(root: Path) -> str:
    """Naming the repository stops git from climbing to one that encloses the dump."""
    if not (root / ".git").exists():
        return ""
    command = ["git", f"--git-dir={root / '.git'}", "cat-file", "commit", "HEAD"]
    try:
        commit = subprocess.run(command, capture_output=True, check=True, timeout=30).stdout
    except (OSError, subprocess.SubprocessError):
        return ""
    return commit.decode(errors="replace").partition("\n\n")[2].partition("\n")[0]


def _saved_subject(root: Path) -> str:
    try:
        saved = (root / SUBJECT_FILE).read_bytes()
    except OSError:
        return ""
    return saved.decode(json.detect_encoding(saved), "replace")  # PowerShell's `>` writes UTF-16
