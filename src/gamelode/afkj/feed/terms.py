"""Interface strings that no table names. Each key is the hash of a wording, which a patch can change."""

from gamelode.afkj.feed.config import FeedConfig
from gamelode.afkj.feed.translations import Translations
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.rules.findings import Findings

LATER_WORDINGS = {"refinement": "精炼${1}级：竞技模式中，提升${2}"}
"""How builds after game 1.7.2 are known to have it."""


def term_keys(config: FeedConfig) -> set[str]:
    return {
        text_key(source) for source in (*config.term_sources.model_dump().values(), *LATER_WORDINGS.values())
    }


def term_sources(config: FeedConfig, translations: Translations, findings: Findings) -> dict[str, str]:
    """M8. Each term's source as configured, or its later wording if the game has only that."""
    sources: dict[str, str] = config.term_sources.model_dump()
    for term, source in sources.items():
        if translations.has_any(text_key(source)):
            continue
        problem = f"No language has the source string of {term}, {source!r}"
        if term in LATER_WORDINGS and translations.has_any(text_key(LATER_WORDINGS[term])):
            sources[term] = LATER_WORDINGS[term]
            message = f"{problem}. Its later wording is used."
            findings.warn(
                "M8", "termSources", message, "Record that.", {"termSources": {term: sources[term]}}
            )
        else:
            fix = (
                f"Find its new wording in raw/locales/zh.json, and set termSources.{term} to that or its key."
            )
            findings.warn("M8", "termSources", f"{problem}, so it stays in Chinese.", fix)
    return sources
