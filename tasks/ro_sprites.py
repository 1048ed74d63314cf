"""Wiring of `ro_sprites`."""

from functools import partial

from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.errors import NoSource
from gamelode.ragnarok.sprites.catalogue import find_named, list_sprites
from gamelode.ragnarok.sprites.names import sprite_folder, sprite_name
from gamelode.ragnarok.sprites.steps import write_sprite

from .client import open_client


def ro_sprites(build: Build) -> None:
    """Turn each sprite of a Ragnarok Online client into sheets, animations and a sprite.json.

    only= and limit= choose sprites. animation=apng or webp keeps true alpha, which GIF cannot.
    pal= draws with a dye, and spr= names the SPR for ACT files that have none of their own.
    """
    settings = build.settings
    client = open_client(build)
    spare = find_named(client, "spr", settings.spr, ".spr") if settings.spr else None
    pal = find_named(client, "pal", settings.pal, ".pal") if settings.pal else None
    sprites, orphans = list_sprites(client, spare, pal)

    steps: dict[str, Step] = {}
    for files in sprites:
        entry = files.namesake
        name = sprite_name(entry.path)
        if name in steps:
            build.warn(f"{entry.name} is left out, because another sprite is already called {name}.")
            continue
        action = partial(write_sprite, files, sprite_folder(entry.path), settings.animation)
        inputs = {**files.inputs(), "animation format": settings.animation}
        steps[name] = Step(name, action, inputs, aliases=(entry.name, files.spr.name))
    for act in orphans:
        if build.matches(act.name):
            build.console.warn(
                f"{act.name} has no SPR, so it is not drawn. Name one with spr=.", "ro_sprites"
            )

    build.make(build.filter(Stage("ro_sprites", list(steps.values()), prune=client.complete)))
    if not sprites:
        raise NoSource(f"{settings.client} holds no SPR file.", "Set client= to the game's folder.")
