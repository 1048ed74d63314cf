"""Wiring of `site`."""

from collections.abc import Callable
from functools import partial

from gamelode.afkj.images.folder import CONTACT_SHEET
from gamelode.build.context import Build
from gamelode.build.job import Job
from gamelode.build.step import Stage, Step
from gamelode.fingerprint import digest_value
from gamelode.site.content import feed, maps, pictures, ragnarok, sprites
from gamelode.site.outputs import MAPS, feed_languages, folder_digests, names_under
from gamelode.site.pages.front import write_front_page


def site(build: Build) -> None:
    """Write site/, which shows whatever has been built, with one search across it all.

    Open site/index.html from disk, or copy the folder to any static host. Nothing is built first.
    """
    images, textures = _art(build, "images"), _art(build, "raw/textures") + _art(build, "raw/bundles")
    world = _folders(build, MAPS, "manifest.json")
    figures = {
        f"{folder}/{name}": digest
        for folder in ("sprites", "dressed")
        for name, digest in _folders(build, f"ragnarok/{folder}", "sprite.json").items()
    }
    icons = folder_digests(build.out, "ragnarok/icons", build.cache)
    bitmaps = _extracted_textures(build, world)
    languages = feed_languages(build.out)

    picture_steps = [
        *(Step(target, partial(pictures.copy_picture, target)) for target in images + textures),
        *(Step(target, partial(pictures.shrink_bitmap, target)) for target in bitmaps),
        *_folder_steps(pictures.copy_folder, {f"ragnarok/icons/{name}": icons[name] for name in icons}),
    ]
    made = build.make(
        Stage("site_pictures", picture_steps),
        Stage("site_sprites", _folder_steps(sprites.write_sprite, figures)),
        Stage("site_maps", _folder_steps(maps.write_map, world)),
        Stage("site_feed", [Step(code, partial(feed.write_language, code)) for code in languages]),
    )

    summaries = {name: summary for name in figures if (summary := made.result("site_sprites", name))}
    shown = [name for name in world if made.result("site_maps", name)]
    lists = [_step("ragnarok", ragnarok.write_graph, sprites=summaries, maps=shown, textures=bitmaps)]
    if images or textures:
        lists.append(_step("textures", pictures.write_gallery, pictures=textures + images))
    if languages:
        lists.append(_step("feed", feed.write_shared, languages=languages, images=images))
    made = build.make(Stage("site_lists", lists))

    counts = {
        name: count for step in lists for name, count in (made.result("site_lists", step.name) or {}).items()
    }
    if build.make(Stage("site", [_step("", write_front_page, sections=counts)])).ok:
        build.conclude(f"Open {build.out / 'site' / 'index.html'}")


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


def _extracted_textures(build: Build, world: dict[str, str]) -> list[str]:
    """Those of the maps' textures that `ro_files` has written."""
    find = partial(maps.map_textures, build.out, list(world))
    targets = (
        f"ragnarok/files/{path}" for path in build.cache.memo("map textures", digest_value(world), find)
    )
    return [target for target in targets if (build.out / target).is_file()]


def _folder_steps(action: Callable[[str, Job], object], digests: dict[str, str]) -> list[Step]:
    return [Step(name, partial(action, name), {"files": digest}) for name, digest in digests.items()]


def _step(name: str, action: Callable[..., object], **arguments: object) -> Step:
    """A step whose arguments are also its inputs."""
    inputs = {label: digest_value(value) for label, value in arguments.items()}
    return Step(name, partial(action, *arguments.values()), inputs)
