"""The Ragnarok Online client that a run reads."""

import os
from dataclasses import astuple
from itertools import islice

from gamelode.engine.context import Build
from gamelode.engine.records import Record
from gamelode.errors import GamelodeError, NoSource
from gamelode.ragnarok.client.census import Census, count_contents
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.client.listing import list_client
from gamelode.reading.fingerprint import digest_value

_LAST = "_last_client"


def open_client(build: Build) -> Client:
    """An archive that cannot be read fails the run, and the client is what remains."""
    return build.once(_open)


def identify_client(build: Build) -> tuple[str, str]:
    """Its real path, and a fingerprint of its files' names and content."""
    client = open_client(build)
    content = build.cache.memo(
        "Ragnarok identity", client.fingerprint, lambda: digest_value([(it.path, it.digest) for it in client])
    )
    return os.path.realpath(str(build.settings.client)), content


def refuse_mistaken(build: Build) -> None:
    """A wrong `client=` looks like a patch that removed everything."""
    if mistake := _mistake(build, open_client(build)):
        raise GamelodeError(
            f"client={build.settings.client} {mistake}, so nothing was deleted or built.",
            "Name the game's own folder, with its archives in place. If it is meant, add force=1.",
        )


def chosen_entries(build: Build) -> list[Entry]:
    """The client's files, narrowed by `only=` and `limit=`."""
    matching = (entry for entry in open_client(build) if build.matches(*{entry.name, entry.path}))
    return list(islice(matching, build.settings.limit))


def _open(build: Build) -> Client:
    settings = build.settings
    if settings.client is None:
        hint = "Pass client= with a client folder, one archive, or a folder of loose files."
        raise NoSource("No Ragnarok Online client was named.", hint)
    listing = list_client(settings.client, settings.patches, loose=settings.loose, build=build)
    build.source = (str(settings.client), None, None)
    for warning in listing.warnings:
        build.console.warn(warning, "client")
    for error in listing.errors:
        build.fail(error)
    if listing.errors and not listing.index:
        raise listing.errors[0]
    client = Client(listing)
    if build.records.writable and client.complete and not _mistake(build, client):
        build.records.put(_LAST, "", Record(result=astuple(_census(build, client))))
    return client


def _census(build: Build, client: Client) -> Census:
    counts = build.cache.memo(
        "Ragnarok census", client.fingerprint, lambda: count_contents(entry.name for entry in client)
    )
    return Census(os.path.realpath(str(build.settings.client)), [*client.listing.archives], counts)


def _mistake(build: Build, client: Client) -> str | None:
    if build.settings.force:
        return None
    last = build.records.get(_LAST, "")
    return (
        _census(build, client).lacks(Census(*last.result), client.listing.absent)
        if last and last.result
        else None
    )
