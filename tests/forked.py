"""Real doit runs that skip their imports, which are most of what a run on a small game costs."""

import multiprocessing
import os
import runpy
import sys

from gamelode_tasks import PUBLIC
from tests.project import ROOT, Project

_PRELOADED = [
    "doit.doit_cmd",
    "Crypto.Cipher.Blowfish",
    "gamelode.afkj.publishing.draft",
    "gamelode.afkj.formats.language",
    "gamelode.afkj.formats.modules.reader",
    "gamelode.afkj.formats.unity",
    "gamelode.afkj.gates.reporting",
    "gamelode.pictures.contact_sheet",
    "gamelode.afkj.sources.cdn",
    "gamelode.afkj.wiki.data.draft",
    "gamelode.afkj.wiki.pages.render",
    "gamelode.afkj.wiki.push.command",
    "gamelode.ragnarok.maps.describe",
    "gamelode.ragnarok.maps.export",
    "gamelode.ragnarok.sprites.export",
    "gamelode.ragnarok.tables.loader",
    "gamelode_tasks.cli.config",
    "gamelode_tasks.cli.run",
    *(f"gamelode_tasks.{name}" for name in PUBLIC),
    "httpcore",
    "rich.progress",
    "UnityPy",
    __name__,
]


class ForkedProject(Project):
    """Each run is a process of its own, forked from one that has only imported, and has no workers."""

    def afresh(self, *arguments, **variables):
        """A run in a new interpreter and with workers, as a user's is."""
        return self.doit(*arguments, env={"CI": "true"}, **variables)

    def _execute(self, command, env):
        if env:
            return super()._execute(command, env)
        command = [*command, *(("-n", "0") if "-v" in command else ())]
        if sys.platform != "linux":  # elsewhere a fork is unsafe, or there is none
            return super()._execute(command, env)
        log = self.folder / "run.log"
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        process = context.Process(target=_doit, args=(command[2:], dict(os.environ), log))
        process.start()
        process.join(240)
        process.kill()
        return process.exitcode, log.read_text("utf-8")


def _doit(arguments, environment, log):
    os.chdir(ROOT)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = arguments
    with open(log, "w", encoding="utf-8") as sys.stdout:
        sys.stderr = sys.stdout
        runpy.run_module("doit", run_name="__main__")
