"""Pictures that paint programs really write, and that the game shows."""

import struct

import pytest

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.formats.spr import read_spr

BLACK, RED, BLUE = [0, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255]


def tga(packets):
    return struct.pack("<3B5x4H2B", 2, 0, 10, 0, 0, 3, 2, 32, 0x28) + b"id" + packets


def rle_bmp(runs, bits=8, missing=0):
    palette = bytes([0, 0, 0, 0, 0, 0, 255, 0])
    info = struct.pack("<IiiHHIIiiII", 40, 3, 3, 1, bits, 1 if bits == 8 else 2, len(runs), 0, 0, 2, 0)
    return b"BM" + struct.pack("<I4xI", 62 + len(runs) + missing, 62) + info + palette + runs


def test_a_tga_run_may_cross_a_row():
    blue, red = b"\xff\0\0\xff", b"\0\0\xff\xff"

    assert read_bitmap(tga(b"\x83" + blue + b"\x01" + red + blue), "x").tolist() == [
        [BLUE] * 3,
        [BLUE, RED, BLUE],
    ]
    with pytest.raises(FormatError, match="cannot be decoded"):
        read_bitmap(tga(b"\x83" + blue), "x")


@pytest.mark.parametrize(("bits", "ending"), [(8, b"\0\1"), (8, b"\0\1\0\0"), (8, b""), (4, b"\0\1")])
def test_an_rle_bitmap_may_end_before_its_last_pixel(bits, ending):
    red = b"\x01" if bits == 8 else b"\x11"

    pixels = read_bitmap(rle_bmp(b"\3" + red + b"\0\0\1" + red + ending, bits), "x")

    assert pixels.tolist() == [[BLACK] * 3, [RED, BLACK, BLACK], [RED] * 3]


def test_an_rle_bitmap_that_was_cut_short_is_damaged():
    with pytest.raises(FormatError, match="cannot be decoded"):
        read_bitmap(rle_bmp(b"\3\1", missing=10), "x")


def test_a_protected_sprite_is_not_called_damaged():
    with pytest.raises(FormatError, match="enciphered by a server's protection") as raised:
        read_spr(b"HA\1\0" + bytes(40), "hat.spr")

    assert "damaged" not in str(raised.value)
