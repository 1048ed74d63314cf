"""Keeps the pages' checkpoints: all of them in `out`, and on the wiki those that no history could replace.

A history cannot show that a hand-written value once equalled the game's, or which words of a merged one are
the game's. With those on the wiki, any machine can make the next push. The copy in `out` only saves requests.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from gamelode.afkj.wiki.push.client import Refused, Wiki
from gamelode.afkj.wiki.push.history import Checkpoint
from gamelode.afkj.wiki.push.reading import Live
from gamelode.afkj.wiki.push.summaries import Summary
from gamelode.engine.publish import STATE, OutFolder
from gamelode.reading.fingerprint import digest

TITLE = "Module:Gamelode/checkpoints.json"
_BY_PAGE_ID = TypeAdapter(dict[int, Checkpoint])


class Checkpoints:
    def __init__(self, wiki: Wiki, page: Live, out: Path) -> None:
        self._wiki, self._page, self._out = wiki, page, out
        self._file = f"{STATE}/pushed/{digest(wiki.url.encode())}-checkpoints.json"
        self._shared: dict[int, Checkpoint] = {}
        self._local: dict[int, Checkpoint] = {}
        with suppress(ValidationError):
            self._shared = _BY_PAGE_ID.validate_json(page.text)
        with suppress(FileNotFoundError, ValidationError):
            self._local = _BY_PAGE_ID.validate_json((out / self._file).read_bytes())
        self._unshared = False

    def of(self, page: int) -> list[Checkpoint]:
        return [each[page] for each in (self._shared, self._local) if page in each]

    def put(self, page: int, checkpoint: Checkpoint, *, share: bool) -> None:
        self._local[page] = checkpoint
        if share:
            self._shared[page], self._unshared = checkpoint, True

    def save(self, summary: Summary, warn: Callable[[str], None]) -> None:
        """`out` comes second, so that it never knows more than the wiki without a warning."""
        if self._unshared:
            text = _BY_PAGE_ID.dump_json(dict(sorted(self._shared.items()))).decode()
            guard = {"baserevid": self._page.revision} if self._page.id else {"createonly": 1}
            try:
                self._wiki.edit(title=TITLE, text=text, summary=str(summary), bot=1, **guard)
            except Refused as refusal:
                warn(
                    f"{TITLE} was not saved: {refusal}\n"
                    "A push from another machine will report the values adopted today, and not update them."
                )
        OutFolder(self._out).write(self._file, _BY_PAGE_ID.dump_json(self._local))
