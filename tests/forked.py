"""Real doit runs that skip their imports, which are most of what a run on a small game costs."""

import multiprocessing
import os
import runpy
import sys

from tests.project import ROOT, Project, Run

_PRELOADED = [
    "doit.doit_cmd",
    "Crypto.Cipher.Blowfish",
    "gamelode.afkj.feed.draft",
    "gamelode.afkj.formats.language",
    "gamelode.afkj.formats.modules.reader",
    "gamelode.afkj.formats.unity",
    "gamelode.afkj.gates.reporting",
    "gamelode.afkj.images.sheet",
    "gamelode.afkj.sources.cdn",
    "gamelode.ragnarok.maps.describe",
    "gamelode.ragnarok.maps.export",
    "gamelode.ragnarok.sprites.export",
    "gamelode.ragnarok.tables.loader",
    "gamelode.ragnarok.tables.models",
    "gamelode_tasks.cli.config",
    "gamelode_tasks.cli.run",
    "httpcore",
    "rich.progress",
    "UnityPy",
    __name__,
]


class ForkedProject(Project):
    """Each run is a process of its own, forked from one that has only imported, and has no workers."""

    afresh = Project.doit
    """A run in a new interpreter and with workers, as a user's is."""

    def doit(self, *arguments, ok=True, env=None, **variables):
        if env or sys.platform != "linux":  # elsewhere a fork is unsafe, or there is none
            return self.afresh(*arguments, ok=ok, env=env, **variables)
        options = () if arguments[0] == "list" else ("-n", "0")
        log = self.folder / "run.log"
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        command = self.command(*arguments, *options, **variables)
        process = context.Process(target=_doit, args=(command[2:], dict(os.environ), log))
        process.start()
        process.join(240)
        process.kill()
        text = log.read_text("utf-8")
        assert "Traceback" not in text, text
        assert (process.exitcode == 0) == ok, text
        lines = text.splitlines()
        executed = sorted(line[3:] for line in lines if line.startswith(".  "))
        return Run(
            process.exitcode, "\n".join(line for line in lines if not line.startswith(".  ")), executed
        )


def _doit(arguments, environment, log):
    os.chdir(ROOT)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = arguments
    with open(log, "w", encoding="utf-8") as sys.stdout:
        sys.stderr = sys.stdout
        runpy.run_module("doit", run_name="__main__")
