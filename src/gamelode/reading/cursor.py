"""A bounds-checked position in a byte string, which names the file and offset in each error."""

import struct
from typing import Any, Literal

from gamelode.errors import FormatError

Bytes = bytes | bytearray | memoryview

_SCALARS = {order: {code: struct.Struct(order + code) for code in "BHIiqfd"} for order in "<>"}


class Cursor:
    """Reads `data` front to back. Each `what` names the field, for the error if it is not there."""

    __slots__ = ("_scalars", "data", "offset", "source")

    def __init__(self, data: Bytes, source: str, offset: int = 0, order: Literal["<", ">"] = "<") -> None:
        self.data = memoryview(data)
        self.source = source
        self.offset = offset
        self._scalars = _SCALARS[order]

    @property
    def remaining(self) -> int:
        return len(self.data) - self.offset

    def error(self, problem: str, offset: int | None = None, hint: str = "") -> FormatError:
        return FormatError(self.source, problem, self.offset if offset is None else offset, hint)

    def skip(self, size: int, what: str) -> int:
        """Step over `size` bytes and return where they start."""
        start = self.offset
        if size < 0:
            raise self.error(f"{what} has the negative size {size:,}.")
        if start + size > len(self.data):
            raise self.error(
                f"{size:,} bytes are needed for {what}, but only {max(self.remaining, 0):,} remain."
            )
        self.offset = start + size
        return start

    def seek(self, offset: int, what: str) -> None:
        if not 0 <= offset <= len(self.data):
            raise self.error(
                f"{what} is said to be at byte {offset:,}, outside the {len(self.data):,} bytes."
            )
        self.offset = offset

    def view(self, size: int, what: str) -> memoryview:
        """The next `size` bytes, not copied."""
        return self.data[self.skip(size, what) : self.offset]

    def take(self, size: int, what: str) -> bytes:
        return bytes(self.view(size, what))

    def cstring(self, what: str, limit: int = 4096) -> bytes:
        """The bytes up to the next NUL, which is consumed."""
        text, nul, _ = bytes(self.data[self.offset : self.offset + limit]).partition(b"\0")
        if not nul:
            raise self.error(f"{what} has no closing NUL within {len(text):,} bytes.")
        self.offset += len(text) + 1
        return text

    def expect(self, magic: bytes, what: str) -> None:
        found = bytes(self.data[self.offset : self.offset + len(magic)])
        if found != magic:
            raise self.error(f"expected {what} {magic!r}, found {found!r}.")
        self.offset += len(magic)

    def unpack(self, layout: struct.Struct, what: str) -> tuple[Any, ...]:
        return layout.unpack_from(self.data, self.skip(layout.size, what))

    def count(self, what: str, item_size: int) -> int:
        """A 32-bit count of items that take at least `item_size` bytes each, refused if they cannot fit."""
        start = self.offset
        count = self.i32(f"the number of {what}")
        if not 0 <= count * item_size <= self.remaining:
            raise self.error(
                f"{count:,} {what} cannot fit in the {self.remaining:,} bytes that remain.", start
            )
        return count

    def _integer(self, code: str, what: str) -> int:
        value: int = self.unpack(self._scalars[code], what)[0]
        return value

    def u8(self, what: str) -> int:
        return self._integer("B", what)

    def u16(self, what: str) -> int:
        return self._integer("H", what)

    def u32(self, what: str) -> int:
        return self._integer("I", what)

    def i32(self, what: str) -> int:
        return self._integer("i", what)

    def i64(self, what: str) -> int:
        return self._integer("q", what)

    def f32(self, what: str) -> float:
        return float(self.unpack(self._scalars["f"], what)[0])

    def f64(self, what: str) -> float:
        return float(self.unpack(self._scalars["d"], what)[0])
