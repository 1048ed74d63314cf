"""The parts of `images`, which dodo.py puts together."""

from collections.abc import Iterable
from functools import partial

from gamelode.afkj.images.export import Origin, export_image, keep_image
from gamelode.afkj.images.folder import CONTACT_SHEET, describe_folder, reference_names, rows_of
from gamelode.afkj.images.origins import explain_missing, find_origins, has_art, no_art
from gamelode.afkj.images.subjects import (
    FOLDERS,
    Subject,
    find_hero,
    subjects,
)
from gamelode.afkj.images.subjects import TABLES as TABLES
from gamelode.afkj.rules.tables import Tables
from gamelode.afkj.sources.opening import open_source
from gamelode.engine.context import Build
from gamelode.engine.stage import KEEP_OTHERS, Stage, Tasks
from gamelode.errors import GamelodeError

from .downloads import download as download
from .kept_art import keep_art
from .packs import in_packs, may_read_packs
from .packs import index_packs_for as index_packs_for
from .roster import published_roster


def comes_without_art(build: Build) -> bool:
    return open_source(build).kind == "dump"


def origins_of(build: Build, wanted: list[Subject]) -> dict[Subject, Origin]:
    """Where the source holds each picture. It warns of those that it lacks."""
    packs_read = may_read_packs(build)
    packed = partial(in_packs, build, "images") if packs_read else None
    origins = find_origins(open_source(build), wanted, packed, build.fail)
    for warning in explain_missing([it for it in wanted if it not in origins], packs_read=packs_read):
        build.warn(warning)
    return origins


def export(build: Build, subject: Subject, origin: Origin) -> tuple[object, list[object]]:
    """The action that writes one picture. A packed one is already in sRGB, and a loose one has no engine."""
    settings = build.settings
    linear, engine = (False, settings.engine) if origin.packed else (settings.linear, "")
    return export_image, [subject, origin, linear, settings.webp, engine]


@Stage()
def task_images_sheets(build: Build) -> Tasks:
    """Describe each folder of images"""
    reference, pictures = build.once(_reference), build.results("images")
    if not pictures and open_source(build).kind == "dump":
        return  # the kept pictures have no records to be described from, so their manifests stay too
    touched = {name.rpartition("/")[0] for name in build.outcomes["images"].judged}
    if _narrowed(build):
        yield KEEP_OTHERS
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
    if failed := [f"tables:{name}" for name in names if name in build.outcomes["tables"].failed]:
        raise GamelodeError(f"The tables that name the art were not built: {', '.join(failed)}.")
    return Tables.of_out(build.read, build.settings.feed.get("renamedColumns", {}))


def kept_images(build: Build) -> Tasks:
    """An earlier install's pictures, less those of heroes who are no longer published."""
    told, pictures = keep_art(build, "images"), build.results("images")
    heroes = {hero.slug for hero in published_roster(build).heroes}
    for name, row in pictures.items():
        if row["slug"] in heroes or not name.startswith("heroes/"):
            yield {"name": name, "actions": [(keep_image, [row])], "targets": [f"images/{name}.png"]}
    yield told


def wanted_images(build: Build) -> list[Subject]:
    """The pictures that the tables name, less those that hero=, only= and limit= leave out."""
    if not has_art(source := open_source(build)):
        raise no_art(source, "ui/ folder and no .lpak packs")
    build.once(_reference)
    tables = art_tables(build, TABLES)
    if not tables.open("HeroSkin"):
        build.warn("The source has no HeroSkin table, so there are no skin alternates.")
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
