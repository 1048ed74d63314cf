"""How a client is to be read: what the variables say, and otherwise what its `clientinfo.xml` does."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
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

    @classmethod
    def of(
        cls,
        client: Client,
        encoding: str | None = None,
        iteminfo: str | None = None,
        prefer: Sequence[str] = (),
    ) -> Self:
        info = _client_info(client)
        given, service = _element(info, "langtype"), _element(info, "servicetype")
        langtype = (
            int(given) if given.isdecimal() else _SERVICES.index(service) if service in _SERVICES else 0
        )
        sakray = _element(info, "servertype") == "sakray"
        return cls(encoding or _CODE_PAGES.get(langtype, _WESTERN), langtype, sakray, iteminfo, tuple(prefer))

    @property
    def text_items(self) -> bool:
        return (self.iteminfo or "").lower() == "text"

    def prefers(self, name: str) -> bool:
        """Whether `prefer=` names the file."""
        return bool(self.prefer) and Globs(self.prefer).match(name)


def _client_info(client: Client) -> str:
    """The game is content with what no XML parser would take, and the few tags that matter are ASCII."""
    for entry in filter(None, map(client.find, CLIENT_INFOS)):
        with suppress(FormatError):  # servers lock this file to hide their address
            return _COMMENT.sub("", entry.read().decode("ascii", "ignore").lower())
    return ""


def _element(info: str, tag: str) -> str:
    match = re.search(rf"<{tag}>\s*(\w{{1,12}})\s*<", info)
    return match[1] if match else "?"
