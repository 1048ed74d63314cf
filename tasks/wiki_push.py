from gamelode.afkj.game import AFK_JOURNEY
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, TaskDict
from gamelode.errors import GamelodeError

from .behind import refuse_held_back


@Stage(AFK_JOURNEY.title, "wiki apply hero only takeover force", after=["wiki"])
def task_wiki_push(build: Build) -> TaskDict:
    """Bring a MediaWiki up to date with wiki/

    wiki= is the URL of its api.php. It only shows what would change, until apply=1. hero= and only= narrow
    it to some pages, with the templates and files that they need. It logs in with a bot password, from
    GAMELODE_WIKI_USER and GAMELODE_WIKI_PASSWORD, and keeps whatever an editor has changed. takeover=1
    replaces that on the pages that hero= or only= names. An older build than the wiki's needs force=1.
    """
    return {"actions": [(push, [build])]}


def push(build: Build) -> None:
    from gamelode.afkj.wiki.push.command import push_wiki

    if "wiki" in build.outcomes and not build.outcomes["wiki"].passed:
        raise GamelodeError(
            "`wiki` did not pass, so nothing was pushed.", "Alone, `wiki_push` takes the last good one."
        )
    refuse_held_back(build, "wiki_push")
    build.conclude(push_wiki(build.settings, build.matches, build.console))
