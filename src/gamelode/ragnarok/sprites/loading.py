"""From a client's files to a sprite."""

from operator import itemgetter
from threading import Lock

from cachetools import LRUCache, cached

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.act import Act, read_act
from gamelode.ragnarok.formats.pal import read_pal
from gamelode.ragnarok.formats.spr import Spr, read_spr
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.sprite import Sprite, assemble

KEPT_BYTES = 128 << 20
"""For SPR files, and as much again for ACT files. Each counts as if all of it had been decoded."""
_OVERHEAD = 4_096
_ACT_GROWTH = 5


def load_sprite(files: SpriteFiles, *, keep: bool = False) -> Sprite:
    """`keep` remembers the decoded files, for parts that characters share."""
    spr, act, pal = files.spr, files.act, files.pal
    return assemble(
        (_kept_spr if keep else _spr)(spr)[0],
        (_kept_act if keep else _act)(act)[0] if act else None,
        read_pal(pal.read(), pal.source) if pal else None,
        spr.name,
        files.namesake.name,
    )


def _spr(entry: Entry) -> tuple[Spr, int]:
    """The file, and about how many bytes it may come to hold."""
    spr = read_spr(entry.read(), entry.source)
    return spr, _OVERHEAD + entry.size + spr.pixel_count


def _act(entry: Entry) -> tuple[Act, int]:
    return read_act(entry.read(), entry.source), _OVERHEAD + _ACT_GROWTH * entry.size


# An entry holds the fingerprint of its content, so a changed file is never mistaken for a kept one.
_kept_spr = cached(LRUCache(KEPT_BYTES, itemgetter(1)), lock=Lock())(_spr)
_kept_act = cached(LRUCache(KEPT_BYTES, itemgetter(1)), lock=Lock())(_act)
