"""Which of `out/wiki/` a push covers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import orjson

from gamelode.afkj.rules.roster import slugify
from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.paths import INDEX
from gamelode.errors import GamelodeError, did_you_mean

_CALLED = re.compile(r"\{\{\s*(#invoke:)?\s*([^{}|\n]+)")
_NAMED = re.compile(r"(?:Category|Module):[^\[\]{}|\n\"']+")


@dataclass(frozen=True)
class Selection:
    version: str | None
    pages: list[tuple[Page, str]]
    """Each with its text, a page after what it calls."""
    files: dict[str, Path]


def select(folder: Path, hero: str | None, matches: Callable[..., bool]) -> Selection:
    """The hero's page, or those that `matches` by title, kind or path, with all that they need."""
    try:
        index = orjson.loads((folder / INDEX).read_bytes())
        pages = [Page(**stored) for stored in index["pages"]]
        texts = {page.title: (folder / page.path).read_text("utf-8-sig") for page in pages}
        paths = {name: folder / path for name, path in index["files"].items()}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise GamelodeError(f"{folder} holds no whole wiki.", "Run `gamelode wiki` first.") from None
    slugs = {page.hero for page in pages if page.hero}
    if hero and slugify(hero) not in slugs:
        raise GamelodeError(f"The wiki has no hero {hero!r}.", did_you_mean(hero, slugs))

    wanted = [page for page in pages if not hero or page.hero == slugify(hero)]
    chosen = _with_needs(
        {page.title for page in wanted if matches(page.title, page.path, page.hero or "")}, texts
    )
    files = {name for page in pages if page.title in chosen for name in page.files}
    files |= {name for name, path in index["files"].items() if not hero and matches(f"File:{name}", path)}
    return Selection(
        index["gameVersion"],
        [(page, texts[page.title]) for page in pages if page.title in chosen],
        {name: paths[name] for name in sorted(files)},
    )


def _with_needs(titles: set[str], texts: Mapping[str, str]) -> set[str]:
    """Templates, modules and categories, at any depth. A title that ends in `/` stands for all under it."""
    pending = [*titles] if len(titles) < len(texts) else []
    while pending:
        if (title := pending.pop()).endswith(".json"):
            continue
        named = {name.strip() for name in _NAMED.findall(texts[title])}
        for invoked, name in _CALLED.findall(texts[title]):
            named.add(f"{'Module' if invoked else 'Template'}:{name[0].upper()}{name[1:].strip()}")
        folders = tuple(name for name in named if name.endswith("/"))
        needed = {each for each in texts if each in named or each.startswith(folders)} - titles
        titles, pending = titles | needed, [*pending, *needed]
    return titles
