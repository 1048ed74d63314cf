"""Things worth remembering between runs. Losing any of them costs only time."""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from gamelode.engine.code import code_digest
from gamelode.engine.publish import STATE, OutFolder
from gamelode.reading.fingerprint import digest, digest_file, settled, signature

T = TypeVar("T")


class Cache:
    """Named slots, each holding one value of plain built-in types (no dataclasses) under one key."""

    def __init__(self, out: OutFolder, *, writable: bool) -> None:
        self._out = out
        self.writable = writable

    def get(self, slot: str, key: str) -> Any:
        """The value stored under this key, or None."""
        with suppress(OSError), open(self._out.path(_target(slot)), "rb") as file:
            seal, body = file.readline(), file.read()
            if seal == _seal(key, body):
                return marshal.loads(body)
        return None

    def put(self, slot: str, key: str, value: Any) -> None:
        if self.writable:
            body = marshal.dumps(value)
            self._out.write(_target(slot), _seal(key, body) + body)

    def memo(self, slot: str, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, run again only when the key or the code behind it has changed."""
        key += code_digest(compute)
        value = self.get(slot, key)
        if value is None:
            value = compute()
            self.put(slot, key, value)
        return cast(T, value)


class FileDigests:
    """File fingerprints, hashed again only when a file's signature moves. It is a `files.Hasher`.

    They are kept by extension, so that a run which reads three packages does not load 12,000 textures'.
    """

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._slots: dict[str, dict[str, tuple[str, str]]] = {}
        self._changed: set[str] = set()

    def __call__(self, path: str, stat: os.stat_result) -> str:
        slot = f"digests{os.path.splitext(path)[1].lower()}"
        if slot not in self._slots:
            self._slots[slot] = self._cache.get(slot, "") or {}
        known = self._slots[slot]
        if (remembered := known.get(path)) and remembered[0] == signature(stat):
            return remembered[1]
        trusted = settled(stat)
        fingerprint = digest_file(path)
        if trusted:
            known[path] = (signature(stat), fingerprint)
            self._changed.add(slot)
        return fingerprint

    def save(self) -> None:
        while self._changed:
            slot = self._changed.pop()
            self._cache.put(slot, "", self._slots[slot])


def _target(slot: str) -> str:
    return f"{STATE}/cache/{digest(os.fsencode(slot))}"


def _seal(key: str, body: bytes) -> bytes:
    return f"{digest(os.fsencode(key + sys.version))}{digest(body)}\n".encode()
