"""The art of what the feed publishes: a step for each picture, then one for each folder."""

from collections.abc import Collection, Sequence
from functools import partial

from gamelode.afkj.bundles.pictures import locate
from gamelode.afkj.images.export import Origin, export_image
from gamelode.afkj.images.folder import describe_folder, reference_names
from gamelode.afkj.images.subjects import FOLDERS, TABLES, Subject, find_hero, find_loose, subjects
from gamelode.afkj.sources.source import Source
from gamelode.build.context import Build
from gamelode.build.staleness import PENDING
from gamelode.build.step import Stage, Step
from gamelode.errors import GamelodeError
from gamelode.fingerprint import digest_value

from .art import no_art, read_tables, with_renames
from .packs import indexed_packs, may_read_packs
from .roster import published_roster
from .source import open_source


def images(build: Build) -> None:
    """Write portraits, skin alternates, artifacts and Phantimals to images/, under the feed's slugs.

    Each folder gets a manifest.csv and a contact sheet. Art that is not a loose file is taken from
    the Unity packs. reference= names a folder of your own art, to learn which pictures it lacks.
    """
    source = open_source(build)
    if not source.files.names("ui") and not any(
        name.lower().endswith(".lpak") for name in source.files.names()
    ):
        raise no_art(source, "ui/ folder and no .lpak packs")
    reference = reference_names(build.settings.reference) if build.settings.reference else None
    roster = published_roster(build, source)
    tables = read_tables(build, source, TABLES)
    if roster is None or tables is None:
        _wait_for_tables(build)
        return
    if "HeroSkin" not in tables:
        build.warn("The source has no HeroSkin table, so there are no skin alternates.")

    wanted = subjects(roster, with_renames(build, tables))
    if build.settings.hero:
        slug = find_hero(build.settings.hero, roster.heroes).slug
        wanted = [each for each in wanted if each.slug == slug and each.folder.startswith("heroes")]
    wanted = [each for each in wanted if build.matches(f"{each.name}.png", each.slug, each.path)]
    wanted = wanted[: build.settings.limit]
    narrowed = build.filtered or bool(build.settings.hero)

    steps = [_step(build, subject, origin) for subject, origin in _origins(build, source, wanted).items()]
    made = build.make(Stage("images", steps, prune=not narrowed, fetch=source.files.fetch))
    folders = [folder for folder in FOLDERS if not narrowed or any(each.folder == folder for each in wanted)]
    waiting = {task.partition(":")[2].rpartition("/")[0] for task in made.pending}
    sheets = [_folder_step(build, folder, reference, folder in waiting) for folder in folders]
    build.make(Stage("images_sheets", sheets, prune=not narrowed))


def _origins(build: Build, source: Source, wanted: Sequence[Subject]) -> dict[Subject, Origin]:
    """Where each picture is, a loose file before a pack. Those that are nowhere are reported."""
    origins = {}
    for subject in wanted:
        try:
            if subject.path and (file := find_loose(source.files, subject.path)):
                origins[subject] = Origin(file)
        except GamelodeError as error:
            build.fail(GamelodeError(f"{subject.name}: {error.problem}", error.hint))
    paths = sorted({subject.path for subject in wanted if subject.path and subject not in origins})
    if paths and may_read_packs(build, source):
        packs = indexed_packs(build, source, optional=True)
        found = packs.remember("images-packed", paths, lambda: locate(paths, packs.indexes()))
        for subject in wanted:
            if subject.path in found:
                pack, path = found[subject.path]
                origins[subject] = Origin(packs.files[pack], path)
    elsewhere = " or in a pack" if may_read_packs(build, source) else "; packs=1 would look in the packs too"
    for subject in wanted:
        if subject not in origins:
            cause = f"{subject.path} is not under ui/{elsewhere}" if subject.path else "its row names none"
            build.warn(
                f"No picture for {subject.name} ({subject.title}, {subject.table} {subject.row}): {cause}."
            )
    return origins


def _step(build: Build, subject: Subject, origin: Origin) -> Step:
    settings = build.settings
    inputs = {
        "picture": origin.file.digest,
        "table row": digest_value([subject, origin.file.name, origin.packed]),
        "webp": str(settings.webp),
        **({"engine": settings.engine} if origin.packed else {"linear": str(settings.linear)}),
    }
    action = partial(export_image, subject, origin, settings.linear, settings.webp, settings.engine)
    return Step(subject.name, action, inputs, [origin.file])


def _folder_step(build: Build, folder: str, reference: Collection[str] | None, waiting: bool) -> Step:
    """It describes what is in the folder, so a narrowed run keeps the rows of the other pictures."""
    records = sorted(build.records("images").items())
    rows = [record.result for name, record in records if name.rpartition("/")[0] == folder and record.result]
    if reference is not None:
        stems = [row["file"].removesuffix(".png") for row in rows]
        rows = [
            row | {"in_reference": str(stem in reference).lower()}
            for row, stem in zip(rows, stems, strict=True)
        ]
        if new := [stem for stem in stems if stem not in reference]:
            build.say(f"Not in the reference, from {folder}: {', '.join(new)}")
    inputs = {"reference": str(reference is not None), "pictures": PENDING if waiting else digest_value(rows)}
    return Step(folder, partial(describe_folder, folder, rows, reference is not None), inputs)


def _wait_for_tables(build: Build) -> None:
    """A listing cannot say which pictures are wanted until the tables are built."""
    steps = [Step(name, lambda _: None, {"tables": PENDING}) for name in build.records("images") or [""]]
    build.make(Stage("images", steps))
