"""Append-only files of JSON lines, which keep all but the last line through a kill or a full disk."""

import json
import os
from contextlib import suppress
from typing import Any

from gamelode.publish import WRITING, OutFolder, write_fully

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(entry: object) -> bytes:
    # The newline comes first, so that a torn entry cannot spoil the one after it.
    return b"\n" + _compact(entry).encode()


def read_journal(path: str) -> list[Any]:
    try:
        with open(path, "rb") as file:
            lines = file.read().split(b"\n")[1:]
    except FileNotFoundError:
        return []
    with suppress(ValueError):
        return list(json.loads(b"[%s]" % b",".join(lines)))
    entries = []
    for line in lines:
        with suppress(ValueError):
            entries.append(json.loads(line))
    return entries


class Journal:
    """Opened at the first entry. Each entry is one unbuffered write."""

    def __init__(self, out: OutFolder, target: str) -> None:
        self._out = out
        self._target = target
        self._descriptor: int | None = None

    def append(self, entry: object) -> None:
        if self._descriptor is None:
            self._descriptor = os.open(self._out.writable(self._target), WRITING | os.O_APPEND, 0o666)
        write_fully(self._descriptor, encode(entry))

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
