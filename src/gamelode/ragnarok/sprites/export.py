"""The files of a sprite's folder. `model` describes the JSON."""

from collections.abc import Iterable, Iterator

import orjson

from gamelode.png import encode_png
from gamelode.ragnarok.formats.act import Frame, Layer
from gamelode.ragnarok.sprites.animation import EXTENSIONS, Animator, Format
from gamelode.ragnarok.sprites.boxes import Box, ink
from gamelode.ragnarok.sprites.motions import HEAD_TURNS
from gamelode.ragnarok.sprites.sheet import Cell, Sheet, draw_sheet, pack_images
from gamelode.ragnarok.sprites.sprite import Bitmap, Sprite, channels
from gamelode.ragnarok.sprites.timing import frame_ms

Json = dict[str, object]


def export_sprite(sprite: Sprite, animation: Format = "gif") -> tuple[dict[str, bytes], tuple[str, ...]]:
    """The sprite's files by name, and the warnings about it."""
    sheet = draw_sheet(sprite)
    files = {"sheet.png": _png(sheet.bitmap)} if sprite.actions else {}
    actions = list(_actions(sprite, sheet, animation, files))

    atlas, images = pack_images(sprite)
    files["images.png"] = _png(atlas)

    shown, boxes = (sheet.bitmap, sheet.pictures.values()) if actions else (atlas, images)
    thumbnail = _first_visible(shown, boxes)
    if thumbnail:
        files["thumbnail.png"] = _png(thumbnail.of(shown))

    manifest = {
        "kind": sprite.kind,
        "sources": sprite.sources,
        "thumbnail": thumbnail and thumbnail._asdict(),
        "indexedImages": len(sprite.indexed),
        "images": [box._asdict() for box in images],
        "actions": actions,
    }
    files["sprite.json"] = orjson.dumps(manifest, option=orjson.OPT_APPEND_NEWLINE)
    return files, sprite.warnings + sheet.warnings


def _actions(sprite: Sprite, sheet: Sheet, format: Format, files: dict[str, bytes]) -> Iterator[Json]:
    """Describe each action, and add its animation to `files`."""
    animator = Animator(sheet, format, sprite.sources[-1])
    for number, (action, label, cells) in enumerate(
        zip(sprite.actions, sprite.labels, sheet.strips, strict=True)
    ):
        head_turns = label.turns_head and len(cells) > 0 and len(cells) % HEAD_TURNS == 0
        played = cells[: len(cells) // HEAD_TURNS] if head_turns else cells
        ms = frame_ms(action.delay)
        name = f"{number:03}-{label.name}.{EXTENSIONS[format]}"
        if animation := animator.animate([cell.picture for cell in played], ms):
            files[name] = animation
        yield {
            "name": label.name,
            "motion": label.motion,
            "direction": label.direction,
            "delay": _stored(action.delay),
            "frameMs": ms,
            "headTurns": head_turns,
            "animation": name if animation else None,
            "frames": [
                _frame(sprite, frame, cell, sheet.places[cell])
                for frame, cell in zip(action.frames, cells, strict=True)
            ],
        }


def _frame(sprite: Sprite, frame: Frame, cell: Cell, place: Box) -> Json:
    return {
        **place._asdict(),
        "originX": -cell.window.x,
        "originY": -cell.window.y,
        "sound": sprite.events[frame.event] if 0 <= frame.event < len(sprite.events) else None,
        "anchors": [{"x": anchor.x, "y": anchor.y} for anchor in frame.anchors],
        "layers": [_layer(sprite, layer) for layer in frame.layers],
    }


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


def _stored(number: float | None) -> float | None:
    """A 32-bit float with only the digits that it holds: 1.2, not 1.2000000476837158."""
    return number and float(f"{number:.7g}")


def _first_visible(bitmap: Bitmap, boxes: Iterable[Box]) -> Box | None:
    return next((box.moved(place.x, place.y) for place in boxes if (box := ink(place.of(bitmap)))), None)


def _png(bitmap: Bitmap) -> bytes:
    return encode_png(channels(bitmap), smooth=False)
