"""The tasks that write `ragnarok/data/`: join each kind, write the pictures, drop the links that failed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import orjson

from gamelode.engine.publish import STATE
from gamelode.errors import FormatError
from gamelode.ragnarok.joining.joins import joins
from gamelode.ragnarok.joining.served import served_target, with_server
from gamelode.ragnarok.tables.links import Linker, png_target
from gamelode.ragnarok.tables.remarks import Remark
from gamelode.reading.collector import CollectorPaused

if TYPE_CHECKING:
    from gamelode.engine.job import Job
    from gamelode.ragnarok.client.layered import Client
    from gamelode.ragnarok.tables.choices import Choices
    from gamelode.ragnarok.tables.providers import Providers


def _waiting(name: str, what: str) -> str:
    return f"{STATE}/ro_tables/{name}.{what}.json"


def joined_target(name: str) -> str:
    """Where a kind's records wait as the client alone gives them."""
    return _waiting(name, "records")


def join_records(
    client: Client,
    providers: Providers,
    name: str,
    sources: Mapping[str, tuple[str, str]],
    lost: bool,
    choices: Choices,
    job: Job,
) -> dict[str, Any]:
    """`sources` and `lost` are as in `harvest.Joining`. The result names the text tables read."""
    from gamelode.ragnarok.joining.kept import KeptTables
    from gamelode.ragnarok.joining.records import checked_records

    if lost:
        return {}
    tables, linker = KeptTables(client, providers, choices, sources, job), Linker(client)
    with CollectorPaused():
        records = checked_records(name, tables, linker)
    job.write_json(joined_target(name), records, indent=True)
    job.write_json(_waiting(name, "pictures"), sorted(linker.pictures))
    for seen, fingerprint in tables.seen.items():
        job.saw(seen, fingerprint)
    texts = {file: fingerprint for file, fingerprint in tables.files.items() if file.endswith(".txt")}
    return {"remarks": [*map(tuple, tables.remarks)], "texts": texts}


def export_pictures(client: Client, batch: str, keys: Sequence[str], job: Job) -> dict[str, Any]:
    """Write those of the bitmaps that the joined data links to."""
    from gamelode.pictures.png import encode_png
    from gamelode.ragnarok.formats.bitmap import read_bitmap

    linked = {key for name in joins() for key in orjson.loads(job.read(_waiting(name, "pictures")) or b"[]")}
    unreadable = {}
    wanted = [(entry, png_target(entry)) for key in keys if key in linked and (entry := client.find(key))]
    job.expect(target for _, target in wanted)
    for entry, target in wanted:
        if not job.reuse(target, entry.digest):
            try:
                pixels = read_bitmap(entry.read(), entry.source)
            except FormatError as error:
                unreadable[entry.name] = error.problem
            else:
                job.write(target, encode_png(pixels, smooth=False), entry.digest)
    job.write_json(_waiting(batch, "unreadable"), list(unreadable))
    return {"remarks": [tuple(Remark("picture", problem)) for problem in unreadable.values()]}


def publish_records(name: str, target: str, batches: Sequence[str], served: bool, job: Job) -> None:
    """`served` is whether a server has a part in these records."""
    unreadable = {
        it for batch in batches for it in orjson.loads(job.read(_waiting(batch, "unreadable")) or b"[]")
    }
    if served:
        records = with_server(name, partial(_read, job, joined_target), partial(_read, job, served_target))
    elif unreadable:
        records = _read(job, joined_target, name)
    else:
        if (data := job.read(joined_target(name))) is not None:
            job.write(target, data)
        return
    if records is not None:
        for record in records if unreadable else ():
            record |= {field: None for field, value in record.items() if _links_to(value, unreadable)}
        job.write_json(target, records, indent=True)


def _read(job: Job, target: Callable[[str], str], name: str) -> Any:
    return orjson.loads(job.read(target(name)) or b"null")


def _links_to(value: object, pictures: Collection[str]) -> bool:
    return isinstance(value, dict) and value.keys() == {"entry", "png"} and str(value["entry"]) in pictures
