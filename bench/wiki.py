"""A cold `wiki` against a cold `feed`, and `wiki` after one skill changed against its own cold run."""

import re
from collections.abc import Iterator
from pathlib import Path

from gamelode.afkj.formats.text import text_key
from gamelode.demo.afkj import wording, world
from gamelode.demo.afkj.content import BOSS_ID, add_boss, skill
from gamelode.demo.afkj.game import Game

from .afkj_source import write_full_package
from .feed import built, real_sized_game, write_source
from .harness import Bench, Mismatch, Result

BOSSES, ITEMS, EVENTS, STORIES = 105, 2_864, 288, 10
_STORY_LENGTH, _ITEM_LENGTH = 12, 3
"""In sentences, which makes a story some 500 characters of English."""


def measure(bench: Bench) -> Iterator[Result]:
    game = wiki_sized_game(bench)
    source, out, clean = bench.fresh(), bench.fresh(), bench.fresh()
    source.mkdir(parents=True)
    write_source(bench, game, source)
    feed = bench.gamelode("feed", source=source, out=bench.fresh())
    cold = bench.gamelode("wiki", source=source, out=out)
    yield Result("wiki, cold", cold, "the cold feed", feed, 1 / 2)

    skill(game, 1, 11)["PlusRatio"] = 1.234
    write_full_package(bench, game, source)
    patched = bench.gamelode("wiki", source=source, out=out)
    if built(out).get("wiki_pages") != 1 or b"|123.4%}}" not in _wiki(out)["pages/heroes/Marigold.wiki"]:
        raise Mismatch(f"One changed skill built {built(out)}, or did not reach its page.")
    cold = bench.gamelode("wiki", source=source, out=clean)
    if _wiki(out) != _wiki(clean):
        raise Mismatch("The updated wiki differs from a clean build.")
    yield Result("wiki, one skill changed", patched, "the cold wiki", cold)


def wiki_sized_game(bench: Bench) -> Game:
    """The feed's, with as many bosses, items, events and stories as the real game, each with its own text."""

    def own(game: Game, phrase: str, number: int, sentences: int = 1) -> str:
        shared = text_key(wording.say(game, phrase, wording.CURRENCY))
        said = {
            code: f"{' '.join([texts[shared]] * sentences)} {number}" for code, texts in game.text.items()
        }
        return game.say(f"{shared}<key:{number}>", **said)

    def add_the_rest(game: Game) -> None:
        for number in range(1, bench.scaled(BOSSES)):
            add_boss(game, BOSS_ID + number, re.sub(r"\||$", rf" {number}\g<0>", wording.BOSS))
        for number in range(100, 100 + bench.scaled(ITEMS)):
            told = own(game, wording.ITEM, number, _ITEM_LENGTH)
            world.add_item(game, number, own(game, wording.ITEMS[0], number), "Material", Description=told)
        for number in range(100, 100 + bench.scaled(EVENTS)):
            world.add_event(game, number, own(game, wording.FESTIVAL, number), [world.FIRST_BANNER], Type=1)
        stories = game.tables["TrustStory"]
        for hero in sorted({row["UnitID"] for row in stories.rows}):
            for number in range(len(wording.STORIES) + 1, STORIES + 1):
                told = own(game, wording.STORIES[0], hero * 100 + number, _STORY_LENGTH)
                stories.add(UnitID=hero, StoryID=number, Story=told)

    return real_sized_game(bench, add_the_rest)


def _wiki(out: Path) -> dict[str, bytes]:
    files = (path for path in (out / "wiki").rglob("*") if path.is_file())
    return {path.relative_to(out / "wiki").as_posix(): path.read_bytes() for path in files}
