"""Which pages and pictures the wiki gets, under which names, and what each page is rendered from."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from gamelode.afkj.rules.events import BANNER
from gamelode.afkj.wiki.index import Page, page_path
from gamelode.afkj.wiki.pages.titles import Titles, file_stem, title_of

Json = dict[str, Any]

DATA = "Module:Gamelode"
ITEMS_A_PAGE = 1000
"""About a quarter of the 2 MB that MediaWiki allows a page."""


class Contents:
    """`data` is the English files by kind. Their records gain a `page`, and a `…File` for each picture."""

    def __init__(self, data: Mapping[str, Json], glossary: Json, version: str | None) -> None:
        self.pages: list[tuple[Page, Json]] = []
        """Each with the variables of its template, or with its content if it is a data page."""
        self.pictures: dict[str, str] = {}
        """A file's name on the wiki → its path in the game."""
        self.nameless: Counter[str] = Counter()
        self._titles, self._file_names = Titles(), Titles()
        self._common = {"version": version, "keywords": sorted(glossary)}

        heroes = data["heroes"]
        for slug, hero in sorted(heroes.items(), key=lambda entry: entry[1]["id"]):
            hero["page"] = self._title(title_of(hero["name"]) or title_of(slug), "Hero", slug)
            hero["portraitFile"] = self._file("Hero", hero["page"], hero["portrait"])
            self._skill_icons(hero)
        for boss in _by_id(data["bosses"]):
            self._boss(boss)
        for skin in _by_id(data["skins"]):
            self._skin(skin, heroes[skin["hero"]])
        for slug, hero in heroes.items():
            hero["skins"] = [data["skins"][str(skin["id"])] for skin in hero["skins"]]
            self._add(hero["page"], "heroes", self._common | {"hero": hero}, slug, hero["releaseDate"])
        for event in _by_id(data["events"]):
            self._event(event, heroes.get(event["featuredHero"]))
        self._items(_by_id(data["items"]))
        self._add(f"{DATA}/glossary.json", "data", glossary)

    def add_notes(self, wikitext: str) -> None:
        title = title_of(f"Patch Notes/{self._common['version'] or 'Latest'}")
        self._add(self._titles.claim(title, (), "notes"), "notes", self._common | {"notes": wikitext})

    def _boss(self, boss: Json) -> None:
        name = title_of(boss["name"]) or next((title_of(each["name"]) for each in boss["dreamRealm"]), "")
        boss["page"] = self._title(name, "Boss", boss["id"])
        if boss["page"]:
            boss["portraitFile"] = self._file("Boss", name, boss["portrait"], boss["id"])
            self._skill_icons(boss)
        self._add(boss["page"], "bosses", self._common | {"boss": boss})

    def _skin(self, skin: Json, hero: Json) -> None:
        name = title_of(skin["name"])
        skin["page"] = self._title(name, "Skin", skin["id"], hero["page"])
        skin["iconFile"] = self._file("Hero", name, skin["icon"], hero["page"])
        skin["artFile"] = self._file("Skin", name, skin["art"], hero["page"])
        self._add(skin["page"], "skins", self._common | {"skin": skin, "hero": _named(hero)})

    def _event(self, event: Json, hero: Json | None) -> None:
        name = title_of(event["name"])
        if hero:  # the banners share a few names
            name = f"{name or 'Rate Up'} ({hero['page']})"
        event |= {"page": self._title(name, "Event", event["id"]), "isBanner": event["type"] == BANNER}
        self._add(event["page"], "events", self._common | {"event": event, "hero": hero and _named(hero)})

    def _items(self, items: list[Json]) -> None:
        for start in range(0, max(len(items), 1), ITEMS_A_PAGE):
            content: Json = {}
            for item in items[start : start + ITEMS_A_PAGE]:
                icon = self._file("Item", title_of(item["name"]), item["icon"], item["id"])
                content[str(item["id"])] = item | {"iconFile": icon}
            self._add(f"{DATA}/items/{start // ITEMS_A_PAGE + 1}.json", "data", content)

    def _skill_icons(self, unit: Json) -> None:
        for slot, skill in unit["skills"].items():
            name = title_of(skill["name"]) or f"{unit['page']} {slot}"
            skill["iconFile"] = self._file("Skill", name, skill["icon"], unit["page"])

    def _title(self, name: str, noun: str, key: object, *owner: str) -> str:
        return name and self._titles.claim(name, (*owner, f"{noun} {key}"), (noun, key))

    def _file(self, prefix: str, name: str, path: str | None, *qualifiers: object) -> str | None:
        """One name serves all who have the same name and picture."""
        if not (name and path and (path := path.strip().replace("\\", "/"))):
            return None
        stem = self._file_names.claim(file_stem(f"{prefix} {name}"), map(file_stem, qualifiers), path.lower())
        self.pictures.setdefault(f"{stem}.png", path)
        return f"{stem}.png"

    def _add(
        self, title: str, kind: str, context: Json, hero: str | None = None, released: str | None = None
    ) -> None:
        if title:
            files = sorted({*_files_in(context)})
            self.pages.append((Page(title, kind, page_path(kind, title), hero, files, released), context))
        else:
            self.nameless[kind] += 1


def _files_in(node: Json) -> Iterator[str]:
    for key, value in node.items():
        if key.endswith("File") and value:
            yield value
        elif isinstance(value, dict):
            yield from _files_in(value)
        elif key == "skins":
            yield from (name for skin in value for name in _files_in(skin))


def _by_id(records: Json) -> list[Json]:
    """So that a title stays with the oldest of those who share a name."""
    return sorted(records.values(), key=lambda record: record["id"])


def _named(hero: Json) -> Json:
    """No more than other pages show of a hero, so that a change to its skills does not make them again."""
    return {key: hero[key] for key in ("name", "page", "portraitFile")}
