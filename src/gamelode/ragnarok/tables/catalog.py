"""The client's scripts: which to run, which of them provides a global, and which wins where two do."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, TypedDict

from gamelode.errors import GamelodeError, did_you_mean
from gamelode.fingerprint import digest_value
from gamelode.ragnarok.formats.names import name_key

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry

EXTENSIONS = (".lub", ".lua")
ITEMS = "tbl"
"""The global that every itemInfo sets, if only by loading the file that does."""

_NEWER, _NEITHER, _OLDER = range(3)


class Provides(TypedDict):
    """The globals that a script sets, and those of other scripts that it adds to."""

    sets: list[str]
    extends: list[str]


def tree(script: str) -> int:
    """A client can hold two whole sets of scripts, of different ages. `System/` is in neither."""
    folders = script.lower().split("/")[:-1]
    if "luafiles514" in folders:
        return _NEWER
    return _OLDER if "lua files" in folders else _NEITHER


def _folders(script: str) -> set[str]:
    """The path of each folder above a script."""
    return set(accumulate(script.lower().split("/")[:-1], "{}/{}".format))


def by_precedence(scripts: Iterable[str]) -> list[str]:
    """The newer tree first, then `.lub` before `.lua`, then the shorter name, since copies get suffixes.

    Of equals the last in the alphabet wins, as if loaded last. So `skillinfoz/` beats `skillinfo/`.
    """
    return sorted(
        sorted(scripts, key=str.lower, reverse=True),
        key=lambda name: (tree(name), name.lower().endswith(".lua"), len(posixpath.basename(name))),
    )


def named(scripts: Iterable[Entry], prefix: str) -> list[Entry]:
    """The variants of a script such as itemInfo, the likeliest first: `System/`'s own, plainly named."""

    def unlikeliness(entry: Entry) -> tuple[object, ...]:
        folder, file = posixpath.split(entry.key)
        stem, extension = posixpath.splitext(file)
        helper = stem.endswith("_f")
        return helper, folder != "system", folder.count("/"), stem != prefix, extension != ".lub", -entry.size

    variants = [entry for entry in scripts if posixpath.basename(entry.key).startswith(prefix)]
    return sorted(variants, key=unlikeliness)


def choose_item_info(variants: Sequence[Entry], wanted: str | None) -> Entry | None:
    """`wanted` is a path or its last parts; the extension is optional."""
    if wanted is None:
        return variants[0] if variants else None
    endings = tuple(f"/{name_key(wanted)}{extension}" for extension in ("", *EXTENSIONS))
    for entry in variants:
        if f"/{entry.key}".endswith(endings):
            return entry
    names = [entry.name for entry in variants]
    raise GamelodeError(
        f"iteminfo={wanted} is none of the client's itemInfo files: {', '.join(names) or 'it has none'}.",
        did_you_mean(
            wanted, [posixpath.basename(name) for name in names], "Name one, or leave iteminfo= out."
        ),
    )


@dataclass(frozen=True)
class Catalog:
    """For each global, the scripts that set it, best first, and those that add to it, in load order."""

    setters: dict[str, list[str]]
    extenders: dict[str, list[str]]

    @classmethod
    def of(cls, scripts: Mapping[str, Provides]) -> Catalog:
        catalog = cls({}, {})
        for script in by_precedence(scripts):
            for name in scripts[script]["sets"]:
                catalog.setters.setdefault(name, []).append(script)
        for script in sorted(scripts, key=str.lower):
            for name in scripts[script]["extends"]:
                catalog.extenders.setdefault(name, []).append(script)
        return catalog

    def providers(self, name: str, reader: str) -> list[str]:
        """The scripts from which `reader` can get a global: nearest first, and never the other tree's."""

        def distance(script: str) -> tuple[bool, int]:
            return script in self.extenders.get(name, ()), -len(_folders(script) & _folders(reader))

        visible = (
            script
            for script in self.setters.get(name, ())
            if script != reader and {tree(script), tree(reader)} != {_NEWER, _OLDER}
        )
        return sorted(visible, key=distance)

    def writers(self, name: str) -> list[str]:
        """The scripts that set the global or add to it."""
        return self.setters.get(name, []) + self.extenders.get(name, [])

    def fingerprint(self, name: str) -> str:
        """Changes when a script starts or stops providing the global."""
        return digest_value([self.setters.get(name), self.extenders.get(name)])
