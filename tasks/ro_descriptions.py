"""The inner stage of `ro_images` that writes the items' descriptions."""

from functools import partial

from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.images.descriptions import DESCRIPTIONS, write_descriptions
from gamelode.ragnarok.server.opening import note_server


@Stage(outputs=[DESCRIPTIONS])
def task_ro_images_descriptions(build: Build) -> Tasks:
    """Write the items' descriptions as SQL for FluxCP"""
    if build.records.has("ro_tables_data"):
        yield {"actions": [(write_descriptions, [])], "targets": [DESCRIPTIONS]}
    yield {"name": "_server", "actions": [partial(note_server, build, "ro_images", finished=True)]}
