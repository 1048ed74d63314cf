import json
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from gamelode.demo.folder import prepare_demo
from gamelode.engine.context import Build
from gamelode.engine.guard import exclusive
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Records
from gamelode.engine.stage import Stage, TaskDict
from gamelode.errors import GamelodeError

from . import PROJECT
from .cli.main import main

_EVERYTHING = (
    *("tables", "locales", "textures", "bundles", "images"),
    *("ro", "ro_images", "ro_effects", "ro_models", "ro_check", "feed"),
)


@Stage(PROJECT)
def task_demo(build: Build) -> TaskDict:
    """Make up both games, and build everything from them

    It writes small installs in the games' real formats, builds and accepts them, applies a made-up update,
    shows what is stale, builds again, and ends with the patch notes and the site. If out already holds a
    real build, the demo stays in out/demo/.
    """
    return {"actions": [(demo, [build])]}


def demo(build: Build) -> None:
    from gamelode.demo.games import write_games

    if build.records.writable:  # another task holds the lock, which each of the demo's commands needs
        raise GamelodeError("demo cannot run with other tasks.", "Run `gamelode demo` alone first.")
    with _lock(build.out):
        installs, out = prepare_demo(OutFolder(build.out))
        source, client, config = installs / "afk-journey", installs / "ragnarok", installs / "config.json"
        server = installs / "ragnarok-server"
        build.say(f"Making up both games in {installs}")
        languages = write_games(source, client, server)
        config.write_text(json.dumps({"languages": languages, "server": server.name}) + "\n")

    def run(*tasks: str) -> None:
        build.say(f"\n$ gamelode {' '.join(tasks)}")
        with nullcontext() if out == build.out else _lock(build.out):  # the command locks its own out
            if main(
                [
                    *tasks,
                    f"source={source}",
                    f"client={client}",
                    f"out={out}",
                    f"config={config}",
                ]
            ):
                raise GamelodeError(f"The demo stopped at `gamelode {' '.join(tasks)}`.")

    run(*_EVERYTHING)
    run("accept")
    build.say("\nA made-up patch arrives.")
    with _lock(build.out):
        write_games(source, client, server, patched=True)
    run("list")
    run(*_EVERYTHING)
    run("diff", "wiki")
    run("site", "db")
    build.conclude(f"\nOpen {out / 'site' / 'index.html'}")


def _lock(out: Path) -> AbstractContextManager[None]:
    return exclusive(Records(OutFolder(out)))
