"""Which pages and pictures the wiki gets, under which names, and what each page is rendered from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gamelode.afkj.notes.columns import name_of_stat
from gamelode.afkj.wiki.index import Page, page_path
from gamelode.afkj.wiki.pages.series import Edition, Series, all_series
from gamelode.afkj.wiki.pages.titles import Titles, claim_pages, file_stem, title_of

Json = dict[str, Any]

DATA = "Module:Gamelode"
ITEMS_A_PAGE = 1000
"""About a quarter of the 2 MB that MediaWiki allows a page."""


class Contents:
    """`data` is the English files by kind. Their records gain a `page`, and a `…File` for each picture."""

    def __init__(
        self, data: Mapping[str, Json], glossary: Json, history: Mapping[str, Json], version: str | None
    ) -> None:
        """`history` has the versions in which each changed, by subject and key."""
        self.pages: list[tuple[Page, Json]] = []
        """Each with the variables of its template, or with its content if it is a data page."""
        self.pictures: dict[str, str] = {}
        """A file's name on the wiki → its path in the game."""
        self.nameless: Counter[str] = Counter()
        self._titles, self._file_names = Titles(), Titles()
        self._common = {"version": version, "keywords": sorted(glossary)}

        self._history = history
        self._heroes = heroes = data["heroes"]
        every_series = [*all_series(_by_id(data["events"]), data["banners"])]
        self._claimed = claim_pages(
            self._titles,
            {hero["id"]: (slug, hero["name"]) for slug, hero in heroes.items()},
            {boss["id"]: _boss_name(boss) for boss in data["bosses"].values()},
            {skin["id"]: (skin["hero"], skin["name"]) for skin in data["skins"].values()},
            (series.name for series in every_series),
        )
        for slug, hero in sorted(heroes.items(), key=lambda entry: entry[1]["id"]):
            hero["page"] = self._claimed["heroes", slug]
            hero["portraitFile"] = self._file("Hero", hero["page"], hero["portrait"])
            hero["statNames"] = {
                code: name_of_stat(code, name, "en") for code, name in hero["statNames"].items()
            }
            self._skill_icons(hero)
        for boss in _by_id(data["bosses"]):
            self._boss(boss)
        for skin in _by_id(data["skins"]):
            self._skin(skin, heroes[skin["hero"]])
        for slug, hero in heroes.items():
            hero["skins"] = [data["skins"][str(skin["id"])] for skin in hero["skins"]]
            context = {"hero": hero, "history": history["hero"].get(slug, []), **_modes(data["modes"], slug)}
            self._add(hero["page"], "heroes", self._common | context, slug, hero["releaseDate"])
        for series in every_series:
            self._series(series)
        for slug, artifact in data["artifacts"].items():
            name, qualifier = title_of(artifact["name"]), f"Artifact {artifact['fairyId']}"
            artifact["page"] = name and self._titles.claim(name, [qualifier], qualifier)
            context = {"artifact": artifact, "history": history["artifact"].get(slug, [])}
            self._add(artifact["page"], "artifacts", self._common | context)
        self._items(_by_id(data["items"]))
        self._add(f"{DATA}/glossary.json", "data", glossary)

    def add_notes(self, wikitext: str, patch: str) -> None:
        title = title_of(f"Patch Notes/{patch}")
        self._add(self._titles.claim(title, (), "notes"), "notes", self._common | {"notes": wikitext})

    def _boss(self, boss: Json) -> None:
        boss["page"] = self._claimed.get(("bosses", str(boss["id"])), "")
        if boss["page"]:
            boss["portraitFile"] = self._file("Boss", _boss_name(boss), boss["portrait"], boss["id"])
            self._skill_icons(boss)
        history = self._history["boss"].get(str(boss["id"]), [])
        self._add(boss["page"], "bosses", self._common | {"boss": boss, "history": history})

    def _skin(self, skin: Json, hero: Json) -> None:
        name = title_of(skin["name"])
        skin["page"] = self._claimed.get(("skins", str(skin["id"])), "")
        skin["iconFile"] = self._file("Hero", name, skin["icon"], hero["page"])
        skin["artFile"] = self._file("Skin", name, skin["art"], hero["page"])
        self._add(skin["page"], "skins", self._common | {"skin": skin, "hero": _named(hero)})

    def _series(self, series: Series) -> None:
        """One page. If the event recurs, that page lists the runs, and each run has a subpage."""
        if not series.name:
            self.nameless["events"] += len(series.events)
            return
        title = self._claimed["series", series.name]
        dated = sorted(series.dated.items())
        if not series.recurs:
            edition = dated[0][1] if dated else series.undated
            self._event(title, series, edition, [edition.run])
            return
        runs = []
        for day, edition in dated:
            subpage = self._titles.claim(f"{title}/{day}", ["Event"], (title, day))
            self._event(subpage, series, edition, [edition.run], parent=title)
            heroes = [banner["hero"]["page"] for banner in self._banners(edition) if banner["hero"]]
            runs.append({**(edition.run or {}), "page": subpage, "heroes": heroes})
        self._event(title, series, Edition(), runs)

    def _event(
        self,
        title: str,
        series: Series,
        edition: Edition,
        runs: Iterable[Json | None],
        parent: str | None = None,
    ) -> None:
        banners = self._banners(edition)
        context = {
            "event": series.record(edition, runs) | {"page": title},
            "series": parent,
            "repeats": [] if parent else series.repeats,
            "banners": banners,
            "hero": banners[0]["hero"] if banners else None,
        }
        self._add(title, "events", self._common | context)

    def _banners(self, edition: Edition) -> list[Json]:
        heroes = (self._heroes.get(banner["featuredHero"]) for banner in edition.banners)
        return [
            banner | {"hero": hero and _named(hero)}
            for banner, hero in zip(edition.banners, heroes, strict=True)
        ]

    def _items(self, items: list[Json]) -> None:
        """The data pages, and an index from which `{{Item}}` learns which one to load."""
        starts = range(0, len(items), ITEMS_A_PAGE)
        for number, start in enumerate(starts, 1):
            content: Json = {}
            for item in items[start : start + ITEMS_A_PAGE]:
                icon = self._file("Item", title_of(item["name"]), item["icon"], item["id"])
                content[str(item["id"])] = item | {"iconFile": icon}
            self._add(f"{DATA}/items/{number}.json", "data", content)
        ids = {item["name"]: item["id"] for item in reversed(items) if item["name"]}  # the oldest namesake's
        index = {"firstIds": [items[start]["id"] for start in starts], "ids": dict(sorted(ids.items()))}
        self._add(f"{DATA}/items/index.json", "data", index)

    def _skill_icons(self, unit: Json) -> None:
        for slot, skill in unit["skills"].items():
            name = title_of(skill["name"]) or f"{unit['page']} {slot}"
            skill["iconFile"] = self._file("Skill", name, skill["icon"], unit["page"])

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


