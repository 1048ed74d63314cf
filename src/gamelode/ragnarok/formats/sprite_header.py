"""The four bytes with which both SPR and ACT files begin."""

from collections.abc import Collection

from gamelode.reading.cursor import Cursor

Version = tuple[int, int]
"""Major, minor."""


def read_header(cursor: Cursor, magic: bytes, kind: str, supported: Collection[Version]) -> Version:
    if bytes(cursor.data[:23]) == b"version https://git-lfs":
        raise cursor.error(
            f"this is a Git LFS pointer, not an {kind} file.", hint="Run `git lfs pull` in that checkout."
        )
    if bytes(cursor.data[:2]) == b"HA":
        raise cursor.error(
            f"this {kind} file is enciphered by a server's protection, which only its own game can read.",
            hint="If the server is yours, use the sprites as they were before they were protected.",
        )
    cursor.expect(magic, f"the {kind} signature")
    minor, major = cursor.take(2, "the version")  # the map formats put the major first
    if (major, minor) not in supported:
        raise cursor.error(
            f"{kind} version {major}.{minor} is unknown.",
            len(magic),
            "If the game shows this sprite, please report the version. Otherwise the file is damaged.",
        )
    return major, minor
