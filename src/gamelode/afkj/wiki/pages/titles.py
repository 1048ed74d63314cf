"""Game names as titles that MediaWiki takes as they are, each used once."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain, count

from gamelode.afkj.rules.chinese import CHINESE

_LONGEST = 150
"""In bytes. MediaWiki allows 255 and a file system less, and a qualifier may follow."""

_ILLEGAL = re.compile(
    r"[\x00-\x1f\x7f#<>\[\]|{}_\u200e\u200f\u202a-\u202e\ufffd]"
    r"|~{3,}|%(?=[0-9A-Fa-f]{2})|&(?=\w+;)|\.+(?=/)|(?<=/)\.+"  # a signature, escapes, a relative path
)
_NAMESPACE = re.compile(
    r"\A((?:media|special|talk|user|project|file|image|mediawiki|template|help|category|module)"
    r"(?: talk)?) ?:",
    re.IGNORECASE,
)


def title_of(name: str | None) -> str:
    """Empty if the name is missing, or still the Chinese source text."""
    words = _ILLEGAL.sub(" ", unicodedata.normalize("NFC", name or "")).split()
    title = _NAMESPACE.sub(r"\1 -", " ".join(words).lstrip(":./ "))
    title = title.encode()[:_LONGEST].decode(errors="ignore").rstrip()
    return "" if CHINESE.search(title) else title[:1].upper() + title[1:]


def is_legal(title: str) -> bool:
    """Whether MediaWiki takes a title that has its namespace."""
    name = title.partition(":")[2]
    return bool(name) and not name.startswith(":") and not _ILLEGAL.search(name) and len(name.encode()) <= 255


def file_stem(title: object) -> str:
    """MediaWiki puts a hyphen for these in a file's name, and takes a dot for the start of an extension."""
    return re.sub(r"[:/\\]|\.(?=\w)", "-", str(title))


class Titles:
    """The first to ask for a name gets it. Letter case does not tell two apart, as it does not on a disk."""

    def __init__(self) -> None:
        self._holders: dict[str, object] = {}

    def claim(self, title: str, qualifiers: Iterable[object], holder: object) -> str:
        """With the first qualifier that makes it free. The same holder gets the same title again."""
        wanted = [title, *(f"{title} ({qualifier})" for qualifier in qualifiers)]
        numbered = (f"{wanted[-1]} {number}" for number in count(2))
        return next(
            each
            for each in chain(wanted, numbered)
            if self._holders.setdefault(each.casefold(), holder) == holder
        )


def claim_pages(
    titles: Titles,
    heroes: Mapping[int, tuple[str, str | None]],
    bosses: Mapping[int, str | None],
    skins: Mapping[int, tuple[str, str | None]],
    series: Iterable[str],
) -> dict[tuple[str, str], str]:
    """The titles by section and key. Among namesakes a hero comes first, and then the lowest id.

    `bosses` are names by id, and `heroes` and `skins` a hero's slug and a name. What has no name is left out.
    """
    pages: dict[tuple[str, str], str] = {}

    def claim(section: str, key: object, name: str | None, *qualifiers: str) -> None:
        if title := title_of(name):
            pages[section, str(key)] = titles.claim(title, qualifiers, (section, key))

    for _, (slug, name) in sorted(heroes.items()):
        claim("heroes", slug, title_of(name) or slug, f"Hero {slug}")
    for id, name in sorted(bosses.items()):
        claim("bosses", id, name, f"Boss {id}")
    for id, (slug, name) in sorted(skins.items()):
        claim("skins", id, name, pages["heroes", slug], f"Skin {id}")
    for name in series:
        claim("series", name, name, "Event")
    return pages
