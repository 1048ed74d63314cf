"""The manual's unattended routine after a patch to one skill: build, gate, post, push, accept and commit."""

from collections.abc import Iterator
from importlib import import_module

from gamelode.demo.afkj.cdn import write_cdn
from gamelode.demo.afkj.content import skill

from .afkj_source import write_full_package
from .feed import write_source
from .harness import Bench, Mismatch, Result, Timing
from .wiki import wiki_sized_game

MOST_CPU_SECONDS = 15


def measure(bench: Bench) -> Iterator[Result]:
    """The CPU is that of the script and all that it starts, and not the wiki's or the CDN's."""
    servers = import_module("tests.afkj.wiki.watching")  # the tests' MediaWiki and CDN, which have no types
    game, source = wiki_sized_game(bench), bench.fresh()
    source.mkdir(parents=True)
    write_source(bench, game, source)
    with servers.watching(bench.fresh()) as watcher:

        def run(build: int) -> Timing:
            paths = sorted(path for path in source.rglob("*") if path.is_file())
            files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
            write_cdn(files, watcher.cdn.root, build)
            variables = (f"{name}={value}" for name, value in watcher.environment.items())
            return bench.time(["env", *variables, "bash", servers.SCRIPT], watcher.checkout)

        first = run(1000)
        skill(game, 1, 11)["PlusRatio"] = 1.234
        write_full_package(bench, game, source)
        patched = run(1001)
        if "|123.4%}}" not in watcher.wiki.text("Marigold") or "123.4%" not in str(watcher.posts):
            raise Mismatch("The changed skill did not reach the wiki and the webhook.")
    note = f"under {MOST_CPU_SECONDS} s of CPU: {'met' if patched.cpu < MOST_CPU_SECONDS else 'missed'}"
    yield Result("watch.sh, one skill changed", patched, "its first run", first, note=note)
