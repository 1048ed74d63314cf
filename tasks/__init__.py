"""The stages of the build. dodo.py shows how they fit together, and defines `feed` and `images` itself."""

import runpy
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from gamelode.afkj.game import AFK_JOURNEY
from gamelode.ragnarok.game import RAGNAROK

GAMES = (AFK_JOURNEY, RAGNAROK)
BOTH_GAMES, PROJECT = "Both games", "The project"

PUBLIC = [
    *("feed", "images", "tables", "locales", "textures", "bundles", "search", "trace", "verify"),
    *("wiki", "wiki_push", "upcoming"),
    *("ro", "ro_files", "ro_tables", "ro_sprites", "ro_maps", "ro_dress", "ro_list"),
    *("ro_lua", "ro_images", "ro_effects", "ro_models", "ro_check"),
    *("diff", "accept", "site", "db"),
    *("demo", "schemas"),
]
"""The stages that a user names, in the order that `gamelode` lists them. Each has a module here."""

RAGNAROK_STAGES = (
    *("ro_files", "ro_tables", "ro_sprites", "ro_maps"),
    *("ro_dress", "ro_images", "ro_effects", "ro_models", "ro_check"),
)
"""Those that write Ragnarok's outputs."""

UNLISTED = {
    *("search", "trace", "verify", "wiki_push", "upcoming", "ro", "ro_dress", "ro_list"),
    *("diff", "accept", "demo", "schemas"),
}
"""Those that run whenever they are asked for, so that `list` has nothing to say of them."""


def definitions(stage: str) -> Iterator[object]:
    """Everything that the files of a public stage define."""
    yield from vars(import_module(f"{__name__}.{stage}")).values()
    if stage in ("feed", "images"):
        yield from _dodo().values()


@cache
def _dodo() -> dict[str, Any]:
    """A wheel has its copy of dodo.py in this folder. A checkout has it one level up."""
    here = Path(__file__).parent
    folder = here if (here / "dodo.py").exists() else here.parent
    return runpy.run_path(str(folder / "dodo.py"), run_name=f"{__name__}.dodo")
