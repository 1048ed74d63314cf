"""Many pictures on one page, each above its name."""

import math
from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gamelode.afkj.formats.texture import read_png
from gamelode.png import encode_png

_LARGEST = (135, 186)  # three quarters of a portrait
_GAP, _LABEL_HEIGHT, _MOST_COLUMNS = 12, 24, 10
_PAGE, _CARD, _TEXT = "#1c1e26", "#343846", "#e8e8ee"  # the card shows where a picture is clear


def contact_sheet(pngs: Mapping[str, bytes]) -> bytes:
    thumbnails = {label: _thumbnail(png, label) for label, png in pngs.items()}
    width, height = _LARGEST[0], max((image.height for image in thumbnails.values()), default=0)
    step_x, step_y = width + _GAP, height + _LABEL_HEIGHT + _GAP // 2
    columns = min(max(len(pngs), 1), _MOST_COLUMNS)
    sheet = Image.new("RGB", (_GAP + columns * step_x, _GAP + math.ceil(len(pngs) / columns) * step_y), _PAGE)
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
    for number, (label, image) in enumerate(thumbnails.items()):
        x, y = _GAP + number % columns * step_x, _GAP + number // columns * step_y
        draw.rectangle((x, y, x + width - 1, y + height - 1), _CARD)
        sheet.paste(image, (x + (width - image.width) // 2, y + (height - image.height) // 2), image)
        overflow = draw.textlength(label, font) / width
        fitted = font if overflow <= 1 else ImageFont.load_default(max(13 / overflow, 7))
        draw.text((x + width / 2, y + height + _LABEL_HEIGHT / 2), label, _TEXT, fitted, anchor="mm")
    return encode_png(np.asarray(sheet))


def _thumbnail(png: bytes, label: str) -> Image.Image:
    image = Image.fromarray(read_png(png, label))
    image.thumbnail(_LARGEST, Image.Resampling.LANCZOS)
    return image
