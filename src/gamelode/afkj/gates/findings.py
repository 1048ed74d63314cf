"""Collects findings, so that one run reports them all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from gamelode.afkj.feed.tables import Missing, Unreadable
from gamelode.afkj.gates.report import Finding

Config = dict[str, Any]
"""A piece of `config.json`."""


class Findings:
    """In the order found. The same thing found twice is kept once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str, str], Finding] = {}

    def extend(self, earlier: Iterable[dict[str, Any]]) -> None:
        """Take over what another step found, from its `to_json`."""
        for stored in earlier:
            self._add(Finding.model_validate(stored))

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._found.values())

    @property
    def failed(self) -> bool:
        return any(finding.severity == "error" for finding in self)

    def to_json(self) -> list[dict[str, Any]]:
        return [finding.model_dump(mode="json") for finding in self]

    def error(self, code: str, subject: str, message: str, fix: str, config: Config | None = None) -> None:
        self._add(
            Finding(code=code, severity="error", subject=subject, message=message, fix=fix, config=config)
        )

    def warn(self, code: str, subject: str, message: str, fix: str, config: Config | None = None) -> None:
        self._add(
            Finding(code=code, severity="warning", subject=subject, message=message, fix=fix, config=config)
        )

    @contextmanager
    def reading(self, subject: str, *, hero: bool = False) -> Iterator[None]:
        """Leave the block, with a finding, if the tables do not hold what it needs for `subject`."""
        try:
            yield
        except Missing:
            pass  # `source.check_tables` names it
        except Unreadable as problem:
            fix = "If the source is half updated, let it finish."
            if hero:
                fix += " Otherwise hold the hero back until the game completes it."
            self.error("S7", subject, str(problem), fix, {"holdBackHeroes": [subject]} if hero else None)

    def _add(self, finding: Finding) -> None:
        self._found.setdefault((finding.code, finding.subject, finding.message), finding)


def listed(items: Iterable[str], most: int = 6) -> str:
    """`a, b, c and 4 more`."""
    distinct = list(dict.fromkeys(items))
    rest = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + rest
