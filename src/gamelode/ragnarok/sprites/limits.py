"""Refusing a sprite that would take too much memory or time, before it does."""

from gamelode.errors import FormatError


def check_pixels(source: str, what: str, pixels: int, limit: int, hint: str = "") -> None:
    if pixels > limit:
        hint = hint or "If the game shows this sprite, please report it. Otherwise the file is damaged."
        raise FormatError(source, f"{what} would take {pixels:,} pixels; the limit is {limit:,}.", hint=hint)
