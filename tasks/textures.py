"""The loose textures: a step for each PNG."""

from dataclasses import replace
from functools import partial

from gamelode.afkj.images.export import export_texture
from gamelode.afkj.images.subjects import HERO_COLUMNS, find_hero, find_loose, hero_art
from gamelode.afkj.sources.source import Source
from gamelode.afkj.stamps import stage_stamp
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.files import File
from gamelode.portable import portable

from .art import no_art, read_tables, with_renames
from .roster import published_roster
from .source import open_source


def textures(build: Build) -> None:
    """Mirror the game's ui/ folder into raw/textures/, as upright sRGB PNGs.

    hero= selects all the art that the tables give one hero. linear=1 keeps the colours as stored.
    """
    source = open_source(build)
    if not build.records("textures"):
        build.warm()  # while the files are hashed
    files = source.files.under("ui", ".png")
    if not files:
        raise no_art(source, "textures under ui/")
    stage = Stage(
        "textures",
        [_step(file, build.settings.linear) for file in files],
        fetch=source.files.fetch,
        stamp=stage_stamp("raw/textures", source.stamp()),
    )
    if build.settings.hero:
        wanted = _art_of(build, source, build.settings.hero)
        stage = replace(stage.part(wanted.__contains__), prune=False)
    build.make(build.filter(stage))


def _name(file: File) -> str:
    return file.name.partition("/")[2]


def _step(file: File, linear: bool) -> Step:
    action = partial(export_texture, file, f"raw/textures/{portable(_name(file))}", linear)
    return Step(_name(file), action, {"texture": file.digest, "linear": str(linear)}, [file], [file.name])


def _art_of(build: Build, source: Source, slug: str) -> set[str]:
    roster = published_roster(build, source)
    tables = read_tables(build, source, [*HERO_COLUMNS, "SkillIndex"])
    if roster is None or tables is None:
        return set()
    hero = find_hero(slug, [*roster.unpublished, *roster.heroes])
    if "SkillIndex" in tables and (row := tables["SkillIndex"].rows.get(str(hero.id))):
        name = f"Skill/Skill{row['Partition']}"
        if partition := read_tables(build, source, [name]):
            tables["Skill"] = partition[name]
    found = {path: find_loose(source.files, path) for path in hero_art(hero, with_renames(build, tables))}
    if missing := sorted(path for path, file in found.items() if not file):
        build.warn(
            f"{hero.slug} has art that is not under ui/, though it may be in a pack: {', '.join(missing)}"
        )
    return {_name(file) for file in found.values() if file}
