from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, TaskDict
from gamelode.ragnarok.client.opening import chosen_entries, open_names
from gamelode.ragnarok.game import RAGNAROK


@Stage(RAGNAROK, "only limit")
def task_ro_list(build: Build) -> TaskDict:
    """List the client's files without extracting

    Each line has a file's size, the archive that wins it and its name, then its path under
    ragnarok/files/ where that differs. only= and limit= choose the same files as for ro_files.
    """
    return {"actions": [(list_files, [build])]}


def list_files(build: Build) -> None:
    entries = chosen_entries(build, open_names(build))
    width = max((len(entry.archive or "(loose)") for entry in entries), default=0)
    lines = []
    for entry in entries:
        name = entry.name if entry.name.isprintable() else repr(entry.name)
        line = f"{entry.size:>11,}  {entry.archive or '(loose)':{width}}  {name}"
        if entry.path != entry.name:
            line += f" -> {entry.path}"
        lines.append(f"{line}  [{entry.refusal}]" if entry.refusal else line)
    if lines:
        build.say("\n".join(lines))
    build.conclude(f"Files: {len(entries):,}. Bytes: {sum(entry.size for entry in entries):,}.")
