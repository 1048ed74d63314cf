"""How a client is to be read: what the variables say, and otherwise what its own files do."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from gamelode.engine.filters import Globs
from gamelode.errors import FormatError
from gamelode.ragnarok.client.executable import find_executable
from gamelode.ragnarok.formats.code_pages import BY_LANGTYPE, WESTERN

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
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Choices:
    encoding: str | None = None
    langtype: int = 0
    sakray: bool = False
    """The client is for a test server, which has its own variants of some scripts."""
    iteminfo: str | None = None
    prefer: tuple[str, ...] = ()
    warning: str = ""
    """For the user, if the client has a `clientinfo.xml` that cannot be read."""
    stated: tuple[str, ...] = ()
    """The code pages of its `langtype`s. Its two `clientinfo.xml` files may disagree."""
    executable: str = ""
    loaded: tuple[str, ...] = ()
    """The scripts that the executable names."""

    @classmethod
    def of(
        cls,
        client: Client,
        encoding: str | None = None,
        iteminfo: str | None = None,
        prefer: Sequence[str] = (),
    ) -> Self:
        infos, unreadable = _client_infos(client)
        langtypes = [langtype for langtype in map(_langtype, infos) if langtype is not None]
        langtype, warning = next(iter(langtypes), 0), ""
        stated = tuple(dict.fromkeys(BY_LANGTYPE.get(it, WESTERN) for it in langtypes))
        sakray = bool(infos) and _element(infos[0], "servertype") == "sakray"
        if unreadable:
            warning = (
                f"{' and '.join(unreadable)} cannot be read, being locked or damaged, so the client is taken "
                f"to have langtype {langtype}."
            )
        executable, loaded = find_executable(client.listing.programs)
        return cls(encoding, langtype, sakray, iteminfo, tuple(prefer), warning, stated, executable, loaded)

    @property
    def text_items(self) -> bool:
        return (self.iteminfo or "").lower() == "text"

    def prefers(self, name: str) -> bool:
        """Whether `prefer=` names the file."""
        return bool(self.prefer) and Globs(self.prefer).match(name)

    def loads(self, script: str) -> bool:
        """Whether the executable names the script."""
        return not {script.lower(), script.lower().rpartition(".")[0]}.isdisjoint(self.loaded)


def _client_infos(client: Client) -> tuple[list[str], list[str]]:
    """The text of each `clientinfo.xml` that can be read, and the names of those that matter and cannot.

    It is not parsed as XML, because the game accepts malformed files. The tags that matter are ASCII.
    """
    infos: list[str] = []
    unreadable: list[str] = []
    for entry in filter(None, map(client.find, CLIENT_INFOS)):
        try:
            infos.append(_COMMENT.sub("", entry.read().decode("ascii", "ignore").lower()))
        except FormatError:  # servers lock this file to hide their address
            if not infos:
                unreadable.append(entry.name)
    return infos, unreadable


def _langtype(info: str) -> int | None:
    given, service = _element(info, "langtype"), _element(info, "servicetype")
    return int(given) if given.isdecimal() else _SERVICES.index(service) if service in _SERVICES else None


def _element(info: str, tag: str) -> str:
    match = re.search(rf"<{tag}>\s*(\w{{1,12}})\s*<", info)
    return match[1] if match else "?"
