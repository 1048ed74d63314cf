from gamelode.afkj.formats.text import LANGUAGES
from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.locales import FOLDER, MORE_LANGUAGES, language_files, locale_target, write_locale
from gamelode.afkj.sources.opening import open_source
from gamelode.afkj.stamps import stamped
from gamelode.engine.context import Build
from gamelode.engine.family import Family, Tasks
from gamelode.errors import NoSource
from gamelode.reading.files import File


@Family(AFK_JOURNEY, "locales only limit", targets=[FOLDER], filtered=True)
def task_locales(build: Build) -> Tasks:
    """All text, by language

    Each language goes to raw/locales/<code>.json, and those that are missing are named. only= and limit=
    choose languages by the game's codes: only=en,zh.
    """
    source = open_source(build)
    if not build.records.has("locales"):
        build.warm()  # while the files are hashed
    files = build.once(languages)
    hint = MORE_LANGUAGES if source.text_from == "install" else ""
    if not files and build.asked_for("locales"):
        raise NoSource(f"{source.label} holds no language file.", hint or "Check source=.")

    yield stamped(FOLDER, source, {**source.text_stamp(), "locales": sorted(files)}, fetch=source.text.fetch)
    for code, file in sorted(files.items()):
        yield {
            "name": code,
            "actions": [(write_locale, [code, file])],
            "targets": [locale_target(code)],
            "meta": {"aliases": [file.name]},
        }
    missing = [f"{code} ({name})" for code, name in LANGUAGES.items() if code not in files]
    if missing and build.asked_for("locales"):
        build.say(f"Missing languages: {', '.join(missing)}. {hint}".rstrip())


def languages(build: Build) -> dict[str, File]:
    return language_files(open_source(build).text)
