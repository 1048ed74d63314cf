"""Wiring of `diff`."""

from gamelode.afkj.notes import game as afkj
from gamelode.build.context import Build
from gamelode.notes import render
from gamelode.notes.baseline import NO_BASELINE
from gamelode.notes.question import Question
from gamelode.ragnarok import notes as ragnarok

from .client import open_client


def diff(build: Build) -> None:
    """Write the patch notes: the heroes, artifacts, Phantimals, charms and art changed since the baseline.

    They go to build/diff.md (ready to post), diff.html and diff.json. hero= narrows them to one hero and
    marks each edit in its sentence, in every language unless language= names one. against= compares with
    an earlier out folder, and adds the raw tables by row and column and the text by key. With client=,
    they cover Ragnarok's joined data and file list too. Nothing is built first.
    """
    settings = build.settings
    asked = Question(build.out, settings.against, settings.hero, settings.language, settings.only)
    asked.check()
    found = afkj.compare(asked, optional=bool(settings.client))
    if (settings.client or settings.against) and not settings.hero:
        found.add(ragnarok.compare(asked, open_client(build) if settings.client else None))
    notes, sentences = asked.answer(found), bool(settings.hero)
    build.write_all("diff", render.files(notes, found.pictures, sentences=sentences))
    for line in render.terminal_lines(notes, sentences=sentences):
        build.say(line)
    build.conclude(
        f"There is {NO_BASELINE}. Build, then run `gamelode accept` to make one."
        if notes.summary == NO_BASELINE
        else f"Since {notes.since}: {notes.summary}. "
        f"The notes are in {build.out / 'build' / 'diff.md'}, .html and .json."
    )
