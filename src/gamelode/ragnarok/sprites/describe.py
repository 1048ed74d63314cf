"""The actions of `sprite.json`, as plain values. `model` says what they mean."""

from collections.abc import Mapping
from functools import cache, lru_cache

import orjson

from gamelode.ragnarok.formats.act import Anchor, Frame, Layer
from gamelode.ragnarok.sprites.sheet import Cell, Sheet
from gamelode.ragnarok.sprites.sprite import Sprite
from gamelode.ragnarok.sprites.timing import frame_ms

Json = dict[str, object]


def describe_actions(sprite: Sprite, sheet: Sheet, animations: Mapping[int, str]) -> list[Json]:
    """Actions and frames repeat one another, and each is described once."""

    @cache
    def describe_frame(frame: Frame, cell: Cell) -> Json:
        (x, y, width, height), (_, window) = sheet.places[cell], cell
        return {
            "x": x,
            "y": y,
            "width": width,
            "height": height,
            "originX": -window.x,
            "originY": -window.y,
            "sound": sprite.events[frame.event] if 0 <= frame.event < len(sprite.events) else None,
            "anchors": _anchors(frame.anchors),
            "layers": [_layer(sprite, layer) for layer in frame.layers],
        }

    frames = {
        number: orjson.Fragment(orjson.dumps([*map(describe_frame, sprite.actions[number].frames, strip)]))
        for number, strip in sheet.strips.items()
    }
    return [
        {
            "name": label.name,
            "motion": label.motion,
            "direction": label.direction,
            "delay": _stored(action.delay),
            "frameMs": frame_ms(action.delay),
            "headTurns": sprite.turns_head(number),
            "animation": animations.get(number),
            "frames": frames[sprite.originals[number]],
        }
        for number, (action, label) in enumerate(zip(sprite.actions, sprite.labels, strict=True))
    ]


@lru_cache(maxsize=4_096)
def _anchors(anchors: tuple[Anchor, ...]) -> list[Json]:
    return [{"x": anchor.x, "y": anchor.y} for anchor in anchors]


def _layer(sprite: Sprite, layer: Layer) -> Json:
    x, y, _, mirror, tint, scale_x, scale_y, angle, _, _ = layer
    return {
        "image": sprite.image_number(layer),
        "x": x,
        "y": y,
        "mirror": mirror,
        "scaleX": _stored(scale_x),
        "scaleY": _stored(scale_y),
        "angle": angle,
        "tint": tint,
    }


@lru_cache(maxsize=4_096)
def _stored(number: float | None) -> float | None:
    """A 32-bit float with only the digits that it holds: 1.2, not 1.2000000476837158."""
    return number if number is None or number == 1 else float(f"{number:.7g}")
