from gamelode.build.context import Build
from gamelode.build.family import Family, Tasks
from gamelode.errors import NoSource
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.sprites.catalogue import find_named, list_sprites
from gamelode.ragnarok.sprites.names import sprite_folder, sprite_name
from gamelode.ragnarok.sprites.steps import write_sprite


@Family(RAGNAROK, "animation spr pal only limit", targets=["ragnarok/sprites"], filtered=True)
def task_ro_sprites(build: Build) -> Tasks:
    """Sprite sheets and animations

    only= and limit= choose sprites. animation=apng or webp keeps true alpha, which GIF cannot.
    pal= draws with a dye, and spr= names the SPR for ACT files that have none of their own.
    """
    settings, client = build.settings, open_client(build)
    spare = find_named(client, "spr", settings.spr, ".spr") if settings.spr else None
    pal = find_named(client, "pal", settings.pal, ".pal") if settings.pal else None
    sprites, orphans = list_sprites(client, spare, pal)
    for act in orphans:
        if build.matches(act.name):
            build.console.warn(
                f"{act.name} has no SPR, so it is not drawn. Name one with spr=.", "ro_sprites"
            )

    yield {"name": None, "meta": {"prune": client.complete}}
    if not sprites:
        raise NoSource(f"{settings.client} holds no SPR file.", "Set client= to the game's folder.")
    taken = set()
    for files in sprites:
        entry = files.namesake
        name, folder = sprite_name(entry.path), sprite_folder(entry.path)
        if name in taken:
            build.warn(f"{entry.name} is left out, because another sprite is already called {name}.")
            continue
        taken.add(name)
        yield {
            "name": name,
            "actions": [(write_sprite, [files, folder, settings.animation])],
            "targets": [folder],
            "meta": {"aliases": [entry.name, files.spr.name]},
        }
