"""The texts of the client's windows and notices."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gamelode.errors import FormatError
from gamelode.kinds.kind import Entity, Kind
from gamelode.ragnarok.formats.text_table import read_message_csv, read_message_list
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import Linker
from gamelode.ragnarok.tables.remarks import Remark
from gamelode.ragnarok.tables.rows import JoinedRow

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_READERS = {"data/msgstringtable.csv": read_message_csv, "data/msgstringtable.txt": read_message_list}


class Message(Entity):
    id: int
    """Its place in the file, from 0. Servers send this number."""
    constant: str | None
    """Such as `MSI_BANNED`. Only `msgstringtable.csv` has them."""
    text: str


def _read(tables: ClientTables) -> list[list[str]]:
    """No other list needs the messages, so a file that cannot be read is only a warning."""
    for name in sorted(_READERS, key=lambda name: not tables.choices.prefers(name)):
        try:
            if rows := tables.rows(name, _READERS[name]):
                return rows
        except FormatError as error:
            tables.remarks.append(Remark("left out", error.problem, advice=error.hint))
    return []


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    for id, (constant, text) in enumerate(_read(tables)):
        yield {"id": id, "constant": constant or None, "text": text}


KIND = Kind(
    "messages",
    "message",
    file="ragnarok/data/messages.json",
    table="ro_message",
    record=Message,
    title=lambda message: message["constant"] or str(message["id"]),
    listed=False,
    order=40,
)
JOIN = Join(_rows, {}, files=tuple(_READERS))
