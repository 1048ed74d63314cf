from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.sprites.actions import write_sprite
from gamelode.ragnarok.sprites.catalogue import SpriteFiles, find_named, list_sprites
from gamelode.ragnarok.sprites.forecast import announce
from gamelode.ragnarok.sprites.motions import FIRST, Motions
from gamelode.ragnarok.sprites.names import sprite_folder, sprite_name

from .ro import lacks


@Stage(RAGNAROK, "animation motions spr pal only limit", outputs=["ragnarok/sprites"])
def task_ro_sprites(build: Build) -> Tasks:
    """Sprite sheets and animations

    only= and limit= choose sprites. Each gets its idle animation, or those that motions= chooses: all, none,
    or such as idle-s,walk.
    animation=apng or webp keeps true alpha, which GIF cannot.
    pal= draws with a dye, and spr= names the SPR for ACT files that have none of their own.
    """
    settings = build.settings
    motions, client = Motions.parse(settings.motions, FIRST), open_client(build)
    spare = find_named(client, "spr", settings.spr, ".spr") if settings.spr else None
    pal = find_named(client, "pal", settings.pal, ".pal") if settings.pal else None
    sprites, orphans = list_sprites(client, spare, pal)
    for act in orphans:
        if build.matches(act.name):
            build.console.warn(
                f"{act.name} has no SPR, so it is not drawn. Name one with spr=.", "ro_sprites"
            )
    named: dict[str, SpriteFiles] = {}
    for files in sprites:
        name = sprite_name(files.namesake.path)
        if named.setdefault(name, files) is not files:
            build.warn(f"{files.namesake.name} is left out, because another sprite is already called {name}.")

    def forecast() -> None:
        stale = build.outcomes["ro_sprites"].actions
        if text := announce([named[name] for name in sorted(stale)], build.out, settings.animation, motions):
            build.say(text)

    yield {"name": "_forecast", "actions": [forecast]}
    if not sprites:
        lacks(build, "ro_sprites", "SPR file")
    # Copies of a sprite cost little if they follow it, but limit= takes the first by name.
    for name in named if settings.limit else sorted(named, key=lambda name: named[name].content):
        files = named[name]
        folder = sprite_folder(files.namesake.path)
        yield {
            "name": name,
            "actions": [(write_sprite, [files, folder, settings.animation, motions])],
            "targets": [folder],
            "meta": {"aliases": [files.namesake.name, files.spr.name]},
        }
