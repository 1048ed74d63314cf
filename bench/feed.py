"""`feed` with nothing to do, and after one skill changed in a repacked package, against its cold run."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from gamelode.afkj.formats.text import LANGUAGES, text_key
from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.game import Game, GameTable

from .afkj_source import TEXTS, write_full_language, write_full_package
from .harness import Bench, Mismatch, Result, program

HEROES = 120
_REAL_SIZES = {"Unit": (892, 58), "SkillBuff": (3_432, 117), "ExclusiveHeroLevel": (3_500, 51)}
"""Rows and columns of the large tables that the feed reads. A skill partition has 129 columns."""


def measure(bench: Bench) -> Iterator[Result]:
    game = real_sized_game(bench)
    source, out, clean = bench.fresh(), bench.fresh(), bench.fresh()
    shutil.copytree(install(bench), source)
    bench.gamelode("feed", source=source, out=out)

    idle = bench.best(lambda: bench.gamelode("feed", source=source, out=out))
    if again := built(out):
        raise Mismatch(f"A second `feed` built {again}.")
    version = bench.best(lambda: bench.time([program("doit"), "--version"]))
    yield Result("feed, nothing to do", idle, "doit --version", version, 1 / 3)

    skill(game, 1, 11)["PlusRatio"] = 1.234
    write_full_package(bench, game, source)
    patched = bench.gamelode("feed", source=source, out=out)
    if (again := built(out)).get("tables") != 1 or b"[[123.4%]]" not in _feed(out)["en/skills.json"]:
        raise Mismatch(f"One changed skill built {again}, or did not reach the feed.")
    cold = bench.gamelode("feed", source=source, out=clean)
    if _feed(out) != _feed(clean):
        raise Mismatch("The updated feed differs from a clean build.")
    yield Result("feed, one skill changed", patched, "the cold feed", cold)


def install(bench: Bench) -> Path:
    """Tables and text, with the made-up game among them."""
    return bench.source("feed", lambda root: write_source(bench, real_sized_game(bench), root))


def real_sized_game(bench: Bench, add: Callable[[Game], None] = lambda game: None) -> Game:
    """The made-up game, given the weight of the real one wherever the feed has to carry it."""
    game = made_up_game(bench.scaled(HEROES), LANGUAGES)
    add(game)
    for name, table in game.tables.items():
        rows, columns = _REAL_SIZES.get(name, (0, 129 * name.startswith("Skill/")))
        _pad(table, bench.scaled(rows, least=0), columns)
        for row in table.rows:
            if row.get("IsShow") and "CasterID" in row:  # a real hero has twelve templates of its own
                shared = row["Description"]
                row["Description"] = f"{shared}<key:{row['CasterID']}-{row['DisplaySlot']}>"
                said = {code: texts[text_key(shared)] for code, texts in game.text.items()}
                tail = f" ({row['CasterID']}, {row['DisplaySlot']})"
                game.say(row["Description"], **{code: text + tail for code, text in said.items()})
    return game


def _pad(table: GameTable, rows: int, columns: int) -> None:
    table.defaults |= {f"Field{number}": 0 for number in range(len(table.defaults), columns)}
    table.rows += [dict.fromkeys(table.keys, 10**6 + number) for number in range(len(table.rows), rows)]


def write_source(bench: Bench, game: Game, root: Path) -> None:
    write_full_package(bench, game, root)
    for code, texts in game.text.items():
        write_full_language(code, texts, bench.scaled(TEXTS), root)


def built(out: Path) -> dict[str, int]:
    counts = json.loads((out / "manifest.json").read_bytes())["counts"]
    return {family: count["built"] for family, count in counts.items() if count["built"]}


def _feed(out: Path) -> dict[str, bytes]:
    api = out / "api"
    return {
        path.relative_to(api).as_posix(): re.sub(rb'"generatedAt": "[^"]*"', b"", path.read_bytes())
        for path in api.rglob("*.json")
    }
