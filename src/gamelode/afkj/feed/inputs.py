"""What the feed's tasks are told, and the files through which they hand their work on."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from typing import Any, Self

from gamelode.afkj.feed.published import feed_names

API = "api"
ROSTER = "build/feed/roster.json"
KEYS = "build/feed/keys.json"
VERDICT = "build/feed/verdict.json"
REPORT_JSON, REPORT_MARKDOWN = "build/report.json", "build/report.md"

COMPARED = feed_names()
"""The files of the feed that the diff gates read."""

Read = Callable[[str], bytes | None]
"""Gives a file under `out`, or None."""


@dataclass(frozen=True)
class Inputs:
    config: dict[str, Any]
    """`FeedConfig` as JSON."""
    languages: list[str]
    """Those to publish that were extracted."""
    broken_tables: dict[str, str] = field(default_factory=dict)
    """Why each could not be extracted. An older file of theirs may still be there, and must not be read."""
    broken_languages: dict[str, str] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)
    """Languages that the published feed has and the source lacks."""

    def only(self, codes: Container[str]) -> Self:
        """As if there were no other languages."""
        return replace(
            self,
            languages=[code for code in self.languages if code in codes],
            broken_languages={code: why for code, why in self.broken_languages.items() if code in codes},
            dropped=[],
        )


def picked_text(language: str) -> str:
    """The few thousand of a language's texts that the feed needs."""
    return f"build/feed/text/{language}.json"
