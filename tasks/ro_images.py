from functools import partial

from gamelode.engine.action import known_by
from gamelode.engine.context import Build
from gamelode.engine.family import Family, Tasks
from gamelode.errors import NoSource
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.images.actions import write_manifest, write_set
from gamelode.ragnarok.images.sets import FOLDER, MANIFEST, SETS, source_fingerprints
from gamelode.ragnarok.tables.choices import Choices


@Family(RAGNAROK, "encoding iteminfo prefer only", task_dep=["ro_tables"], despite="errors", targets=[FOLDER])
def task_ro_images(build: Build) -> Tasks:
    """Pictures by id for a server's website, laid out as FluxCP's data/ folder

    Items, monsters, NPCs, jobs, skills, statuses, minimaps, and headgears and garments being worn.
    manifest.json says what is missing and why. only= takes lists of ragnarok/data/, such as items.
    """
    client, settings = open_client(build), build.settings
    yield {"name": None, "meta": {"prune": client.complete and not build.filtered}}
    if isinstance(error := build.stopped_by("ro_tables"), NoSource):
        raise error
    choices = Choices.of(client, settings.encoding, settings.iteminfo, settings.prefer)
    fingerprints = build.cache.memo("ro_images", client.fingerprint, partial(source_fingerprints, client))
    for name, pictures in SETS.items():
        if build.matches(pictures.kind):
            files = known_by(client, fingerprints.get(pictures.files, ""))
            yield {
                "name": name,
                "actions": [(write_set, [name, files, choices])],
                "targets": [f"{FOLDER}/{pictures.pattern.rpartition('/')[0]}"],
            }


@Family(follows="ro_images", despite="errors", targets=[MANIFEST])
def task_ro_images_manifest(build: Build) -> Tasks:
    """List the pictures of every set built so far, and what is missing"""
    yield {"name": None, "actions": [(_count, [build])], "meta": {"prune": open_client(build).complete}}
    if error := build.stopped_by("ro_images"):
        raise error
    yield {"actions": [(write_manifest, [])], "targets": [MANIFEST]}


def _count(build: Build) -> None:
    if build.built("ro_images"):
        counts = build.results("ro_images")
        made = ", ".join(f"{n:,} {name}" for name in SETS if (n := counts.get(name, {}).get("made")))
        missing = sum(count["missing"] for count in counts.values())
        build.say(f"Pictures: {made or 'none'}. {missing:,} are missing: see {build.out / MANIFEST}")
