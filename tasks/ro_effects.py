from functools import partial

from gamelode.engine.action import consulted
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.effects.actions import write_effect
from gamelode.ragnarok.effects.catalogue import FOLDER, find_effects
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.maps.catalogue import fingerprint

from .ro import lacks


@Stage(RAGNAROK, "animation only limit", outputs=[FOLDER])
def task_ro_effects(build: Build) -> Tasks:
    """Each STR effect as an animation

    only= and limit= choose effects. A GIF is laid over black; animation=apng or webp is translucent.
    """
    client = open_client(build)
    if not (effects := find_effects(client)):
        lacks(build, "ro_effects", "effect")
    textures = consulted(client, partial(fingerprint, client))
    for name, entry in effects.items():
        yield {
            "name": name,
            "actions": [(write_effect, [textures, entry, f"{FOLDER}/{name}", build.settings.animation])],
            "targets": [f"{FOLDER}/{name}"],
            "meta": {"aliases": [entry.name]},
        }
