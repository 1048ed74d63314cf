"""An AFK Journey install of the real game's size and spread, around any made-up game."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import NormalDist
from typing import Any

import numpy as np

from gamelode.demo.afkj.containers import write_package
from gamelode.demo.afkj.game import KEY, Game, GameTable
from gamelode.demo.afkj.install import package_entries, write_language
from gamelode.demo.afkj.modules import compile_lua

from .harness import Bench

SKILL_PARTITIONS, OTHER_TABLES, OTHER_ENTRIES, TEXTS = 833, 2_598, 6_600, 301_000
_POOL_LISTS = 113_000
_MOST_ROWS = 18_399

_ALPHABETS = {
    "cn zh tw jp": "".join(map(chr, range(0x4E00, 0x5200))),
    "kr": "".join(map(chr, range(0xAC00, 0xAE00))),
    "ru": "абвгдежзиклмнопрстуя",
    "th": "".join(map(chr, range(0x0E01, 0x0E2F))),
    "en id": "abcdefghiklmnoprstuy",
    "fr ge it pl po sp tr vn": "abcdefghiklmnoprstué",
}

Cell = Callable[[], Any]


def write_full_package(bench: Bench, game: Game, root: Path) -> None:
    """`igame.pkg` and its index, with the game's tables among 7.9 million cells and 10,000 entries."""
    package, index = write_package(full_entries(bench, game))
    (root / "igame.pkg").write_bytes(package)
    (root / "igame.pkg.bin").write_bytes(index)


def full_entries(bench: Bench, game: Game) -> dict[str, bytes]:
    """The package's entries. The game's lists come last in the pool, so editing it moves no filler."""
    random = Random(0)
    entries = package_entries(game, filler=_filler_tables(bench, game))
    for number in range(bench.scaled(OTHER_ENTRIES)):
        names = (random.randbytes(12).hex() for _ in range(300))
        code = "".join(f"function M.on_{name}(a) return a + 1 end\n" for name in names)
        entries[f"Src/Logic/Part{number}.luae"] = compile_lua(f"local M = {{}}\n{code}return M")
    return entries


def write_full_language(code: str, texts: dict[str, str], size: int, root: Path) -> None:
    """A language file with `texts` among `size` strings. 301,000 of them make about 28 MB."""
    random, keys = Random(code), Random(0)
    alphabet = next(letters for codes, letters in _ALPHABETS.items() if code in codes.split())
    letters = 1 + 12 // (1 + len(alphabet[0].encode()))
    words = ["".join(random.choices(alphabet, k=random.randint(2, letters + 2))) for _ in range(2000)]
    words += ["{SArg1%}", "<color=#ffcc00>", "</color>", "${1}", "\n", '"'] * 6
    lengths = random.choices((0, 2, 3, 6, 14, 55), (1, 28, 28, 20, 17, 6), k=max(size - len(texts), 0))
    picks = np.random.default_rng(random.getrandbits(64)).integers(len(words), size=sum(lengths), dtype="u2")
    drawn = iter(np.array(words, object)[picks].tolist())
    filler = {str(keys.getrandbits(64)): " ".join(islice(drawn, length)) for length in lengths}
    path = root / f"Config/AutoGenConfigBytes/LanguageDb{code.upper()}.bytes"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_language(filler | texts))


def _filler_tables(bench: Bench, game: Game) -> Iterator[tuple[str, GameTable]]:
    random = Random(0)
    words = [f"UI/Icon/Item/{random.randbytes(6).hex()}.png" for _ in range(20_000)]
    words += ["".join(random.choices(_ALPHABETS["cn zh tw jp"], k=12)) for _ in range(20_000)]
    lists = [
        [random.randrange(200_000) for _ in range(random.randint(2, 6))]
        for _ in range(min(_POOL_LISTS, bench.scaled(_POOL_LISTS)))
    ]
    kinds: list[tuple[int, Any, Cell]] = [  # the share of columns, their default, and their other cells
        (32, 0, lambda: 1 + int(random.expovariate(0.05))),
        (12, 0, partial(random.randrange, 1, 10**7)),
        (2, 0, lambda: round(random.uniform(0, 50), 2)),
        (22, None, partial(random.choice, words)),
        (2, "true", lambda: f"Level()>={random.randrange(400)}"),
        (3, None, lambda: {"id": random.randrange(9999), "args": [1, random.randrange(99)]}),
        (11, False, lambda: True),
        (16, [], partial(random.choice, lists)),
    ]

    def table(keys: list[str], columns: int, rows: int, stored: float) -> GameTable:
        chosen = random.choices(kinds, [share for share, _, _ in kinds], k=columns - len(keys))
        cells = {f"Field{number}": kind for number, kind in enumerate(chosen)}
        made = GameTable(dict.fromkeys(keys, KEY) | {field: kind[1] for field, kind in cells.items()})
        first = random.randrange(10_000, 10**6)
        for row in range(rows):
            key = (first + row // 12, row % 12) if len(keys) > 1 else (first + row,)
            drawn = {field: kind[2]() for field, kind in cells.items() if random.random() < stored}
            made.rows.append(dict(zip(keys, key, strict=True)) | drawn)
        return made

    own = sum(name.startswith("Skill/") for name in game.tables)
    names = (name for n in count() if (name := f"Skill/Skill_{n}") not in game.tables)
    for rows in _spread(max(bench.scaled(SKILL_PARTITIONS) - own, 1), median=4, sigma=1.47, most=828):
        yield next(names), table(["CasterID", "SkillID"], 129, rows, stored=0.25)
    widths = Random(1)  # apart from the cells, so that the total stays the real game's
    sizes = _spread(bench.scaled(OTHER_TABLES), median=13, sigma=2.55, most=_MOST_ROWS)
    for number, rows in enumerate(widths.sample(sizes, len(sizes))):
        keys = ["GroupID", "ID"] if number % 4 == 0 else ["ID"]
        columns = min(2 + round(widths.lognormvariate(math.log(5.8), 0.85)), 74)
        name = f"Table{number}" if number % 2 else f"Family{number % 36}/Part_{number}"
        yield name, table(keys, columns, rows, stored=0.47)


def _spread(tables: int, median: int, sigma: float, most: int) -> list[int]:
    """Row counts at even steps through a log-normal distribution, which the real counts follow."""
    normal = NormalDist(math.log(median), sigma)
    return [
        min(math.ceil(math.exp(normal.inv_cdf((n + 0.5) / tables)) - 0.5) or 1, most) for n in range(tables)
    ]
