"""The two sheets: a sprite's own images, and its frames."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, repeat

from gamelode.ragnarok.sprites.boxes import Box, pack
from gamelode.ragnarok.sprites.collage import Corner, collage
from gamelode.ragnarok.sprites.composite import Picture, Shape
from gamelode.ragnarok.sprites.drawing import Drawing
from gamelode.ragnarok.sprites.limits import check_pixels
from gamelode.ragnarok.sprites.sprite import Sprite, is_indexed

MAX_HELD_PIXELS = 70_000_000
"""A sprite's images and its sheet together, at four bytes each."""
ROOMY_SHEET_PIXELS = 32_000_000
"""An action that would take more than its share of these is stored without the margins of its canvas.

Each action decides alone, so that a frame can be cut without measuring the others.
"""

_NO_CANVAS = Box(0, 0, 1, 1)


Cell = tuple[Picture | None, Box]
"""A frame's room in the sheet, and the window that it covers, counted from the sprite's feet."""
Strip = tuple[Cell, ...]
"""The frames of one action."""


class ImageSheet:
    """Where each of the SPR's images lies."""

    def __init__(self, sprite: Sprite) -> None:
        self.images = sprite.images
        self.whole, self.places = pack([image.shape[::-1] for image in sprite.images])
        _check_size(self.whole, sprite)
        last = max((int(image.max(initial=0)) for image in self.images if is_indexed(image)), default=0)
        self.palette = sprite.palette[: last + 1]
        """Without the unused colours at its end, which would lengthen each sheet's file."""

    @cached_property
    def png(self) -> bytes:
        placed = zip(self.images, self.places, strict=True)
        return collage(self.whole, [(image, [place[:2]]) for image, place in placed], self.palette)


class Sheet:
    """Where each frame lies. Nothing is drawn until `png`."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.strips = {number: strip(drawing, number) for number in dict.fromkeys(drawing.sprite.originals)}
        """By action, without those that repeat an earlier one."""
        cells = _by_shape(dict.fromkeys(chain.from_iterable(self.strips.values())))
        drawing.check_effort(picture for picture, _ in cells)
        self.whole, places = pack([window[2:] for _, window in cells])
        _check_size(self.whole, drawing.sprite)
        self.places = dict(zip(cells, places, strict=True))

    def pictures(self) -> Iterator[tuple[Picture, int, int]]:
        """Each picture, and where its top left corner lies."""
        for (picture, window), place in self.places.items():
            if picture:
                yield picture, place.x + picture.box.x - window.x, place.y + picture.box.y - window.y

    def png(self) -> bytes:
        corners: dict[Shape, list[Corner]] = {}
        for (shape, _), x, y in self.pictures():
            corners.setdefault(shape, []).append((x, y))
        pieces = [(self.drawing.art(shape), places) for shape, places in corners.items()]
        return collage(self.whole, pieces, self.drawing.sprite.palette)


def strip(drawing: Drawing, action: int) -> Strip:
    """The action's frames, on its one canvas."""
    pictures, _, canvas = drawing.whole(action)
    share = ROOMY_SHEET_PIXELS // max(len(drawing.sprite.actions), 2)
    if canvas and canvas.area * len(pictures) > share and canvas.area * len(set(pictures)) > share:
        return tuple((picture, picture.box if picture else _NO_CANVAS) for picture in pictures)
    return tuple(zip(pictures, repeat(canvas or _NO_CANVAS)))


def _by_shape(cells: Iterable[Cell]) -> list[Cell]:
    """Those that show one shape go together, since a shape compresses well beside its copies."""
    groups: dict[Shape | None, list[Cell]] = {}
    for cell in cells:
        picture, _ = cell
        groups.setdefault(picture.shape if picture else None, []).append(cell)
    return list(chain.from_iterable(groups.values()))


def _check_size(whole: Box, sprite: Sprite) -> None:
    held = whole.area + sum(image.size for image in sprite.images)
    check_pixels(sprite.name, "its images and sheet", held, MAX_HELD_PIXELS)
