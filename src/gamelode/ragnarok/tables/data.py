"""The steps that write `ragnarok/data/` and the pictures it links to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import orjson

from gamelode.errors import FormatError
from gamelode.publish import STATE
from gamelode.ragnarok.tables.joins import JOINS, Join, Row
from gamelode.ragnarok.tables.links import Linker, png_target

if TYPE_CHECKING:
    from gamelode.build.job import Job
    from gamelode.ragnarok.client.layered import Client


def _linked(join: str) -> str:
    """The list of the bitmaps that a joined table links to."""
    return f"{STATE}/ro_tables/{join}.pictures.json"


def export_data(client: Client, name: str, targets: Mapping[str, str], failed: bool, job: Job) -> None:
    """`targets` says where each table that the client has was written."""
    join, linker = JOINS[name], Linker(client)
    records = []
    if any(table in targets for table in join.listings):
        texts = {table: job.read(targets[table]) if table in targets else None for table in join.tables}
        rows = join.rows({table: orjson.loads(text or b"{}") for table, text in texts.items()}, linker)
        records = list(_validated(rows, join, job))
    if records or not failed:  # an empty list would tell consumers that the game has removed them all
        job.write_json(f"ragnarok/data/{name}.json", records, indent=True)
    job.write_json(_linked(name), sorted(linker.pictures))


def _validated(rows: Iterable[Row], join: Join, job: Job) -> Iterator[Row]:
    from pydantic import ValidationError

    from gamelode.ragnarok.tables import models

    model = getattr(models, join.model)
    for row in rows:
        try:
            yield model.model_validate(row).model_dump()
        except ValidationError as error:
            fault = error.errors()[0]
            job.warn(
                f"id {row['id']} is left out: its {'.'.join(map(str, fault['loc']))} is "
                f"{fault['input']!r:.60} in {join.listings[0]}. {fault['msg']}."
            )


def export_pictures(client: Client, keys: Sequence[str], job: Job) -> None:
    """Write those of the bitmaps that the joined data links to."""
    from gamelode.png import encode_png
    from gamelode.ragnarok.formats.bitmap import read_bitmap

    linked = {key for name in JOINS for key in orjson.loads(job.read(_linked(name)) or b"[]")}
    for entry in filter(None, (client.find(key) for key in keys if key in linked)):
        target = png_target(entry)
        if not job.reuse(target, entry.digest):
            try:
                pixels = read_bitmap(entry.read(), entry.source)
            except FormatError as error:
                job.fail(error)
            else:
                job.write(target, encode_png(pixels, smooth=False), entry.digest)
