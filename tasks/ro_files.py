from gamelode.build.action import consulted, known_by
from gamelode.build.context import Build
from gamelode.build.family import Family, Tasks
from gamelode.fingerprint import digest
from gamelode.ragnarok.client.extract import (
    FILE_LIST,
    FILES,
    batches,
    extract,
    file_list,
    identity,
    in_the_way,
    write_file_list,
)
from gamelode.ragnarok.client.opening import chosen_entries, open_client
from gamelode.ragnarok.game import RAGNAROK


@Family(RAGNAROK, "only limit", targets=[FILES.rstrip("/"), FILE_LIST])
def task_ro_files(build: Build) -> Tasks:
    """Extract the client's files

    They go to ragnarok/files/, and are listed in ragnarok/files.json. After a patch only the changed files
    are written, and removed ones go. A damaged or locked file is named, and the rest are written. only= and
    limit= choose files; ro_list shows what they would choose.
    """
    client, known = open_client(build), build.records.names("ro_files")
    entries = list(client)
    plan = batches(entries, known)
    # A narrowed run writes only the chosen files, and deletes nothing.
    chosen = set(chosen_entries(build)) if build.filtered or not client.complete else None

    def files(places: list[int]) -> object:
        return known_by(
            places, digest("\n".join([entries[at].path + identity(entries[at]) for at in places]).encode())
        )

    blocked = in_the_way(build.out, {entry.path for entry in chosen or ()}, plan, known)
    stale = (
        [target for target in build.written("ro_files") if f"{target}/".startswith(blocked)]
        if blocked
        else []
    )
    yield {
        "name": None,
        "file_dep": client.listing.archives,
        "meta": {"prune": chosen is None, "in_the_way": stale},
    }
    source = consulted(client, client.lookup)
    for name, places in plan.items():
        meta = {}
        if chosen is not None:
            some = [place for place in places if entries[place] in chosen]
            meta["part"] = (extract, [source, files(some)], {"narrowed": True}) if some else None
        yield {"name": name, "actions": [(extract, [source, files(places)])], "meta": meta}


@Family(follows="ro_files")
def task_ro_files_list(build: Build) -> Tasks:
    """List the files with their hashes"""
    client = open_client(build)
    yield {"name": None, "meta": {"prune": False}}
    if not build.filtered and (client.complete or not (build.out / FILE_LIST).exists()):
        yield {
            "actions": [(write_file_list, [file_list(client, build.written("ro_files"))])],
            "targets": [FILE_LIST],
        }
