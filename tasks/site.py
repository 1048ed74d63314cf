from itertools import groupby

from gamelode.afkj.images.folder import CONTACT_SHEET
from gamelode.afkj.images.subjects import is_unreleased_image
from gamelode.afkj.rules.release import RELEASE, Unreleased
from gamelode.built.outputs import IMAGES, feed_languages, map_names, names_under
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.site.content import exhibits, feed, maps, pictures, ragnarok, released, sprites
from gamelode.site.pages.front import write_front_page

from . import BOTH_GAMES, RAGNAROK_STAGES
from .behind import catch_up_or_leave_out, finished, leave_out_newer_art, refuse_held_back, renew_notes

INDEX = "site/index.html"
_READS = ("feed", "wiki", *RAGNAROK_STAGES)
_ART = ("images", "textures", "bundles")
"""AFK Journey's art may lag behind the feed."""
_DRAWN_BY = ("ro_files", "ro_sprites", "ro_maps", "ro_models")
"""What a page of Ragnarok's may ask the visitor to run."""


@Stage(after=[*_READS, *_ART, "diff", "accept"])
def task_site_sources(build: Build) -> Tasks:
    """Bring what the site shows up to date, or leave out what is of another build than the rest"""
    yield from catch_up_or_leave_out(build, "site", _READS)
    yield from renew_notes(build, "site")
    leave_out_newer_art(build)
    refuse_held_back(build, "site")


@Stage(needs=["site_sources"])
def task_site_pictures(build: Build) -> Tasks:
    """Copy the pictures, and make their thumbnails"""
    for target in build.once(_images) + build.once(_textures):
        yield {"name": target, "actions": [(pictures.copy_picture, [target])]}
    small = _art(build, "ragnarok/icons") + _art(build, IMAGES, ".gif")
    for folder, paths in groupby(sorted(each.rpartition("/") for each in small), key=lambda path: path[0]):
        if folder != f"{IMAGES}/sheets":
            yield {"name": folder, "actions": [(pictures.copy_folder, [folder, [path[2] for path in paths]])]}


@Stage(needs=["site_sources"])
def task_site_sprites(build: Build) -> Tasks:
    """Write what the sprite player reads"""
    for folder in ("sprites", "dressed"):
        for name in names_under(build, f"ragnarok/{folder}", "/sprite.json"):
            yield {"name": f"{folder}/{name}", "actions": [(sprites.write_sprite, [f"{folder}/{name}"])]}


@Stage(needs=["site_sources"])
def task_site_maps(build: Build) -> Tasks:
    """Write what the map viewer reads"""
    for name in map_names(build):
        yield {"name": name, "actions": [(maps.write_map, [name])]}


@Stage(needs=["site_maps"], despite="failures")
def task_site_bitmaps(build: Build) -> Tasks:
    """Copy those of the maps' textures that `ro_files` has written"""
    for path in sorted({path for each in build.results("site_maps").values() for path in each["textures"]}):
        if build.shows(target := f"ragnarok/files/{path}") and (build.out / target).is_file():
            yield {"name": target, "actions": [(pictures.copy_bitmap, [target])]}


@Stage(needs=["site_sources"])
def task_site_exhibits(build: Build) -> Tasks:
    """Copy the effects and the single models"""
    for kind in ("effect", "model"):
        for name in names_under(build, f"ragnarok/{kind}s", f"/{kind}.json"):
            folder = f"ragnarok/{kind}s/{name}"
            yield {"name": folder, "actions": [(exhibits.write_exhibit, [folder, kind])]}


@Stage(needs=["site_sources"])
def task_site_feed(build: Build) -> Tasks:
    """Write the feed's and the wiki's text, by language"""
    for code in build.once(_languages):
        yield {"name": code, "actions": [(feed.write_language, [code])]}


@Stage(
    needs=["site_pictures", "site_sprites", "site_bitmaps", "site_exhibits", "site_feed"],
    despite="failures",
)
def task_site_lists(build: Build) -> Tasks:
    """Write the lists and the search index"""
    built = [build.results("site_sprites"), [*build.results("site_maps")], [*build.results("site_bitmaps")]]
    built += [build.results("site_exhibits"), finished(build, _DRAWN_BY)]
    yield {"name": "ragnarok", "actions": [(ragnarok.write_graph, built)]}
    images, textures = build.once(_images), build.once(_textures)
    if images or textures:
        yield {"name": "textures", "actions": [(pictures.write_gallery, [textures + images])]}
    if languages := build.once(_languages):
        shared = [languages, images, textures, finished(build, _ART)]
        yield {"name": "feed", "actions": [(feed.write_shared, shared)]}


@Stage(BOTH_GAMES, needs=["site_lists"], despite="failures", outputs=["site"])
def task_site(build: Build) -> Tasks:
    """A static site of everything built

    It has one search across it all. Open site/index.html from disk, or copy the folder to any static host.
    Whatever is behind the source is brought up to date first.
    """
    counts = {name: count for each in build.results("site_lists").values() for name, count in each.items()}
    yield {"actions": [(write_front_page, [counts, build.once(_languages)])], "targets": [INDEX]}
    yield {"name": "_tell", "actions": [(build.conclude, [f"Open {build.out / INDEX}"])]}


def _languages(build: Build) -> list[str]:
    return feed_languages(build)


def _images(build: Build) -> list[str]:
    unreleased = build.once(_unreleased) or Unreleased()
    targets = _art(build, "images")
    return [it for it in targets if not is_unreleased_image(it.removeprefix("images/"), unreleased)]


def _textures(build: Build) -> list[str]:
    loose, packed = _art(build, "raw/textures"), _art(build, "raw/bundles")
    if unreleased := build.once(_unreleased):
        return released.released_textures(loose, unreleased) + released.released_bundles(packed, unreleased)
    if loose or packed:
        build.warn(
            "The site leaves out raw/textures and raw/bundles, which may show unreleased heroes.\n"
            "Run `gamelode feed site`: the feed finds out which those are."
        )
    return []


def _unreleased(build: Build) -> Unreleased | None:
    stored = build.read(RELEASE)
    return Unreleased.from_json(stored) if stored else None


def _art(build: Build, folder: str, *suffixes: str) -> list[str]:
    """PNGs, and files that end so. A texture keeps the letter case of the game's name, `.PNG` included."""
    targets = (f"{folder}/{name}" for name in names_under(build, folder, ""))
    found = (each for each in targets if each.lower().endswith((".png", *suffixes)))
    return [each for each in found if not each.endswith(CONTACT_SHEET)]
