"""What a wiki holds now, read in batches, and what became of the pages that it lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from gamelode.afkj.wiki.push.client import Json, Wiki

BATCH = 50
"""The most titles or revisions that the API takes from any account."""


@dataclass(frozen=True)
class Live:
    """The page that a title leads to."""

    title: str
    namespace: int | None = None
    """None if the wiki takes the title for no page of its own."""
    id: int | None = None
    """None if it does not exist."""
    url: str = ""
    text: str = ""
    revision: int = 0
    comment: str = ""
    """The summary of that revision."""
    protected: bool = False
    redirected: bool = False
    """Whether a redirect or a move led here."""
    deleted: bool = False
    upload: Json = field(default_factory=dict)
    """A file's latest: `sha1` and `comment`."""


class Reader:
    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki

    def pages(self, titles: Sequence[str]) -> dict[str, Live]:
        """Of at most a batch of titles."""
        return {title: self._followed(live) for title, live in read_pages(self._wiki, titles).items()}

    def _followed(self, live: Live) -> Live:
        """A page that was moved without a redirect is found through the log."""
        seen = set()
        while live.id is None and live.title in self._moves and live.title not in seen:
            seen.add(live.title)
            target = self._moves[live.title]
            live = replace(read_pages(self._wiki, [target])[target], redirected=True)
        return replace(live, deleted=live.id is None and live.title in self._deletions)

    @cached_property
    def _moves(self) -> dict[str, str]:
        """Where each title was last moved to. One reading of the log costs less than one for each title."""
        return {event["title"]: event["params"]["target_title"] for event in self._log(letype="move")}

    @cached_property
    def _deletions(self) -> set[str]:
        return {event["title"] for event in self._log(leaction="delete/delete")}

    def _log(self, **which: str) -> Iterator[Json]:
        """Oldest first, less the events that a sysop has hidden."""
        asked = {"list": "logevents", "leprop": "title|details", "ledir": "newer", "lelimit": "max"}
        for part in self._wiki.query(**asked, **which):
            yield from (event for event in part["logevents"] if "title" in event and "params" in event)


def batches(items: Sequence[object]) -> Iterator[str]:
    for start in range(0, len(items), BATCH):
        yield "|".join(map(str, items[start : start + BATCH]))


def read_pages(wiki: Wiki, titles: Sequence[str]) -> dict[str, Live]:
    pages: dict[str, Json] = {}
    spelt: dict[str, str] = {}
    redirects: dict[str, str] = {}
    for part in wiki.query(
        titles="|".join(titles),
        redirects=1,
        prop="revisions|info|imageinfo",
        rvprop="ids|comment|content",
        rvslots="main",
        inprop="protection|url",
        iiprop="sha1|comment",
        curtimestamp=1,
    ):
        spelt |= {each["from"]: each["to"] for each in part.get("normalized", ())}
        redirects |= {each["from"]: each["to"] for each in part.get("redirects", ())}
        for page in part.get("pages", ()):
            pages[page["title"]] = page | pages.get(page["title"], {})
    found = {}
    for title in titles:
        end = start = spelt.get(title, title)
        for _ in redirects:  # a chain is no longer than that, and a loop must end
            end = redirects.get(end, end)
        found[title] = _live(pages.get(end, {"title": end}), part["now"], redirected=start in redirects)
    return found


def revision_text(revision: Json) -> str | None:
    """None if it is hidden."""
    text: str | None = revision.get("slots", {}).get("main", {}).get("content")
    return text


def _live(page: Json, now: str, *, redirected: bool) -> Live:
    [revision] = page.get("revisions", [{}])
    # The lowest level only keeps new accounts out. The wiki lists expired rules until it next tidies up.
    protected = any(
        rule["level"] != "autoconfirmed"
        and rule["type"] != "move"
        and (rule["expiry"] == "infinity" or rule["expiry"] > now)
        for rule in page.get("protection", ())
    )
    return Live(
        page["title"],
        page.get("ns"),
        page.get("pageid"),
        page.get("canonicalurl", ""),
        revision_text(revision) or "",
        revision.get("revid", 0),
        revision.get("comment", ""),
        protected,
        redirected,
        upload=page.get("imageinfo", [{}])[0],
    )
