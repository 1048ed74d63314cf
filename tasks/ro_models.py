from functools import partial

from gamelode.engine.action import consulted
from gamelode.engine.context import Build
from gamelode.engine.family import Family, Tasks
from gamelode.errors import NoSource
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.maps.catalogue import fingerprint
from gamelode.ragnarok.models.actions import write_model
from gamelode.ragnarok.models.catalogue import FOLDER, find_models


@Family(RAGNAROK, "only limit", targets=[FOLDER], filtered=True)
def task_ro_models(build: Build) -> Tasks:
    """Each RSM and RSM2 model as an animated glTF, with a thumbnail

    only= and limit= choose models.
    """
    client = open_client(build)
    yield {"name": None, "meta": {"prune": client.complete}}
    if not (models := find_models(client)):
        raise NoSource(f"{build.settings.client} holds no model.", "Set client= to the game's folder.")
    textures = consulted(client, partial(fingerprint, client))
    for name, entry in models.items():
        yield {
            "name": name,
            "actions": [(write_model, [textures, entry, f"{FOLDER}/{name}"])],
            "targets": [f"{FOLDER}/{name}"],
            "meta": {"aliases": [entry.name]},
        }
