"""What `diff` is asked. Each game answers it with a `compare(asked, …)` that gives a `Comparison`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gamelode.errors import GamelodeError
from gamelode.notes.baseline import BASELINE, NO_BASELINE, Baseline
from gamelode.notes.changes import Comparison, Notes

WHOLE, NARROWED = "build", "build/narrowed"
_BUILT = ("api", "raw", "images", "ragnarok", "skillNumbers.json")


class BuildFailed(GamelodeError):
    """The last build failed, so what is published is not of the source's build."""


@dataclass(frozen=True)
class Question:
    out: Path
    against: Path | None = None
    """An earlier out folder, or a copy of a baseline."""
    hero: str | None = None
    language: str | None = None
    only: Sequence[str] = ()

    @property
    def earlier(self) -> Path:
        return self.against or self.out / BASELINE

    @property
    def folder(self) -> str:
        """Where under `out` the notes go. Narrowed ones must not replace the whole patch's."""
        return NARROWED if self.hero or self.only else WHOLE

    def check(self) -> None:
        Baseline.open(self.out)
        Baseline.at(self.earlier)
        if self.against:
            _require_built(self.against, "against=", "Name an earlier out folder, or a copy of a baseline.")
            _require_built(self.out, "out=", "Build it first.")

    def answer(self, found: Comparison) -> Notes:
        if self.against:
            since = self.against.resolve().name
        else:
            build = Baseline.salvage(self.out).data_build if any(found.build) else None
            since = "the baseline" + (f" (data build {build})" if build else "")
        used = {change.subject for change in found.changes}
        subjects = {subject: plural for subject, plural in found.subjects.items() if subject in used}
        summary = found.summary() if found.subjects else NO_BASELINE
        narrowed = bool(self.hero or self.only) or (self.language or "en").lower() != "en"
        told = (found.changes, found.remarks, subjects, found.tables)
        return Notes(
            since, summary, *told, *found.build, narrowed, found.title, found.highlights, found.brief
        )


def _require_built(folder: Path, variable: str, hint: str) -> None:
    if not any((folder / part).exists() for part in _BUILT):
        raise GamelodeError(f"{variable}{folder} is not an out folder with anything built.", hint)
