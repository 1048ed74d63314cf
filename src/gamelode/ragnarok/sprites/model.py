"""The shape of `sprite.json`. The schema comes from here; `export` writes plain dicts, which is faster."""

from gamelode.kinds.models import Model
from gamelode.ragnarok.sprites.motions import Direction, Kind


class SpriteBox(Model):
    """A rectangle of a picture, in pixels from its top left corner."""

    x: int
    y: int
    width: int
    height: int


class SpriteAnchor(Model):
    """A point on which other parts hang, counted from the origin."""

    x: int
    y: int


class SpriteLayer(Model):
    """One image of a frame, as the ACT stores it. A number that is not finite is null."""

    image: int | None
    """A place in `images`, or null if the SPR has no such image."""
    x: int
    y: int
    """The image's centre, counted from the origin. Down is positive."""
    mirror: bool
    scale_x: float | None
    scale_y: float | None
    angle: int
    """Degrees, clockwise."""
    tint: tuple[int, int, int, int]
    """Red, green, blue and alpha, each scaling its channel by tint / 255."""


class SpriteFrame(SpriteBox):
    """A composited frame in `sheet.png`. Frames that are the same share a rectangle."""

    origin_x: int
    origin_y: int
    """The sprite's feet, counted from the frame's top left corner. They may lie outside the frame."""
    sound: str | None
    """A sound file to play as the frame starts, or `atk` for the moment at which a blow lands."""
    anchors: list[SpriteAnchor]
    layers: list[SpriteLayer]
    """Back to front, including those that are not drawn."""


class SpriteAction(Model):
    name: str
    """The motion and the direction, such as `walk-sw`."""
    motion: str
    """Told from the sprite's folder and its number of actions. Unknown ones are `motion9` or `action3`."""
    direction: Direction | None
    """Where the sprite faces; `s` is the viewer. Null if the number of actions is no multiple of eight."""
    delay: float | None
    """Ticks a frame, as stored. Null if the file has none."""
    frame_ms: float
    """How long each frame lasts."""
    head_turns: bool
    """If true, each third of the frames is one turn of the head. Loop only one; the first looks ahead."""
    animation: str | None
    """The name of the animation file beside this one, or null if it shows nothing or was not asked for."""
    frames: list[SpriteFrame]


class SpriteManifest(Model):
    """A Ragnarok sprite: its images, and its actions frame by frame."""

    kind: Kind
    sources: list[str]
    """The client's SPR and ACT files that it is made from."""
    thumbnail: SpriteBox | None
    """Where `thumbnail.png` is cut from: `sheet.png`, or `images.png` if there are no actions."""
    indexed_images: int
    """How many of `images` are indexed. The rest are RGBA."""
    images: list[SpriteBox]
    """The SPR's own images, in `images.png`."""
    actions: list[SpriteAction]
    """In the order of the ACT. With none, there is no `sheet.png`."""
