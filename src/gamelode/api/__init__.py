"""The public Python API, for scripts. Every other module is private.

It reads straight from the game's files, writes nothing, and never goes online. Values are built-in
types and Pillow images, in the shapes of the files that the tasks write.
"""

from gamelode.api.afkj import Source, decode_jsone, decode_texture
from gamelode.api.ragnarok import Client, Map
from gamelode.api.sprites import Character, Sprite
from gamelode.errors import FormatError, GamelodeError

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
