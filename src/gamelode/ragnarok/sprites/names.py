"""Where a sprite's outputs go."""

import re

from gamelode.reading.portable import portable

_AFFIXES = re.compile(r"\Adata/sprite/|(?<=[^/])\.(?:spr|act)\Z", re.IGNORECASE)


def sprite_name(entry: str) -> str:
    """`data/sprite/몬스터/poring.spr` is `몬스터/poring`."""
    return portable(_AFFIXES.sub("", entry))


def sprite_folder(entry: str) -> str:
    """The folder under `out` that is made from an SPR or ACT entry."""
    return f"ragnarok/sprites/{sprite_name(entry)}"
