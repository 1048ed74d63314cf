"""The public Python API, for scripts. Every other module is private.

It reads straight from the game's files, writes nothing, and never goes online. Values are built-in
types and Pillow images, in the shapes of the files that the tasks write.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gamelode.errors import FormatError, GamelodeError

if TYPE_CHECKING:
    from gamelode.api.afkj import Source, decode_jsone, decode_texture
    from gamelode.api.ragnarok import Client, Map
    from gamelode.api.sprites import Character, Sprite

__all__ = [
    "Character",
    "Client",
    "FormatError",
    "GamelodeError",
    "Map",
    "Source",
    "Sprite",
    "decode_jsone",
    "decode_texture",
]

_MODULES = {
    "afkj": ("Source", "decode_jsone", "decode_texture"),
    "ragnarok": ("Client", "Map"),
    "sprites": ("Character", "Sprite"),
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """A module is imported when one of its names is, so that a script pays only for its own game."""
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
