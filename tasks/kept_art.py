"""A dump has no art, so the art tasks keep what an earlier install gave them."""

from gamelode.afkj.images.origins import no_art
from gamelode.afkj.sources.opening import open_source
from gamelode.engine.context import Build
from gamelode.engine.stage import TaskDict


def keep_art(build: Build, folder: str) -> TaskDict:
    """A task that says that `folder` is left alone. With nothing there to keep, it is an error."""
    if not any((build.out / folder).rglob("*.png")):
        raise no_art(open_source(build), "art")
    return {"name": "_kept", "actions": [(say_kept, [build, folder])]}


def say_kept(build: Build, folder: str) -> None:
    build.say(f"The source has no art, so {build.out / folder} keeps the pictures of the earlier install.")
