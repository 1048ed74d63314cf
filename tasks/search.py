from itertools import islice

from gamelode.afkj.bundles.search import Hit, by_content, by_name
from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.sources.opening import open_source
from gamelode.engine.context import Build
from gamelode.engine.family import Family, Tasks
from gamelode.engine.settings import Settings
from gamelode.errors import GamelodeError

from .packs import required_packs


def _needs(settings: Settings) -> list[str]:
    return ["bundles_index"] if settings.only or settings.text else []


@Family(AFK_JOURNEY, "packs engine text only limit", task_dep=_needs, despite="failures", listed=False)
def task_search(build: Build) -> Tasks:
    """Find an object in the Unity packs

    Each is listed with its class, name, pack and bundle. only= matches the name of an object, or of its
    bundle or pack. text= looks inside TextAssets and MonoBehaviours, in any letter case. The first search
    builds the index.
    """
    settings = build.settings
    if not settings.only and not settings.text:
        raise GamelodeError(
            "There is nothing to search for.", "Give only=<glob> for names, or text= for content."
        )
    packs = required_packs(build)
    meta = {"fetch": open_source(build).files.fetch, "prune": bool(settings.text)}
    yield {"name": None, "actions": [(_show, [build])], "meta": meta}
    for name, file in packs.files.items() if settings.text else ():
        yield {"name": name, "actions": [(by_content, [file, settings.text, settings.only, settings.engine])]}


def _show(build: Build) -> None:
    if build.settings.text:
        hits = (Hit(*fields) for found in build.results("search").values() for fields in found)
    else:
        hits = (hit for index in required_packs(build).indexes() for hit in by_name(index, build.matches))
    count = 0
    for hit in islice(hits, build.settings.limit):
        build.say(str(hit))
        count += 1
    build.matched = True  # finding nothing is an answer
    build.conclude(f"{count:,} found")
