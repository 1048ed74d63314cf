from functools import partial

from gamelode.engine.action import known_by
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.images.actions import write_manifest, write_set
from gamelode.ragnarok.images.sets import FOLDER, MANIFEST, SETS, source_fingerprints
from gamelode.ragnarok.tables.choices import Choices

from .ro import lacks
from .ro_descriptions import task_ro_images_descriptions as task_ro_images_descriptions


@Stage(
    RAGNAROK,
    "server renewal encoding iteminfo prefer only",
    needs=["ro_tables"],
    then=["ro_images_descriptions", "ro_images_manifest"],
    despite="failures",
    outputs=[FOLDER],
)
def task_ro_images(build: Build) -> Tasks:
    """Pictures by id for a server's website, laid out as FluxCP's data/ folder

    Items, monsters, NPCs, jobs, skills, statuses, minimaps, and headgears and garments being worn.
    manifest.json says what is missing and why. only= takes lists of ragnarok/data/, such as items.
    """
    client, settings = open_client(build), build.settings
    if not build.records.has("ro_tables_data") and not build.listing and not build.filtered:
        lacks(build, "ro_images", "table")
        return
    choices = Choices.of(client, settings.encoding, settings.iteminfo, settings.prefer)
    fingerprints = build.cache.memo("ro_images", client.fingerprint, partial(source_fingerprints, client))
    for name, pictures in SETS.items():
        files = known_by(client, fingerprints.get(pictures.files, ""))
        yield {
            "name": name,
            "actions": [(write_set, [name, files, choices])],
            "targets": [f"{FOLDER}/{pictures.pattern.rpartition('/')[0]}"],
            "meta": {"aliases": [pictures.kind]},
        }


@Stage(outputs=[MANIFEST])
def task_ro_images_manifest(build: Build) -> Tasks:
    """List the pictures of every set built so far, and what is missing"""
    yield {"actions": [(write_manifest, [])], "targets": [MANIFEST]}
    yield {"name": "_count", "actions": [(_count, [build])]}


def _count(build: Build) -> None:
    if build.outcomes["ro_images"].built:
        counts = build.results("ro_images")
        made = ", ".join(f"{n:,} {name}" for name in SETS if (n := counts.get(name, {}).get("made")))
        missing = sum(count["missing"] for count in counts.values())
        build.say(f"Pictures: {made or 'none'}. {missing:,} are missing: see {build.out / MANIFEST}")
