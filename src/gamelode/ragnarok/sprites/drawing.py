"""A sprite's frames and animations, each measured and drawn only when it is asked for."""

from collections.abc import Iterable

import numpy as np

from gamelode.ragnarok.formats.act import Action
from gamelode.ragnarok.sprites.animation import Animator, Clip, Format, check_clips
from gamelode.ragnarok.sprites.composite import MAX_OFFSET, Compositor, Picture, Shape
from gamelode.ragnarok.sprites.limits import check_pixels
from gamelode.ragnarok.sprites.motions import HEAD_TURNS
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap, Sprite
from gamelode.ragnarok.sprites.timing import frame_ms

MAX_CANVAS_PIXELS = 3_000 * 3_000
MAX_DRAWN_PIXELS = 400_000_000
"""Over all layers of all distinct frames."""


class Drawing:
    def __init__(self, sprite: Sprite) -> None:
        self.sprite = sprite
        self._compositor = Compositor(sprite)
        self._clips: dict[Action, Clip] = {}
        self._drawn: dict[Shape, Bitmap] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        """About what has been measured so far."""
        far = (
            f"{self.sprite.name} has layers over {MAX_OFFSET:,} pixels from the origin, which are not drawn."
        )
        return (far,) if self._compositor.has_far_layers else ()

    def still(self, action: int = 0, frame: int = 0) -> Bitmap | None:
        """One frame without margins, or None if it shows nothing or there is no such frame."""
        pictures = self.whole(action).pictures[frame : frame + 1] if action < len(self.sprite.actions) else ()
        self.check_effort(pictures)
        return next((self.pixels(picture.shape) for picture in pictures if picture), None)

    def animation(self, action: int, format: Format) -> bytes | None:
        """One action's file, or None if it shows nothing or there is no such action."""
        if action >= len(self.sprite.actions):
            return None
        clip = self.played(action)
        self.check_effort(clip.pictures)
        check_clips([clip], format, self.sprite.name)
        return Animator(self.pixels, format).animate(clip)

    def whole(self, number: int) -> Clip:
        """All frames of an action."""
        action = self.sprite.actions[number]
        clip = self._clips.get(action)
        if clip is None:
            measure = self._compositor.measure
            clip = Clip.of([measure(frame.layers) for frame in action.frames], frame_ms(action.delay))
            if clip.canvas:
                check_pixels(
                    self.sprite.name, "the canvas of one action", clip.canvas.area, MAX_CANVAS_PIXELS
                )
            self._clips[action] = clip
        return clip

    def played(self, action: int) -> Clip:
        """The frames of an action's animation. Of the head's turns, it shows the one that looks ahead."""
        clip = self.whole(action)
        if not self.sprite.turns_head(action):
            return clip
        return Clip.of(clip.pictures[: len(clip.pictures) // HEAD_TURNS], clip.frame_ms)

    def check_effort(self, pictures: Iterable[Picture | None]) -> None:
        effort = sum(map(self._compositor.effort, {picture.shape for picture in pictures if picture}))
        check_pixels(self.sprite.name, "drawing its layers", effort, MAX_DRAWN_PIXELS)

    def pixels(self, shape: Shape) -> Bitmap:
        if shape not in self._drawn:
            self.paint(shape, np.zeros((shape.height, shape.width), PIXEL))
        return self._drawn[shape]

    def paint(self, shape: Shape, target: Bitmap) -> None:
        """Put the shape into a clear bitmap of its size. That bitmap is then kept, and not a copy."""
        if shape in self._drawn:
            target[:] = self._drawn[shape]
        else:
            self._compositor.draw(shape, target)
        self._drawn[shape] = target
