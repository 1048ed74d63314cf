"""Raw LZ4 blocks, the only kind of LZ4 that the game uses. A block does not record its own decoded size."""

import lz4.block

from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes

MAX_DECODED_BYTES = 128 << 20
_BEST_RATIO = 255  # each further byte of a match length stands for 255 bytes


def decompress(block: Bytes, size: int, source: str, offset: int | None = None) -> bytes:
    """Exactly `size` bytes. A size that is absurd for the block is refused before memory is taken."""
    if size > MAX_DECODED_BYTES:
        raise FormatError(source, f"{size:,} decoded bytes pass the limit of {MAX_DECODED_BYTES:,}.", offset)
    if not 0 < size <= len(block) * _BEST_RATIO:
        raise FormatError(source, f"{len(block):,} bytes of LZ4 cannot decode to {size:,} bytes.", offset)
    data = decompress_up_to(block, size, source, offset)
    if len(data) != size:
        raise FormatError(source, f"expected {size:,} bytes from LZ4, found {len(data):,}.", offset)
    return data


def decompress_up_to(block: Bytes, limit: int, source: str, offset: int | None = None) -> bytes:
    """A block whose decoded size is not known."""
    try:
        data: bytes = lz4.block.decompress(block, uncompressed_size=min(limit, len(block) * _BEST_RATIO))
    except lz4.block.LZ4BlockError:
        problem = f"the {len(block):,} bytes of LZ4 are damaged, or decode to more than {limit:,} bytes."
        raise FormatError(source, problem, offset) from None
    return data
