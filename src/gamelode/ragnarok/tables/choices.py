"""How a client is to be read: what the variables say, and otherwise what its `clientinfo.xml` does."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from gamelode.engine.filters import Globs
from gamelode.errors import FormatError

if TYPE_CHECKING:
    from gamelode.ragnarok.client.layered import Client

CLIENT_INFOS = ("data/clientinfo.xml", "data/sclientinfo.xml")

_SERVICES = (
    *("korea", "america", "japan", "china", "taiwan", "thai", "indonesia", "philippine", "malaysia"),
    *(
        "singapore",
        "germany",
        "india",
        "brazil",
        "australia",
        "russia",
        "vietnam",
        "",
        "chile",
        "france",
        "uae",
    ),
)
"""By `langtype`."""
_CODE_PAGES = {
    0: "cp949",
    2: "cp932",
    3: "gbk",
    4: "cp950",
    5: "cp874",
    14: "cp1251",
    15: "cp1258",
    19: "cp1256",
}
_WESTERN = "cp1252"
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Choices:
    encoding: str = _CODE_PAGES[0]
    langtype: int = 0
    sakray: bool = False
    """The client is for a test server, which has its own variants of some scripts."""
    iteminfo: str | None = None
    prefer: tuple[str, ...] = ()
    warning: str = ""
    """For the user, if the client has a `clientinfo.xml` that cannot be read."""

    @classmethod
    def of(
        cls,
        client: Client,
        encoding: str | None = None,
        iteminfo: str | None = None,
        prefer: Sequence[str] = (),
    ) -> Self:
        info, unreadable = _client_info(client)
        given, service = _element(info, "langtype"), _element(info, "servicetype")
        langtype = (
            int(given) if given.isdecimal() else _SERVICES.index(service) if service in _SERVICES else 0
        )
        sakray = _element(info, "servertype") == "sakray"
        code_page, warning = encoding or _CODE_PAGES.get(langtype, _WESTERN), ""
        if unreadable:
            warning = (
                f"{' and '.join(unreadable)} cannot be read, being locked or damaged, so the client is taken "
                f"to have langtype {langtype} and its text is read as {code_page}."
            )
            if not encoding:
                warning += " If that is wrong, unlock the archive or pass encoding=, such as cp1252."
        return cls(code_page, langtype, sakray, iteminfo, tuple(prefer), warning)

    @property
    def text_items(self) -> bool:
        return (self.iteminfo or "").lower() == "text"

    def prefers(self, name: str) -> bool:
        """Whether `prefer=` names the file."""
        return bool(self.prefer) and Globs(self.prefer).match(name)


def _client_info(client: Client) -> tuple[str, list[str]]:
    """The text of the first `clientinfo.xml` that can be read, and the names of those that could not.

    It is not parsed as XML, because the game accepts malformed files. The tags that matter are ASCII.
    """
    unreadable: list[str] = []
    for entry in filter(None, map(client.find, CLIENT_INFOS)):
        try:
            return _COMMENT.sub("", entry.read().decode("ascii", "ignore").lower()), unreadable
        except FormatError:  # servers lock this file to hide their address
            unreadable.append(entry.name)
    return "", unreadable


def _element(info: str, tag: str) -> str:
    match = re.search(rf"<{tag}>\s*(\w{{1,12}})\s*<", info)
    return match[1] if match else "?"
