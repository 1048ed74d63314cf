from functools import partial

from gamelode.engine.action import consulted, known_by
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.maps.actions import write_map
from gamelode.ragnarok.maps.catalogue import FOLDER, INDEX, find_maps, fingerprint
from gamelode.ragnarok.maps.residents import find_residents
from gamelode.ragnarok.maps.world import write_index
from gamelode.ragnarok.server.opening import open_server
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.mapnames import name_sources
from gamelode.ragnarok.tables.scripts import SCRIPT_SECONDS
from gamelode.reading.fingerprint import digest_value

from .ro import lacks


@Stage()
def task_ro_maps_residents(build: Build) -> Tasks:
    """Find the warps, NPCs and spawns that are on each map"""
    client, settings, server = open_client(build), build.settings, open_server(build)
    scripts = build.cache.memo("ro_maps scripts", client.fingerprint, partial(_scripts, client))
    if find_maps(client) and (scripts or server):
        choices = Choices.of(client, settings.encoding, prefer=settings.prefer)
        action = (find_residents, [known_by(client, scripts), choices, server])
        yield {"actions": [action], "meta": {"timeout": SCRIPT_SECONDS}}


@Stage(
    RAGNAROK,
    "server renewal encoding prefer only limit",
    needs=["ro_maps_residents"],
    then=["ro_maps_index"],
    outputs=[FOLDER],
    despite="failures",
)
def task_ro_maps(build: Build) -> Tasks:
    """Collision masks, heights, manifests, previews and glTF scenes

    A lone .gat is enough for the masks. only= and limit= choose maps, and encoding= is the code page
    of their display names in index.json.
    """
    client = open_client(build)
    if not (maps := find_maps(client)):
        lacks(build, "ro_maps", "map")
    files, residents = (
        consulted(client, partial(fingerprint, client)),
        build.results("ro_maps_residents").get("", {}),
    )
    for name, stem in maps.items():
        yield {
            "name": name,
            "actions": [(write_map, [files, name, stem, residents.get(name, {})])],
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


def _scripts(client: Client) -> str:
    """The fingerprint of all that can decide the navigation tables; empty if there is no script."""
    found = {
        entry.path: entry.digest for entry in client if entry.name.lower().endswith((".lub", ".lua", ".exe"))
    }
    return digest_value(found) if found else ""


def _count(build: Build, count: int) -> None:
    if build.outcomes["ro_maps_index"].built:
        build.say(f"Maps in {build.out / FOLDER / INDEX}: {count:,}.")
