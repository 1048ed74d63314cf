"""Changed art, with a copy of each picture before and after."""

from pathlib import Path

from gamelode.notes.changes import Change, Comparison, Verb, paired


def load_pictures(folder: Path) -> dict[str, bytes]:
    """The pictures in an `images/` folder by path, without its contact sheets and hidden files."""
    paths = sorted(folder.rglob("[!_.]*.png"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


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
