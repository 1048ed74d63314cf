"""The gates on the very bytes to be published: their models, and their agreement between languages."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from pydantic import BaseModel, ValidationError

from gamelode.afkj.feed.models import PER_LANGUAGE, SHARED, CharmsFile, SkillsFile
from gamelode.afkj.feed.nodes import Path, leaves
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.rules.findings import Findings, listed
from gamelode.afkj.rules.tables import Cell
from gamelode.kinds.models import Model

MODELS = PER_LANGUAGE | SHARED

Contents = set[tuple[str, str]]
"""What a file must have in every language: each hero or charm, with something about it."""


def check_files(files: Mapping[str, bytes], outline: Outline, findings: Findings) -> None:
    """M1 and M4. `files` are by their path under `api/`."""
    faults: dict[Path, str] = {}
    contents: dict[str, dict[str, Contents]] = defaultdict(dict)
    for path, data in files.items():
        language, _, name = path.rpartition("/")
        try:
            contents[name][language] = set(_contents(MODELS[name].model_validate_json(data)))
        except ValidationError as invalid:
            faults |= _faults(name, invalid)
    if faults:
        _report_faults(faults, outline, findings)
    for by_language in contents.values():
        _check_parity(by_language, findings)


def check_model(name: str, model: type[BaseModel], data: bytes, outline: Outline, findings: Findings) -> None:
    """M1, for one file of an outline."""
    try:
        model.model_validate_json(data)
    except ValidationError as invalid:
        _report_faults(_faults(name, invalid), outline, findings)


def _faults(name: str, invalid: ValidationError) -> dict[Path, str]:
    faults: dict[Path, str] = {}
    for error in invalid.errors():
        # A number fails once as an int and once as a float, each under that name.
        place = (name, *(step for step in error["loc"] if step not in ("int", "float")))
        faults[place] = error["msg"].removeprefix("Value error, ")
    return faults


def _report_faults(faults: Mapping[Path, str], outline: Outline, findings: Findings) -> None:
    origins = dict(leaves(outline.per_language | outline.shared))
    for place, problem in faults.items():
        file, *steps = place
        # The feed's files hold their entries under a key, and the wiki's at the top.
        owner = steps[1:2] if file in MODELS else steps[:1]
        subject = owner[0] if owner and isinstance(owner[0], str) else str(file)
        message = f"{file}, {'/'.join(map(str, steps))}: {problem}."
        if isinstance(cell := origins.get(place), Cell):
            message += f" It is {cell.value!r:.60}, from {cell}."
        cause = f"{file} {steps[-1:]} {problem}"
        if subject in outline.kits:
            fix = "Hold the hero back until the game corrects it."
            findings.error("M1", subject, message, fix, {"holdBackHeroes": [subject]}, cause=cause)
        else:
            fix = "Check the table. Its layout may have changed."
            findings.error("M1", subject, message, fix, cause=cause)


def _check_parity(by_language: Mapping[str, Contents], findings: Findings) -> None:
    """Consumers check this again, and refuse a feed that fails it."""
    everything = set().union(*by_language.values())
    for subject, part in sorted(everything - everything.intersection(*by_language.values())):
        lacking = (code for code, contents in by_language.items() if (subject, part) not in contents)
        message = f"{part} in some languages, but not in {listed(lacking)}."
        findings.error("M4", subject, message, "This is a bug in gamelode; please report it.")


def _contents(file: Model) -> Iterator[tuple[str, str]]:
    if isinstance(file, SkillsFile):
        for slug, hero in file.heroes.items():
            slots = ", ".join([f"{slot} ({len(skill.levels)})" for slot, skill in hero.skills.items()])
            yield slug, f"The hero has {slots}"
    elif isinstance(file, CharmsFile):
        for charm in file.charms:
            yield charm.slug, f"The charm belongs to {', '.join(charm.heroes)}"
