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
        self.out, self.writable = out, writable
        self.unsaved: dict[str, tuple[str, Any]] = {}
        """The keys and values, by slot, that wait for `save`."""
        self._digests: dict[str, dict[str, tuple[str, str]]] = {}

    def get(self, slot: str, key: str) -> Any:
        """The value stored under this key, or None."""
        with suppress(OSError), open(self.out.path(_target(slot)), "rb") as file:
            seal, body = file.readline(), file.read()
            if seal == _seal(key, body):
                return marshal.loads(body)
        return None

    def put(self, slot: str, key: str, value: Any) -> None:
        if self.writable:
            body = marshal.dumps(value)
            self.out.write(_target(slot), _seal(key, body) + body)

    def memo(self, slot: str, key: str, compute: Callable[[], T]) -> T:
        """`compute()`, run again only when the key or the code behind it has changed."""
        key += code_digest(compute)
        if (value := self.get(slot, key)) is None:
            self.put(slot, key, value := compute())
        return cast(T, value)

    def digest_file(self, path: str, stat: os.stat_result) -> str:
        """A file is hashed again only when its signature moves. This is a `files.Hasher`."""
        slot = f"digests{os.path.splitext(path)[1].lower()}"  # a command loads only the kinds that it reads
        if (known := self._digests.get(slot)) is None:
            known = self._digests[slot] = self.get(slot, "") or {}
        if (remembered := known.get(path)) and remembered[0] == signature(stat):
            return remembered[1]
        trusted, fingerprint = settled(stat), digest_file(path)
        if trusted:
            known[path], self.unsaved[slot] = (signature(stat), fingerprint), ("", known)
        return fingerprint

    def save(self) -> None:
        for slot in [*self.unsaved]:
            self.put(slot, *self.unsaved.pop(slot))


def _target(slot: str) -> str:
    return f"{STATE}/cache/{digest(os.fsencode(slot))}"


def _seal(key: str, body: bytes) -> bytes:
    return f"{digest(os.fsencode(key + sys.version))}{digest(body)}\n".encode()
