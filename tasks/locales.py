from gamelode.afkj.formats.text import LANGUAGES
from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.locales import FOLDER, MORE_LANGUAGES, language_files, locale_target, write_locale
from gamelode.afkj.sources.opening import open_source
from gamelode.afkj.stamps import stamped
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.errors import NoSource
from gamelode.reading.files import File

from .downloads import download


@Stage(AFK_JOURNEY, "locales only limit", outputs=[FOLDER])
def task_locales(build: Build) -> Tasks:
    """All text, by language

    Each language goes to raw/locales/<code>.json, and those that are missing are named. only= and limit=
    choose languages by the game's codes: only=en,zh.
    """
    source = open_source(build)
    files = build.once(languages)
    hint = MORE_LANGUAGES if source.text_from == "install" else ""
    if not files and build.outcomes["locales"].asked:
        raise NoSource(f"{source.label} holds no language file.", hint or "Check source=.")

    tasks = (
        {
            "name": code,
            "actions": [(write_locale, [code, file])],
            "targets": [locale_target(code)],
            "meta": {"aliases": [file.name]},
        }
        for code, file in sorted(files.items())
    )
    yield download(build, "locales", text=True)
    yield from stamped(build, "locales", tasks, {**source.text_stamp(), "locales": sorted(files)})
    if build.outcomes["locales"].asked:
        build.once(_name_the_missing)


def _name_the_missing(build: Build) -> None:
    missing = [f"{code} ({name})" for code, name in LANGUAGES.items() if code not in build.once(languages)]
    hint = MORE_LANGUAGES if open_source(build).text_from == "install" else ""
    if missing:
        build.say(f"Missing languages: {', '.join(missing)}. {hint}".rstrip())


def languages(build: Build) -> dict[str, File]:
    return language_files(open_source(build).text)
