"""Which of `out/wiki/` a push covers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import orjson

from gamelode.afkj.rules.roster import slugify
from gamelode.afkj.sources.version import Version
from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.paths import INDEX, REPORT, WIKI
from gamelode.engine.settings import Settings
from gamelode.errors import GamelodeError, did_you_mean

_ABSENCES = ("S2", "S3")
"""The gates that warn of a missing table or column."""
_CALLED = re.compile(r"\{\{\s*(#invoke:)?\s*([^{}|\n]+)")
_NAMED = re.compile(r"(?:Category|Module):[^\[\]{}|\n\"']+")


@dataclass(frozen=True)
class Selection:
    version: Version
    pages: list[tuple[Page, str]]
    """Each with its text, a page after what it calls."""
    files: dict[str, Path]
    missing_files: set[str]
    """The pictures that the pages would show if the source had them."""
    complete: bool
    """False if the source lacks tables, so that a blank value may only be unknown."""
    taken_over: set[str]
    """The titles on which the game's values replace the editors'."""
    today: str


def select(settings: Settings, matches: Callable[..., bool]) -> Selection:
    """The hero's page, or those that `matches` by title, kind or path, with all that they need."""
    folder, hero = settings.out / WIKI, settings.hero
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
    named = {page.title for page in wanted if matches(page.title, page.path, page.hero or "")}
    chosen = _with_needs(named, texts)
    files = {name for page in pages if page.title in chosen for name in page.files}
    files |= {name for name, path in index["files"].items() if not hero and matches(f"File:{name}", path)}
    return Selection(
        Version(index["gameVersion"], index.get("dataBuild")),
        [(page, texts[page.title]) for page in pages if page.title in chosen],
        {name: paths[name] for name in sorted(files)},
        {*index.get("missingFiles", ())},
        _is_complete(settings.out / REPORT),
        named if settings.takeover else set(),
        datetime.now(UTC).date().isoformat(),
    )


def _is_complete(report: Path) -> bool:
    try:
        findings = orjson.loads(report.read_bytes())["findings"]
    except (FileNotFoundError, ValueError, KeyError):
        return False
    return not any(finding["code"] in _ABSENCES for finding in findings)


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
