"""Look-ups in the index of the Unity packs."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from gamelode.afkj.bundles.search import Hit, by_content, by_name
from gamelode.afkj.sources.source import Source
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.errors import GamelodeError

from .packs import Packs, required_packs
from .source import open_source


def search(build: Build) -> None:
    """List objects in the .lpak packs, each with its class, name, pack and bundle.

    only= matches the name of an object, or of its bundle or pack. text= looks inside TextAssets and
    MonoBehaviours, in any letter case. The first search builds the index.
    """
    if not build.settings.only and not build.settings.text:
        raise GamelodeError(
            "There is nothing to search for.", "Give only=<glob> for names, or text= for content."
        )
    source = open_source(build)
    packs = required_packs(build, source)
    if build.settings.text:
        hits = _by_content(build, source, packs, build.settings.text)
    else:
        hits = (hit for index in packs.indexes() for hit in by_name(index, build.matches))
    count = 0
    for hit in islice(hits, build.settings.limit):
        build.say(str(hit))
        count += 1
    build.matched = True  # finding nothing is an answer
    build.conclude(f"{count:,} found")


def _by_content(build: Build, source: Source, packs: Packs, text: str) -> Iterator[Hit]:
    only, engine = build.settings.only, build.settings.engine
    steps = [
        Step(
            name,
            partial(by_content, file, text, only, engine),
            {"pack": file.digest, "search": repr((text, only)), "engine": engine},
            [file],
        )
        for name, file in packs.files.items()
    ]
    made = build.make(Stage("search", steps, fetch=source.files.fetch))
    return (Hit(*fields) for step in steps for fields in made.result("search", step.name) or ())
