from collections.abc import Collection

from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.locales import locale_target
from gamelode.afkj.partitions import is_index
from gamelode.afkj.sources.opening import open_package, open_source
from gamelode.afkj.tables import HERO_SCRIPTS, TIMEOUT_SECONDS, table_target
from gamelode.afkj.verify.locales import check_locale, find_reference
from gamelode.afkj.verify.report import Verification
from gamelode.afkj.verify.tables import check_hero_scripts, check_index, check_table
from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.engine.stage import Stage, Tasks, wait_for
from gamelode.errors import GamelodeError, NoSource
from gamelode.reading.files import File, Folder

from . import RAGNAROK_STAGES
from .downloads import download
from .locales import languages
from .tables import catalogue

REPORT = "build/verify.md"


@Stage(variables="only limit")
def task_verify_tables(build: Build) -> Tasks:
    """Read each table a second way"""
    report = build.once(_report)
    try:
        found = build.once(catalogue)
    except GamelodeError as error:  # the rest of the report is what helps to explain this
        if not isinstance(error, NoSource) or build.records.has("tables"):
            report.failures["tables"] = str(error)
        return
    written, names = build.written("tables"), [*found.tables]
    for name, table in found.tables.items():
        given = [name, table, found.pool, table_target(name) in written]
        yield {
            "name": name,
            "actions": [
                (check_index, [*given, found.partitions]) if is_index(name) else (check_table, given)
            ],
            "meta": {"aliases": [table.name], "timeout": 4 * TIMEOUT_SECONDS},
        }
    if open_source(build).kind != "dump":
        package = open_package(build)
        report.count_files("package entries", (entry.name for entry in package.entries()))
        report.add_readings(
            {f"igame.pkg {question}": answer for question, answer in package.readings.items()}
        )
        if unit := found.tables.get("Unit"):
            names.append(HERO_SCRIPTS)
            yield {
                "name": HERO_SCRIPTS,
                "actions": [
                    (check_hero_scripts, [unit, found.pool, package, table_target(HERO_SCRIPTS) in written])
                ],
                "meta": {"timeout": 4 * TIMEOUT_SECONDS},
            }
    _note_leftovers(build, "tables", set(map(table_target, names)))


@Stage(variables="only limit")
def task_verify_locales(build: Build) -> Tasks:
    """Read each language a second way"""
    files, written = build.once(languages), build.written("locales")
    references = _references(build, files)
    yield download(build, "verify_locales", text=True)
    for code, file in sorted(files.items()):
        yield {
            "name": code,
            "actions": [(check_locale, [code, file, references.get(code), locale_target(code) in written])],
            "meta": {"aliases": [file.name]},
        }
    _note_leftovers(build, "locales", set(map(locale_target, files)))


@Stage(
    AFK_JOURNEY,
    "locales reference only limit",
    after=["feed", "tables", "locales", "textures", "bundles", *RAGNAROK_STAGES],
    outputs=[REPORT],
)
def task_verify(build: Build) -> Tasks:
    """Check the outputs against an independent reading

    Each cell of raw/tables is compared with what the game's own Lua accessor returns or, for a dump, with
    a clean build, and each text of raw/locales with a second reading. reference= names a folder of locales
    to compare the text with. only= and limit= choose tables and languages. Every file of a Ragnarok build is
    checked against its fingerprint, which needs no game. It repairs nothing, but marks what it finds for the
    next build. Attach build/verify.md to a bug report.
    """
    yield wait_for("verify_tables", "verify_locales")
    yield {"actions": [(verify, [build])], "targets": [REPORT]}


def verify(build: Build) -> None:
    unread = build.outcomes["verify_tables"].error or build.outcomes["verify_locales"].error
    checked = 0 if build.filtered else _check_outputs(build)
    if not unread:
        _compare_with_source(build)
    elif not (isinstance(unread, NoSource) and checked):
        raise unread
    elif not build.console.errors:
        build.conclude(f"PASSED: {checked:,} files are as they were written; no table was compared")


def _check_outputs(build: Build) -> int:
    """Compare each file of a Ragnarok build with its fingerprint. Returns how many there are."""
    records, count = build.records, 0
    for stage in (name for name in records.stages() if name.startswith("ro_")):
        count += records.size(stage)
        for name, record in records.items(stage):
            if damage := records.damage(stage, name, record):
                build.fail(GamelodeError(damage, f"Run `gamelode {stage}`, which repairs it."))
    return count


def _compare_with_source(build: Build) -> None:
    report = build.once(_report)
    for stage in ("tables", "locales"):
        checks = f"verify_{stage}"
        findings, failures = build.results(checks), build.outcomes[checks].failed
        for name in build.outcomes[checks].judged:
            if name in failures:
                report.failures[task_name(stage, name)] = failures[name]
            elif name in findings:
                report.add(task_name(stage, name), findings[name])
                if findings[name]["differences"]:
                    build.records.forget(stage, name)
    text = report.markdown()
    build.write(REPORT, {REPORT: f"{text}\n{report.summary()}\n".encode()})
    build.say(text)
    if not report.passed:
        strays = f"Delete what no source calls for: {', '.join(report.leftovers[:3])}. " * bool(
            report.leftovers
        )
        hint = f"Run `gamelode tables locales`. {strays}If any remain, report {build.out / REPORT}."
        build.fail(GamelodeError("The outputs are not what the source holds.", hint))
    build.conclude(report.summary())


def _report(build: Build) -> Verification:
    source = open_source(build)
    report = Verification(str(source))
    report.count_files("files", source.files.names())
    report.add_readings(source.readings() | source.text_source.readings())
    for stage in ("textures", "bundles", "bundles_index"):
        for result in build.results(stage).values():
            report.add_readings(result.get("readings", {}))
    return report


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


def _note_leftovers(build: Build, stage: str, targets: set[str]) -> None:
    """Files in a raw stage that the source does not call for."""
    for path in () if build.filtered else (build.out / "raw" / stage).rglob("*.json"):
        target = path.relative_to(build.out).as_posix()
        if target not in targets and path.name != "_stage.json":
            build.once(_report).leftovers.append(target)
