"""The build graph. Each task is the function of its name in the module of its name, imported when wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from gamelode.build.context import Build


@dataclass(frozen=True)
class Goal:
    """A task that a user can name."""

    name: str
    topic: Literal["AFK Journey", "Ragnarok Online", "Both games", "The project"]
    summary: str
    variables: str = ""
    """Those it reads, besides `out` and `config`."""
    listed: bool = False
    """Whether it is incremental, so that `list` reports on it."""
    uses_out: Literal["writes", "reads"] = "writes"
    """Only a task that writes takes the lock and leaves a manifest."""
    gated: bool = False
    """Whether it is remembered if its last run passed, for `accept` to ask."""
    package: str = __name__

    def owns(self, family: str) -> bool:
        """Whether it builds a family: its own, or one within it, as `feed_text` or `ro_maps` are."""
        return family == self.name or family.startswith(f"{self.name}_")

    def load(self) -> Callable[["Build"], None]:
        function: Callable[[Build], None] = getattr(import_module(f"{self.package}.{self.name}"), self.name)
        return function


_SOURCE = "source cdn platform"
_CLIENT = "client patches loose"
_PART = "only limit"
_ART = f"{_SOURCE} linear hero {_PART}"
_LUA = "encoding iteminfo prefer lua"

GOALS = [
    Goal(
        "feed", "AFK Journey", "Build, check and publish api/", f"{_SOURCE} locales", listed=True, gated=True
    ),
    Goal(
        "images",
        "AFK Journey",
        "Portraits, skins, artifacts and Phantimals",
        f"{_ART} locales webp reference packs engine",
        listed=True,
    ),
    Goal("tables", "AFK Journey", "Every table, as JSON", f"{_SOURCE} {_PART}", listed=True),
    Goal("locales", "AFK Journey", "All text, by language", f"{_SOURCE} locales {_PART}", listed=True),
    Goal("textures", "AFK Journey", "Every loose texture, as PNG", f"{_ART} locales", listed=True),
    Goal(
        "bundles", "AFK Journey", "Art from the Unity packs", f"{_SOURCE} packs engine {_PART}", listed=True
    ),
    Goal(
        "search", "AFK Journey", "Find an object in the Unity packs", f"{_SOURCE} packs engine text {_PART}"
    ),
    Goal(
        "trace",
        "AFK Journey",
        "Where a published text or number comes from",
        "text hero language",
        uses_out="reads",
    ),
    Goal(
        "verify",
        "AFK Journey",
        "Check the outputs against an independent reading",
        f"{_SOURCE} locales reference {_PART}",
    ),
    Goal(
        "ro",
        "Ragnarok Online",
        "All of ro_files, ro_tables, ro_sprites and ro_maps",
        f"{_CLIENT} {_LUA} animation {_PART}",
    ),
    Goal("ro_files", "Ragnarok Online", "Extract the client's files", f"{_CLIENT} {_PART}", listed=True),
    Goal(
        "ro_tables",
        "Ragnarok Online",
        "Client tables as JSON, and the joined data",
        f"{_CLIENT} {_LUA} {_PART}",
        listed=True,
    ),
    Goal(
        "ro_sprites",
        "Ragnarok Online",
        "Sprite sheets and animations",
        f"{_CLIENT} animation spr pal {_PART}",
        listed=True,
    ),
    Goal(
        "ro_maps",
        "Ragnarok Online",
        "Collision masks, manifests, previews and glTF scenes",
        f"{_CLIENT} encoding prefer {_PART}",
        listed=True,
    ),
    Goal(
        "ro_dress",
        "Ragnarok Online",
        "Put a character together",
        f"{_CLIENT} animation body head headgears bodydye hairdye",
    ),
    Goal(
        "ro_list",
        "Ragnarok Online",
        "List the client's files without extracting",
        f"{_CLIENT} {_PART}",
        uses_out="reads",
    ),
    Goal(
        "diff", "Both games", "Patch notes: what changed since the baseline", "hero language against client"
    ),
    Goal("accept", "Both games", "Make what is published the baseline", "client force"),
    Goal("site", "Both games", "A static site of everything built", listed=True),
    Goal("db", "Both games", "A SQLite database of everything built", listed=True),
    Goal("demo", "The project", "Make up both games, and build everything from them", uses_out="reads"),
    Goal("schemas", "The project", "Write the JSON Schemas to schemas/", uses_out="reads"),
    Goal(
        "bench",
        "The project",
        "Time whole commands beside plain baselines",
        "size only",
        uses_out="reads",
        package="gamelode_bench",
    ),
]
