"""`wiki/index.json`: the title of each page, which its path cannot always spell."""

from dataclasses import dataclass, field

from gamelode.reading.portable import portable

MARK = "gamelode:"
"""Starts the summary of each edit, upload and imported revision. A page's history tells our values by it."""

SCAFFOLDING = {"Template": ".wiki", "Module": ".lua", "Category": ".wiki"}
"""The namespaces whose pages are only ever created, with the suffix of their files."""


@dataclass(frozen=True)
class Page:
    title: str
    kind: str
    """heroes, bosses, skins, events, artifacts, notes, data or scaffolding."""
    path: str
    """Under `wiki/`."""
    hero: str | None = None
    """The slug, on a hero's own page."""
    files: list[str] = field(default_factory=list)
    """The pictures that it shows, by their names on the wiki."""
    upcomingUntil: str | None = None
    """On a hero's own page, the release date. Before that day in UTC, a push sets `type = Upcoming`."""

    @property
    def namespace(self) -> int:
        return {"Template": 10, "Category": 14, "Module": 828}.get(self.title.partition(":")[0], 0)

    @property
    def model(self) -> str:
        """Its content model."""
        return {"json": "json", "lua": "Scribunto"}.get(self.path.rpartition(".")[2], "wikitext")


def page_path(kind: str, title: str) -> str:
    if kind == "data":
        return f"pages/data/{title.partition('/')[2].replace('/', '-')}"
    return f"pages/{kind}/{portable(title.replace('/', '%2F') + '.wiki')}"
