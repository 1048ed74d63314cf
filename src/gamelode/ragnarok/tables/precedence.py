"""Which script the game would load, where a client has several for one purpose."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from gamelode.errors import GamelodeError, did_you_mean
from gamelode.ragnarok.formats.names import name_key

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.client.layered import Client
    from gamelode.ragnarok.tables.choices import Choices

EXTENSIONS = (".lub", ".lua")
NEWER, NEITHER, OLDER = range(3)

_TRANSLATED = re.compile(r"system[a-z]{2}")
_SYSTEM = re.compile(r"system(?:[a-z]{2})?")
_PRIMARY, _SAKRAY = {"true", "krpri"}, {"sak", "sakray", "krsak"}


def folders(script: str) -> list[str]:
    return script.lower().split("/")[:-1]


def stem(script: str) -> str:
    return posixpath.splitext(posixpath.basename(script.lower()))[0]


def tree(script: str) -> int:
    """A client can hold two whole sets of scripts, of different ages. `System/` is in neither."""
    above = folders(script)
    return NEWER if "luafiles514" in above else OLDER if "lua files" in above else NEITHER


def is_custom(script: str) -> bool:
    """Clients with "Custom Lua Support" load `cls/` after the official scripts."""
    return folders(script)[-1:] == ["cls"]


def is_named(script: str, usual: str) -> bool:
    """Whether the script is a variant of the one that the game calls `usual`, such as `datainfo/jobname`."""
    return bool(usual) and stem(script).startswith(posixpath.basename(usual))


def scripts_named(client: Client, stems: Iterable[str]) -> list[Entry]:
    """The scripts whose file names start with one of the `stems`."""
    starts = tuple(map(str.lower, stems))
    return [entry for entry in client.entries(extensions=EXTENSIONS) if stem(entry.key).startswith(starts)]


def _server_rank(script: str, choices: Choices) -> int:
    """A variant for the client's kind of server, then a plain one, then one for the other kind."""
    ours, theirs = (_SAKRAY, _PRIMARY) if choices.sakray else (_PRIMARY, _SAKRAY)
    words = stem(script).split("_")
    return ours.isdisjoint(words) + (not theirs.isdisjoint(words))


def edition(script: str) -> str:
    """Its name without the publisher's mark for a kind of server. A server's own file has another."""
    return "_".join(word for word in stem(script).split("_") if word not in _PRIMARY | _SAKRAY)


def by_precedence(scripts: Iterable[str], choices: Choices, usual: str = "") -> list[str]:
    """The best first. `usual` is where the game has the script of the table in question, if that is known.

    Of equals the last in the alphabet wins, as if loaded last. So `skillinfoz/` beats `skillinfo/`.
    """

    def rank(script: str) -> tuple[object, ...]:
        above = folders(script)
        return (
            not choices.prefers(script),
            not choices.loads(script),
            tree(script),
            not is_custom(script),
            not is_named(script, usual),
            not any(map(_TRANSLATED.fullmatch, above)),
            bool(usual) and above[-1:] != folders(usual),
            "lua files" not in above and not any(map(_SYSTEM.fullmatch, above)),
            len(above),
            script.lower().endswith(".lua"),
            _server_rank(script, choices),
            len(stem(script)),  # copies get suffixes
        )

    return sorted(sorted(scripts, key=str.lower, reverse=True), key=rank)


def item_infos(scripts: Iterable[Entry], choices: Choices) -> list[Entry]:
    """The client's itemInfo files, the likeliest first. Its executable may be patched to load any of them."""

    def unlikeliness(entry: Entry) -> tuple[object, ...]:
        above, name = folders(entry.key), stem(entry.key)
        folder = above[-1] if above else ""
        return (
            name.endswith(("_f", "_c"))
            and not choices.loads(entry.name),  # functions and custom items, for a loader
            not choices.prefers(entry.name),
            not choices.loads(entry.name),
            not _SYSTEM.fullmatch(folder),
            len(above),
            not _TRANSLATED.fullmatch(folder),
            name != "iteminfo_new",
            name != "iteminfo",
            _server_rank(entry.key, choices),
            not entry.key.endswith(".lub"),
            -entry.size,
        )

    return sorted((entry for entry in scripts if is_named(entry.key, "iteminfo")), key=unlikeliness)


def is_stray(item_info: str, choices: Choices) -> bool:
    """Whether it lies where no game would look, as a backup does, and nobody has asked for it."""
    above = folders(item_info)
    placed = not above or above[0] == "data" or _SYSTEM.fullmatch(above[0])
    return not (placed or choices.iteminfo or choices.prefers(item_info))


def choose_item_info(variants: Sequence[Entry], choices: Choices) -> Entry | None:
    """`iteminfo=` is a path or its last parts; the extension is optional."""
    if (wanted := choices.iteminfo) is None or choices.text_items:
        return variants[0] if variants and wanted is None else None
    endings = tuple(f"/{name_key(wanted)}{extension}" for extension in ("", *EXTENSIONS))
    for entry in variants:
        if f"/{entry.key}".endswith(endings):
            return entry
    names = [entry.name for entry in variants]
    raise GamelodeError(
        f"iteminfo={wanted} is none of the client's itemInfo files: {', '.join(names) or 'it has none'}.",
        did_you_mean(
            wanted, [*map(posixpath.basename, names), "text"], "Name one or `text`, or leave iteminfo= out."
        ),
    )
