from gamelode.engine.context import Build
from gamelode.engine.family import Family, TaskDict
from gamelode.notes import render
from gamelode.notes.baseline import NO_BASELINE
from gamelode.notes.changes import Comparison
from gamelode.notes.question import Question

from . import BOTH_GAMES, GAMES

NOTES = [f"build/diff.{form}" for form in ("md", "wiki", "discord.json", "html", "json")]


@Family(BOTH_GAMES, "hero language only against client", phase=1, targets=NOTES, listed=False)
def task_diff(build: Build) -> TaskDict:
    """Patch notes: what changed since the baseline

    They go to build/diff.md (ready to post), diff.wiki, diff.discord.json, diff.html and diff.json. hero=
    narrows them to one hero and marks each edit in its sentence, and only= to some tables. against= compares
    with an earlier out folder, and adds the raw tables by row and the text by key. With client=, they cover
    Ragnarok's joined data and file list too. Nothing is built first.
    """
    return {"actions": [(diff, [build])], "targets": NOTES}


def diff(build: Build) -> None:
    settings, found = build.settings, Comparison()
    asked = Question(build.out, settings.against, settings.hero, settings.language, settings.only)
    asked.check()
    for game in GAMES:
        found.add(game.compare(build, asked) or Comparison())
    build.matched = True  # a glob that matches no table has been refused
    notes, sentences = asked.answer(found), bool(settings.hero)
    build.write("diff", render.files(notes, found.pictures, sentences=sentences))
    for line in render.terminal_lines(notes, sentences=sentences):
        build.say(line)
    build.conclude(
        f"There is {NO_BASELINE}. Build, then run `gamelode accept` to make one."
        if notes.summary == NO_BASELINE
        else f"Since {notes.since}: {notes.summary}. "
        f"The notes are in {build.out / 'build' / 'diff.md'}, .html, .json, .wiki and .discord.json."
    )
