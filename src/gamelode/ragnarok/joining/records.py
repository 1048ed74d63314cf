"""A kind's records, from a client's tables."""

from pydantic_core import ValidationError

from gamelode.errors import GamelodeError, did_you_mean
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.joining.joins import joins, usual_scripts
from gamelode.ragnarok.joining.schedule import Inventory
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.links import Linker
from gamelode.ragnarok.tables.providers import ITEMS
from gamelode.ragnarok.tables.reader import ClientTables
from gamelode.ragnarok.tables.remarks import Remark
from gamelode.ragnarok.tables.rows import JoinedRow
from gamelode.ragnarok.tables.search import SearchedProviders
from gamelode.ragnarok.tables.survey import Survey, script_names
from gamelode.reading.collector import CollectorPaused


def checked_records(name: str, tables: ClientTables, linker: Linker) -> list[JoinedRow]:
    """One that does not fit its schema is left out, and is among the tables' remarks."""
    (kind, join), records = joins()[name], []
    for row in join.rows(tables, linker):
        try:
            records.append(kind.validate(row))
        except ValidationError as error:
            fault = error.errors()[0]
            which = f"{kind.subject} {row.get('id', row.get('map'))}"
            what = f"its {'.'.join(map(str, fault['loc']))} is {fault['input']!r:.60}"
            tables.remarks.append(Remark("left out", f"{which} is left out: {what}. {fault['msg']}."))
    return records


class JoinedData:
    """The lists of `ragnarok/data/` with no build. Pictures are linked without being decoded."""

    def __init__(self, client: Client, choices: Choices) -> None:
        inventory = Inventory(client, Survey(scripts=script_names(client), linkable="", pictures={}), choices)
        self._item_info = inventory.item_info and inventory.item_info.name
        providers = SearchedProviders(inventory.scanned, choices, usual_scripts(), self._item_info)
        self._tables = ClientTables(client, providers, choices, providers.compile)
        self._linker = Linker(client)

    def records(self, name: str) -> list[JoinedRow]:
        if name not in joins():
            hint = did_you_mean(name, joins(), f"The kinds are {', '.join(joins())}.")
            raise GamelodeError(f"There is no kind of record {name!r}.", hint)
        with CollectorPaused():
            for table in joins()[name][1].listings:
                if (table != ITEMS or self._item_info) and (error := self._tables.failure(table)):
                    raise error
            return checked_records(name, self._tables, self._linker)
