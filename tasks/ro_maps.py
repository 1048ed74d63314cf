from functools import partial

from gamelode.engine.action import consulted, known_by
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.maps.actions import write_map
from gamelode.ragnarok.maps.catalogue import FOLDER, INDEX, find_maps, fingerprint
from gamelode.ragnarok.maps.world import write_index
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.mapnames import name_sources
from gamelode.ragnarok.tables.scripts import SCRIPT_SECONDS
from gamelode.reading.fingerprint import digest_value

from .ro import lacks


@Stage(RAGNAROK, "encoding prefer only limit", then=["ro_maps_index"], outputs=[FOLDER])
def task_ro_maps(build: Build) -> Tasks:
    """Collision masks, manifests, previews and glTF scenes

    A lone .gat is enough for the masks. only= and limit= choose maps, and encoding= is the code page
    of their display names in index.json.
    """
    client = open_client(build)
    if not (maps := find_maps(client)):
        lacks(build, "ro_maps", "map")
    for name, stem in maps.items():
        yield {
            "name": name,
            "actions": [(write_map, [consulted(client, partial(fingerprint, client)), name, stem])],
            "targets": [f"{FOLDER}/{name}"],
            "meta": {"aliases": [f"{stem}.{extension}" for extension in ("gat", "gnd", "rsw")]},
        }


@Stage()
def task_ro_maps_index(build: Build) -> Tasks:
    """List every map built so far, and not only those of a narrowed run"""
    client, summaries = open_client(build), [*build.results("ro_maps").values()]
    if not find_maps(client):
        return
    names = known_by(client, digest_value({file.name: file.digest for file in name_sources(client)}))
    choices = Choices.of(client, build.settings.encoding, prefer=build.settings.prefer)
    yield {
        "actions": [(write_index, [names, choices, summaries])],
        "targets": [f"{FOLDER}/{INDEX}"],
        "meta": {"timeout": SCRIPT_SECONDS},
    }
    yield {"name": "_count", "actions": [(_count, [build, len(summaries)])]}


def _count(build: Build, count: int) -> None:
    if build.outcomes["ro_maps_index"].built:
        build.say(f"Maps in {build.out / FOLDER / INDEX}: {count:,}.")
