"""A small version of a picture."""

from PIL import Image


def shrunk(
    image: Image.Image, largest: tuple[int, int], resample: Image.Resampling = Image.Resampling.BICUBIC
) -> Image.Image:
    """As `Image.thumbnail`, which in Pillow 13.1 leaves a very thin picture with no pixels at all."""
    scale = min(1, largest[0] / image.width, largest[1] / image.height)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    return image.resize(size, resample, reducing_gap=2)
