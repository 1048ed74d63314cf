"""Wiring of `verify`."""

from collections.abc import Collection
from functools import partial

from gamelode.afkj.locales import language_files, locale_target
from gamelode.afkj.sources.source import Source
from gamelode.afkj.tables import HERO_SCRIPTS, POOL, TIMEOUT_SECONDS, table_target
from gamelode.afkj.verify.locales import check_locale, find_reference
from gamelode.afkj.verify.report import Verification
from gamelode.afkj.verify.tables import check_hero_scripts, check_table
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step, task_name
from gamelode.errors import GamelodeError, NoSource
from gamelode.files import File, Folder
from gamelode.fingerprint import ABSENT

from .source import open_package, open_source
from .tables import catalogue

REPORT = "build/verify.md"


def verify(build: Build) -> None:
    """Check raw/tables and raw/locales against a second reading of the source. It repairs nothing.

    Each cell is compared with what the game's own Lua accessor returns or, for a dump, with a clean
    build. reference= names a folder of locales to compare the text with. only= and limit= choose
    tables and languages. Attach build/verify.md to a bug report.
    """
    source = open_source(build)
    report = Verification(str(source))
    report.count_files("files", source.files.names())
    report.add_readings(source.readings() | source.text_source.readings())
    for family in ("textures", "bundles", "bundles_index"):
        for record in build.records(family).values():
            report.add_readings(record.result.get("readings", {}) if isinstance(record.result, dict) else {})
    stages = {
        "tables": build.filter(_table_checks(build, source, report)),
        "locales": build.filter(_locale_checks(build, source, report)),
    }
    made = build.make(*stages.values())
    for family, stage in stages.items():
        for step in stage.chosen:
            if error := made.failed.get(task_name(stage.family, step.name)):
                report.failures[task_name(family, step.name)] = error
            elif finding := made.result(stage.family, step.name):
                report.add(task_name(family, step.name), finding)
    text = report.markdown()
    build.write(REPORT, f"{text}\n{report.summary()}\n".encode())
    build.say(text)
    if not report.passed:
        hint = f"Run `gamelode tables locales`. If differences remain, report them with {build.out / REPORT}."
        build.fail(GamelodeError("The outputs are not what the source holds.", hint))
    build.conclude(report.summary())


def _table_checks(build: Build, source: Source, report: Verification) -> Stage:
    try:
        found = build.once(catalogue)
    except GamelodeError as error:  # the rest of the report is what helps to explain this
        if not isinstance(error, NoSource) or build.records("tables"):
            report.failures["tables"] = str(error)
        return Stage("verify_tables", [])
    written = {name for name, record in build.records("tables").items() if record.outputs}
    pool = {POOL: found.pool.digest if found.pool else ABSENT}
    steps = [
        Step(
            name,
            partial(check_table, name, origin, found.pool, name in written),
            {"table": origin.digest, **pool, "output": str(name in written)},
            aliases=(origin.name,),
            timeout=4 * TIMEOUT_SECONDS,
        )
        for name, origin in found.tables.items()
    ]
    if source.kind != "dump":
        package = open_package(build)
        report.count_files("package entries", (entry.name for entry in package.entries()))
        report.add_readings(
            {f"igame.pkg {question}": answer for question, answer in package.readings.items()}
        )
        if unit := found.tables.get("Unit"):
            action = partial(check_hero_scripts, unit, found.pool, package, HERO_SCRIPTS in written)
            inputs = {"package": package.digest, "output": str(HERO_SCRIPTS in written)}
            steps.append(Step(HERO_SCRIPTS, action, inputs, timeout=4 * TIMEOUT_SECONDS))
    _note_leftovers(build, report, "tables", {table_target(step.name) for step in steps})
    return Stage("verify_tables", steps, optional=True)


def _locale_checks(build: Build, source: Source, report: Verification) -> Stage:
    files = language_files(source.text)
    references = _references(build, files)
    written = {code for code, record in build.records("locales").items() if record.outputs}
    steps = [
        Step(
            code,
            partial(check_locale, code, file, references.get(code), code in written),
            {
                "text": file.digest,
                "reference": references[code].digest if code in references else ABSENT,
                "output": str(code in written),
            },
            [file],
            aliases=(file.name,),
        )
        for code, file in sorted(files.items())
    ]
    _note_leftovers(build, report, "locales", set(map(locale_target, files)))
    return Stage("verify_locales", steps, optional=True, fetch=source.text.fetch)


def _references(build: Build, codes: Collection[str]) -> dict[str, File]:
    if (path := build.settings.reference) is None:
        return {}
    hint = "Name a folder that holds <code>.json or <code>/strings.json, such as en.json."
    if not path.is_dir():
        raise GamelodeError(f"reference={path} is not a folder.", hint)
    folder = Folder(path, build.digests)
    found = {code: file for code in codes if (file := find_reference(folder, code))}
    if not found:
        raise GamelodeError(f"reference={path} has none of the source's languages.", hint)
    if lacking := sorted(set(codes) - set(found)):
        build.warn(f"reference={path} lacks {', '.join(lacking)}.")
    return found


def _note_leftovers(build: Build, report: Verification, family: str, targets: set[str]) -> None:
    """Files in a raw stage that the source does not call for."""
    for path in () if build.filtered else (build.out / "raw" / family).rglob("*.json"):
        target = path.relative_to(build.out).as_posix()
        if target not in targets and path.name != "_stage.json":
            report.leftovers.append(target)
