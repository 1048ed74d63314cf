"""The build step of one map."""

from itertools import chain

from gamelode.build.job import Job
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.catalogue import FOLDER, fingerprint

_MISSING_SHOWN = 3


def write_map(client: Client, name: str, stem: str, job: Job) -> dict[str, object]:
    """Write all that the map's files allow, and return its line of the world index."""
    from gamelode.ragnarok.maps.describe import describe
    from gamelode.ragnarok.maps.export import art_files, data_files
    from gamelode.ragnarok.maps.level import load_level

    level = load_level(client, name, stem)
    manifest = describe(level)
    for file, data in chain(data_files(level, manifest), art_files(level)):
        job.write(f"{FOLDER}/{name}/{file}", data)

    for key in level.assets.seen:
        job.saw(key, fingerprint(client, key))
    for error in level.assets.errors:
        job.fail(error)
    for warning in level.warnings():
        job.warn(warning)
    if missing := manifest.missing:
        shown = ", ".join(missing[:_MISSING_SHOWN])
        more = len(missing) - _MISSING_SHOWN
        job.warn(
            f"missing {shown}" + (f" and {more:,} more, listed in its manifest.json." if more > 0 else ".")
        )
    return {
        "name": name,
        "size": manifest.size and manifest.size.model_dump(),
        "manifest": f"{name}/manifest.json",
        "preview": manifest.ground and f"{name}/{manifest.ground.preview}",
        "models": len(manifest.models),
        "missing": len(missing),
    }
