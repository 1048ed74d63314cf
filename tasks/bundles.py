"""Art from the Unity packs: a step for each pack, with a fingerprint for each bundle."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from gamelode.afkj.bundles.export import export_pack
from gamelode.afkj.bundles.index import pack_name
from gamelode.afkj.bundles.pictures import matching
from gamelode.afkj.stamps import stage_stamp
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step, task_name
from gamelode.files import File
from gamelode.fingerprint import digest_value

from .packs import Packs, required_packs
from .source import open_source


def bundles(build: Build) -> None:
    """Export textures and sprites from the .lpak packs to raw/bundles/<pack>/<bundle>/<name>.png.

    only= matches the name of a picture, or of its atlas, bundle or pack. Without it everything is
    exported, which for a whole install takes long. `search` finds the names.
    """
    source = open_source(build)
    packs = required_packs(build, source)
    stage = Stage(
        "bundles",
        [_step(build, file) for file in packs.files.values()],
        selected=_narrowed(build, packs) if build.filtered else None,
        prune=not build.filtered,
        fetch=source.files.fetch,
        stamp=stage_stamp("raw/bundles", source.stamp()),
    )
    made = build.make(stage)
    built = set(made.built)
    decoded: Counter[str] = Counter()
    for step in stage.chosen:
        if task_name("bundles", step.name) in built:
            decoded.update(made.result("bundles", step.name)["colourSpaces"])
    if decoded:
        spaces = ", ".join(f"{count:,} with m_ColorSpace {space}" for space, count in sorted(decoded.items()))
        build.say(f"Pictures written to {build.out / 'raw/bundles'}, colours as stored: {spaces}.")


def _step(build: Build, file: File, paths: Sequence[str] | None = None) -> Step:
    engine = build.settings.engine
    inputs = {"pack": file.digest, "engine": engine, "selection": digest_value(paths)}
    action = partial(export_pack, file, None if paths is None else frozenset(paths), engine)
    return Step(pack_name(file), action, inputs, [file])


def _narrowed(build: Build, packs: Packs) -> list[Step]:
    def find() -> list[tuple[str, str]]:
        return [(index.name, path) for index in packs.indexes() for path in matching(index, build.matches)]

    found = packs.remember("bundles-only", build.settings.only, find)[: build.settings.limit]
    build.matched |= bool(found)
    by_pack = groupby(found, lambda each: each[0])
    return [_step(build, packs.files[pack], [path for _, path in paths]) for pack, paths in by_pack]
