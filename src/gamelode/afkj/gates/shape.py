"""The gates on the finished files: their models, and their agreement between languages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from pydantic import ValidationError

from gamelode.afkj.feed.models import PER_LANGUAGE, SHARED
from gamelode.afkj.feed.nodes import Path, Tree, leaves
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.feed.tables import Cell
from gamelode.afkj.gates.findings import Findings, listed

MODELS = PER_LANGUAGE | SHARED


def check_models(files: Mapping[str, Tree], outline: Outline, findings: Findings) -> None:
    """M1. `files` are by their path under `api/`."""
    faults: dict[Path, str] = {}
    for path, content in files.items():
        name = path.rpartition("/")[2]
        try:
            MODELS[name].model_validate(content)
        except ValidationError as invalid:
            for error in invalid.errors():
                # A number fails once as an int and once as a float, each under that name.
                place = (name, *(step for step in error["loc"] if step not in ("int", "float")))
                faults[place] = error["msg"].removeprefix("Value error, ")
    if not faults:
        return

    origins = dict(leaves(outline.per_language | outline.shared))
    for place, problem in faults.items():
        file, *steps = place
        subject = steps[1] if len(steps) > 1 and isinstance(steps[1], str) else str(file)
        message = f"{file}, {'/'.join(map(str, steps))}: {problem}."
        if isinstance(cell := origins.get(place), Cell):
            message += f" It is {cell.value!r:.60}, from {cell}."
        if subject in outline.kits:
            fix = "Hold the hero back until the game corrects it."
            findings.error("M1", subject, message, fix, {"holdBackHeroes": [subject]})
        else:
            findings.error("M1", subject, message, "Check the table. Its layout may have changed.")


def check_parity(files: Mapping[str, Tree], findings: Findings) -> None:
    """M4, which consumers check again: they refuse a feed that fails it."""
    languages = [path.partition("/")[0] for path in files if path.endswith("/skills.json")]
    english = set(_contents(files, "en"))
    differing: dict[tuple[str, str], list[str]] = defaultdict(list)
    for code in languages:
        for entry in sorted(english ^ set(_contents(files, code))):
            differing[entry].append(code)
    for (subject, part), codes in differing.items():
        message = f"English and {listed(codes)} disagree about {part}."
        findings.error("M4", subject, message, "This is a bug in gamelode; please report it.")


def _contents(files: Mapping[str, Tree], language: str) -> Iterator[tuple[str, str]]:
    for slug, hero in files[f"{language}/skills.json"]["heroes"].items():
        yield slug, "this hero"
        for slot, skill in hero["skills"].items():
            yield slug, f"{slot} having {len(skill['levels'])} levels"
    for charm in files.get(f"{language}/charms.json", {}).get("charms", ()):
        yield charm["slug"], f"this charm of {', '.join(charm['heroes'])}"
