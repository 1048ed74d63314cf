"""The action of `ro_sprites`. Planning imports this, so heavy imports wait for a worker."""

from typing import TYPE_CHECKING

from gamelode.engine.job import Job
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.motions import Motions

if TYPE_CHECKING:
    from gamelode.ragnarok.sprites.animation import Format
    from gamelode.ragnarok.sprites.export import Folder


def write_sprite(sprite: SpriteFiles, folder: str, animation: "Format", motions: Motions, job: Job) -> None:
    from gamelode.ragnarok.sprites.twins import sprite_files

    write_folder(sprite_files(sprite, animation, motions), folder, job)


def write_folder(folder: "Folder", path: str, job: Job) -> None:
    for warning in folder.warnings:
        job.warn(warning)
    job.expect(f"{path}/{name}" for name in folder.names)
    for name, data in folder.files:
        job.write(f"{path}/{name}", data)
