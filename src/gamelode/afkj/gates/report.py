"""`build/report.json`: what the gates found."""

from typing import Any, Literal

from pydantic import Field

from gamelode.afkj.kinds import kinds
from gamelode.afkj.rules.findings import Finding
from gamelode.kinds.models import Model

GATES = {
    "S1": "Text and tables are current and of one build",
    "S2": "The tables that the feed reads exist",
    "S3": "Their columns exist",
    "S4": "English is present",
    "S5": "The other languages are present",
    "S6": "No published language is dropped",
    "S7": "Rows that other rows name exist, and cells hold what they should",
    "S8": "One season is current, and has its content",
    "M1": "Every file fits its model",
    "M2": "Every placeholder is resolved",
    "M3": "No text is blank",
    "M4": "Heroes, slots and charms are the same in every language",
    "M5": "Every keyword has a SkillKeywords row",
    "M6": "Every shown Awakening Lv2 has text",
    "M7": "Slugs are unique",
    "M8": "The game has the source strings of the terms",
    "C1": "config.json names only things that exist",
    "C2": "Text overrides still replace the text they record",
    "D2": "No hero has many changed levels",
    "D3": "The source is no older than the baseline",
    "D4": "No hero is removed",
    "D5": "The baseline can be read",
}
"""S is the source, M the model, C the configuration and D the difference from the baseline."""


class GateResult(Model):
    code: str
    checks: str
    status: Literal["passed", "warned", "failed", "skipped"]
    """A gate is skipped when there was nothing for it to check, such as no baseline."""


class Report(Model):
    status: Literal["passed", "failed"]
    game_version: str | None = None
    data_build: int | None = None
    languages: list[str] = Field(default_factory=list)
    counts: dict[str, int] = Field(default_factory=lambda: {each.name: 0 for each in kinds("api/{language}")})
    """How many were published of each kind, such as `heroes`."""
    gates: list[GateResult]
    findings: list[Finding]
    """Errors first."""
    suggested_config: dict[str, Any] = Field(default_factory=dict)
    """The keys of `config.json` that the errors' fixes change, whole: present entries are kept."""
