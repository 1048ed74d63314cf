"""A client's tables as a join sees them: from the files in which the scripts' tasks have kept them."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import orjson

from gamelode.engine.job import Job
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.providers import Providers
from gamelode.ragnarok.tables.reader import ClientTables
from gamelode.ragnarok.tables.scripts import recall_compiled


class KeptTables(ClientTables):
    """Only a lookup function makes it run a script."""

    def __init__(
        self,
        client: Client,
        providers: Providers,
        choices: Choices,
        kept: Mapping[str, tuple[str, str]],
        job: Job,
    ) -> None:
        super().__init__(client, providers, choices, partial(recall_compiled, job))
        self._kept, self._job = kept, job

    def _read(self, name: str) -> Any:
        if name not in self._kept:
            return None
        self._sources[name], path = self._kept[name]
        return orjson.loads(self._job.read(path) or b"null")
