from functools import partial

from gamelode.engine.action import consulted
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.maps.catalogue import fingerprint
from gamelode.ragnarok.models.actions import write_model
from gamelode.ragnarok.models.catalogue import FOLDER, find_models

from .ro import lacks


@Stage(RAGNAROK, "only limit", outputs=[FOLDER])
def task_ro_models(build: Build) -> Tasks:
    """Each RSM and RSM2 model as an animated glTF, with a thumbnail

    only= and limit= choose models.
    """
    client = open_client(build)
    if not (models := find_models(client)):
        lacks(build, "ro_models", "model")
    textures = consulted(client, partial(fingerprint, client))
    for name, entry in models.items():
        yield {
            "name": name,
            "actions": [(write_model, [textures, entry, f"{FOLDER}/{name}"])],
            "targets": [f"{FOLDER}/{name}"],
            "meta": {"aliases": [entry.name]},
        }
