"""Sprites and characters, which draw only what is asked for."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from typing import Any

import orjson
from PIL import Image

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.dress import wear
from gamelode.ragnarok.characters.outfit import Outfit
from gamelode.ragnarok.sprites import sprite
from gamelode.ragnarok.sprites.animation import on_canvas
from gamelode.ragnarok.sprites.boxes import Box
from gamelode.ragnarok.sprites.drawing import Drawing
from gamelode.ragnarok.sprites.export import Export
from gamelode.ragnarok.sprites.layers import as_image
from gamelode.ragnarok.sprites.sheet import Strip, strip
from gamelode.reading.fingerprint import digest_value
from gamelode.version import VERSION

Canvas = tuple[int, int, int, int]
"""A width, a height, and the feet's x and y from the top left corner. What lies outside is cut off."""

_MAX_CANVAS_SIDE = 2_048
_ONE_PIXEL = Box(0, 0, 1, 1)


class Sprite:
    """From `Client.sprite`. An action or a frame that it lacks raises IndexError."""

    def __init__(self, decoded: sprite.Sprite, content: object) -> None:
        self._drawing = Drawing(decoded)
        self._content = content

    @cached_property
    def key(self) -> str:
        """For an ETag or a cache. It changes with the files, their placing and gamelode's version."""
        return digest_value([VERSION, self._content])

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """As `motions=all` writes it to `sprite.json`. It measures every action."""
        return dict(orjson.loads(self._export.manifest()))

    @cached_property
    def files(self) -> dict[str, bytes]:
        """All that `ro_sprites motions=all` writes for it, by file name."""
        return dict(self._export.files())

    def frame(self, action: int, frame: int) -> Image.Image:
        """One composited frame, as it is in the sheet."""
        picture, window = self._strip(action)[frame]
        self._drawing.check_effort([picture])
        return as_image(on_canvas(picture, window, self._drawing.pixels))

    def frames(self, action: int) -> list[Image.Image]:
        return [self.frame(action, number) for number in range(len(self._strip(action)))]

    def origin(self, action: int, frame: int) -> tuple[int, int]:
        """Where the feet are, from the frame's top left corner."""
        _, window = self._strip(action)[frame]
        return -window.x, -window.y

    def png(self, action: int = 0, frame: int = 0, *, canvas: Canvas | None = None) -> bytes:
        """One frame as a PNG file. Without a canvas it has no margins."""
        picture = self._drawing.picture(action, frame)
        if picture and not canvas:
            return sprite.png(self._drawing.pixels(picture.shape))
        return sprite.png(on_canvas(picture, _box(canvas) if canvas else _ONE_PIXEL, self._drawing.pixels))

    def gif(self, action: int = 0, *, canvas: Canvas | None = None) -> bytes | None:
        """The action as a GIF file. Without a canvas it is None if it shows nothing."""
        self._drawing.whole(action)  # which raises IndexError
        return self._drawing.animation(action, "gif", _box(canvas) if canvas else None)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._drawing.sprite.name}>"

    @cached_property
    def _strip(self) -> Callable[[int], Strip]:
        return cache(partial(strip, self._drawing))

    @cached_property
    def _export(self) -> Export:
        return Export(self._drawing.sprite)


class Character(Sprite):
    """From `Client.character`."""

    def __init__(self, outfit: Outfit, problems: Iterable[str]) -> None:
        super().__init__(wear(outfit), outfit.content)
        self.warnings = [*problems, *self._drawing.sprite.warnings]
        """What it is drawn without, and why."""
        self.missing = list(outfit.missing)
        """The ids that were asked for and that the client lacks, such as "headgear 8"."""


def _box(canvas: Canvas) -> Box:
    whole = len(canvas) == 4 and all(isinstance(number, int) for number in canvas)
    if not whole or not all(0 < side <= _MAX_CANVAS_SIDE for side in canvas[:2]):
        raise GamelodeError(
            f"The canvas is {str(canvas)[:60]}.",
            f"Give (width, height, x, y) in whole pixels, with sides from 1 to {_MAX_CANVAS_SIDE:,}.",
        )
    width, height, x, y = canvas
    return Box(-x, -y, width, height)
