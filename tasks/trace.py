"""Wiring of `trace`."""

from gamelode.afkj.feed.inputs import Inputs
from gamelode.build.context import Build
from gamelode.errors import GamelodeError

from .written import require_intact, written_by

_SHOWN = 12
"""How many matches of `text=` are printed, unless `hero=` narrows them."""


def trace(build: Build) -> None:
    """Show where a text or number of the feed comes from: its table, row, column, template and text key.

    text= takes a few words, a number or a text key. hero= takes the slug of a hero, artifact, Phantimal
    or charm, and alone traces all of it. It reads the last `feed` run, and needs no game.
    """
    from gamelode.afkj.feed.trace import find_traces

    written = written_by(build, "tables", "feed_roster", "feed_text", "feed")

    def read(target: str) -> bytes | None:
        if target not in written:
            return None
        require_intact(build, target, written)
        return (build.out / target).read_bytes()

    settings = build.settings
    if not settings.text and not settings.hero:
        raise GamelodeError("There is nothing to trace.", 'Give text=, hero= or both: text="80%" hero=valen.')
    language = (settings.language or "en").lower()
    try:
        if not (languages := sorted(build.records("feed_text"))):
            raise GamelodeError(f"{build.out} holds no feed.", "Run `gamelode feed` first.")
        traces = find_traces(read, Inputs(settings.feed, languages), language, settings.text, settings.hero)
    except GamelodeError as error:
        if not build.last_run_failed("feed"):
            raise
        raise GamelodeError(
            "The last `feed` run failed, and this is not in the tables and text that it left.",
            "api/ is as it was. Fix what that run reported, then run `gamelode feed` again.",
        ) from error
    if not traces:
        problem = f"Nothing in the {language} feed matches {settings.text!r}."
        raise GamelodeError(problem, "Try fewer words, or another language=.")
    shown = traces if settings.hero else traces[:_SHOWN]
    build.say("\n\n".join(map(str, shown)))
    if len(shown) < len(traces):
        build.say(f"\n{len(shown)} of {len(traces):,} matches. Add hero= or more words to narrow them.")
