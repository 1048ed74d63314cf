"""Sprites the plain way: one process, Pillow for every layer, and Pillow's default saves.

python ro_sprites.py <client folder> <out>. It reads SPR 2.1 and ACT 2.5, which most real files are.
"""

import io
import json
import struct
import sys
from pathlib import Path
from typing import Any

from PIL import Image

Placed = tuple[Image.Image, int, int]


def read(file: io.BytesIO, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, file.read(struct.calcsize(layout)))


def read_spr(data: bytes) -> list[list[Image.Image]]:
    """The indexed images, and the RGBA ones."""
    file = io.BytesIO(data)
    indexed_count, rgba_count = read(file, "<4xHH")
    palette = bytes(level for place, level in enumerate(data[-1024:]) if place % 4 != 3)
    indexed, rgba = [], []
    for _ in range(indexed_count):
        width, height, length = read(file, "<3H")
        pixels = bytearray()
        codes = iter(file.read(length))
        for code in codes:
            if code:
                pixels.append(code)
            else:
                pixels += bytes(next(codes))
        image = Image.frombytes("P", (width, height), bytes(pixels))
        image.putpalette(palette)
        image.info["transparency"] = 0
        indexed.append(image.convert("RGBA"))
    for _ in range(rgba_count):
        width, height = read(file, "<HH")
        rgba.append(
            Image.frombytes("RGBA", (width, height), file.read(width * height * 4), "raw", "ABGR", 0, -1)
        )
    return [indexed, rgba]


def read_act(data: bytes) -> list[dict[str, Any]]:
    file = io.BytesIO(data)
    actions: list[dict[str, Any]] = []
    for _ in range(read(file, "<4xH10x")[0]):
        frames = []
        for _ in range(read(file, "<I")[0]):
            layers = [read(file, "<4i4B2f2i8x") for _ in range(read(file, "<32xI")[0])]
            event, count = read(file, "<ii")
            frames.append(
                {"layers": layers, "event": event, "anchors": [read(file, "<4x2i4x") for _ in range(count)]}
            )
        actions.append({"frames": frames})
    file.read(40 * read(file, "<i")[0])
    for action in actions:
        action["delay"] = read(file, "<f")[0]
    return actions


def place(images: list[list[Image.Image]], layer: tuple[Any, ...]) -> Placed:
    x, y, number, mirror, *tint, scale_x, scale_y, angle, image_type = layer
    image = images[image_type][number]
    if mirror:
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if tint != [255] * 4:
        image = image.point([value * level // 255 for level in tint for value in range(256)])
    if (scale_x, scale_y) != (1, 1):
        size = max(round(image.width * scale_x), 1), max(round(image.height * scale_y), 1)
        image = image.resize(size, Image.Resampling.NEAREST)
    if angle:
        image = image.rotate(-angle, expand=True)
    return image, x - (image.width + 1) // 2 + mirror, y - (image.height + 1) // 2


def save_sheet(rows: list[list[Image.Image]], path: Path) -> list[list[dict[str, int]]]:
    heights = [max(image.height for image in row) for row in rows]
    sheet = Image.new("RGBA", (max(sum(image.width for image in row) for row in rows), sum(heights)))
    boxes: list[list[dict[str, int]]] = []
    y = 0
    for row, height in zip(rows, heights, strict=True):
        boxes.append([])
        x = 0
        for image in row:
            sheet.paste(image, (x, y))
            boxes[-1].append({"x": x, "y": y, "width": image.width, "height": image.height})
            x += image.width
        y += height
    sheet.save(path)
    return boxes


def export(spr: Path, folder: Path) -> None:
    images, actions = read_spr(spr.read_bytes()), read_act(spr.with_suffix(".act").read_bytes())
    folder.mkdir(parents=True)
    rows = []
    for number, action in enumerate(actions):
        frames = [[place(images, layer) for layer in frame["layers"]] for frame in action["frames"]]
        placed = [layer for frame in frames for layer in frame]
        left, top = min(x for _, x, _ in placed), min(y for _, _, y in placed)
        right = max(x + image.width for image, x, _ in placed)
        bottom = max(y + image.height for image, _, y in placed)
        row = []
        for frame, described in zip(frames, action["frames"], strict=True):
            canvas = Image.new("RGBA", (right - left, bottom - top))
            for image, x, y in frame:
                canvas.alpha_composite(image, (x - left, y - top))
            row.append(canvas)
            described.update(originX=-left, originY=-top)
        gif = folder / f"{number:03}.gif"
        row[0].save(
            gif, save_all=True, append_images=row[1:], duration=action["delay"] * 24, loop=0, disposal=2
        )
        rows.append(row)

    for action, boxes in zip(actions, save_sheet(rows, folder / "sheet.png"), strict=True):
        for described, box in zip(action["frames"], boxes, strict=True):
            described.update(box)
    (own,) = save_sheet([images[0] + images[1]], folder / "images.png")
    (folder / "sprite.json").write_text(json.dumps({"images": own, "actions": actions}), encoding="utf-8")


if __name__ == "__main__":
    sprites, out = Path(sys.argv[1], "data", "sprite"), Path(sys.argv[2])
    for path in sorted(sprites.rglob("*.spr")):
        export(path, out / path.relative_to(sprites).with_suffix(""))
