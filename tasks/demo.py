"""Wiring of `demo`."""

import json
from pathlib import Path

from gamelode.build.context import Build
from gamelode.errors import GamelodeError
from gamelode.publish import OutFolder

from .cli.demo_folder import prepare_demo
from .cli.main import main

_EVERYTHING = ("tables", "locales", "textures", "bundles", "images", "ro", "feed")


def demo(build: Build) -> None:
    """Make up small installs of both games in their real formats, and take them through a patch.

    It builds everything, accepts it, applies a made-up update, shows what is stale, builds again, and
    ends with the patch notes and the site. If out already holds a real build, the demo stays in out/demo/.
    """
    from gamelode.demo.games import write_games

    installs, out = prepare_demo(OutFolder(build.out))
    source, client, config = installs / "afk-journey", installs / "ragnarok", installs / "config.json"

    def run(*tasks: str) -> None:
        build.say(f"\n$ gamelode {' '.join(tasks)}")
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

    build.say(f"Making up both games in {installs}")
    config.write_text(json.dumps({"languages": write_games(source, client)}) + "\n")
    run(*_EVERYTHING)
    run("accept")
    build.say("\nA made-up patch arrives.")
    write_games(source, client, patched=True)
    run("list")
    run(*_EVERYTHING)
    run("diff")
    run("site", "db")
    build.conclude(f"\nOpen {Path(out, 'site', 'index.html')}")