def _boss_name(boss: Json) -> str:
    return title_of(boss["name"]) or next((title_of(each["name"]) for each in boss["dreamRealm"]), "")


def _files_in(node: Json) -> Iterator[str]:
    for key, value in node.items():
        if key.endswith("File") and isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            yield from _files_in(value)
        elif key in ("skins", "banners"):
            yield from (name for each in value for name in _files_in(each))


def _modes(modes: Json, slug: str) -> Json:
    """The names of the draft's present themes, and whether the hero is in the duel's pool, if that is known.

    Once the game has themes, a group without one is left over from an earlier draft.
    """
    themes = modes["draftThemes"]
    present = [group for group, theme in themes.items() if theme["startDay"] is not None] or themes
    return {
        "themes": {
            group: themes[group]["name"] or f"theme {number}" * (len(present) > 1)
            for number, group in enumerate(present, 1)
        },
        "in_duel_pool": slug in modes["duelPool"] if modes["duelPool"] else None,
    }


def _by_id(records: Json) -> list[Json]:
    """So that a file's name stays with the oldest of those who share a name."""
    return sorted(records.values(), key=lambda record: record["id"])


def _named(hero: Json) -> Json:
    """No more than other pages show of a hero, so that a change to its skills does not make them again."""
    return {key: hero[key] for key in ("name", "page", "portraitFile")}
