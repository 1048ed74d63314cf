"""The build graph. `doit` in a checkout and the installed `gamelode` both run this definition.

    stage        needs                   waits for, if they run too
    feed         tables locales
    images       tables locales
    wiki         tables locales          feed diff accept
    upcoming     tables locales
    verify                               feed tables locales textures bundles
    trace                                feed
    search       bundles
    wiki_push                            wiki
    ro           ro_files ro_tables ro_sprites ro_maps
    ro_images    ro_tables
    ro_check     ro_tables
    diff                                 feed images tables locales ro_files ro_tables
    accept                               feed images tables locales ro_files ro_tables ro_check diff
    db                                   feed wiki tables locales ro_tables ro_maps
    site                                 everything that it shows

The rest read only a game: tables, locales, textures, bundles and the other ro_ stages. Each stage but
the two below is in tasks/. Add tasks of your own at the end of this file: see docs/own-tasks.md.
"""

from gamelode.afkj.game import AFK_JOURNEY, look_again
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode_tasks import feed, images

if __name__ == "dodo":  # doit has loaded this file from a checkout, which has chores of its own
    from bench.task import task_bench as task_bench
    from chores.manual import task_manual as task_manual
    from chores.picture import task_picture as task_picture


@Stage(
    AFK_JOURNEY,
    "locales",
    needs=lambda settings: [*feed.raw_tasks(feed.EXTRACTED, settings), "feed_release", "feed_text"],
    then=["feed_report"],
    outputs=["api", "build/feed", "build/report.json", "build/report.md"],
)
def task_feed(build: Build) -> Tasks:
    """Build, check and publish api/

    Only what changed is rebuilt. If a gate finds an error, api/ stays as it was. Either way,
    build/report.md lists every finding with its fix. config.json chooses heroes and languages.
    """
    yield look_again(build)
    yield {"actions": [(feed.publish_feed, [build.once(feed.inputs)])], "targets": ["api"]}


@Stage(
    AFK_JOURNEY,
    "linear hero only limit locales webp reference packs engine",
    needs=["feed_roster", *(f"tables:{name}" for name in images.TABLES)],
    then=["images_sheets"],
    outputs=["images"],
)
def task_images(build: Build) -> Tasks:
    """Portraits, skins, artifacts and Phantimals

    They go to images/, under the feed's slugs, and each folder gets a manifest.csv and a contact sheet.
    Art that is not a loose file is taken from the Unity packs. reference= names a folder of your own art,
    to learn which pictures it lacks.
    """
    if images.comes_without_art(build):
        yield from images.kept_images(build)
        return
    wanted = images.wanted_images(build)
    yield from images.index_packs_for(build, [subject.path for subject in wanted])
    yield images.download(build, "images")
    for subject, origin in images.origins_of(build, wanted).items():
        yield {
            "name": subject.name,
            "actions": [images.export(build, subject, origin)],
            "targets": [f"images/{subject.name}.png"],
            "meta": {"aliases": [f"{subject.name}.png", subject.slug, subject.path]},
        }
