from functools import partial

from gamelode.engine.action import consulted
from gamelode.engine.context import Build
from gamelode.engine.family import Family, Tasks
from gamelode.errors import NoSource
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.effects.actions import write_effect
from gamelode.ragnarok.effects.catalogue import FOLDER, find_effects
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.maps.catalogue import fingerprint


@Family(RAGNAROK, "animation only limit", targets=[FOLDER], filtered=True)
def task_ro_effects(build: Build) -> Tasks:
    """Each STR effect as an animation

    only= and limit= choose effects. A GIF is laid over black; animation=apng or webp is translucent.
    """
    client = open_client(build)
    yield {"name": None, "meta": {"prune": client.complete}}
    if not (effects := find_effects(client)):
        raise NoSource(f"{build.settings.client} holds no effect.", "Set client= to the game's folder.")
    textures = consulted(client, partial(fingerprint, client))
    for name, entry in effects.items():
        yield {
            "name": name,
            "actions": [(write_effect, [textures, entry, f"{FOLDER}/{name}", build.settings.animation])],
            "targets": [f"{FOLDER}/{name}"],
            "meta": {"aliases": [entry.name]},
        }
