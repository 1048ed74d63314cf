"""What `only=` matches."""

import fnmatch
import re
import unicodedata
from collections.abc import Sequence


class Globs:
    """Matches a name, its last parts or one of its folders, in any letter case; the extension is optional."""

    def __init__(self, globs: Sequence[str]) -> None:
        spelt = [_fold(glob).strip("/") for glob in globs]
        patterns = [f"{start}{glob}{end}" for glob in spelt for start in ("", "*/") for end in ("", "/*")]
        self._pattern = re.compile("|".join(map(fnmatch.translate, patterns)))

    def match(self, name: str) -> bool:
        name = _fold(name)
        stem, dot, extension = name.rpartition(".")
        return bool(self._pattern.match(name) or (dot and "/" not in extension and self._pattern.match(stem)))


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").casefold()
