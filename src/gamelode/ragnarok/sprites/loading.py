"""From a client's files to a sprite."""

from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.act import ActFile, Action, read_act
from gamelode.ragnarok.formats.pal import Palette, read_pal
from gamelode.ragnarok.formats.spr import Spr, read_spr
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.sprite import Sprite, assemble

T = TypeVar("T")

KEPT_BYTES = 256 << 20
_FILE_OVERHEAD = 4_096
_RECORD_BYTES = 300
"""About what a decoded action, frame, layer or anchor takes."""

_cache: LRUCache[object, tuple[Any, int]] = LRUCache(KEPT_BYTES, itemgetter(1))
_lock = Lock()


def load_sprite(files: SpriteFiles) -> Sprite:
    spr, act, pal = files.spr, files.act, files.pal
    return assemble(
        read_spr(spr.read(), spr.source),
        read_act(act.read(), act.source) if act else None,
        read_pal(pal.read(), pal.source) if pal else None,
        spr.name,
        files.namesake.name,
    )


def load_part(files: SpriteFiles) -> Sprite:
    """As `load_sprite`, through a cache that characters share. Of an ACT, most use only one action."""
    spr, act, pal = files.spr, files.act, files.pal
    return assemble(
        _kept(_spr, spr),
        _kept(_act_file, act).act(partial(_kept, _action, act)) if act else None,
        _kept(_pal, pal) if pal else None,
        spr.name,
        files.namesake.name,
    )


def _kept(load: Callable[..., tuple[T, int]], entry: Entry, *more: int) -> T:
    """What `load` gives, which also says about how many bytes that may come to hold."""
    key = load, entry.digest, entry.coding, entry.refusal, *more
    with _lock:
        loaded: tuple[T, int] | None = _cache.get(key)
    if loaded is None:
        loaded = load(entry, *more)
        if loaded[1] <= _cache.maxsize:
            with _lock:
                _cache[key] = loaded
    return loaded[0]


def _spr(entry: Entry) -> tuple[Spr, int]:
    spr = read_spr(entry.read(), entry.source)
    return spr, _FILE_OVERHEAD + entry.size + spr.pixel_count


def _pal(entry: Entry) -> tuple[Palette, int]:
    return read_pal(entry.read(), entry.source), _FILE_OVERHEAD


def _act_file(entry: Entry) -> tuple[ActFile, int]:
    return ActFile(entry.read(), entry.source), _FILE_OVERHEAD + entry.size * 3 // 2


def _action(entry: Entry, number: int) -> tuple[Action, int]:
    file = _kept(_act_file, entry)
    action = file.action(number, cache(file.frame))
    records = 1 + sum(1 + len(frame.layers) + len(frame.anchors) for frame in action.frames)
    return action, records * _RECORD_BYTES
