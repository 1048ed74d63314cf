"""The actions of `ro_sprites` and `ro_dress`. Planning imports this, so heavy imports wait for a worker."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gamelode.build.job import Job
from gamelode.ragnarok.formats.pal import read_pal
from gamelode.ragnarok.sprites.catalogue import SpriteFiles

if TYPE_CHECKING:
    from gamelode.ragnarok.sprites.animation import Format
    from gamelode.ragnarok.sprites.sprite import Sprite


def write_sprite(files: SpriteFiles, folder: str, animation: "Format", job: Job) -> None:
    _write(_read(files), folder, animation, job)


def write_character(parts: Sequence[SpriteFiles], folder: str, animation: "Format", job: Job) -> None:
    """`parts` are the body, then what hangs on it."""
    from gamelode.ragnarok.sprites.dress import dress

    body, *worn = map(_read, parts)
    _write(dress(body, worn), folder, animation, job)


def _read(files: SpriteFiles) -> "Sprite":
    from gamelode.ragnarok.formats.act import read_act
    from gamelode.ragnarok.formats.spr import read_spr
    from gamelode.ragnarok.sprites.sprite import assemble

    spr, act, pal = files.spr, files.act, files.pal
    return assemble(
        read_spr(spr.read(), spr.source),
        read_act(act.read(), act.source) if act else None,
        read_pal(pal.read(), pal.source) if pal else None,
        spr.name,
        files.namesake.name,
    )


def _write(sprite: "Sprite", folder: str, animation: "Format", job: Job) -> None:
    from gamelode.ragnarok.sprites.export import export_sprite

    for name, data in export_sprite(sprite, animation, job.warn):
        job.write(f"{folder}/{name}", data)
