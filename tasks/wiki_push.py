from gamelode.afkj.game import AFK_JOURNEY
from gamelode.engine.context import Build
from gamelode.engine.family import Family, TaskDict
from gamelode.errors import GamelodeError


@Family(AFK_JOURNEY.title, "wiki apply hero only", phase=3, listed=False, writes=False)
def task_wiki_push(build: Build) -> TaskDict:
    """Bring a MediaWiki up to date with wiki/

    wiki= is the URL of its api.php. It only shows what would change, until apply=1. hero= and only= narrow
    it to some pages, with the templates and files that they need. It logs in with a bot password, from
    GAMELODE_WIKI_USER and GAMELODE_WIKI_PASSWORD, and keeps whatever an editor has changed.
    """
    return {"actions": [(push, [build])]}


def push(build: Build) -> None:
    from gamelode.afkj.wiki.push.command import push_wiki

    if "wiki" in build.plans and not build.plans["wiki"].passed:
        raise GamelodeError(
            "`wiki` did not pass, so nothing was pushed.", "Alone, `wiki_push` takes the last good one."
        )
    build.conclude(push_wiki(build.settings, build.matches, build.console))
