"""An interface as a set of lines. `interface.txt` holds those that release 0.1.0 gave, for its own demo."""

import inspect
import json
import re
import sqlite3
from contextlib import closing

from gamelode import api

_PRIVATE = re.compile(
    r"\.gamelode/|demo/|baseline/|build/feed/|site/(?!index)|raw/tables/(?!Unit|_stage)|.*\.gif"
)
_SHAPED = re.compile(r"api/(en/)?\w+\.json|.*(manifest|report|diff|_stage|sprite|index|files|data/\w+)\.json")
_BY_NAME = {"heroes", "artifacts", "phantimals", "charms", "buffs", "keywords", "counts", "options", "terms"}


def of_outputs(out):
    for path in out.rglob("*.*"):
        name = path.relative_to(out).as_posix()
        if path.is_file() and not _PRIVATE.match(name):
            yield f"file {name}"
            if _SHAPED.fullmatch(name):
                kind = re.sub(r"(sprites|maps)/.*/", r"\1/*/", name)
                yield from (f"field {kind} {field}" for field in _fields(json.loads(path.read_bytes())))
    with closing(sqlite3.connect(out / "gamelode.sqlite")) as database:
        query = "SELECT it.name, col.name FROM sqlite_master it, pragma_table_info(it.name) col"
        columns = database.execute(query).fetchall()
    yield from (f"column {table}.{column}" for table, column in columns if table.islower())


def of_api():
    for name in api.__all__:
        thing = getattr(api, name)
        members = (
            {key: getattr(thing, key) for key in dir(thing) if key[0] != "_"}
            if inspect.isclass(thing)
            else {}
        )
        for label, member in {name: thing, **{f"{name}.{key}": it for key, it in members.items()}}.items():
            yield f"api {label}"
            if inspect.isfunction(member) or inspect.isclass(member):
                for place, parameter in enumerate(inspect.signature(member).parameters.values()):
                    position = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else place
                    yield f"api {label}({position}: {parameter.name})"


def _fields(value, prefix="", by_name=False):
    if isinstance(value, list):
        for item in value:
            yield from _fields(item, prefix)
    elif isinstance(value, dict):
        for key, inner in value.items():
            path = prefix + ("*" if by_name else key)
            yield path
            yield from _fields(inner, f"{path}.", key in _BY_NAME and not by_name)
