"""`raw/locales`: which languages a source has, and the action that writes one."""

import re

from gamelode.afkj.formats.dump import read_dump_text
from gamelode.engine.job import Job
from gamelode.reading.files import File, Tree
from gamelode.reading.portable import portable

FOLDER = "raw/locales"
MORE_LANGUAGES = "An install has only the languages its player picked; locales=cdn fetches them all."

_PLACES = {
    "Config/AutoGenConfigBytes": r"[^/]+/[^/]+/LanguageDb(\w+)\.bytes",
    "Localization": r"[^/]+/([\w-]+)/strings\.json",
    "": r"LanguageDb(\w+)\.bytes",  # copied out of their folder
}


def language_files(files: Tree) -> dict[str, File]:
    """The languages of an install or a dump, by lower-case code."""
    for folder, pattern in _PLACES.items():
        matches = map(re.compile(pattern, re.IGNORECASE | re.ASCII).fullmatch, files.names(folder))
        if found := {match[1].lower(): file for match in matches if match and (file := files.find(match[0]))}:
            return found
    return {}


def locale_target(code: str) -> str:
    return f"{FOLDER}/{portable(f'{code}.json')}"


def is_binary(file: File) -> bool:
    return not file.name.lower().endswith(".json")


def read_texts(file: File) -> dict[str, str]:
    """A language's text, by decimal key."""
    if not is_binary(file):
        return read_dump_text(file.read(), file.name)
    from gamelode.afkj.formats.language import read_language

    return read_language(file.read(), file.name).texts()


def write_locale(code: str, text: File, job: Job) -> None:
    if not is_binary(text):
        job.write_json(locale_target(code), read_texts(text))
        return
    from gamelode.afkj.formats.language import read_language

    staged = job.scratch()
    with text.open() as stored, staged.open("wb") as output:
        broken = read_language(stored, text.name).write_json(output.write)
    job.adopt(locale_target(code), staged)
    if broken:
        job.warn(f"texts that are not UTF-8, written with U+FFFD: {broken:,}.")
