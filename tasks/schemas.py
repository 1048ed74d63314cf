import json
from pathlib import Path
from typing import Any

from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, TaskDict

from . import PROJECT


@Stage(PROJECT)
def task_schemas(build: Build) -> TaskDict:
    """Write the JSON Schemas to schemas/

    They describe everything that gamelode publishes, and config.json.
    """
    return {"actions": [(schemas, [build])]}


def schemas(build: Build) -> None:
    folder = Path("schemas")
    folder.mkdir(exist_ok=True)
    files = schema_files()
    for name, text in files.items():
        (folder / name).write_bytes(text)
    build.conclude(f"Wrote {len(files)} schemas to {folder.resolve()}.")


def schema_files() -> dict[str, bytes]:
    from pydantic import TypeAdapter, with_config

    from gamelode.afkj.feed.models import PER_LANGUAGE, SHARED
    from gamelode.afkj.gates.report import Report
    from gamelode.afkj.kinds import kinds as afkj_kinds
    from gamelode.afkj.notes.upcoming import Upcoming
    from gamelode.engine.context import Manifest
    from gamelode.notes.changes import Notes
    from gamelode.ragnarok.check.finding import Check
    from gamelode.ragnarok.client.model import FileList
    from gamelode.ragnarok.effects.manifest import EffectManifest
    from gamelode.ragnarok.images.manifest import ImagesManifest
    from gamelode.ragnarok.kinds import kinds as ragnarok_kinds
    from gamelode.ragnarok.maps.manifest import GroundData, MapManifest, WorldIndex
    from gamelode.ragnarok.models.manifest import ModelManifest
    from gamelode.ragnarok.sprites.model import SpriteManifest

    from .cli.config import Config

    documented = with_config(use_attribute_docstrings=True)  # for those that are not pydantic models
    models: dict[str, Any] = {
        **{name.removesuffix(".json"): model for name, model in (PER_LANGUAGE | SHARED).items()},
        "config": Config,
        "manifest": documented(Manifest),
        "report": Report,
        "diff": documented(Notes),
        "upcoming": documented(Upcoming),
        "ragnarok-check": Check,
        "ragnarok-files": FileList,
        **dict(kind.schema() for kind in (*afkj_kinds(), *ragnarok_kinds()) if kind.record),
        "ragnarok-sprite": SpriteManifest,
        "ragnarok-effect": EffectManifest,
        "ragnarok-model": ModelManifest,
        "ragnarok-images": ImagesManifest,
        "ragnarok-map": MapManifest,
        "ragnarok-ground": GroundData,
        "ragnarok-world": WorldIndex,
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.schema.json": (
            json.dumps(dialect | TypeAdapter(model).json_schema(), indent=2, ensure_ascii=False) + "\n"
        ).encode()
        for name, model in models.items()
    }
