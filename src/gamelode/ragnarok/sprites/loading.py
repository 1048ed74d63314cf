"""From a client's files to a sprite."""

from functools import lru_cache

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.act import Act, read_act
from gamelode.ragnarok.formats.pal import read_pal
from gamelode.ragnarok.formats.spr import Spr, read_spr
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.sprite import Sprite, assemble

_KEPT_FILES = 256
_KEPT_BYTES = 600_000  # enough for the body of a mount


def load_sprite(files: SpriteFiles, *, keep: bool = False, first: int | None = None) -> Sprite:
    """`keep` remembers the decoded files, for parts that characters share. For `first`, see `read_act`."""
    spr, act, pal = files.spr, files.act, files.pal
    return assemble(
        (_kept_spr if keep and spr.size <= _KEPT_BYTES else _spr)(spr),
        (_kept_act if keep and act.size <= _KEPT_BYTES else _act)(act, first) if act else None,
        read_pal(pal.read(), pal.source) if pal else None,
        spr.name,
        files.namesake.name,
    )


def _spr(entry: Entry) -> Spr:
    return read_spr(entry.read(), entry.source)


def _act(entry: Entry, first: int | None) -> Act:
    return read_act(entry.read(), entry.source, first)


# An entry holds the fingerprint of its content, so a changed file is never mistaken for a kept one.
_kept_spr = lru_cache(_KEPT_FILES)(_spr)
_kept_act = lru_cache(_KEPT_FILES)(_act)
