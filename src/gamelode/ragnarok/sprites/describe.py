"""The actions of `sprite.json`, as plain values. `model` says what they mean."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial

import orjson

from gamelode.ragnarok.formats.act import Anchor, Frame, Layer
from gamelode.ragnarok.sprites.sheet import Cell, Sheet
from gamelode.ragnarok.sprites.sprite import Sprite
from gamelode.ragnarok.sprites.timing import frame_ms

Json = dict[str, object]


def describe_actions(sprite: Sprite, sheet: Sheet, animations: Mapping[int, str]) -> list[Json]:
    """Frames repeat one another, and so do layers and anchors. Each is described once."""
    describe_layer = cache(partial(_layer, sprite))

    @cache
    def describe_frame(frame: Frame, cell: Cell) -> orjson.Fragment:
        (x, y, width, height), (_, window) = sheet.places[cell], cell
        described = {
            "x": x,
            "y": y,
            "width": width,
            "height": height,
            "originX": -window.x,
            "originY": -window.y,
            "sound": sprite.events[frame.event] if 0 <= frame.event < len(sprite.events) else None,
            "anchors": _anchors(frame.anchors),
            "layers": [*map(describe_layer, frame.layers)],
        }
        return orjson.Fragment(orjson.dumps(described))

    return [
        {
            "name": label.name,
            "motion": label.motion,
            "direction": label.direction,
            "delay": _stored(action.delay),
            "frameMs": frame_ms(action.delay),
            "headTurns": sprite.turns_head(number),
            "animation": animations.get(number),
            "frames": [*map(describe_frame, action.frames, sheet.strips[number])],
        }
        for number, (action, label) in enumerate(zip(sprite.actions, sprite.labels, strict=True))
    ]


@lru_cache(maxsize=4_096)
def _anchors(anchors: tuple[Anchor, ...]) -> list[Json]:
    return [{"x": anchor.x, "y": anchor.y} for anchor in anchors]


def _layer(sprite: Sprite, layer: Layer) -> Json:
    return {
        "image": sprite.image_number(layer),
        "x": layer.x,
        "y": layer.y,
        "mirror": layer.mirror,
        "scaleX": _stored(layer.scale_x),
        "scaleY": _stored(layer.scale_y),
        "angle": layer.angle,
        "tint": layer.tint,
    }


@lru_cache(maxsize=4_096)
def _stored(number: float | None) -> float | None:
    """A 32-bit float with only the digits that it holds: 1.2, not 1.2000000476837158."""
    return number if number is None or number == 1 else float(f"{number:.7g}")
