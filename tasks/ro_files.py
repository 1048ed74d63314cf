from functools import partial

from gamelode.engine.action import consulted, known_by
from gamelode.engine.context import Build
from gamelode.engine.stage import KEEP_OTHERS, Stage, TaskDict, Tasks
from gamelode.ragnarok.client.extract import (
    FILE_LIST,
    FILES,
    batch,
    extract,
    in_the_way,
    plan_extraction,
    unpacked,
    write_file_list,
)
from gamelode.ragnarok.client.opening import chosen_entries, open_client
from gamelode.ragnarok.game import RAGNAROK


@Stage(RAGNAROK, "only limit", then=["ro_files_list"], outputs=[FILES.rstrip("/"), FILE_LIST])
def task_ro_files(build: Build) -> Tasks:
    """Extract the client's files

    They go to ragnarok/files/, and are listed in ragnarok/files.json. After a patch only the changed files
    are written, and removed ones go. A damaged or locked file is named, and the rest are written. only= and
    limit= choose files; ro_list shows what they would choose.
    """
    client, known, (plan, _) = open_client(build), build.records.names("ro_files"), build.once(_plan)
    # A narrowed run writes only the chosen files, and deletes nothing.
    chosen = (
        {entry.path for entry in chosen_entries(build, client)}
        if build.filtered or not client.complete
        else None
    )
    blocked = in_the_way(build.out, chosen or (), plan, known)
    obstacles = (
        [name for name in build.written("ro_files") if f"{name}/".startswith(blocked)] if blocked else []
    )
    yield {"name": "_make_way", "actions": [lambda: build.records.out.remove(*obstacles)]}
    build.outcomes["ro_files"].identity_files = [*client.listing.archives]
    source = consulted(client, client.lookup)
    for name, (places, fingerprint) in plan.items():
        task: TaskDict = {"name": name, "actions": [(extract, [source, known_by(places, fingerprint)])]}
        if chosen is not None:
            some = [place for place in unpacked(places) if client[place].path in chosen]
            part = (extract, [source, known_by(*batch(client, some))], {"narrowed": True})
            task["meta"] = {"part": part if some else None}
        yield task


@Stage()
def task_ro_files_list(build: Build) -> Tasks:
    """List the files with their hashes"""
    client, (_, listed) = open_client(build), build.once(_plan)
    yield KEEP_OTHERS
    if not build.filtered and (client.complete or not (build.out / FILE_LIST).exists()):
        written = build.records.size("ro_files")  # a file that could not be written has no hash
        yield {
            "actions": [(write_file_list, [known_by(client, f"{listed} {written}")])],
            "targets": [FILE_LIST],
        }


def _plan(build: Build) -> tuple[dict[str, tuple[bytes, str]], str]:
    client, known = open_client(build), build.records.names("ro_files")
    return build.cache.memo("ro_files", client.fingerprint, partial(plan_extraction, client, known))
