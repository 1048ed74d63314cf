"""Small versions of pictures."""

import pytest
from PIL import Image

from gamelode.pictures.thumbnail import shrunk


@pytest.mark.parametrize(
    ("size", "small"),
    [((1024, 600), (256, 150)), ((30, 20), (30, 20)), ((16_384, 1), (256, 1)), ((2, 4096), (1, 256))],
)
def test_a_picture_keeps_its_shape_never_grows_and_never_vanishes(size, small):
    thumbnail = shrunk(Image.new("RGBA", size, "red"), (256, 256))

    assert thumbnail.size == small
    assert thumbnail.getpixel((0, 0)) == (255, 0, 0, 255)
