from gamelode.afkj.game import AFK_JOURNEY
from gamelode.engine.context import Build
from gamelode.engine.settings import Settings
from gamelode.engine.stage import Stage, TaskDict

REPORTS = ["build/upcoming.md", "build/upcoming.json"]


def _raw(settings: Settings) -> list[str]:
    tables = ("Unit", "UnitTime", "SkillIndex", "Skill/*")
    return [*(f"tables:{name}" for name in tables), "locales:en", f"locales:{_language(settings)}"]


@Stage(AFK_JOURNEY, "locales language", needs=_raw, outputs=REPORTS)
def task_upcoming(build: Build) -> TaskDict:
    """Heroes and skills that are in the tables but not yet released

    They are printed, and written to build/upcoming.md and upcoming.json. Skills are rendered as far as their
    text exists: in language=, or else in English, or else in the Chinese that the tables hold.
    """
    return {"actions": [(upcoming, [build])], "targets": REPORTS}


def upcoming(build: Build) -> None:
    from gamelode.afkj.notes.upcoming import find_upcoming

    renamed = build.settings.feed.get("renamedColumns", {})
    found = find_upcoming(build.out, _language(build.settings), renamed)
    build.write("upcoming", dict(zip(REPORTS, (found.markdown(), found.json()), strict=True)))
    for line in found.terminal_lines():
        build.say(line)
    build.conclude(f"{found.summary()}. See {build.out / REPORTS[0]} and .json.")


def _language(settings: Settings) -> str:
    return (settings.language or "en").lower()
