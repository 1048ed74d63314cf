from itertools import islice

from gamelode.afkj.bundles.search import Hit, by_content, by_name
from gamelode.afkj.game import AFK_JOURNEY
from gamelode.engine.context import Build
from gamelode.engine.settings import Settings
from gamelode.engine.stage import Stage, TaskDict, Tasks
from gamelode.errors import GamelodeError

from .downloads import download
from .packs import required_packs


def _needs(settings: Settings) -> list[str]:
    return ["search_packs"] if settings.text else ["bundles_index"] if settings.only else []


@Stage(needs=["bundles_index"], despite="failures")
def task_search_packs(build: Build) -> Tasks:
    """Look for text= inside each pack"""
    settings, packs = build.settings, required_packs(build)
    yield download(build, "search_packs")
    for name, file in packs.files.items():
        yield {"name": name, "actions": [(by_content, [file, settings.text, settings.only, settings.engine])]}


@Stage(AFK_JOURNEY, "packs engine text only limit", needs=_needs, despite="failures")
def task_search(build: Build) -> TaskDict:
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
    required_packs(build)
    return {"actions": [(_show, [build])]}


def _show(build: Build) -> None:
    if build.settings.text:
        hits = (Hit(*fields) for found in build.results("search_packs").values() for fields in found)
    else:
        hits = (hit for index in required_packs(build).indexes() for hit in by_name(index, build.matches))
    count = 0
    for hit in islice(hits, build.settings.limit):
        build.say(str(hit))
        count += 1
    build.matched = True  # finding nothing is an answer
    build.conclude(f"{count:,} found")
