"""`build/verify.md`, which a user attaches to a bug report."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gamelode.afkj.verify.finding import NO_ACCESSOR, Finding
from gamelode.version import VERSION

_LISTED = 50
"""How many tables a section names before it only counts the rest."""

_OTHER_READINGS = "The other open questions were not met. Textures and packs answer once they are built."


@dataclass
class Verification:
    source: str
    census: Counter[str] = field(default_factory=Counter)
    readings: Counter[tuple[str, str]] = field(default_factory=Counter)
    findings: dict[str, Finding] = field(default_factory=dict)
    """By task name, such as `tables:Unit`."""
    failures: dict[str, str] = field(default_factory=dict)
    """What could not be checked at all, with the error."""
    leftovers: list[str] = field(default_factory=list)
    """Files in `out` that the source does not call for."""

    def count_files(self, what: str, names: Iterable[str]) -> None:
        """Add to the census, by top folder and extension."""
        for name in names:
            folder = f"{name.partition('/')[0]}/**/" if "/" in name else ""
            self.census[f"{what} {folder}*{PurePosixPath(name).suffix.lower()}"] += 1

    def add_readings(self, readings: Mapping[str, str]) -> None:
        self.readings.update(readings.items())

    def add(self, name: str, finding: Finding) -> None:
        self.findings[name] = finding
        self.add_readings(finding["readings"])
        self.census["languages" if finding["kind"] == "language" else f"tables: {finding['kind']}"] += 1

    @property
    def differences(self) -> int:
        return len(self.leftovers) + sum(finding["differences"] for finding in self.findings.values())

    @property
    def passed(self) -> bool:
        return not self.differences and not self.failures

    def summary(self) -> str:
        languages = [finding for finding in self.findings.values() if finding["kind"] == "language"]
        tables = [finding for finding in self.findings.values() if finding["kind"] != "language"]
        unreplayed = sum(finding["kind"] == NO_ACCESSOR for finding in tables)
        counts = [
            f"tables: {len(tables):,}",
            f"cells: {sum(finding['checked'] for finding in tables):,}",
            f"languages: {len(languages):,}",
            f"texts: {sum(finding['checked'] for finding in languages):,}",
            f"differences: {self.differences:,}",
            *([f"not compared with their accessor: {unreplayed:,}"] if unreplayed else []),
            *([f"unreadable: {len(self.failures):,}"] if self.failures else []),
        ]
        return f"{'PASSED' if self.passed else 'FAILED'}: {', '.join(counts)}"

    def markdown(self) -> str:
        """Every line that holds the game's text is indented, so that it stays text."""
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield from (f"# gamelode {VERSION}: verify", "", f"    {self.source}", "")
        census = (f"{count:>7,}  {kind}" for kind, count in sorted(self.census.items()))
        yield from _section("Census", census)
        readings = (
            f"{question}: {answer}" + (f" ({count:,} files)" if count > 1 else "")
            for (question, answer), count in sorted(self.readings.items())
        )
        yield from _section("Readings", [*readings, "", _OTHER_READINGS])
        yield from _section("Notes", self._notes())
        yield from _section("Unreadable", _named({name: [error] for name, error in self.failures.items()}))
        differences = {
            f"{name} ({finding['differences']:,})": finding["examples"]
            for name, finding in self.findings.items()
            if finding["differences"]
        } | {target: ["it is in out, but not in the source"] for target in self.leftovers}
        yield from _section("Differences", _named(differences))

    def _notes(self) -> Iterator[str]:
        if unbuilt := sum(not f["built"] and f["kind"] != "unknown shape" for f in self.findings.values()):
            yield f"Tables and languages that are not in out, and were checked as freshly read: {unbuilt:,}"
        yield from _named({name: f["notes"] for name, f in self.findings.items() if f["notes"]})


def _named(lines_by_name: Mapping[str, list[str]]) -> Iterator[str]:
    for name in sorted(lines_by_name)[:_LISTED]:
        yield name
        yield from (f"  {line}" for text in lines_by_name[name] for line in text.splitlines())
    if len(lines_by_name) > _LISTED:
        yield f"and {len(lines_by_name) - _LISTED:,} more; choose among them with only="


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = [f"    {part}" for line in lines for part in line.splitlines()]
    return [f"## {title}", "", *body, ""] if body else []
