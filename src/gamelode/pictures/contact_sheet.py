"""Many pictures on one page, each above its name."""

import io
import math
from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gamelode.pictures.png import encode_png
from gamelode.pictures.thumbnail import shrunk

_GAP, _LABEL_HEIGHT = 12, 24
_PAGE, _CARD, _TEXT = "#1c1e26", "#343846", "#e8e8ee"  # the card shows where a picture is clear
_FONT, _DIGITS = ImageFont.load_default(13), ImageFont.load_default_imagefont()


def contact_sheet(files: Mapping[str, bytes], largest: tuple[int, int], most_columns: int) -> bytes:
    """Of our own PNGs and GIFs, by label."""
    distinct = {file: _thumbnail(file, largest) for file in set(files.values())}
    thumbnails = {label: distinct[file] for label, file in files.items()}
    width, height = largest[0], max((image.height for image in thumbnails.values()), default=0)
    step_x, step_y = width + _GAP, height + _LABEL_HEIGHT + _GAP // 2
    columns = min(max(len(thumbnails), 1), most_columns)
    size = _GAP + columns * step_x, _GAP + math.ceil(len(thumbnails) / columns) * step_y
    sheet = Image.new("RGB", size, _PAGE)
    draw = ImageDraw.Draw(sheet)
    for number, (label, image) in enumerate(thumbnails.items()):
        x, y = _GAP + number % columns * step_x, _GAP + number // columns * step_y
        draw.rectangle((x, y, x + width - 1, y + height - 1), _CARD)
        sheet.paste(image, (x + (width - image.width) // 2, y + (height - image.height) // 2), image)
        _write(draw, label, x + width / 2, y + height + _LABEL_HEIGHT / 2, width)
    return encode_png(np.asarray(sheet))


def _write(draw: ImageDraw.ImageDraw, label: str, x: float, y: float, width: int) -> None:
    """Centred on the point. Ids come by the thousand, and the bitmap font sets them several times as fast."""
    if label.isascii() and label.isdecimal():
        draw.text((x - _DIGITS.getlength(label) / 2, y - 6), label, _TEXT, _DIGITS)
    else:
        overflow = draw.textlength(label, _FONT) / width
        fitted = _FONT if overflow <= 1 else ImageFont.load_default(max(13 / overflow, 7))
        draw.text((x, y), label, _TEXT, fitted, anchor="mm")


def _thumbnail(file: bytes, largest: tuple[int, int]) -> Image.Image:
    return shrunk(Image.open(io.BytesIO(file)).convert("RGBA"), largest, Image.Resampling.LANCZOS)
