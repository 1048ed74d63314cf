"""What a wiki holds now, read in batches, and which of its values came from us."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from gamelode.afkj.wiki.index import MARK
from gamelode.afkj.wiki.push.client import Json, Wiki

BATCH = 50
"""The most titles or revisions that the API takes from any account."""

Values = Mapping[str, str]


@dataclass(frozen=True)
class Live:
    """The page that a title leads to."""

    title: str
    namespace: int | None = None
    """None if the wiki takes the title for no page of its own."""
    id: int | None = None
    """None if it does not exist."""
    text: str = ""
    revision: int = 0
    protected: bool = False
    redirected: bool = False
    upload: Json = field(default_factory=dict)
    """A file's latest: `sha1` and `comment`."""


@dataclass(frozen=True)
class Past:
    written: Values
    """The last value that one of our edits gave each key."""
    found: Values
    """As they stood after our first edit."""


def batches(items: Sequence[object]) -> Iterator[str]:
    for start in range(0, len(items), BATCH):
        yield "|".join(map(str, items[start : start + BATCH]))


def read_pages(wiki: Wiki, titles: Sequence[str]) -> dict[str, Live]:
    """Of at most a batch of titles."""
    pages: dict[str, Json] = {}
    spelt: dict[str, str] = {}
    redirects: dict[str, str] = {}
    for part in wiki.query(
        titles="|".join(titles),
        redirects=1,
        prop="revisions|info|imageinfo",
        rvprop="ids|content",
        rvslots="main",
        inprop="protection",
        iiprop="sha1|comment",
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
        found[title] = _live(pages.get(end, {"title": end}), redirected=start in redirects)
    return found


def read_past(wiki: Wiki, page: Live, values: Callable[[str], Values]) -> Past | None:
    """None if we have never edited it. Any machine's pushes count, and so does `import.xml`."""
    parts = wiki.query(pageids=page.id, prop="revisions", rvprop="ids|comment", rvlimit="max", rvdir="newer")
    revisions = [revision for part in parts for revision in part["pages"][0].get("revisions", ())]
    ids = [revision["revid"] for revision in revisions]
    ours = [
        (before, revision["revid"])
        for before, revision in zip([0, *ids], revisions, strict=False)
        if revision.get("comment", "").startswith(MARK)
    ]
    if not ours:
        return None
    states: dict[int, Values] = {0: {}, page.revision: values(page.text)}
    for batch in batches(sorted({each for pair in ours for each in pair} - states.keys())):
        for part in wiki.query(revids=batch, prop="revisions", rvprop="ids|content", rvslots="main"):
            for revision in part["pages"][0].get("revisions", ()):
                states[revision["revid"]] = values(_text(revision))
    written = {
        key: value
        for before, after in ours
        for key, value in states[after].items()
        if states[before].get(key) != value
    }
    return Past(written, states[ours[0][1]])


def _live(page: Json, *, redirected: bool) -> Live:
    [revision] = page.get("revisions", [{}])
    # The lowest level only keeps new accounts out.
    rules = [rule for rule in page.get("protection", ()) if rule["level"] != "autoconfirmed"]
    return Live(
        page["title"],
        page.get("ns"),
        page.get("pageid"),
        _text(revision),
        revision.get("revid", 0),
        any(rule["type"] != "move" for rule in rules),
        redirected,
        page.get("imageinfo", [{}])[0],
    )


def _text(revision: Json) -> str:
    text: str = revision.get("slots", {}).get("main", {}).get("content", "")
    return text
