"""Finds the wiki's pictures in a source, or else in the last wiki/."""

from collections.abc import Callable, Mapping
from pathlib import Path

import orjson

from gamelode.afkj.images.export import Origin
from gamelode.afkj.images.origins import find_origins
from gamelode.afkj.images.subjects import Subject
from gamelode.afkj.sources.source import Source
from gamelode.afkj.wiki import paths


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


def kept_pictures(out: Path, wanted: Mapping[str, str]) -> dict[str, str]:
    """The files under `out` in which the last wiki/ has these pictures, by their names on the wiki.

    A name can pass from one picture to another, so a picture is known by its path in the game.
    """
    try:
        last = dict(orjson.loads((out / paths.WIKI / paths.INDEX).read_bytes())["gamePaths"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        last = dict(wanted)  # with no index to say otherwise, each name still means the same picture
    files = {name: f"{paths.WIKI}/{paths.picture(name)}" for name in last}
    by_path = {last[name].lower(): file for name, file in files.items() if (out / file).is_file()}
    return {name: by_path[path.lower()] for name, path in wanted.items() if path.lower() in by_path}
