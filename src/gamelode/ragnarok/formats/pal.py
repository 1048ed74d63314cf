"""PAL: 256 colours, either a dye in a file of its own or the end of an SPR."""

from dataclasses import dataclass

from gamelode.errors import FormatError

PALETTE_SIZE = 1024


@dataclass(frozen=True)
class Palette:
    entries: bytes
    """256 × (red, green, blue, unused), as stored."""

    def rgba(self) -> bytes:
        """The colours as drawn: index 0 is transparent, and every other is opaque.

        The fourth stored byte looks like alpha, but editors fill it with 0, with 255 or with leftovers.
        """
        colours = bytearray(self.entries)
        colours[3::4] = b"\xff" * 256
        colours[:4] = bytes(4)
        return bytes(colours)


def read_pal(data: bytes, source: str) -> Palette:
    if len(data) != PALETTE_SIZE:
        raise FormatError(
            source,
            f"a palette has {PALETTE_SIZE:,} bytes, but this file has {len(data):,}.",
            hint="Use a .pal from the client's data/palette folder, or one saved by a sprite editor.",
        )
    return Palette(data)
