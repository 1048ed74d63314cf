"""`cp_itemdesc.sql`: the items' descriptions for FluxCP, which prints them as HTML."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice

import orjson

from gamelode.engine.job import Job
from gamelode.kinds.kind import Json

DESCRIPTIONS = "ragnarok/images/cp_itemdesc.sql"

_HEAD = """SET NAMES utf8mb4;
CREATE TABLE IF NOT EXISTS `cp_itemdesc` (
  `itemid` int unsigned NOT NULL,
  `itemdesc` text NOT NULL,
  PRIMARY KEY (`itemid`)
) DEFAULT CHARSET=utf8mb4;
"""
_COLOUR = re.compile(r"\^([0-9A-Fa-f]{6})")
_GAME_LINK = re.compile(r"<INFO>[^<]*</INFO>|</?(?:NAVI|ITEM|ITEMLINK|URL|TIPBOX)>")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_BLACK = "000000"
_LONGEST = 65_535
"""What a TEXT column holds."""
_ROWS_A_STATEMENT = 15
"""So that even the longest fit in the 1 MiB packet of old servers."""


def write_descriptions(job: Job) -> None:
    items = orjson.loads(job.read("ragnarok/data/items.json") or b"[]")
    rows, statements = _rows(items, job), [_HEAD]
    while batch := ",\n".join(islice(rows, _ROWS_A_STATEMENT)):
        statements.append(f"REPLACE INTO `cp_itemdesc` (`itemid`, `itemdesc`) VALUES\n{batch};\n")
    job.write(DESCRIPTIONS, "".join(statements).encode())


def description_html(lines: Sequence[str]) -> str:
    """ASCII with no single quote and no backslash.

    So it is the same SQL string in every `sql_mode`, and the same text in a table of any character set.
    """
    first, *rest = _COLOUR.split(_GAME_LINK.sub("", _CONTROL.sub("", "\n".join(lines))))
    html = escape(first)
    for colour, text in zip(rest[::2], rest[1::2], strict=True):
        is_plain = colour == _BLACK or not text
        html += escape(text) if is_plain else f'<span style="color:#{colour}">{escape(text)}</span>'
    return html.replace("\\", "&#92;").replace("\n", "<br>").encode("ascii", "xmlcharrefreplace").decode()


def _rows(items: Sequence[Json], job: Job) -> Iterator[str]:
    """An item with an alias has the description that players see, which is the alias's."""
    descriptions = {item["id"]: item["description"] for item in items}
    for item in items:
        shown_as = (item["server"] and item["server"]["alias"]) or item["id"]
        html = description_html(descriptions.get(shown_as, ()))
        if len(html) > _LONGEST or not 0 < item["id"] < 1 << 32:
            job.warn(f"item {item['id']} does not fit in FluxCP's table, and is left out.")
        elif html:
            yield f"({item['id']}, '{html}')"
