"""Opens the AFK Journey source that the settings name, once a run."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path

from gamelode.afkj.sources.local import open_folder
from gamelode.afkj.sources.package import Package
from gamelode.afkj.sources.source import Source
from gamelode.afkj.sources.version import Version
from gamelode.engine.console import progress
from gamelode.engine.context import Build
from gamelode.engine.provenance import Provenance, recall, remember
from gamelode.engine.publish import OutFolder
from gamelode.errors import GamelodeError
from gamelode.reading.addresses import is_remote

_NUMBERED = "version= and build="
"""The name under which the two are remembered."""


def open_source(build: Build) -> Source:
    """The first call prints the line that names it."""
    return build.once(_source)


def open_package(build: Build) -> Package:
    return build.once(_package)


def _source(build: Build) -> Source:
    named = build.settings.source
    if named and is_remote(named):
        source = _cdn(build, build.settings.cdn if named.lower() == "cdn" else named)
    else:
        source = open_folder(Path(named) if named else None, build.digests, build.cache)
        if build.settings.locales == "cdn":
            source = replace(source, open_text=partial(build.once, _text))
    source = _numbered(build, source)
    build.source = (source.label, source.game_version, source.data_build)
    return _introduce(build, "Source", source)


def _numbered(build: Build, source: Source) -> Source:
    """The source with version= and build=. They hold for later commands too, until its afk.bin changes."""
    game, data_build = build.settings.version, build.settings.build
    if game and not re.fullmatch(r"[0-9]+(\.[0-9A-Za-z]+)+", game):
        raise GamelodeError(f"version={game} is not a version number.", "Give one such as version=1.7.2.")
    last = recall(build.records, _NUMBERED)
    if last and last.build == source.file_table:
        last_game, last_build = last.variables
        game, data_build = game or last_game, data_build or int(last_build)
    if not (game or data_build):
        return source
    if source.file_table:
        given = (game or "", str(data_build or 0))
        remember(build.records, _NUMBERED, Provenance(source.label, source.file_table, variables=given))
    version = Version(game or source.game_version, data_build or source.data_build, _NUMBERED)
    warnings = () if source.kind == "dump" else source.warnings  # a dump warns only of its unknown version
    return replace(
        source,
        version=version,
        warnings=warnings,
        readings=lambda: source.readings() | {"version": _NUMBERED},
    )


def _text(build: Build) -> Source:
    source = open_source(build)
    text = _cdn(build, build.settings.cdn, beside=source)
    # An install may not name its build, but the CDN's has just been shown to be the same.
    build.source = (source.label, source.game_version or text.game_version, text.data_build)
    return _introduce(build, "Text", text)


def _package(build: Build) -> Package:
    source = open_source(build)
    return Package(source.package_files, source.label, build.cache)


def _cdn(build: Build, base: str | None, beside: Source | None = None) -> Source:
    from gamelode.afkj.sources.cdn import Cdn, choose_bases

    bases = choose_bases(base, beside.cdn_list if beside else ())
    show = None if build.listing else partial(_downloading, build)
    cdn = Cdn(bases, build.settings.platform, OutFolder(build.out), show, build.settings.packs)
    return cdn.open(beside)


def _introduce(build: Build, title: str, source: Source) -> Source:
    build.say("\n  ".join([f"{title}: {source}", *source.notes]))
    for warning in source.warnings:
        build.warn(warning)
    return source


def _downloading(build: Build, what: str, size: int) -> AbstractContextManager[Callable[[int], None]]:
    from rich.filesize import decimal

    build.say(f"Downloading {what} ({decimal(size)})")
    return progress("download", size, in_bytes=True)
