"""Wiring of `tables`."""

import re
from collections.abc import Sequence
from fnmatch import translate
from functools import partial

from gamelode.afkj.sources.source import Source
from gamelode.afkj.stamps import stage_stamp
from gamelode.afkj.tables import (
    FOLDER,
    HERO_SCRIPTS,
    TIMEOUT_SECONDS,
    Catalogue,
    write_hero_scripts,
    write_table,
)
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.errors import NoSource
from gamelode.fingerprint import ABSENT, digest_value

from .source import open_package, open_source


def tables(build: Build) -> None:
    """Write each of AFK Journey's tables to raw/tables/<Name>.json.

    only= and limit= choose tables by name: only=Unit,Skill takes Unit and all the skill partitions.
    """
    source = open_source(build)
    if not build.records("tables"):
        build.warm()  # while the package is indexed
    stage = table_stage(build, source)
    if not stage.steps:
        sought = "Tables/*.json" if source.kind == "dump" else "Config/*.luae in its igame.pkg"
        raise NoSource(
            f"{source.label} holds no tables: no {sought}.", "`gamelode verify` counts what it has."
        )
    build.make(build.filter(stage))


def table_stage(build: Build, source: Source, wanted: Sequence[str] | None = None) -> Stage:
    """All the tables. With `wanted`, only those whose names match one of these globs are built."""
    pool = build.once(catalogue).pool
    stage = Stage(
        "tables",
        build.once(_steps),
        lookup=lambda _: pool.digest if pool else ABSENT,
        stamp=stage_stamp(FOLDER, source.stamp()),
    )
    if wanted is None:
        return stage
    pattern = re.compile("|".join(map(translate, wanted)))
    return stage.part(lambda name: bool(pattern.fullmatch(name)))


def catalogue(build: Build) -> Catalogue:
    source = open_source(build)
    if source.kind == "dump":
        return Catalogue.of_dump(source.files)
    return Catalogue.of_package(open_package(build))


def _steps(build: Build) -> list[Step]:
    found = build.once(catalogue)
    steps = {
        name: Step(
            name,
            partial(write_table, name, origin, found.pool),
            {"table": origin.digest},
            aliases=(origin.name,),
            timeout=TIMEOUT_SECONDS,
        )
        for name, origin in found.tables.items()
    }
    if open_source(build).kind != "dump" and (unit := found.tables.get("Unit")):
        package = open_package(build)
        code = digest_value([(entry.name, entry.digest) for entry in package.entries("Src", ".luae")])
        action = partial(write_hero_scripts, unit, found.pool, package)
        inputs = {"Unit": unit.digest, "battle scripts": code}
        steps[HERO_SCRIPTS] = Step(HERO_SCRIPTS, action, inputs, timeout=4 * TIMEOUT_SECONDS)
    return list(steps.values())
