"""The files of a sprite's folder. `model` describes the JSON."""

from collections.abc import Callable, Iterable, Iterator

import orjson

from gamelode.png import encode_png
from gamelode.ragnarok.formats.act import Frame, Layer
from gamelode.ragnarok.sprites.animation import EXTENSIONS, Animator, Clip, Format, check_clips
from gamelode.ragnarok.sprites.boxes import Box, ink
from gamelode.ragnarok.sprites.motions import HEAD_TURNS
from gamelode.ragnarok.sprites.sheet import Cell, Sheet, draw_sheet, pack_images
from gamelode.ragnarok.sprites.sprite import Bitmap, Sprite, channels
from gamelode.ragnarok.sprites.timing import frame_ms

Json = dict[str, object]


def export_sprite(
    sprite: Sprite, animation: Format = "gif", warn: Callable[[str], object] = lambda _: None
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, one at a time, since a boss's come to many megabytes."""
    images_png, images = _images(sprite)  # first, so that the two large bitmaps never meet in memory
    sheet = draw_sheet(sprite)
    clips = [_clip(sprite, sheet, number) for number in range(len(sprite.actions))]
    check_clips(clips, animation, sprite.name)
    for warning in sprite.warnings + sheet.warnings:
        warn(warning)
    yield "images.png", images_png

    animator = Animator(sheet, animation)
    actions = []
    for number, (label, clip) in enumerate(zip(sprite.labels, clips, strict=True)):
        file = animator.animate(clip)
        name = f"{number:03}-{label.name}.{EXTENSIONS[animation]}"
        actions.append(_action(sprite, sheet, number, name if file else None))
        if file:
            yield name, file

    if actions:
        yield "sheet.png", _png(sheet.bitmap)
        thumbnail = _first_visible((place.of(sheet.bitmap), place) for place in sheet.pictures.values())
    else:
        thumbnail = _first_visible(zip(sprite.images, images, strict=True))
    if thumbnail:
        yield "thumbnail.png", _png(thumbnail[0])

    manifest = {
        "kind": sprite.kind,
        "sources": sprite.sources,
        "thumbnail": thumbnail and thumbnail[1]._asdict(),
        "indexedImages": len(sprite.indexed),
        "images": [box._asdict() for box in images],
        "actions": actions,
    }
    yield "sprite.json", orjson.dumps(manifest, option=orjson.OPT_APPEND_NEWLINE)


def _images(sprite: Sprite) -> tuple[bytes, list[Box]]:
    bitmap, places = pack_images(sprite)
    return _png(bitmap), places


def _png(bitmap: Bitmap) -> bytes:
    return encode_png(channels(bitmap), smooth=False)


def _first_visible(placed: Iterable[tuple[Bitmap, Box]]) -> tuple[Bitmap, Box] | None:
    """The first bitmap that shows something and its place, both cropped to what it shows."""
    for bitmap, place in placed:
        if visible := ink(bitmap):
            return visible.of(bitmap), visible.moved(place.x, place.y)
    return None


def _turns_head(sprite: Sprite, number: int) -> bool:
    return sprite.labels[number].turns_head(len(sprite.actions[number].frames))


def _clip(sprite: Sprite, sheet: Sheet, number: int) -> Clip:
    cells = sheet.strips[number]
    played = cells[: len(cells) // HEAD_TURNS] if _turns_head(sprite, number) else cells
    return Clip([cell.picture for cell in played], frame_ms(sprite.actions[number].delay))


def _action(sprite: Sprite, sheet: Sheet, number: int, animation: str | None) -> Json:
    action, label = sprite.actions[number], sprite.labels[number]
    return {
        "name": label.name,
        "motion": label.motion,
        "direction": label.direction,
        "delay": _stored(action.delay),
        "frameMs": frame_ms(action.delay),
        "headTurns": _turns_head(sprite, number),
        "animation": animation,
        "frames": [
            _frame(sprite, frame, cell, sheet.places[cell])
            for frame, cell in zip(action.frames, sheet.strips[number], strict=True)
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
    return number if number is None or number == 1 else float(f"{number:.7g}")
