import hashlib
import io
import json
import struct

import numpy as np
import pytest
import texture2ddecoder
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gamelode.afkj.formats.texture import SRGB, decode_texture, read_texture
from gamelode.demo.afkj.textures import wrap_blocks, write_texture
from gamelode.errors import FormatError
from gamelode.pictures.png import encode_png


def sha(pixels):
    return hashlib.sha256(pixels.tobytes()).hexdigest()


def distance(one, other):
    return np.abs(np.asarray(one, int) - np.asarray(other, int)).max()


@pytest.mark.parametrize("name", ["crab_6x6", "crab_8x8"])
def test_astc_vectors(shared, name):
    folder = shared / "afkj/vectors/texture"
    expected = json.loads((folder / "expected.json").read_bytes())["files"][f"{name}.ast"]
    data = (folder / f"{name}.ast").read_bytes()

    assert sha(decode_texture(data)) == expected["texture2ddecoderSrgb"]
    assert distance(decode_texture(data, linear=True), Image.open(folder / f"{name}.linear.png")) <= 1


def test_bc7_vector(shared):
    folder = shared / "afkj/vectors/texture"
    expected = json.loads((folder / "expected.json").read_bytes())["files"]["crab_bc7.dxt"]

    pixels = decode_texture((folder / "crab_bc7.dxt").read_bytes(), linear=True)

    assert sha(pixels) == expected["pillowAndTexture2ddecoderLinear"]


@pytest.mark.parametrize(("name", "code"), [("ferris_6x6", 0x0D), ("ferris_8x8", 0x0E)])
def test_another_encoders_blocks_match_arms_decoder(shared, name, code):
    blocks = (shared / f"afkj/astc/{name}.astc").read_bytes()[16:]

    pixels = decode_texture(wrap_blocks(blocks, 512, 512, code), linear=True)

    assert distance(pixels[::-1], Image.open(shared / f"afkj/astc/{name}.png").convert("RGBA")) <= 1


def test_srgb_table(shared):
    assert list(SRGB) == json.loads((shared / "afkj/vectors/srgb_table.json").read_bytes())


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(1, 70), st.integers(1, 70), st.sampled_from([6, 8]), st.integers(0, 255))
def test_what_we_write_reads_back(width, height, block, alpha):
    pixels = np.full((height, width, 4), (220, 140, 90, alpha), np.uint8)
    pixels[..., 1] += np.arange(height, dtype=np.uint8)[:, None]

    assert distance(decode_texture(write_texture(pixels, block)), pixels) <= 8  # ASTC is lossy


@pytest.mark.parametrize("code", [0x0A, 0x0B])
def test_etc1_in_several_bands_equals_one_decode(code):
    width, height = 301, 450
    blocks = np.random.default_rng(1).bytes(76 * 113 * 8)
    whole = Image.frombytes(
        "RGBA", (width, height), texture2ddecoder.decode_etc1(blocks, width, height), "raw", "BGRA"
    )

    pixels = decode_texture(wrap_blocks(blocks, width, height, code, b"DXT"), linear=True)

    assert distance(pixels[::-1], whole) == 0


def test_a_new_format_code_is_accepted_if_one_block_size_fits():
    texture = read_texture(wrap_blocks(bytes(25 * 25 * 16), 100, 100, 0x0C), "new.png")

    assert (texture.codec.name, texture.unknown_code) == ("ASTC 4x4", 0x0C)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "only 0 remain"),
        (b"<html>not found</html>", "expected an AST, DXT or PNG texture, found b'<htm'"),
        (wrap_blocks(bytes(16), 2, 2, 0x0C), "format 0x0c is unknown"),
        (wrap_blocks(bytes(16), 4, 4, 0x0B, b"DXT"), "4x4 in ETC1 is 8 bytes, not 16"),
        (wrap_blocks(bytes(16), 12, 6, 0x0D), "is 32 bytes, not 16"),
        (wrap_blocks(bytes(range(64)), 12, 12, 0x0D)[:-9], "LZ4"),
        (wrap_blocks(bytes(16), 0, 6, 0x0D), "found 0x6"),
        (struct.pack("<3sHHBi", b"AST", 65535, 65535, 0x0E, 1 << 30), "found 65535x65535"),
        (encode_png(np.zeros((40, 40), np.uint8))[:60], "the PNG does not decode"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_textures_are_named(data, message):
    with pytest.raises(FormatError, match=f"bad.png.*{message}"):
        decode_texture(data, "bad.png")


@pytest.mark.parametrize("shape", [(7, 5), (7, 5, 3), (1, 1, 4), (300, 1000, 4)])
@pytest.mark.parametrize("smooth", [True, False])
def test_pillow_reads_our_pngs(shape, smooth):
    pixels = np.random.default_rng(2).integers(0, 256, shape, np.uint8)

    image = Image.open(io.BytesIO(encode_png(pixels, smooth=smooth)))

    assert distance(image, pixels) == 0
    assert image.info == {"srgb": 0}
