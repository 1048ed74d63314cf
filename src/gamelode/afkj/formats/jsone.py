"""`.jsone` frames: the wrapper of loose settings, of each `igame.pkg` entry and of `mystical.codee`.

frame       FF FF FF FF, u32 length of the plaintext, ciphertext
plaintext   u32 prefix length, a prefix of unknown meaning, i32 decoded size, LZ4
"""

from array import array
from collections.abc import Callable
from functools import cache

import orjson

from gamelode.afkj.formats.lz4block import decompress
from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes, Cursor

MAGIC = b"\xff\xff\xff\xff"
HEADER_SIZE = 8
BLOCK_SIZE = 8
KEY = b"b8c0aeff2944d1614d6bc63dc6b0a537"  # these 32 characters, not the 16 bytes they spell


def read_frame(data: Bytes, source: str) -> bytes:
    """What the frame wraps. Its last block may be padded and encrypted, or short and left in clear."""
    cursor = Cursor(data, source)
    cursor.expect(MAGIC, "the frame signature")
    length = cursor.u32("the frame's length")
    start = cursor.skip(length, "the frame's content")
    stored = cursor.data[start : start + padded(length)]

    plain = Cursor(memoryview(on_whole_blocks(_decrypt(), stored))[:length], f"{source} (decrypted)")
    plain.skip(plain.u32("the prefix length"), "the prefix")
    size = plain.i32("the decoded size")
    return decompress(plain.data[plain.offset :], size, plain.source, plain.offset)


def read_jsone(data: Bytes, source: str) -> object:
    """The JSON value of a settings file."""
    text = read_frame(data, source).decode("utf-8-sig", "replace").strip("\0")
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise FormatError(source, f"the frame does not hold JSON: {error}.") from None


def padded(length: int) -> int:
    """`length` rounded up to whole cipher blocks."""
    return length + -length % BLOCK_SIZE


def on_whole_blocks(cipher: Callable[[bytes], bytes], data: Bytes) -> bytes:
    """Apply a standard Blowfish as the game's little-endian one. Bytes past the last whole block stay."""
    whole = len(data) - len(data) % BLOCK_SIZE
    return _swap_words(cipher(_swap_words(data[:whole]))) + data[whole:]


def _swap_words(data: Bytes) -> bytes:
    words = array("I")
    words.frombytes(data)
    words.byteswap()
    return words.tobytes()


@cache
def _decrypt() -> Callable[[bytes], bytes]:
    from Crypto.Cipher import Blowfish

    return Blowfish.new(KEY, Blowfish.MODE_ECB).decrypt
