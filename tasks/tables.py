from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.partitions import is_index
from gamelode.afkj.sources.opening import open_package, open_source
from gamelode.afkj.stamps import stamped
from gamelode.afkj.tables import (
    FOLDER,
    HERO_SCRIPTS,
    TIMEOUT_SECONDS,
    Catalogue,
    table_target,
    write_hero_scripts,
    write_index,
    write_table,
)
from gamelode.engine.action import consulted, known_by
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.errors import NoSource
from gamelode.reading.fingerprint import digest_value


@Stage(AFK_JOURNEY, "only limit", outputs=[FOLDER])
def task_tables(build: Build) -> Tasks:
    """Every table, as JSON

    Each goes to raw/tables/<Name>.json. only= and limit= choose tables by name: only=Unit,Skill takes
    Unit and all the skill partitions.
    """
    source = open_source(build)
    found = build.once(catalogue)
    if not found.tables and build.outcomes["tables"].asked:
        sought = "Tables/*.json" if source.kind == "dump" else "Config/*.luae in its igame.pkg"
        raise NoSource(
            f"{source.label} holds no tables: no {sought}.", "`gamelode verify` counts what it has."
        )

    yield from stamped(build, "tables", _tables(build, found))


def _tables(build: Build, found: Catalogue) -> Tasks:
    pool = consulted(found.pool, found.pool_digest)
    scripted = open_source(build).kind != "dump" and "Unit" in found.tables
    for name, table in found.tables.items():
        if not (scripted and name == HERO_SCRIPTS):
            yield {
                "name": name,
                "actions": [
                    (write_index, [name, table, pool, found.partitions])
                    if is_index(name)
                    else (write_table, [name, table, pool])
                ],
                "targets": [table_target(name)],
                "meta": {"aliases": [table.name], "timeout": TIMEOUT_SECONDS},
            }
    if scripted:
        package = open_package(build)
        scripts = digest_value([(entry.name, entry.digest) for entry in package.entries("Src", ".luae")])
        yield {
            "name": HERO_SCRIPTS,
            "actions": [(write_hero_scripts, [found.tables["Unit"], pool, known_by(package, scripts)])],
            "targets": [table_target(HERO_SCRIPTS)],
            "meta": {"timeout": 4 * TIMEOUT_SECONDS},
        }


def catalogue(build: Build) -> Catalogue:
    source = open_source(build)
    if source.kind == "dump":
        return Catalogue.of_dump(source.files)
    return Catalogue.of_package(open_package(build))
