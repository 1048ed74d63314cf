"""`file-missing` and `file-damaged`: the findings that need no server."""

from collections.abc import Iterator

from gamelode.kinds.kind import Json, counted
from gamelode.ragnarok.check.finding import finding
from gamelode.ragnarok.check.named import Facts, Named, Records, named_files
from gamelode.ragnarok.client.layered import Client

_MANY = 100
_GENDERS = ("/악세사리/남/남", "/악세사리/여/여")


def file_findings(client: Client, records: Records, facts: Facts) -> tuple[list[Json], bool]:
    """The findings, each with its `users`, and whether the client is whole enough to call a file missing."""
    files = dict(sorted(named_files(client, records, facts).items()))
    found = list(_damaged(files, facts))
    if lack := _why_unjudged(client, files):
        message = f"{lack}, so missing files and maps cannot be judged."
        fix = "Check the whole client, as players have it."
        return [finding("file-missing", "client", message, fix) | {"users": []}, *found], False
    return [*_missing(files), *found], True


def _why_unjudged(client: Client, files: dict[str, Named]) -> str | None:
    if absent := client.listing.absent:
        return f"DATA.INI lists {', '.join(absent)}, which the client's folder lacks"
    if not client.complete:
        return "An archive cannot be read"
    lacking = sum(file.entry is None for file in files.values())
    may_be_patch = len(client.listing.archives) <= 1 and not client.find("DATA.INI")
    if may_be_patch and lacking > _MANY and 2 * lacking > len(files):
        return f"The client lacks {lacking:,} of the {len(files):,} files that it names, as a patch does"
    return None


def _missing(files: dict[str, Named]) -> Iterator[Json]:
    for key, file in files.items():
        images = files.get(f"{key[:-4]}.spr") if key.endswith(".act") else None
        if file.entry or (images and not images.entry):  # a sprite that lacks both files is told once
            continue
        message, fix = (
            f"{file.path} is missing. {_used_by(file)}",
            "Add it to the client, or correct its name.",
        )
        for own, other, drawn in ((*_GENDERS, "female"), (*reversed(_GENDERS), "male")):
            if own in key and (twin := files.get(key.replace(own, other))) and twin.entry:
                message += f" It is drawn for {drawn} characters only."
                fix = f"Draw it, or copy {twin.path}."
        yield finding("file-missing", file.path, message, fix) | {"users": _users(file)}


def _damaged(files: dict[str, Named], facts: Facts) -> Iterator[Json]:
    for key, file in files.items():
        fact = facts.get(key, {})
        problem, fix = fact.get("problem"), "Replace it with a good copy."
        if "uses" in fact and (images := facts.get(f"{key[:-4]}.spr", {}).get("images")):
            for kind, uses, has in zip(("indexed image", "RGBA image"), fact["uses"], images, strict=True):
                if uses > has:
                    problem = (
                        f"it names {kind} {uses - 1}, counted from 0, and its SPR has {counted(has, kind)}."
                    )
                    fix = "Use the SPR that it was made for, or remove those layers."
        if problem:
            message = f"{file.path}: {problem} {_used_by(file)}"
            yield finding("file-damaged", file.path, message, fix) | {"users": _users(file)}


def _used_by(file: Named) -> str:
    others = len(file.users) - 1
    return f"It is used by {next(iter(file.users))}{f' and {others:,} more' if others else ''}."


def _users(file: Named) -> list[tuple[str, int | str]]:
    return [(user.kind, user.id) for user in file.users]
