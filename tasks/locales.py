"""Wiring of `locales`."""

from functools import partial

from gamelode.afkj.formats.text import LANGUAGES
from gamelode.afkj.locales import FOLDER, MORE_LANGUAGES, language_files, write_locale
from gamelode.afkj.sources.source import Source
from gamelode.afkj.stamps import stage_stamp
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.errors import NoSource

from .source import open_source


def locales(build: Build) -> None:
    """Write each language's text to raw/locales/<code>.json, and name the languages that are missing.

    only= and limit= choose languages by the game's codes: only=en,zh.
    """
    source = open_source(build)
    if not build.records("locales"):
        build.warm()  # while the files are hashed
    stage = locale_stage(build, source)
    hint = MORE_LANGUAGES if source.text_from == "install" else ""
    if not stage.steps:
        raise NoSource(f"{source.label} holds no language file.", hint or "Check source=.")
    build.make(build.filter(stage))
    present = {step.name for step in stage.steps}
    if missing := [f"{code} ({name})" for code, name in LANGUAGES.items() if code not in present]:
        build.say(f"Missing languages: {', '.join(missing)}. {hint}".rstrip())


def locale_stage(build: Build, source: Source) -> Stage:
    """A step for each language present, named by its code."""
    files = language_files(source.text)
    steps = [
        Step(code, partial(write_locale, code, file), {"text": file.digest}, [file], aliases=(file.name,))
        for code, file in sorted(files.items())
    ]
    facts = {**source.text_stamp(), "locales": sorted(files)}
    return Stage("locales", steps, fetch=source.text.fetch, stamp=stage_stamp(FOLDER, facts))
