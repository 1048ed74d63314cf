from collections import Counter, defaultdict

from gamelode.afkj.bundles.export import export_pack
from gamelode.afkj.bundles.pictures import matching
from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.sources.opening import open_source
from gamelode.afkj.stamps import stamped
from gamelode.engine.context import Build
from gamelode.engine.stage import KEEP_OTHERS, Stage, Tasks

from .downloads import download
from .kept_art import keep_art
from .packs import Packs, required_packs
from .packs import task_bundles_index as task_bundles_index

FOLDER = "raw/bundles"


@Stage(AFK_JOURNEY, "packs engine only limit", needs=["bundles_index"], despite="failures", outputs=[FOLDER])
def task_bundles(build: Build) -> Tasks:
    """Art from the Unity packs

    Textures and sprites go to raw/bundles/<pack>/<bundle>/<name>.png. only= matches the name of a picture,
    or of its atlas, bundle or pack. Without it everything is exported, which for a whole install takes
    long. `search` finds the names.
    """
    if open_source(build).kind == "dump":
        yield from (KEEP_OTHERS, keep_art(build, FOLDER))
        return
    packs = required_packs(build)
    yield download(build, "bundles")
    yield from stamped(build, "bundles", _packs(build, packs))
    yield {"name": "_sum_up", "actions": [(_sum_up, [build])]}


def _packs(build: Build, packs: Packs) -> Tasks:
    engine = build.settings.engine
    chosen = _chosen(build, packs) if build.filtered else None
    for name, file in packs.files.items():
        part = (export_pack, [file, frozenset(chosen[name]), engine]) if chosen and name in chosen else None
        yield {
            "name": name,
            "actions": [(export_pack, [file, None, engine])],
            "meta": {} if chosen is None else {"part": part},
        }


def _chosen(build: Build, packs: Packs) -> dict[str, list[str]]:
    """The pictures that `only=` and `limit=` choose, by pack."""

    def find() -> list[tuple[str, str]]:
        return [(index.name, path) for index in packs.indexes() for path in matching(index, build.matches)]

    chosen = defaultdict(list)
    for pack, path in packs.remember("bundles-only", build.settings.only, find)[: build.settings.limit]:
        chosen[pack].append(path)
    build.matched |= bool(chosen)
    return chosen


def _sum_up(build: Build) -> None:
    results, decoded = build.results("bundles"), Counter[str]()
    for name in build.outcomes["bundles"].built:
        decoded.update(results[name]["colourSpaces"])
    if decoded:
        spaces = ", ".join(f"{count:,} with m_ColorSpace {space}" for space, count in sorted(decoded.items()))
        build.say(f"Pictures written to {build.out / FOLDER}, colours as stored: {spaces}.")
