"""Checks one language against a plain reading of its file, and against a reference if there is one."""

import orjson

from gamelode.afkj.formats.dump import read_dump_text
from gamelode.afkj.locales import is_binary, locale_target, read_texts
from gamelode.afkj.verify.finding import EXAMPLES, Finding, add_differences, new_finding, show
from gamelode.engine.job import Job
from gamelode.errors import FormatError
from gamelode.reading.files import File, Tree

_PLACES = ("", "locales/", "raw/locales/", "Localization/")


def find_reference(folder: Tree, code: str) -> File | None:
    """A language in a folder of locales, an earlier `out`, or a dump."""
    names = (f"{place}{code}{end}" for place in _PLACES for end in (".json", "/strings.json"))
    return next(filter(None, map(folder.find, names)), None)


def check_locale(code: str, file: File, reference: File | None, expected: bool, job: Job) -> Finding:
    """`expected` says that a build has written this language, so that it must be in `out`."""
    from gamelode.afkj.formats.language import read_language

    readings = {}
    if is_binary(file):
        readings["What a text's pointer counts from"] = str(read_language(file.read(), file.name).pointers)
    texts, stored = read_texts(file), job.read(locale_target(code))
    finding = new_finding("language", built=stored is not None, readings=readings)
    finding["checked"] = len(texts)
    if stored is None:
        add_differences(finding, ["its file is missing from out"] if expected else [])
    elif stored != orjson.dumps(texts, option=orjson.OPT_APPEND_NEWLINE):
        try:
            _compare(finding, read_dump_text(stored, code), texts, "the source")
        except FormatError:
            add_differences(finding, ["its file is damaged"])
    if reference:
        _compare(finding, texts, read_dump_text(reference.read(), reference.path), "the reference")
    return finding


def _compare(finding: Finding, ours: dict[str, str], theirs: dict[str, str], other: str) -> None:
    missing = [key for key in theirs if key not in ours]
    extra = [key for key in ours if key not in theirs]
    changed = [key for key, text in ours.items() if theirs.get(key, text) != text]
    if not (missing or extra or changed):
        return
    finding["differences"] += len(missing) + len(extra) + len(changed)
    finding["examples"] += [
        f"against {other}: {len(missing):,} keys missing, {len(extra):,} extra, {len(changed):,} changed",
        *(f"missing {key}: {show(theirs[key])}" for key in missing[:EXAMPLES]),
        *(f"extra {key}: {show(ours[key])}" for key in extra[:EXAMPLES]),
        *(
            f"changed {key}: {show(ours[key])}, but {other} has {show(theirs[key])}"
            for key in changed[:EXAMPLES]
        ),
    ]
