"""Finds the wiki's pictures in a source."""

from collections.abc import Callable, Mapping

from gamelode.afkj.images.export import Origin
from gamelode.afkj.images.origins import find_origins
from gamelode.afkj.images.subjects import Subject
from gamelode.afkj.sources.source import Source


def find_pictures(
    source: Source,
    wanted: Mapping[str, str],
    in_packs: Callable[[list[str]], Mapping[str, Origin]] | None,
    warn: Callable[[str], None],
) -> dict[str, Origin]:
    """`wanted` is each file's path in the game, by its name on the wiki."""
    subjects = [Subject("files", name, "", name, "", "", path) for name, path in wanted.items()]
    found = find_origins(source, subjects, in_packs, lambda error: warn(str(error)))
    origins = {subject.stem: origin for subject, origin in found.items()}
    if origins and (missing := [name for name in wanted if name not in origins]):
        example = f"{missing[0]} ({wanted[missing[0]]})"
        warn(f"The source lacks {len(missing):,} of the wiki's {len(wanted):,} pictures, such as {example}.")
    return origins
