"""Changed art, with a copy of each picture before and after."""

from collections.abc import Callable
from pathlib import Path

from gamelode.afkj.feed.inputs import ROSTER
from gamelode.afkj.images.subjects import FOLDERS, TABLES, subjects
from gamelode.afkj.rules.roster import Roster
from gamelode.afkj.rules.tables import Renamed, Tables
from gamelode.errors import GamelodeError
from gamelode.notes.changes import Change, Comparison, Verb, paired


def picture_paths(folder: Path) -> dict[str, Path]:
    """The pictures in an `images/` folder, without its contact sheets and hidden files."""
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("[!_.]*.png"))}


def load_pictures(folder: Path) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in picture_paths(folder).items()}


def has_left_game(out: Path, renamed: Renamed) -> Callable[[str], bool]:
    """Whether a picture, by path in `images/`, is one that the build's tables no longer ask for.

    That a file is missing does not tell: `images` may have been narrowed, or have failed. Where the
    tables are not at hand, no picture has left.
    """

    def read(target: str) -> bytes | None:
        return (out / target).read_bytes() if (out / target).is_file() else None

    if not (roster := read(ROSTER)):
        return lambda path: False
    try:
        tables = Tables.of_out(read, renamed)
        wanted = {f"{each.name}.png" for each in subjects(Roster.from_json(roster), tables)}
    except (GamelodeError, ValueError):
        return lambda path: False
    known = {folder for folder, table in zip(FOLDERS, TABLES, strict=True) if tables.open(table)}
    return lambda path: path.rpartition("/")[0] in known and path not in wanted


def forget_unbuilt(found: Comparison, out: Path, renamed: Renamed) -> None:
    """Take out the "removed" pictures that have only not been built."""
    removed = {each.id: each for each in found.changes if (each.subject, each.kind) == ("picture", "removed")}
    if not removed:
        return
    has_left = has_left_game(out, renamed)
    for name, change in removed.items():
        if not has_left(f"{name}.png"):
            found.changes.remove(change)
            found.pictures.pop(str(change.before), None)


def compare_pictures(old: dict[str, bytes], new: dict[str, bytes]) -> Comparison:
    changes = []
    copies: dict[str, bytes] = {}
    for path, was, now in paired(old, new):
        if was and now and _pixels(was) == _pixels(now):
            continue  # another encoder, and not other art
        before, after = (
            f"diff/{side}/{path}" if data else None for side, data in (("before", was), ("after", now))
        )
        copies |= {copy: data for copy, data in ((before, was), (after, now)) if copy and data}
        kind: Verb = "changed" if was and now else "added" if now else "removed"
        summary = {"changed": "repainted", "added": "new picture", "removed": "removed"}[kind]
        name = path.removesuffix(".png")
        changes.append(Change("picture", name, name, kind, summary, before=before, after=after))
    return Comparison(changes, subjects={"picture": "pictures"}, pictures=copies)


def _pixels(png: bytes) -> object:
    from io import BytesIO

    from PIL import Image

    try:
        with Image.open(BytesIO(png)) as image:
            return image.size, image.convert("RGBA").tobytes()
    except OSError:
        return png
