from gamelode.afkj.feed.inputs import Inputs
from gamelode.afkj.game import AFK_JOURNEY, require_intact
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, TaskDict
from gamelode.errors import GamelodeError

_SHOWN = 12
"""How many matches of `text=` are printed, unless `hero=` narrows them."""


@Stage(AFK_JOURNEY.title, "text hero language", after=["feed"])
def task_trace(build: Build) -> TaskDict:
    """Where a published text or number comes from

    It shows the table, row, column, template and text key. text= takes a few words, a number or a text key.
    hero= takes the slug of a hero, artifact, Phantimal or charm, and alone traces all of it. It reads the
    last `feed` run, and needs no game.
    """
    return {"actions": [(trace, [build])]}


def trace(build: Build) -> None:
    from gamelode.afkj.publishing.trace import find_traces

    written = build.written("tables", "feed_roster", "feed_release", "feed_text", "feed")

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
        if not (languages := build.records.names("feed_text")):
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
