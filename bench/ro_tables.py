"""`ro_tables` on a 3 MB itemInfo of 6,440 items, and on a real client if `client=` names one."""

import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import orjson

from gamelode.demo.ragnarok.luac import lua51
from gamelode.demo.ragnarok.tables import Item, item_info

from .harness import Bench, Mismatch, Result, Timing

_WORDS = "a the of blade armour restores raises HP SP by damage against fire when worn ^777777 ^000000 공격력"
_FIRST_RECORDS = """
import sys, pathlib, orjson
from gamelode.api import Client
pathlib.Path(sys.argv[2]).write_bytes(orjson.dumps(Client(sys.argv[1]).records("items")))
"""


def measure(bench: Bench) -> Iterator[Result]:
    client = bench.source("item-info", partial(_generate, bench.scaled(6440)))
    script = client / "System/itemInfo.lub"
    reference = bench.fresh()
    bench.baseline("lupa_item_info", script, reference)
    expected = orjson.loads((reference / "tbl.json").read_bytes())

    def ours(**variables: str) -> Timing:
        out = bench.fresh()
        timing = bench.gamelode("ro_tables", client=client, out=out, **variables)
        if orjson.loads((out / "ragnarok/tables/tbl.json").read_bytes()) != expected:
            raise Mismatch(f"ro_tables and lupa read {script} differently.")
        return timing

    theirs = bench.best(lambda: bench.baseline("lupa_item_info", script, bench.fresh()))
    name = f"ro_tables, a {script.stat().st_size / 1e6:.1f} MB itemInfo"
    yield Result(name, bench.best(partial(ours, only="tbl")), "lupa and json", theirs, target=1 / 2)
    yield Result("the same, with the joined data", bench.best(ours), "lupa and json, the table alone", theirs)
    if bench.client:
        yield from _real(bench, bench.client)


def _real(bench: Bench, client: Path) -> Iterator[Result]:
    """The API finds its scripts by searching and the build by scanning, and both must give the same items."""
    out = bench.fresh()
    cold = bench.gamelode("ro_tables", client=client, out=out)
    note = f"{len([*(out / 'ragnarok/tables').glob('*.json')]):,} tables"
    yield Result(f"ro_tables, {client.name}", cold, note=note)
    yield Result("the same, with nothing to do", bench.gamelode("ro_tables", client=client, out=out))
    yield Result("ro_list, the same client", bench.gamelode("ro_list", client=client, out=bench.fresh()))

    first = bench.time([sys.executable, "-P", "-c", _FIRST_RECORDS, client, out / "api.json"])
    built, asked = (orjson.loads((out / it).read_bytes()) for it in ("ragnarok/data/items.json", "api.json"))
    if [(it["id"], it["name"]) for it in built] != [(it["id"], it["name"]) for it in asked]:
        raise Mismatch(f"ro_tables and Client.records give different items for {client}.")
    yield Result('a first Client.records("items")', first, note=f"{len(asked):,} items")


def _generate(count: int, root: Path) -> None:
    """As in a real file, about half the lines and resource names are shared between items."""
    chance, words = random.Random(0), _WORDS.split()
    common = [f"Weight: ^777777{weight}^000000" for weight in range(200)]

    def item(number: int) -> Item:
        own = [" ".join(chance.choices(words, k=chance.randint(8, 20))) for _ in range(chance.randint(2, 3))]
        resource = f"물건{chance.randrange(count * 2 // 3 + 1)}"
        return Item(
            501 + number, f"Item {number}", resource, own + chance.sample(common, 2), slots=number % 4
        )

    (root / "System").mkdir()
    (root / "System/itemInfo.lub").write_bytes(lua51(item_info([*map(item, range(count))])))
