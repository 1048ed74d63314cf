from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.images.export import export_texture
from gamelode.afkj.images.origins import no_art
from gamelode.afkj.sources.opening import open_source
from gamelode.afkj.stamps import stamped
from gamelode.engine.context import Build
from gamelode.engine.settings import Settings
from gamelode.engine.stage import KEEP_OTHERS, Stage, Tasks
from gamelode.reading.files import File
from gamelode.reading.portable import portable

from .downloads import download
from .kept_art import keep_art

FOLDER = "raw/textures"
_HERO_TABLES = ("Unit", "HeroSkin", "Exclusive", "Skill", "SkillIndex")


def _needs(settings: Settings) -> list[str]:
    return (
        ["feed_roster", *(f"tables:{name}" for name in (*_HERO_TABLES, "Skill/*"))] if settings.hero else []
    )


@Stage(AFK_JOURNEY, "linear hero only limit locales", needs=_needs, outputs=[FOLDER])
def task_textures(build: Build) -> Tasks:
    """Every loose texture, as PNG

    The game's ui/ folder is mirrored into raw/textures/, upright and in sRGB. hero= selects all the art
    that the tables give one hero. linear=1 keeps the colours as stored.
    """
    source = open_source(build)
    if source.kind == "dump":
        yield from (KEEP_OTHERS, keep_art(build, FOLDER))
        return
    files = source.files.under("ui", ".png")
    if not files:
        raise no_art(source, "textures under ui/")
    yield download(build, "textures")
    yield from stamped(build, "textures", _textures(build, files))


def _textures(build: Build, files: list[File]) -> Tasks:
    settings = build.settings
    wanted = _art_of(build, settings.hero) if settings.hero else None
    for file in files:
        name = file.name.partition("/")[2]
        target = f"{FOLDER}/{portable(name)}"
        yield {
            "name": name,
            "actions": [(export_texture, [file, target, settings.linear])],
            "targets": [target],
            "meta": {"aliases": [file.name]} if wanted is None or file.name in wanted else {"part": None},
        }


def _art_of(build: Build, slug: str) -> set[str]:
    from gamelode.afkj.images.subjects import find_hero, find_loose, hero_art

    from .images import art_tables
    from .roster import published_roster

    roster, tables = published_roster(build), art_tables(build, _HERO_TABLES)
    hero = find_hero(slug, [*roster.unpublished, *roster.heroes])
    if tables.open("SkillIndex") and (row := tables.find("SkillIndex", hero.id)):
        art_tables(build, [f"Skill/Skill{row.get('Partition')}"])  # stops if that partition was not built
    found = {path: find_loose(open_source(build).files, path) for path in hero_art(hero, tables)}
    if missing := sorted(path for path, file in found.items() if not file):
        build.warn(
            f"{hero.slug} has art that is not under ui/, though it may be in a pack: {', '.join(missing)}"
        )
    return {file.name for file in found.values() if file}
