from functools import partial

from gamelode.engine.action import consulted, known_by
from gamelode.engine.context import Build
from gamelode.engine.family import Family, Tasks
from gamelode.engine.fingerprint import digest_value
from gamelode.errors import NoSource
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.maps.actions import write_map
from gamelode.ragnarok.maps.catalogue import FOLDER, INDEX, find_maps, fingerprint
from gamelode.ragnarok.maps.world import write_index
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.mapnames import name_sources
from gamelode.ragnarok.tables.scripts import SCRIPT_SECONDS


@Family(RAGNAROK, "encoding prefer only limit", targets=[FOLDER], filtered=True)
def task_ro_maps(build: Build) -> Tasks:
    """Collision masks, manifests, previews and glTF scenes

    A lone .gat is enough for the masks. only= and limit= choose maps, and encoding= is the code page
    of their display names in index.json.
    """
    client = open_client(build)
    yield {"name": None, "file_dep": client.listing.archives, "meta": {"prune": client.complete}}
    if not (maps := find_maps(client)):
        raise NoSource(f"{build.settings.client} holds no map.", "Set client= to the game's folder.")
    for name, stem in maps.items():
        yield {
            "name": name,
            "actions": [(write_map, [consulted(client, partial(fingerprint, client)), name, stem])],
            "targets": [f"{FOLDER}/{name}"],
            "meta": {"aliases": [f"{stem}.{extension}" for extension in ("gat", "gnd", "rsw")]},
        }


@Family(follows="ro_maps", despite="errors")
def task_ro_maps_index(build: Build) -> Tasks:
    """List every map built so far, and not only those of a narrowed run"""
    client, summaries = open_client(build), [*build.results("ro_maps").values()]
    prune = client.complete and not build.filtered
    yield {"name": None, "actions": [(_count, [build, len(summaries)])], "meta": {"prune": prune}}
    if error := build.stopped_by("ro_maps"):
        raise error
    names = known_by(client, digest_value({file.name: file.digest for file in name_sources(client)}))
    choices = Choices.of(client, build.settings.encoding, prefer=build.settings.prefer)
    yield {
        "actions": [(write_index, [names, choices, summaries])],
        "targets": [f"{FOLDER}/{INDEX}"],
        "meta": {"timeout": SCRIPT_SECONDS},
    }


def _count(build: Build, count: int) -> None:
    if build.built("ro_maps_index"):
        build.say(f"Maps in {build.out / FOLDER / INDEX}: {count:,}.")
