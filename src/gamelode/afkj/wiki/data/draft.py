"""One attempt at one kind's files, in every language."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from gamelode.afkj.feed.encode import encode
from gamelode.afkj.feed.inputs import Inputs, Read
from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.feed.outline import Outline, draw_artifacts, draw_heroes, draw_keywords
from gamelode.afkj.feed.render import Form
from gamelode.afkj.feed.terms import term_keys, term_sources
from gamelode.afkj.gates import markup, shape, source
from gamelode.afkj.gates.tables import check_tables
from gamelode.afkj.publishing.draft import Reading
from gamelode.afkj.rules import banners, events, items, skins, units
from gamelode.afkj.rules.findings import Findings
from gamelode.afkj.rules.release import RELEASE, Unreleased
from gamelode.afkj.rules.rewards import Rewards
from gamelode.afkj.rules.roster import ROSTER_TABLES
from gamelode.afkj.rules.tables import Missing, Unreadable
from gamelode.afkj.rules.wiki_layout import WIKI
from gamelode.afkj.wiki import paths
from gamelode.afkj.wiki.data import modes
from gamelode.afkj.wiki.data.events import banner_entry, event_entry
from gamelode.afkj.wiki.data.names import Names
from gamelode.afkj.wiki.data.skills import WikiRenderer
from gamelode.afkj.wiki.data.things import item_entry, skin_entry
from gamelode.afkj.wiki.data.units import Heroes, boss_entry
from gamelode.afkj.wiki.models import FILES


class WikiDraft(Reading):
    layout = WIKI

    def __init__(self, kind: str, read: Read, inputs: Inputs) -> None:
        super().__init__(read, inputs)
        self.kind = kind
        self.outline = Outline()
        self._sources = self.config.term_sources.model_dump()

    def text_keys(self) -> list[str]:
        self._draw()
        tips = filter(None, (self.outline.keywords or {}).values())
        return sorted(
            {text.key for text in (*self.outline.texts, *tips) if text.key} | term_keys(self.config)
        )

    def check(self) -> dict[str, bytes]:
        """Run the gates, and return the file of each language."""
        findings, outline, name = self.findings, self.outline, f"{self.kind}.json"
        if self.kind == "heroes":
            self._sources = term_sources(self.config, self.translations, Findings())
            findings.extend(self.roster.findings)
            source.check_english(self.inputs, findings)
        self._draw()
        self.withhold_tips(outline)
        if self.kind == "items":
            self._withhold_items(outline.per_language[name])
        elif self.kind in ("events", "banners", "modes"):
            self._withhold_texts()
        form, files = Form(outline.per_language), {}
        renderers = [WikiRenderer(outline, self.translations, code) for code in self.translations.languages]
        for renderer in renderers:
            form.fill(renderer)
            files[renderer.language] = encode(form.files[name])
            if renderer.language == "en":
                # Languages differ only in the gaps, where the model takes any text.
                shape.check_model(name, FILES[self.kind], files["en"], outline, findings)
        check_tables(self.tables, self.inputs.broken_tables, findings)
        markup.check_markup(outline, self.translations, renderers, findings)
        return files

    def verdict(self) -> dict[str, object]:
        """The tables that failed are apart, to be told once for all the kinds."""
        inputs, read = self.inputs, {*self.tables.opened, *ROSTER_TABLES}
        found = self.findings.to_json()
        return {
            "findings": [
                it for it in found if it["code"] != "S1" or it["subject"] in inputs.broken_languages
            ],
            "broken": {name: why for name, why in inputs.broken_tables.items() if name in read},
        }

    def glossary(self) -> dict[str, str]:
        """In English, once it has been checked."""
        if "en" not in self.inputs.languages:
            return {}
        word = WikiRenderer(self.outline, self.translations, "en").word
        tips = (self.outline.keywords or {}).items()
        return {keyword: worded for keyword, tip in tips if tip and (worded := word(tip))}

    def _picked_text(self, language: str) -> str:
        return paths.picked_text(self.kind, language)

    def _draw(self) -> None:
        draw: dict[str, Callable[[Tree], None]] = {
            "heroes": self._heroes,
            "bosses": self._bosses,
            "skins": self._skins,
            "items": self._items,
            "events": self._events,
            "banners": self._banners,
            "modes": self._modes,
            "artifacts": self._artifacts,
        }
        entries: Tree = {}
        with self.findings.reading(self.kind):
            draw[self.kind](entries)
        self.outline.per_language = {f"{self.kind}.json": entries}

    @cached_property
    def _unreleased(self) -> Unreleased:
        return Unreleased.from_json(self._read(RELEASE) or b"")

    @cached_property
    def _slugs(self) -> dict[int, str]:
        return {hero.id: hero.slug for hero in self.roster.heroes}

    @cached_property
    def _names(self) -> Names:
        return Names(self.tables, self._unreleased.items)

    @contextmanager
    def _entry(self, noun: str, key: str) -> Iterator[str]:
        """One odd row among thousands must not hold the others back. Yields the subject for findings."""
        subject = f"{noun} {key}"
        try:
            yield subject
        except Missing:
            pass  # `check_tables` names it
        except Unreadable as problem:
            fix = "It is left out until the game corrects it."
            self.findings.warn("S7", subject, str(problem), fix, cause=problem.cause)

    def _heroes(self, entries: Tree) -> None:
        feed = self.outline
        draw_heroes(feed, self.tables, self.roster, self.config, self._sources, self.findings)
        skins_by_id: Tree = {}
        with self.findings.reading("HeroSkin"):
            self._skins(skins_by_id)
        heroes = Heroes(self.tables, feed, skins_by_id, self.config, self._names)
        upcoming_day = None
        with self._entry("the mark of", "upcoming heroes"):
            upcoming_day = units.upcoming_day(self.tables)
        for hero in self.roster.heroes:
            if worded := feed.per_language["skills.json"]["heroes"].get(hero.slug):
                levels = []
                with self._entry("the exclusive equipment of", hero.slug):
                    levels = heroes.exclusive_levels(hero)
                with self.findings.reading(hero.slug, hero=True):
                    entries[hero.slug] = heroes.entry(hero, worded, levels, upcoming_day, self.findings)

    def _bosses(self, entries: Tree) -> None:
        draw_keywords(self.outline, self.tables, self.findings)
        for unit in units.bosses(self.tables):
            with self._entry("boss", unit.key) as subject:
                if unit.integer("ID") not in self._unreleased.units:
                    entries[unit.key] = boss_entry(self.tables, unit, subject)

    def _skins(self, entries: Tree) -> None:
        for row in skins.skins(self.tables):
            with self._entry("skin", row.key) as subject:
                is_released = row.integer("HeroSkinID") not in self._unreleased.skins
                if is_released and row.integer("UnitID") in self._slugs:
                    entries[row.key] = skin_entry(row, self._slugs, subject)

    def _items(self, entries: Tree) -> None:
        tables = self.tables
        costs = items.level_costs(tables) if tables.open("UnitLevel") else {}
        currencies = items.currencies(tables) if tables.open("AssetCurrency") else []
        for row in (*items.items(tables), *currencies):
            with self._entry("item", row.key) as subject:
                entries[row.key] = item_entry(row, self._slugs, costs, subject)

    def _withhold_items(self, entries: Tree) -> None:
        """Take out the unreleased items. One with no text, and no hero in its icon's name, tells nothing."""
        unreleased, languages = self._unreleased, self.translations.languages
        renderers = [WikiRenderer(self.outline, self.translations, code) for code in languages]
        for key, item in list(entries.items()):
            if item["id"] in unreleased.items:
                has_text = any(each.word(item[it]) for each in renderers for it in ("name", "description"))
                words = re.split(r"[\W_]+", str(item["icon"].value).lower())
                marks = {*unreleased.codenames, *unreleased.slugs, *map(str, unreleased.heroes)}
                if has_text or marks.intersection(words):
                    del entries[key]

    def _withhold_texts(self) -> None:
        """Blank in every language each text whose English names an unreleased hero."""
        for text in self.outline.texts if "en" in self.inputs.languages else ():
            if (found := self.translations.find(text, "en")) and self._unreleased.is_named_in(found.text):
                text.cell = text.key = None

    def _events(self, entries: Tree) -> None:
        rewards = Rewards(self.tables)
        rewarding = {row.integer("ID") for row in events.schedules(self.tables) if rewards.has_any(row)}
        for event in events.events(self.tables, also=rewarding):
            with self._entry("event", event.schedule.key) as subject:
                if event.schedule.integer("ID") not in self._unreleased.events:
                    entries[event.schedule.key] = event_entry(
                        event, self._slugs, rewards, self._names, subject
                    )

    def _banners(self, entries: Tree) -> None:
        tables, unreleased = self.tables, self._unreleased
        all_rates, all_runs = banners.rates(tables), banners.banner_runs(tables)
        for pool in tables.rows_if_any("TavernPool"):
            with self._entry("banner", pool.key):
                if (number := pool.integer("PoolID")) not in unreleased.banners:
                    rates, pity = (
                        all_rates.get(pool.integer("ProbDesGroupID"), ()),
                        banners.pity(tables, pool),
                    )
                    runs = [run for run in all_runs.get(number, ()) if run.schedule not in unreleased.events]
                    entries[pool.key] = banner_entry(pool, self._slugs, rates, pity, runs, self._names)

    def _modes(self, entries: Tree) -> None:
        parts: dict[str, Callable[[], Tree]] = {
            "draftThemes": lambda: modes.draft_themes(self.tables, self._slugs),
            "duelPool": lambda: modes.duel_pool(self.tables, self._slugs),
            "arenaWeeks": lambda: modes.arena_weeks(self.tables),
            "dreamRealmRanks": lambda: modes.dream_realm_ranks(self.tables, self._names),
        }
        for name, draw in parts.items():
            entries[name] = {}
            with self._entry("modes.json's", name):
                entries[name] = draw()

    def _artifacts(self, entries: Tree) -> None:
        """The feed's file, so that the wiki does not depend on `feed` having run."""
        draw_keywords(self.outline, self.tables, self.findings)
        entries["artifacts"] = draw_artifacts(self.tables, self.roster, self.findings)
