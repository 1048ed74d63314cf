"""The GRF cipher: one round of DES with a zero key and no swap, on some of an entry's 8-byte blocks.

A library's DES has sixteen rounds, so it is of no use. numpy is fast only on thousands of blocks a call,
which is why every function here takes many entries at once.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

Blocks = NDArray[np.uint64]
Indices = NDArray[np.int64]

HEAD_BLOCKS = 20
"""Both modes encipher this many blocks at the start."""
HEADER_MODE = 0
"""In place of a cycle: nothing after the head is touched."""

UNSHUFFLE = (3, 4, 6, 0, 1, 2, 5, 7)
_SWAPPED = bytes.fromhex("002b 0168 4877 60ff 6c80 b9c0 ebfe")
SWAP = np.frombuffer(bytes.maketrans(_SWAPPED, bytes(_SWAPPED[i ^ 1] for i in range(14))), np.uint8)
"""What a shuffled block's last byte becomes, in both directions."""

# The tables of FIPS 46-3. Bit 1 is the top bit of byte 0; an S-box is four rows of sixteen hex digits.
_IP = [first - 8 * step for first in (58, 60, 62, 64, 57, 59, 61, 63) for step in range(8)]
_P = bytes.fromhex("1007 1415 1d0c 1c11 010f 171a 0512 1f0a 0208 180e 201b 0309 130d 1e06 160b 0419")
_S_BOXES = (
    "e4d12fb83a6c5907 0f74e2d1a6cb9538 41e8d62bfc973a50 fc8249175b3ea06d",
    "f18e6b34972dc05a 3d47f28ec01a69b5 0e7ba4d158c6932f d8a13f42b67c05e9",
    "a09e63f51dc7b428 d709346a285ecbf1 d6498f30b12c5ae7 1ad069874fe3b52c",
    "7de3069a1285bc4f d8b56f03472c1ae9 a690cb7df13e5284 3f06a1d8945bc72e",
    "2c417ab6853fd0e9 eb2c47d150fa3986 421bad78f9c5630e b8c71e2d6f09a453",
    "c1af92680d34e75b af427c9561de0b38 9ef528c3704a1db6 432c95fabe17608d",
    "4b2ef08d3c975a61 d0b7491ae35c2f86 14bdc37eaf680592 6bd814a7950fe23c",
    "d2846fb1a93e50c7 1fd8a374c56b0e92 7b419ce206adf358 21e74a8dfc90356b",
)


def _gather_tables() -> Blocks:
    """[byte of the block][its value] -> its bits of the right half, whose end bits repeat as in E."""
    tables = np.zeros((8, 256), np.uint64)
    values = np.arange(256, dtype=np.uint64)
    right = _IP[32:]
    for place, bit in enumerate(reversed([right[-1], *right, right[0]])):
        byte, index = divmod(bit - 1, 8)
        tables[byte] |= (values >> (7 - index) & 1) << place
    return tables


def _box_tables() -> Blocks:
    """[S-box][its six input bits] -> the bits of the block to flip: S, P and the inverse of IP in one."""
    bits = np.zeros((8, 64, 64), np.uint8)
    for box, digits in enumerate(_S_BOXES):
        rows = digits.split()
        outputs = np.array([int(rows[six >> 4 & 2 | six & 1][six >> 1 & 15], 16) for six in range(64)])
        for index in range(4):
            bits[box, :, _IP[_P.index(4 * box + index + 1)] - 1] = outputs >> (3 - index) & 1
    return np.packbits(bits, axis=2).view(np.uint64)[..., 0]


_GATHER, _BOXES = _gather_tables(), _box_tables()


def des_round(blocks: Blocks) -> Blocks:
    """Its own inverse: the right half is left as it is, and decides which bits of the left half flip."""
    right = np.zeros_like(blocks)
    for table, column in zip(_GATHER, blocks.view(np.uint8).reshape(-1, 8).T, strict=True):
        right |= table.take(column)
    result = blocks.copy()
    for box, table in enumerate(_BOXES):
        result ^= table.take(right.view(np.int64) >> (28 - 4 * box) & 63)
    return result


def mixed_cycle(packed: int) -> int:
    """In mixed mode every so-many-th block is enciphered. It follows the digits of the packed size."""
    digits = len(str(packed))
    return 1 if digits < 3 else digits + (1 if digits < 5 else 9 if digits < 7 else 15)


def touched_blocks(counts: Sequence[int], cycles: Sequence[int]) -> tuple[Indices, Indices]:
    """Which blocks are enciphered and which shuffled, in entries of `counts` blocks laid end to end."""
    count, cycle = np.array(counts, np.int64), np.array(cycles, np.int64)
    start = count.cumsum() - count
    entry, nth = _ranges(np.minimum(count, HEAD_BLOCKS))
    head = start[entry] + nth

    mixed = (cycle != HEADER_MODE) & (count > HEAD_BLOCKS)
    start, last, cycle = start[mixed], count[mixed] - 1, cycle[mixed]
    multiples_in_head = (HEAD_BLOCKS - 1) // cycle
    entry, nth = _ranges(last // cycle - multiples_in_head)
    cyclic = start[entry] + (multiples_in_head[entry] + 1 + nth) * cycle[entry]

    # The blocks that remain are numbered from 0, and numbers 7, 14, 21... are shuffled.
    others_in_head = HEAD_BLOCKS - 1 - multiples_in_head
    entry, nth = _ranges(np.maximum(last - last // cycle - others_in_head - 1, 0) // 7)
    other = others_in_head[entry] + 7 * (nth + 1)
    shuffled = start[entry] + other + other // (cycle[entry] - 1) + 1
    return np.concatenate((head, cyclic)), shuffled


def decipher(entries: Sequence[bytes], cycles: Sequence[int]) -> list[bytes]:
    """Undo the cipher on each entry. Bytes past its last whole block were never enciphered."""
    blocks = _join(entries)
    enciphered, shuffled = touched_blocks([len(entry) // 8 for entry in entries], cycles)
    blocks[enciphered] = des_round(blocks[enciphered])
    rows = blocks[shuffled].view(np.uint8).reshape(-1, 8).take(UNSHUFFLE, axis=1)
    rows[:, 7] = SWAP[rows[:, 7]]
    blocks[shuffled] = rows.view(np.uint64)[:, 0]
    return _split(blocks, entries)


def decipher_names(names: Sequence[bytes]) -> list[bytes]:
    """The names of a 0x102 or 0x103 table, where every block is enciphered and its nibbles swapped."""
    swapped = _join(names).view(np.uint8)
    blocks = des_round((swapped << 4 | swapped >> 4).view(np.uint64))
    return [name.partition(b"\0")[0] for name in _split(blocks, names)]


def _ranges(lengths: Indices) -> tuple[Indices, Indices]:
    """The pairs `(i, n) for i, length in enumerate(lengths) for n in range(length)`, as two arrays."""
    owner = np.repeat(np.arange(len(lengths)), lengths)
    return owner, np.arange(len(owner)) - (lengths.cumsum() - lengths)[owner]


def _join(entries: Sequence[bytes]) -> Blocks:
    return np.frombuffer(bytearray().join(entry[: len(entry) & ~7] for entry in entries), np.uint64)


def _split(blocks: Blocks, entries: Sequence[bytes]) -> list[bytes]:
    bounds = pairwise(accumulate((len(entry) // 8 for entry in entries), initial=0))
    return [
        blocks[start:end].tobytes() + entry[len(entry) & ~7 :]
        for entry, (start, end) in zip(entries, bounds, strict=True)
    ]
