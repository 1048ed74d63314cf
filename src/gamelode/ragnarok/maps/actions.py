"""The action that writes one map."""

from itertools import chain
from typing import TYPE_CHECKING

from gamelode.engine.job import Job
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.catalogue import FOLDER
from gamelode.ragnarok.maps.residents import Residents

if TYPE_CHECKING:
    from gamelode.ragnarok.maps.level import Level

Summary = dict[str, object]
"""A map's line of the world index, less its display name."""


def write_map(client: Client, name: str, stem: str, residents: Residents, job: Job) -> Summary | None:
    """Write all that the map's readable files allow, and report the others."""
    from gamelode.ragnarok.maps.level import load_level

    level = load_level(client, name, stem)
    summary = _write_files(level, residents, job) if level.gat or level.has_scene else None
    for warning in level.warnings():
        job.warn(warning)
    level.assets.report(job, "manifest.json")
    return summary


def _write_files(level: "Level", residents: Residents, job: Job) -> Summary:
    from gamelode.ragnarok.maps.describe import describe
    from gamelode.ragnarok.maps.export import art_files, data_files

    manifest = describe(level, residents)
    for file, data in chain(data_files(level, manifest), art_files(level)):
        job.write(f"{FOLDER}/{level.name}/{file}", data)
    return {
        "name": level.name,
        "size": manifest.size and manifest.size.model_dump(),
        "manifest": f"{level.name}/manifest.json",
        "preview": manifest.ground and f"{level.name}/{manifest.ground.preview}",
        "models": len(manifest.models),
        "missing": len(manifest.missing),
    }
