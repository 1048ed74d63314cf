"""Direct3D's blending, with no screen to blend into.

The game computes `texel * source factor + screen * target factor`. That always comes to
`light + screen * (1 - cover)`, so a layer is kept as those two: premultiplied RGBA, but with colours that
may exceed their alpha. A glow is light with no cover. Layers of this kind add up to one of the same kind.
"""

import numpy as np

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.maps.space import Floats
from gamelode.ragnarok.sprites.sprite import FAINTEST, PIXEL, Bitmap, channels

(
    ZERO,
    ONE,
    SOURCE_COLOUR,
    INVERSE_SOURCE_COLOUR,
    SOURCE_ALPHA,
    INVERSE_SOURCE_ALPHA,
    TARGET_ALPHA,
    INVERSE_TARGET_ALPHA,
    TARGET_COLOUR,
    INVERSE_TARGET_COLOUR,
    SATURATED_SOURCE_ALPHA,
    BOTH_SOURCE_ALPHA,
    BOTH_INVERSE_SOURCE_ALPHA,
) = range(1, 14)

_BOTH = {
    BOTH_SOURCE_ALPHA: (SOURCE_ALPHA, INVERSE_SOURCE_ALPHA),
    BOTH_INVERSE_SOURCE_ALPHA: (INVERSE_SOURCE_ALPHA, SOURCE_ALPHA),
}
"""Source factors that set the target's too."""


def light_and_cover(
    planes: Pixels, colour: tuple[int, int, int, int], blend: tuple[int, int]
) -> list[Pixels]:
    """The four planes of a layer, from those of its texture's RGBA.

    Cover is one number for all three colours, so a layer that would tint the screen only darkens it.
    """
    tinted = planes * (np.array(colour, np.float32) / np.float32(255 * 255))[:, None, None]
    rgb, alpha = tinted[:3], tinted[3]
    source, target = _BOTH.get(blend[0], blend)
    light, kept = rgb * _factor(source, rgb, alpha), _factor(target, rgb, alpha)
    if source in (TARGET_COLOUR, INVERSE_TARGET_COLOUR):
        kept = kept + (rgb if source == TARGET_COLOUR else -rgb)
    cover = np.clip(1 - (kept.mean(axis=0) if kept.ndim == 3 else kept), 0, 1)
    drawn = (planes[3] > 0) * np.float32(255)  # a clear texel is left out, whatever the factors
    return [(plane * drawn + np.float32(0.5)).astype(np.uint8) for plane in (*light, cover)]


def plane_gains(colour: tuple[int, int, int, int], blend: tuple[int, int]) -> tuple[float, ...] | None:
    """What a colour multiplies the four planes of a white layer by, or None if it does more than that."""
    *rgb, alpha = (channel / 255 for channel in colour)
    source, target = blend
    if source not in (ONE, SOURCE_ALPHA) or target not in (ZERO, ONE, INVERSE_SOURCE_ALPHA, TARGET_ALPHA):
        return None
    light = alpha if source == SOURCE_ALPHA else 1
    return (*(channel * light for channel in rgb), alpha if target == INVERSE_SOURCE_ALPHA else 1)


def _factor(kind: int, rgb: Floats, alpha: Floats) -> Floats:
    """Its value on a black screen. The screen is opaque, so its own alpha is 1."""
    if kind in (SOURCE_COLOUR, INVERSE_SOURCE_COLOUR):
        return rgb if kind == SOURCE_COLOUR else 1 - rgb
    if kind in (SOURCE_ALPHA, INVERSE_SOURCE_ALPHA):
        return alpha if kind == SOURCE_ALPHA else 1 - alpha
    return np.array(kind in (ONE, TARGET_ALPHA, INVERSE_TARGET_COLOUR), np.float32)


def lay_over(under: Bitmap, over: Bitmap) -> None:
    """Both are light and cover. Each step saturates, as on the screen."""
    below, above = channels(under), channels(np.ascontiguousarray(over))
    if over.max() >= FAINTEST:
        below[:] = (below * (255 - above[..., 3:].repeat(4, axis=2)).astype(np.uint16) + 127) // 255
    np.minimum(below, 255 - above, out=below)
    below += above


def as_rgba(layer: Bitmap) -> Bitmap:
    """Ordinary RGBA, which is exact over black. A glow becomes as opaque as it is bright."""
    planes = np.moveaxis(channels(layer), 2, 0).copy()
    alpha = planes.max(axis=0)
    colours = planes[:3] * (np.float32(255) / np.maximum(alpha, 1)) + np.float32(0.5)
    return np.dstack((*colours.astype(np.uint8), alpha)).view(PIXEL)[..., 0]
