from collections.abc import Iterable
from functools import partial

from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.images.export import export_image, keep_image
from gamelode.afkj.images.folder import CONTACT_SHEET, describe_folder, reference_names, rows_of
from gamelode.afkj.images.origins import explain_missing, find_origins, has_art, no_art
from gamelode.afkj.images.subjects import (
    FOLDERS,
    TABLES,
    Subject,
    find_hero,
    subjects,
)
from gamelode.afkj.rules.tables import Tables
from gamelode.afkj.sources.opening import open_source
from gamelode.engine.context import Build
from gamelode.engine.family import Family, Tasks
from gamelode.errors import GamelodeError

from .kept_art import keep_art
from .packs import in_packs, may_read_packs
from .roster import published_roster


@Family(
    AFK_JOURNEY,
    "linear hero only limit locales webp reference packs engine",
    task_dep=["feed_roster", *(f"tables:{name}" for name in TABLES)],
    targets=["images"],
    gated=True,
)
def task_images(build: Build) -> Tasks:
    """Portraits, skins, artifacts and Phantimals

    They go to images/, under the feed's slugs, and each folder gets a manifest.csv and a contact sheet.
    Art that is not a loose file is taken from the Unity packs. reference= names a folder of your own art,
    to learn which pictures it lacks.
    """
    source, settings = open_source(build), build.settings
    if source.kind == "dump":
        yield from _kept_images(build)
        return
    if not has_art(source):
        raise no_art(source, "ui/ folder and no .lpak packs")
    build.once(_reference)

    tables = art_tables(build, TABLES)
    wanted = _wanted(build, tables)
    origins = find_origins(
        source, wanted, partial(in_packs, build, "images") if may_read_packs(build) else None, build.fail
    )
    if not tables.open("HeroSkin"):
        build.warn("The source has no HeroSkin table, so there are no skin alternates.")
    for warning in explain_missing(
        [it for it in wanted if it not in origins], packs_read=may_read_packs(build)
    ):
        build.warn(warning)

    yield {"name": None, "meta": {"fetch": source.files.fetch, "prune": not _narrowed(build)}}
    for subject, origin in origins.items():
        linear, engine = (False, settings.engine) if origin.packed else (settings.linear, "")
        yield {
            "name": subject.name,
            "actions": [(export_image, [subject, origin, linear, settings.webp, engine])],
            "targets": [f"images/{subject.name}.png"],
        }


@Family(follows="images")
def task_images_sheets(build: Build) -> Tasks:
    """Describe each folder of images"""
    reference, pictures = build.once(_reference), build.results("images")
    if not pictures and open_source(build).kind == "dump":
        return  # the kept pictures have no records to be described from, so their manifests stay too
    touched = {name.rpartition("/")[0] for name in build.chosen("images")}
    yield {"name": None, "meta": {"prune": not _narrowed(build)}}
    for folder in (folder for folder in FOLDERS if folder in touched or not _narrowed(build)):
        rows = rows_of(folder, pictures, reference)
        if new := [row["file"].removesuffix(".png") for row in rows if row.get("in_reference") == "false"]:
            build.say(f"Not in the reference, from {folder}: {', '.join(new)}")
        yield {
            "name": folder,
            "actions": [(describe_folder, [folder, rows, reference is not None])],
            "targets": [f"images/{folder}/manifest.csv", f"images/{folder}/{CONTACT_SHEET}"],
        }


def art_tables(build: Build, names: Iterable[str]) -> Tables:
    if failed := [f"tables:{name}" for name in names if name in build.failures("tables")]:
        raise GamelodeError(f"The tables that name the art were not built: {', '.join(failed)}.")
    return Tables.of_out(build.read, build.settings.feed.get("renamedColumns", {}))


def _kept_images(build: Build) -> Tasks:
    """An earlier install's pictures, less those of heroes who are no longer published."""
    group, pictures = keep_art(build, "images"), build.results("images")
    heroes = {hero.slug for hero in published_roster(build).heroes}
    yield group | {"meta": {"prune": not _narrowed(build)}}
    for name, row in pictures.items():
        if row["slug"] in heroes or not name.startswith("heroes/"):
            yield {"name": name, "actions": [(keep_image, [row])], "targets": [f"images/{name}.png"]}


def _wanted(build: Build, tables: Tables) -> list[Subject]:
    roster = published_roster(build)
    wanted = subjects(roster, tables)
    if build.settings.hero:
        slug = find_hero(build.settings.hero, roster.heroes).slug
        wanted = [each for each in wanted if each.slug == slug and each.folder.startswith("heroes")]
    return [it for it in wanted if build.matches(f"{it.name}.png", it.slug, it.path)][: build.settings.limit]


def _narrowed(build: Build) -> bool:
    return build.filtered or bool(build.settings.hero)


def _reference(build: Build) -> set[str] | None:
    return reference_names(build.settings.reference) if build.settings.reference else None
