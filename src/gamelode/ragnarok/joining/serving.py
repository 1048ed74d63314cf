"""The tasks that read a server: one parses each file, and one applies all the rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import orjson

from gamelode.engine.job import Job
from gamelode.engine.publish import STATE
from gamelode.errors import GamelodeError
from gamelode.kinds.kind import Json
from gamelode.ragnarok.joining.data import joined_target
from gamelode.ragnarok.joining.served import SERVED, served_target, with_server
from gamelode.ragnarok.server.layout import Layout
from gamelode.reading.files import File
from gamelode.reading.fingerprint import digest_value


def parse(file: File, table: str, encoding: str | None, stated: Sequence[str], job: Job) -> None:
    from gamelode.ragnarok.server.loading import parse_file

    job.write_json(_parsed_target(file, table), parse_file(file, table, encoding, stated))


def load(layout: Layout, job: Job) -> None:
    from gamelode.ragnarok.server.loading import load_server

    def parsed(file: File, table: str) -> Any:
        if (data := job.read(_parsed_target(file, table))) is None:
            raise GamelodeError(f"{file.path} could not be read, so the server's data stays as it was.")
        return orjson.loads(data)

    jobs = orjson.loads(job.read(joined_target("jobs")) or b"[]")
    for name, records in load_server(layout, parsed, jobs).items():
        job.write_json(served_target(name), records)


def _parsed_target(file: File, table: str) -> str:
    return f"{STATE}/ro_tables/server/{table}/{digest_value(file.name)}.json"


class ServedData:
    """The lists of `ragnarok/data/` with a server, and with no build."""

    def __init__(self, client: Callable[[str], list[Json]], layout: Layout, stated: Sequence[str]) -> None:
        from gamelode.ragnarok.server.loading import load_server, parse_file

        self._client = client
        self._server = load_server(layout, partial(parse_file, encoding=None, stated=stated), client("jobs"))

    def records(self, name: str) -> list[Json]:
        if name not in SERVED:
            return self._client(name)
        shared = with_server(name, self._client, self._server.get) or []
        own: list[Json] = orjson.loads(orjson.dumps(shared))  # a copy, many times quicker than `deepcopy`
        return own
