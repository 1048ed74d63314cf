"""Collects findings, so that one run reports them all, and each cause once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any, Literal

from pydantic import Field

from gamelode.afkj.rules.tables import Missing, Unreadable
from gamelode.kinds.models import Model

Config = dict[str, Any]
"""A piece of `config.json`."""

REPAIR = "Let the game or the dump finish updating, then run again."

MANY = 5
"""One cause in so many subjects is told as one finding. A patch brings fewer new heroes than this."""


class Finding(Model):
    code: str
    """The gate that found it."""
    severity: Literal["error", "warning"]
    """An error publishes nothing."""
    subject: str
    """The slug, table, language or setting concerned."""
    subjects: list[str] = Field(default_factory=list)
    """All of them, where many findings of one cause are told as one."""
    message: str
    fix: str
    config: dict[str, Any] | None = None
    """What to add to `config.json`, where that is the fix."""


class Findings:
    """In the order found. The same thing found twice is kept once."""

    def __init__(self) -> None:
        self._by_cause: dict[tuple[str, ...], dict[tuple[str, str], Finding]] = defaultdict(dict)

    def extend(self, earlier: Iterable[dict[str, Any]]) -> None:
        """Take over what another task found, from its `to_json`."""
        for stored in earlier:
            self._add(Finding.model_validate(stored))

    def __iter__(self) -> Iterator[Finding]:
        for alike in self._by_cause.values():
            many = len({subject for subject, _ in alike}) >= MANY
            yield from [_as_one([*alike.values()])] if many else alike.values()

    @property
    def failed(self) -> bool:
        return any(severity == "error" for severity, *_ in self._by_cause)

    def to_json(self) -> list[dict[str, Any]]:
        return [finding.model_dump(mode="json") for finding in self]

    def error(
        self, code: str, subject: str, message: str, fix: str, config: Config | None = None, cause: str = ""
    ) -> None:
        """`cause` is the same for the findings of a gate that one fault would explain."""
        found = Finding(code=code, severity="error", subject=subject, message=message, fix=fix, config=config)
        self._add(found, cause)

    def warn(
        self, code: str, subject: str, message: str, fix: str, config: Config | None = None, cause: str = ""
    ) -> None:
        found = Finding(
            code=code, severity="warning", subject=subject, message=message, fix=fix, config=config
        )
        self._add(found, cause)

    @contextmanager
    def reading(self, subject: str, *, hero: bool = False) -> Iterator[None]:
        """Leave the block, with a finding, if the tables do not hold what it needs for `subject`."""
        try:
            yield
        except Missing:
            pass  # `check_tables` names it
        except Unreadable as problem:
            fix = "If the source is half updated, let it finish."
            if hero:
                fix += " Otherwise hold the hero back until the game completes it."
            config = {"holdBackHeroes": [subject]} if hero else None
            self.error("S7", subject, str(problem), fix, config, problem.cause)

    def _add(self, finding: Finding, cause: str = "") -> None:
        said = (finding.subject, finding.message)
        self._by_cause[finding.severity, finding.code, *([cause] if cause else said)].setdefault(
            said, finding
        )


def _as_one(alike: list[Finding]) -> Finding:
    first, subjects = alike[0], [finding.subject for finding in alike]
    changes: dict[str, Any] = {
        "subject": listed(subjects, 3),
        "message": f"The same, {len(alike):,} times. For {first.subject}: {first.message}",
    }
    if first.severity == "error":
        # To hold back so many heroes would only hide the fault.
        configs = [each.config for each in alike if each.config and "holdBackHeroes" not in each.config]
        fix = f"So many point to a source that is incomplete, or has changed its shape. {REPAIR}"
        changes["fix"] = f"{fix} If it is whole: {first.fix}" if configs else fix
        changes["config"] = reduce(merged, configs, {}) or None
    return first.model_copy(update=changes | {"subjects": list(dict.fromkeys(subjects))})


def merged(present: Any, added: Any) -> Any:
    if isinstance(present, dict) and isinstance(added, dict):
        return present | {key: merged(present.get(key), value) for key, value in added.items()}
    if isinstance(present, list) and isinstance(added, list):
        return list({_identity(item): item for item in (*present, *added)}.values())
    return added


def _identity(item: Any) -> object:
    """The lists of `config.json` hold names, or text overrides."""
    return (item["language"], item["key"]) if isinstance(item, dict) else item


def listed(items: Iterable[str], most: int = 6) -> str:
    """`a, b, c and 4 more`."""
    distinct = list(dict.fromkeys(items))
    rest = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + rest
