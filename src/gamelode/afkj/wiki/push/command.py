"""`wiki_push` from start to end."""

from collections.abc import Callable
from contextlib import suppress

import orjson

from gamelode.afkj.wiki.paths import WIKI
from gamelode.afkj.wiki.push.client import Wiki
from gamelode.afkj.wiki.push.push import Agreed, Push
from gamelode.afkj.wiki.push.selection import select
from gamelode.engine.console import Console
from gamelode.engine.publish import STATE, OutFolder
from gamelode.engine.settings import Settings
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest

_OUTCOMES = {
    "created": "to create",
    "edited": "to edit",
    "uploaded": "to upload",
    "unchanged": "unchanged",
    "left alone": "left alone",
    "failed": "failed",
}


def push_wiki(settings: Settings, matches: Callable[..., bool], console: Console) -> str:
    """Returns the line that sums it up."""
    if not settings.wiki:
        raise GamelodeError("No wiki is named.", "Give its api.php: wiki=https://example.org/w/api.php.")
    selection = select(settings.out / WIKI, settings.hero, matches)
    if not (selection.pages or selection.files):
        raise GamelodeError("only= matches no page or file.", "Give a title, or a folder such as heroes.")
    wiki = Wiki(settings.wiki, console.say, writing=settings.apply)
    record, agreed = f"{STATE}/pushed/{digest(wiki.url.encode())}.json", Agreed()
    with suppress(FileNotFoundError, orjson.JSONDecodeError):  # the pages' histories tell nearly as much
        agreed = orjson.loads((settings.out / record).read_bytes())
    push = Push(wiki, selection, agreed, console, apply=settings.apply)
    try:
        push.run()
    finally:
        if settings.apply:
            OutFolder(settings.out).write(record, orjson.dumps(agreed))

    counts = push.counts
    told = [
        f"{counts[done]:,} {done if settings.apply else planned}"
        for done, planned in _OUTCOMES.items()
        if counts[done]
    ]
    line = ", ".join(told) + f"; editors' values kept: {counts['kept']:,}" * bool(counts["kept"])
    if counts["failed"]:
        return f"FAILED: {line}."
    if settings.apply or not counts.keys() & {"created", "edited", "uploaded"}:
        return f"{wiki.url}: {line}."
    return f"{wiki.url}: {line}. Nothing was written; apply=1 does that."
