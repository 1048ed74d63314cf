"""The action that writes one effect. Planning imports this, so heavy imports wait for a worker."""

from typing import TYPE_CHECKING

from gamelode.engine.job import Job
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.assets import Assets

if TYPE_CHECKING:
    from gamelode.ragnarok.sprites.animation import Format


def write_effect(client: Client, effect: Entry, folder: str, animation: "Format", job: Job) -> None:
    from gamelode.ragnarok.effects.export import effect_files

    home, slash, _ = effect.name.rpartition("/")
    assets = Assets(client, home + slash)
    for file, data in effect_files(effect, assets, animation):
        job.write(f"{folder}/{file}", data)
    assets.report(job, "effect.json")
