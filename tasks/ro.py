from gamelode.engine.context import Build
from gamelode.engine.family import Family, TaskDict
from gamelode.errors import NoSource
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK

PARTS = ["ro_files", "ro_tables", "ro_sprites", "ro_maps"]


@Family(
    RAGNAROK,
    "encoding iteminfo prefer lua animation motions only limit",
    task_dep=PARTS,
    despite="errors",
    listed=False,
)
def task_ro(build: Build) -> TaskDict:
    """All of ro_files, ro_tables, ro_sprites and ro_maps

    A bad file is named and the rest are built. A client need not have something for each.
    """
    open_client(build)
    return {"actions": [(_name_the_absent, [build])]}


def _name_the_absent(build: Build) -> None:
    for part in PARTS:
        if isinstance(absent := build.stopped_by(part), NoSource):
            build.say(absent.problem)
