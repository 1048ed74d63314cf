"""Wiring of `ro`."""

from gamelode.build.context import Build
from gamelode.errors import GamelodeError, NoSource

from .client import open_client
from .ro_files import ro_files
from .ro_maps import ro_maps
from .ro_sprites import ro_sprites
from .ro_tables import ro_tables


def ro(build: Build) -> None:
    """Build everything from a Ragnarok Online client: ro_files, ro_tables, ro_sprites and ro_maps.

    A bad file is named and the rest are built.
    """
    open_client(build)
    for task in (ro_files, ro_tables, ro_sprites, ro_maps):
        try:
            task(build)
        except NoSource as absent:
            build.say(absent.problem)
        except GamelodeError as error:
            build.fail(error)
