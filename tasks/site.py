from collections.abc import Callable
from functools import partial

from doit.tools import config_changed

from gamelode.afkj.images.folder import CONTACT_SHEET
from gamelode.build.context import Build
from gamelode.build.family import Family, TaskDict, Tasks
from gamelode.fingerprint import digest_value
from gamelode.site.content import feed, maps, pictures, ragnarok, sprites
from gamelode.site.outputs import MAPS, feed_languages, folder_digests, names_under
from gamelode.site.pages.front import write_front_page

from . import BOTH_GAMES

INDEX = "site/index.html"


@Family()
def task_site_pictures(build: Build) -> Tasks:
    """Copy the pictures, and make their thumbnails"""
    for target in _art(build, "images") + build.once(_textures):
        yield {"name": target, "actions": [(pictures.copy_picture, [target])]}
    for target in build.once(_bitmaps):
        yield {"name": target, "actions": [(pictures.shrink_bitmap, [target])]}
    for name, digest in folder_digests(build.out, "ragnarok/icons", build.cache).items():
        yield _folder_task(pictures.copy_folder, f"ragnarok/icons/{name}", digest)


@Family()
def task_site_sprites(build: Build) -> Tasks:
    """Write what the sprite player reads"""
    for folder in ("sprites", "dressed"):
        for name, digest in _folders(build, f"ragnarok/{folder}", "sprite.json").items():
            yield _folder_task(sprites.write_sprite, f"{folder}/{name}", digest)


@Family()
def task_site_maps(build: Build) -> Tasks:
    """Write what the map viewer reads"""
    for name, digest in build.once(_world).items():
        yield _folder_task(maps.write_map, name, digest)


@Family()
def task_site_feed(build: Build) -> Tasks:
    """Write the feed's text, by language"""
    for code in feed_languages(build.out):
        yield {"name": code, "actions": [(feed.write_language, [code])]}


@Family(task_dep=["site_pictures", "site_sprites", "site_maps", "site_feed"], despite="failures")
def task_site_lists(build: Build) -> Tasks:
    """Write the lists and the search index"""
    figures, world = build.results("site_sprites"), [*build.results("site_maps")]
    yield {"name": "ragnarok", "actions": [(ragnarok.write_graph, [figures, world, build.once(_bitmaps)])]}
    images = _art(build, "images")
    if gallery := build.once(_textures) + images:
        yield {"name": "textures", "actions": [(pictures.write_gallery, [gallery])]}
    if languages := feed_languages(build.out):
        yield {"name": "feed", "actions": [(feed.write_shared, [languages, images])]}


@Family(BOTH_GAMES, task_dep=["site_lists"], despite="failures", phase=3, targets=["site"])
def task_site(build: Build) -> Tasks:
    """A static site of everything built

    It has one search across it all. Open site/index.html from disk, or copy the folder to any static host.
    Nothing is built first.
    """
    counts = {name: count for each in build.results("site_lists").values() for name, count in each.items()}
    yield {"name": None, "actions": [(build.conclude, [f"Open {build.out / INDEX}"])]}
    yield {"actions": [(write_front_page, [counts])], "targets": [INDEX]}


def _folder_task(action: Callable[..., object], name: str, digest: str) -> TaskDict:
    return {"name": name, "actions": [(action, [name])], "uptodate": [config_changed({"files": digest})]}


def _textures(build: Build) -> list[str]:
    return _art(build, "raw/textures") + _art(build, "raw/bundles")


def _world(build: Build) -> dict[str, str]:
    return _folders(build, MAPS, "manifest.json")


def _art(build: Build, folder: str) -> list[str]:
    """A texture keeps the letter case of the game's name, `.PNG` included."""
    targets = (f"{folder}/{name}" for name in names_under(build.out, folder, ""))
    return [each for each in targets if each.lower().endswith(".png") and not each.endswith(CONTACT_SHEET)]


def _folders(build: Build, parent: str, landmark: str) -> dict[str, str]:
    """The fingerprint of each folder that holds a file of that name."""
    digests = folder_digests(build.out, parent, build.cache)
    return {
        name: digest for name, digest in digests.items() if (build.out / parent / name / landmark).is_file()
    }


def _bitmaps(build: Build) -> list[str]:
    """Those of the maps' textures that `ro_files` has written."""
    world = build.once(_world)
    find = partial(maps.map_textures, build.out, list(world))
    targets = (
        f"ragnarok/files/{path}" for path in build.cache.memo("map textures", digest_value(world), find)
    )
    return [target for target in targets if (build.out / target).is_file()]
