"""The shape of `effect.json`."""

from typing import Literal

from gamelode.kinds.models import Model


class Canvas(Model):
    width: int
    height: int
    origin_x: int
    """With `originY`, the feet of the character that the effect plays on, from the top left corner."""
    origin_y: int
    scale: float
    """Below 1 if the effect was drawn smaller, to stay within a limit."""


class EffectManifest(Model):
    """One STR. Its source and textures are paths in the client, as under `ragnarok/files/`."""

    source: str
    animation: str | None
    """The file beside this one. It, `thumbnail` and `canvas` are null if nothing shows."""
    thumbnail: Literal["thumbnail.png"] | None
    canvas: Canvas | None
    frames: int
    frame_ms: float
    textures: list[str]
    missing: list[str]
    """The textures that the client lacks."""
