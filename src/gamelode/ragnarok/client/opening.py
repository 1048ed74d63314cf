"""The Ragnarok Online client that a run reads."""

from itertools import islice

from gamelode.build.context import Build
from gamelode.errors import NoSource
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.client.listing import list_client


def open_client(build: Build) -> Client:
    """An archive that cannot be read fails the run, and the client is what remains."""
    return build.once(_open)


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
    build.describe(str(settings.client))
    for warning in listing.warnings:
        build.console.warn(warning, "client")
    for error in listing.errors:
        build.fail(error)
    if listing.errors and not listing.index:
        raise listing.errors[0]
    return Client(listing)
