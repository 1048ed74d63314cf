"""The Ragnarok Online client that a run reads."""

import os
from dataclasses import astuple
from itertools import islice
from pathlib import Path

from gamelode.engine.context import Build
from gamelode.engine.records import Record
from gamelode.errors import GamelodeError, NoSource
from gamelode.ragnarok.client.census import Census, count_contents
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.client.listing import Listing, list_client, list_quickly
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


def chosen_entries(build: Build, client: Client) -> list[Entry]:
    """The client's files, narrowed by `only=` and `limit=`."""
    if not build.filtered:
        return list(client)
    matching = (entry for entry in client if build.matches(*{entry.name, entry.path}))
    return list(islice(matching, build.settings.limit))


def open_names(build: Build) -> Client:
    """As `open_client`, for a stage that reads no file."""
    settings = build.settings
    return _checked(
        build, list_quickly(_named(build), settings.patches, loose=settings.loose, readable=False)
    )


def _open(build: Build) -> Client:
    settings = build.settings
    client = _checked(build, list_client(_named(build), settings.patches, loose=settings.loose, build=build))
    if build.records.writable and client.complete and not _mistake(build, client):
        build.records.put(_LAST, "", Record(result=astuple(_census(build, client))))
    return client


def _named(build: Build) -> Path:
    if build.settings.client is None:
        hint = "Pass client= with a client folder, one archive, or a folder of loose files."
        raise NoSource("No Ragnarok Online client was named.", hint)
    return build.settings.client


def _checked(build: Build, listing: Listing) -> Client:
    build.source = (str(build.settings.client), None, None)
    for warning in listing.warnings:
        build.console.warn(warning, "client")
    build.console.sum_up()
    for error in listing.errors:
        build.fail(error)
    if listing.errors and not listing.index:
        raise listing.errors[0]
    return Client(listing)


def _census(build: Build, client: Client) -> Census:
    counts = build.cache.memo(
        "Ragnarok census", client.fingerprint, lambda: count_contents(entry.name for entry in client)
    )
    return Census(os.path.realpath(str(build.settings.client)), [*client.listing.archives], counts)


def _mistake(build: Build, client: Client) -> str | None:
    if build.settings.force:
        return None
    last = build.records.get(_LAST, "")
    return _census(build, client).lacks(Census(*last.result), client.listing.absent) if last.result else None
