"""Wiring of `ro_maps`."""

from functools import partial

from gamelode.build.context import Build
from gamelode.build.staleness import PENDING
from gamelode.build.step import Stage, Step
from gamelode.errors import NoSource
from gamelode.fingerprint import digest_value
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.catalogue import FOLDER, INDEX, find_maps, fingerprint
from gamelode.ragnarok.maps.step import Summary, write_map
from gamelode.ragnarok.maps.world import write_index
from gamelode.ragnarok.tables.mapnames import name_sources
from gamelode.ragnarok.tables.scripts import SCRIPT_SECONDS

from .client import open_client


def ro_maps(build: Build) -> None:
    """Turn each map of a Ragnarok Online client into masks, a manifest, a glTF scene and a preview.

    A lone .gat is enough for the masks. only= and limit= choose maps, and encoding= is the code page
    of their display names in index.json.
    """
    client = open_client(build)
    maps = find_maps(client)
    steps = [
        Step(
            name,
            partial(write_map, client, name, stem),
            {"location": stem},
            aliases=[f"{stem}.{extension}" for extension in ("gat", "gnd", "rsw")],
        )
        for name, stem in maps.items()
    ]
    stage = Stage("ro_maps", steps, prune=client.complete, lookup=partial(fingerprint, client))
    made = build.make(build.filter(stage))
    # The index lists every map built so far, not only those of a narrowed run.
    summaries = [record.result for _, record in sorted(build.records("ro_maps").items()) if record.result]
    index = [_index_step(build, client, summaries, bool(made.pending))] if maps else []
    if build.make(Stage("ro_maps_index", index, prune=client.complete and not build.filtered)).built:
        build.say(f"Maps in {build.out / FOLDER / INDEX}: {len(summaries):,}.")
    if not maps:
        raise NoSource(f"{build.settings.client} holds no map.", "Set client= to the game's folder.")


def _index_step(build: Build, client: Client, summaries: list[Summary], waiting: bool) -> Step:
    encoding = build.settings.encoding or "cp949"
    inputs = {
        "maps": PENDING if waiting else digest_value(summaries),
        "display names": digest_value({file.name: file.digest for file in name_sources(client)}),
        "encoding": encoding,
    }
    return Step("", partial(write_index, client, encoding, summaries), inputs, timeout=SCRIPT_SECONDS)
