"""Where a source keeps each picture: in a loose file, or else in a pack."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from gamelode.afkj.images.export import Origin
from gamelode.afkj.images.subjects import Subject, find_loose
from gamelode.afkj.sources.source import Source
from gamelode.errors import GamelodeError, NoSource


def no_art(source: Source, lacks: str) -> NoSource:
    reason = "a dump holds only tables and text" if source.kind == "dump" else f"it has no {lacks}"
    return NoSource(
        f"{source.label} has no art: {reason}.", "Give source= an install, a copy of its data folder, or cdn."
    )


def has_art(source: Source) -> bool:
    return bool(source.files.names("ui") or pack_names(source))


def pack_names(source: Source) -> list[str]:
    return [name for name in source.files.names() if name.lower().endswith(".lpak")]


def find_origins(
    source: Source,
    wanted: Sequence[Subject],
    in_packs: Callable[[list[str]], Mapping[str, Origin]] | None,
    fail: Callable[[GamelodeError], None],
) -> dict[Subject, Origin]:
    """`in_packs` is asked only if some picture is not loose, since it must first index them all."""
    origins = {}
    for subject in wanted:
        try:
            if subject.path and (file := find_loose(source.files, subject.path)):
                origins[subject] = Origin(file)
        except GamelodeError as error:
            fail(GamelodeError(f"{subject.name}: {error.problem}", error.hint))
    paths = sorted({subject.path for subject in wanted if subject.path and subject not in origins})
    packed = in_packs(paths) if paths and in_packs else {}
    return origins | {subject: packed[subject.path] for subject in wanted if subject.path in packed}


def explain_missing(missing: Sequence[Subject], *, packs_read: bool) -> Iterator[str]:
    elsewhere = " or in a pack" if packs_read else "; packs=1 would look in the packs too"
    for subject in missing:
        cause = f"{subject.path} is not under ui/{elsewhere}" if subject.path else "its row names none"
        yield f"No picture for {subject.name} ({subject.title}, {subject.table} {subject.row}): {cause}."
