"""`ro_lua` on a small script, and on an itemInfo of 20,000 items, which `ro_tables` also runs."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gamelode.demo.ragnarok.luac import lua51
from gamelode.demo.ragnarok.tables import Item, item_info
from gamelode.ragnarok.lua.compiler import compile_script

from .harness import Bench, Mismatch, Result, Timing

_MOST_ITEMS = 23_000
"""With more, the script has more constants than Lua allows."""
_LOOKUP = b'function ReqJobName(id) if JobNameTable[id] then return JobNameTable[id] end return "" end'


def measure(bench: Bench) -> Iterator[Result]:
    small = bench.source("lookup", lambda root: (root / "jobname_f.lub").write_bytes(lua51(_LOOKUP)))
    yield Result("ro_lua, one function", bench.best(partial(_decompile, bench, small / "jobname_f.lub")))

    large = (
        bench.source("many-items", partial(_generate, min(bench.scaled(20_000), _MOST_ITEMS)))
        / "itemInfo.lub"
    )
    running = bench.best(lambda: bench.gamelode("ro_tables", client=large, out=bench.fresh(), only="tbl"))
    name = f"ro_lua, a {large.stat().st_size / 1e6:.1f} MB itemInfo"
    yield Result(name, bench.best(partial(_decompile, bench, large)), "ro_tables on it", running)


def _decompile(bench: Bench, script: Path) -> Timing:
    out = bench.fresh()
    timing = bench.gamelode("ro_lua", client=script, out=out)
    source = out / "ragnarok/lua" / f"{script.stem}.lua"
    old, new = (compile_script(path.read_bytes(), path.name) for path in (script, source))
    if [it.code for it in old.walk()] != [it.code for it in new.walk()]:
        raise Mismatch(f"{source} does not compile to {script}.")
    return timing


def _generate(count: int, root: Path) -> None:
    lines = [
        f"Line {line} of what the item does, ^777777in the client's own words^000000" for line in range(8)
    ]
    items = [Item(501 + n, f"Item {n}", f"물건{n}", [f"{it} {n}" for it in lines]) for n in range(count)]
    (root / "itemInfo.lub").write_bytes(lua51(item_info(items)))
