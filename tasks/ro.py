from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.errors import NoSource
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK

PARTS = ["ro_files", "ro_tables", "ro_sprites", "ro_maps"]


@Stage(
    RAGNAROK,
    "server renewal encoding iteminfo prefer lua animation motions only limit",
    then=PARTS,
)
def task_ro(build: Build) -> Tasks:
    """All of ro_files, ro_tables, ro_sprites and ro_maps

    A bad file is named and the rest are built. A client need not have something for each.
    """
    open_client(build)
    yield from ()


def lacks(build: Build, stage: str, what: str) -> None:
    """The client holds nothing for a stage. Named by the user, that fails. Otherwise the stage is empty."""
    problem = f"{build.settings.client} holds no {what}."
    if build.outcomes[stage].asked:
        raise NoSource(problem, "Set client= to the game's folder.")
    build.say(problem)
