"""A sprite's frames and animations, each measured and drawn only when it is asked for."""

from collections.abc import Iterable

from gamelode.ragnarok.sprites.animation import Animator, Clip, Format, check_clips
from gamelode.ragnarok.sprites.boxes import Box
from gamelode.ragnarok.sprites.composite import MAX_OFFSET, Compositor, Picture
from gamelode.ragnarok.sprites.limits import check_pixels
from gamelode.ragnarok.sprites.motions import HEAD_TURNS
from gamelode.ragnarok.sprites.sprite import Bitmap, Sprite
from gamelode.ragnarok.sprites.timing import frame_ms

MAX_CANVAS_PIXELS = 3_000 * 3_000
MAX_DRAWN_PIXELS = 400_000_000
"""Over all layers of all distinct frames."""


class Drawing:
    def __init__(self, sprite: Sprite, compositor: Compositor | None = None) -> None:
        """`compositor` is that of an earlier sprite with the same images."""
        self.sprite = sprite
        self._compositor = compositor or Compositor(sprite)
        self._compositor.turn_to(sprite)
        self.art, self.pixels = self._compositor.art, self._compositor.pixels
        self._clips: dict[int, Clip] = {}

    @property
    def warnings(self) -> tuple[str, ...]:
        """About what has been measured so far."""
        far = (
            f"{self.sprite.name} has layers over {MAX_OFFSET:,} pixels from the origin, which are not drawn."
        )
        return (far,) if self._compositor.has_far_layers else ()

    def still(self, action: int = 0) -> Bitmap | None:
        """An action's first frame without margins, or None if it shows nothing or there is no such frame."""
        actions = self.sprite.actions
        picture = self.picture(action, 0) if action < len(actions) and actions[action].frames else None
        return self.pixels(picture.shape) if picture else None

    def picture(self, action: int, frame: int) -> Picture | None:
        """One frame, checked for drawing. The action's other frames are not measured."""
        picture = self._compositor.measure(self.sprite.actions[action].frames[frame].layers)
        self._check_canvas(picture.box if picture else None)
        self.check_effort([picture])
        return picture

    def animation(self, action: int, format: Format, canvas: Box | None = None) -> bytes | None:
        """One action's file. None if there is no such action, or if it has no `canvas` and shows nothing."""
        if action >= len(self.sprite.actions):
            return None
        clip = self.played(action)
        if canvas:
            clip = Clip(clip.pictures or (None,), clip.frame_ms, canvas)
        self.check_effort(clip.pictures)
        check_clips([clip], format, self.sprite.name)
        return Animator(self.pixels, format).animate(clip)

    def whole(self, number: int) -> Clip:
        """All frames of an action."""
        clip = self._clips.get(number)
        if clip is None:
            (frames, delay), measure = self.sprite.actions[number], self._compositor.measure
            clip = Clip.of([measure(frame.layers) for frame in frames], frame_ms(delay))
            self._check_canvas(clip.canvas)
            self._clips[number] = clip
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

    def _check_canvas(self, canvas: Box | None) -> None:
        if canvas:
            check_pixels(self.sprite.name, "the canvas of one action", canvas.area, MAX_CANVAS_PIXELS)
