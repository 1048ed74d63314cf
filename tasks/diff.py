from gamelode.engine.context import Build
from gamelode.engine.publish import OutFolder
from gamelode.engine.stage import Stage, Tasks
from gamelode.notes import render
from gamelode.notes.baseline import NO_BASELINE
from gamelode.notes.changes import Comparison
from gamelode.notes.question import NARROWED, WHOLE, BuildFailed, Question

from . import BOTH_GAMES, GAMES
from .behind import PUBLISHERS, catch_up_on_data, note_what_notes_tell, refuse_old_data

_FILES = [f"diff.{form}" for form in ("md", "wiki", "discord.json", "html", "json")]
NOTES = [f"{WHOLE}/{name}" for name in _FILES]


@Stage(
    BOTH_GAMES,
    "hero language only against client",
    after=PUBLISHERS,
    outputs=[*NOTES, NARROWED],
)
def task_diff(build: Build) -> Tasks:
    """Patch notes: what changed since the baseline

    They go to build/diff.md (ready to post), diff.wiki, diff.discord.json, diff.html and diff.json. hero=
    narrows them to one hero and marks each edit in its sentence, and only= to some tables; such notes go to
    build/narrowed/. against= compares with an earlier out folder, and adds the raw tables by row and the text
    by key. With client=, they cover Ragnarok's joined data and file list too.
    """
    settings = build.settings
    asked = Question(build.out, settings.against, settings.hero, settings.language, settings.only)
    targets = [f"{asked.folder}/{name}" for name in _FILES]
    yield from catch_up_on_data(build)
    yield {"actions": [(diff, [build, asked, targets])], "targets": targets}


def diff(build: Build, asked: Question, targets: list[str]) -> None:
    asked.check()
    found = Comparison()
    try:
        compared = {game: share for game in GAMES if (share := game.compare(build, asked))}
    except BuildFailed:
        OutFolder(build.out).remove(*targets)  # or the last notes would be posted as this build's
        raise
    for game, share in compared.items():
        if share.subjects:
            refuse_old_data(build, "diff", game)
        found.add(share)
    build.matched = True  # a glob that matches no table has been refused
    notes, sentences = asked.answer(found), bool(asked.hero)
    files = render.files(notes, found.pictures, sentences=sentences)
    build.write(
        "diff" if asked.folder == WHOLE else "narrowed diff",
        {asked.folder + target.removeprefix(WHOLE): data for target, data in files.items()},
    )
    if asked.folder == WHOLE:
        note_what_notes_tell(
            build, (game for game, share in compared.items() if share.subjects or game is GAMES[0])
        )
    for line in render.terminal_lines(notes, sentences=sentences):
        build.say(line)
    build.conclude(
        f"There is {NO_BASELINE}. Build, then run `gamelode accept` to make one."
        if notes.summary == NO_BASELINE
        else f"Since {notes.since}: {notes.summary}. "
        f"The notes are in {build.out / asked.folder / 'diff.md'}, .html, .json, .wiki and .discord.json."
    )
