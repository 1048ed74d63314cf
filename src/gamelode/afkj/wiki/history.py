"""Each hero's, boss's and artifact's changes by version, from the accepted and the current notes."""

import codecs
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import orjson

from gamelode.afkj.rules.release import Unreleased
from gamelode.afkj.wiki.released import is_withheld, read_unreleased
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.notes.baseline import BASELINE, HISTORY, Baseline
from gamelode.notes.changes import TRANSLATED

Owners = Mapping[str, Mapping[str, Json]]
"""The published records by subject (hero, boss or artifact), and then by key."""


def past_changes(owners: Owners, current: Json | None, job: Job) -> list[Json]:
    """The records of `history.json`, newest patch first. `current` is this build's `diff.json`."""
    unreleased, patches = read_unreleased(job), []
    job.read(f"{BASELINE}/baseline.json")  # so that the task depends on the list
    for name in Baseline.salvage(job.out).history:
        target = f"{BASELINE}/{HISTORY}/{name}.json"
        try:
            notes = orjson.loads((job.read(target) or b"").removeprefix(codecs.BOM_UTF8))
            patches.append(list(_records(notes, owners, unreleased)))
        except (ValueError, LookupError, TypeError, AttributeError):
            job.warn(f"{target} is missing or damaged, so the history lacks that patch. Restore it.")
    # After `accept`, diff.json still tells of the patch that has just been kept.
    if current and (records := list(_records(current, owners, unreleased))) not in patches:
        patches.append(records)
    return [record for patch in reversed(patches) for record in patch]


def public_changes(records: Iterable[Json], unreleased: Unreleased) -> Iterator[Json]:
    """For a reader of `history.json`, which may be older than the last change to who is held back."""
    hidden = {("hero", slug) for slug in unreleased.slugs} | {("boss", str(id)) for id in unreleased.units}
    for record in records:
        if (record["subject"], record["id"]) not in hidden and not is_withheld(record, unreleased):
            yield record


def by_owner(records: Iterable[Json]) -> dict[str, dict[str, list[Json]]]:
    """By subject and key, the versions in which each changed: `{version, changes}`, newest first.

    The data builds of one version count as one. A build that stated no version stands alone.
    """
    grouped: dict[str, dict[str, list[Json]]] = {"hero": {}, "boss": {}, "artifact": {}}
    in_order = sorted(records, key=lambda record: (record["subject"], record["id"]))
    for (subject, key, version), changes in groupby(
        in_order, key=lambda record: (record["subject"], record["id"], _version(record))
    ):
        lines = [{name: each[name] for name in ("kind", "part", "title", "summary")} for each in changes]
        grouped[subject].setdefault(key, []).append({"version": version, "changes": lines})
    return grouped


def _version(record: Json) -> str:
    build = record["dataBuild"]
    return str(record["version"] or (f"Data build {build}" if build else "Unknown version"))


def _records(notes: Json, owners: Owners, unreleased: Unreleased) -> Iterator[Json]:
    for change in notes["changes"]:
        subject, key = _owner(change, owners)
        is_public = not (change.get("unreleased") or is_withheld(change, unreleased))
        is_translation = change.get("language") or change["summary"].startswith(TRANSLATED)
        is_for_players = change.get("posted", True) and not is_translation
        if key in owners.get(subject, ()) and is_public and is_for_players:
            yield {
                "subject": subject,
                "id": key,
                "version": notes.get("gameVersion"),
                "dataBuild": notes.get("dataBuild"),
                "kind": change["kind"],
                "part": change.get("part", ""),
                "title": change.get("title", ""),
                "summary": change["summary"],
            }


def _owner(change: Json, owners: Owners) -> tuple[str, str]:
    """A mode's rule belongs to the hero or artifact that it is for."""
    if change["subject"] != "mode":
        return change["subject"], change["id"]
    for slug, artifact in owners["artifact"].items():
        if change["id"] == f"artifact-{artifact['fairyId']}":
            return "artifact", slug
    return "hero", change["id"]
