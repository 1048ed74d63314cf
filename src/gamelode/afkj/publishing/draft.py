"""One attempt at the feed: reads the raw tables and text, applies the rules and runs the gates."""

from collections.abc import Callable
from functools import cached_property

import orjson

from gamelode.afkj.feed.buffs import buffs_file
from gamelode.afkj.feed.config import FeedConfig
from gamelode.afkj.feed.encode import encode_feed
from gamelode.afkj.feed.inputs import ROSTER, Inputs, Read, picked_text
from gamelode.afkj.feed.outline import Outline, draw_outline
from gamelode.afkj.feed.render import Renderer
from gamelode.afkj.feed.selection import blocklisted, choose_roster, name_keys
from gamelode.afkj.feed.terms import term_keys, term_sources
from gamelode.afkj.feed.translations import Translations
from gamelode.afkj.gates import markup, shape, source, text
from gamelode.afkj.gates.tables import check_renames, check_tables
from gamelode.afkj.kinds import kinds
from gamelode.afkj.rules.findings import Findings
from gamelode.afkj.rules.layout import BUFFS, FEED, TABLES
from gamelode.afkj.rules.ownership import English, Warn, find_unreleased
from gamelode.afkj.rules.release import RELEASE, Unreleased
from gamelode.afkj.rules.roster import Roster
from gamelode.afkj.rules.tables import Tables, partition


class Reading:
    """Reads only what is asked of it, so each task depends on no more than it uses."""

    layout = FEED

    def __init__(self, read: Read, inputs: Inputs) -> None:
        self._read = read
        self.inputs = inputs
        self.config = FeedConfig.model_validate(inputs.config)
        self.tables = Tables(self._table, self.config.renamed_columns, self.layout)
        self.findings = Findings()

    @cached_property
    def roster(self) -> Roster:
        stored = self._read(ROSTER)
        return Roster.from_json(stored) if stored else Roster()

    @cached_property
    def translations(self) -> Translations:
        picked = {
            code: orjson.loads(self._read(self._picked_text(code)) or b"{}") for code in self.inputs.languages
        }
        return Translations(picked, self.config.text_overrides)

    def withhold_tips(self, outline: Outline) -> None:
        """Take out of the glossary each tip that names an unreleased hero. Its keyword is left unlinked."""
        stored, keywords = self._read(RELEASE), outline.keywords or {}
        unreleased = Unreleased.from_json(stored) if stored else Unreleased()
        for keyword, tip in keywords.items() if "en" in self.inputs.languages else ():
            if tip and (found := self.translations.find(tip, "en")) and unreleased.is_named_in(found.text):
                keywords[keyword] = None
                if skills := outline.per_language.get("skills.json"):
                    del skills["_meta"]["keywords"][keyword]

    def _picked_text(self, language: str) -> str:
        return picked_text(language)

    def _table(self, name: str) -> bytes | None:
        return None if name in self.inputs.broken_tables else self._read(f"raw/tables/{name}.json")


class Draft(Reading):
    def choose_roster(self, pick_english: Callable[[set[str]], dict[str, str]]) -> Roster:
        english = pick_english(name_keys(self.tables)) if self._has_english else {}
        roster = choose_roster(self.tables, english, self.config, self.findings)
        if not self._has_english:
            self.findings = Findings()  # or every hero would be reported as nameless
            source.check_english(self.inputs, self.findings)
        if any(sheet is None or sheet.missed or sheet.hollow for sheet in self.tables.opened.values()):
            check_tables(self.tables, self.inputs.broken_tables, self.findings)
        roster.findings.extend(self.findings.to_json())
        return roster

    def unreleased(self, english: English, warn: Warn) -> Unreleased:
        blocklist = blocklisted(self.roster, self.config, Findings())
        return find_unreleased(
            self.tables, self.roster, blocklist, english if self._has_english else lambda _: {}, warn
        )

    def text_keys(self) -> list[str]:
        """The keys of all the texts that the feed may need."""
        sources = self.config.term_sources.model_dump()
        outline = draw_outline(self.tables, self.roster, self.config, sources, Findings())
        keys = {each.key for each in (*outline.texts, *outline.withheld) if each.key}
        return sorted(keys | term_keys(self.config))

    @cached_property
    def outline(self) -> Outline:
        # With no English, the slugs that findings go by are made up.
        findings = self.findings if self._has_english else Findings()
        sources = term_sources(self.config, self.translations, findings)
        outline = draw_outline(self.tables, self.roster, self.config, sources, findings)
        self.withhold_tips(outline)
        skills = (rows[0] for kit in outline.kits.values() for rows in kit.values())
        if self.tables.open(BUFFS) and any(row.has("BuffID") for row in skills):
            with findings.reading(BUFFS):
                outline.shared["buffs.json"] = buffs_file(self.tables, outline.kits, findings)
        return outline

    def check(self) -> dict[str, bytes]:
        """Run the gates, and return the files by path. They are fit to publish if no finding is an error."""
        findings, outline = self.findings, self.outline
        # The tables that failed are told below, together with the others of the same cause.
        findings.extend(found for found in self.roster.findings if found["code"] != "S1")
        renderers = [Renderer(outline, self.translations, code) for code in self.translations.languages]
        files = dict(encode_feed(outline, renderers))
        for name in TABLES:
            self.tables.open(name)
        if not self.roster.heroes:  # then no rule has opened a hero's skills, which may have changed too
            with findings.reading("SkillIndex"):
                for row in self.tables.rows("SkillIndex"):
                    self.tables.open(partition(row))

        check_tables(self.tables, self.inputs.broken_tables, findings)
        check_renames(self.tables, findings)
        source.check_languages(self.inputs, self.config, findings)
        if self._has_english:
            shape.check_files(files, outline, findings)
            text.check_blanks(outline, self.translations, findings)
            markup.check_markup(outline, self.translations, renderers, findings)
        if not findings.failed:  # an entry that was given up would set these off
            source.check_season(self.roster, self.counts(), findings)
            text.check_overrides(outline, self.translations, findings)
        return files

    def counts(self) -> dict[str, int]:
        files = self.outline.per_language
        return {
            kind.name: len(files.get(kind.file.rpartition("/")[2], {}).get(kind.within, ()))
            for kind in kinds("api/{language}")
        }

    @property
    def _has_english(self) -> bool:
        return "en" in self.inputs.languages
