"""`wiki_push` from start to end."""

from collections.abc import Callable

from gamelode.afkj.wiki.push import report
from gamelode.afkj.wiki.push.client import USER, Wiki
from gamelode.afkj.wiki.push.push import Push
from gamelode.afkj.wiki.push.selection import select
from gamelode.engine.console import Console
from gamelode.engine.settings import Settings
from gamelode.errors import GamelodeError


def push_wiki(settings: Settings, matches: Callable[..., bool], console: Console) -> str:
    """Returns the line that sums it up."""
    if not settings.wiki:
        raise GamelodeError("No wiki is named.", "Give its api.php: wiki=https://example.org/w/api.php.")
    if settings.takeover and not (settings.hero or settings.only):
        raise GamelodeError("takeover=1 replaces what editors wrote.", "Name the pages, with hero= or only=.")
    selection = select(settings, matches)
    if not (selection.pages or selection.files):
        raise GamelodeError("only= matches no page or file.", "Give a title, or a folder such as heroes.")
    wiki = Wiki(settings.wiki, console.say, writing=settings.apply)
    if wiki.lacks_bot_right:
        console.warn(
            f"The login in {USER} lacks the bot right, so its edits will fill Recent Changes.\n"
            'The account must be in the bot group, and its password needs the grant "High-volume editing".'
        )
    if not selection.version.game:
        console.warn(
            "The pages name no game version. Give one with `gamelode wiki version=1.7.2 build=14012`."
        )

    push = Push(wiki, selection, settings.out, console)
    if not settings.force:
        push.refuse_rollback()
    changes = [plan for plan in push.plans.values() if plan.summary]
    if settings.apply:
        push.apply()
    elif changes:
        console.say("\n".join([*map(report.preview, changes), "", *report.to_do(push.plans)]))
    console.sum_up()
    for warning in report.for_editors(push.plans):
        console.warn(warning)

    line = report.totals(push.plans, applied=settings.apply)
    if any(plan.outcome == "failed" for plan in push.plans.values()):
        return f"FAILED: {line}."
    if settings.apply or not changes:
        return f"{wiki.url}: {line}."
    return f"{wiki.url}: {line}. Nothing was written; apply=1 does that."
