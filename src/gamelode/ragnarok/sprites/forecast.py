"""How many files and bytes a run of `ro_sprites` is about to add, told from a sample that is really drawn."""

import math
import os
import shutil
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gamelode.errors import GamelodeError
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.motions import Motions, label_actions
from gamelode.ragnarok.sprites.names import sprite_folder

if TYPE_CHECKING:
    from gamelode.ragnarok.sprites.animation import Format

MANY_FILES = 100_000
_SAMPLE = 60
_OTHER_FILES = 4
_LEAST_ACTION = 56  # bytes of an ACT, for one frame of one layer
_BLOCK = 4096
_ADVICE = "motions=none writes no animations, and motions=idle-s,walk only those."


class Forecast(NamedTuple):
    files: int
    bytes: int
    """On disk, where each file takes whole blocks."""


def announce(sprites: Sequence[SpriteFiles], out: Path, animation: "Format", motions: Motions) -> str | None:
    """What to say before building these sprites, if they add many files. Refuses if there is no room."""
    chosen = len(motions.choose(label_actions("player", 104)))
    most_actions = (files.act.size // _LEAST_ACTION if files.act else 0 for files in sprites)
    if sum(_OTHER_FILES + min(chosen, actions) for actions in most_actions) <= MANY_FILES:
        return None
    files, size = forecast(sprites, out, animation, motions)
    coming = f"{len(sprites):,} sprites will add about {_rough(files):,} files and {size / 1e9:,.1f} GB"
    advice = "" if "none" in motions.names else f"{_ADVICE} "
    hint = f"{advice}only= chooses sprites, and out= another disk."
    free = shutil.disk_usage(out).free
    if size > free:
        raise GamelodeError(f"{coming}, but the disk of {out} has {free / 1e9:,.1f} GB free.", hint)
    if hasattr(os, "statvfs") and (disk := os.statvfs(out)).f_files and files > disk.f_favail:
        raise GamelodeError(
            f"{coming}, but the disk of {out} has room for {disk.f_favail:,} more files.", hint
        )
    return f"{coming} with motions={motions}. {hint}" if files > MANY_FILES else None


def forecast(sprites: Sequence[SpriteFiles], out: Path, animation: "Format", motions: Motions) -> Forecast:
    """A larger sprite is likelier to be drawn, and stands for fewer others. Files that exist do not count."""
    from gamelode.ragnarok.sprites.export import Export
    from gamelode.ragnarok.sprites.loading import load_sprite

    weights = [_weight(files) for files in sprites]
    ends = list(accumulate(weights))
    stride = ends[-1] / _SAMPLE
    count = size = 0.0
    for place, hits in Counter(bisect(ends, (number + 0.5) * stride) for number in range(_SAMPLE)).items():
        files, stands_for = sprites[place], hits * stride / weights[place]
        folder = out / sprite_folder(files.namesake.path)
        with suppress(GamelodeError):  # its own task will say why
            for name, data in Export(load_sprite(files), animation, motions).files():
                if not (folder / name).exists():
                    count += stands_for
                    size += stands_for * math.ceil(len(data) / _BLOCK) * _BLOCK
    return Forecast(round(count), round(size))


def _weight(files: SpriteFiles) -> int:
    return _BLOCK + files.spr.size + (files.act.size if files.act else 0)


def _rough(count: int) -> int:
    return round(count, 2 - len(str(count)))
