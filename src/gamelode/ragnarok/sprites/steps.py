"""The actions of `ro_sprites` and `ro_dress`. Planning imports this, so heavy imports wait for a worker."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gamelode.build.job import Job
from gamelode.ragnarok.characters.outfit import Outfit, Part
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.motions import ALL, Motions

if TYPE_CHECKING:
    from gamelode.ragnarok.sprites.animation import Format
    from gamelode.ragnarok.sprites.sprite import Sprite


def write_sprite(
    files: SpriteFiles, folder: str, animation: "Format", job: Job, motions: Motions = ALL
) -> None:
    from gamelode.ragnarok.sprites.loading import load_sprite

    write_folder(load_sprite(files), folder, animation, motions, job)


def write_character(parts: Sequence[SpriteFiles], folder: str, animation: "Format", job: Job) -> None:
    """`parts` are the body, then what hangs on it."""
    from gamelode.ragnarok.characters.dress import wear

    worn = (Part("headgear" if number else "body", files, named=True) for number, files in enumerate(parts))
    write_folder(wear(Outfit(tuple(worn))), folder, animation, ALL, job)


def write_folder(sprite: "Sprite", folder: str, animation: "Format", motions: Motions, job: Job) -> None:
    from gamelode.ragnarok.sprites.export import Export

    export = Export(sprite, animation, motions)
    for warning in export.warnings:
        job.warn(warning)
    job.expect(f"{folder}/{name}" for name in export.animations.values())
    for name, data in export.files():
        job.write(f"{folder}/{name}", data)
