"""A sprite as the player loads it: three files, however many animations it has."""

from typing import Any, TypedDict

from gamelode.build.job import Job
from gamelode.site.content.scripts import data_url, write_script
from gamelode.site.outputs import parse_json


class Summary(TypedDict):
    """What the gallery needs."""

    kind: str
    thumbnail: bool


def write_sprite(name: str, job: Job) -> Summary:
    """`name` is its folder under `ragnarok/`, whose fingerprint the step must have as an input."""
    folder = job.out / "ragnarok" / name
    path = folder / "sprite.json"
    sprite = parse_json(path.read_bytes(), path, "kind", "sources", "images", "actions")
    pictures = {
        path.stem: data_url(path) for path in (folder / "sheet.png", folder / "images.png") if path.exists()
    }
    actions = [
        action | {"frames": list(map(_without_layers, action["frames"]))} for action in sprite["actions"]
    ]
    write_script(job, f"{name}/sprite", sprite | {"actions": actions, "pictures": pictures})

    animations = filter(None, (action["animation"] for action in actions))
    write_script(job, f"{name}/animations", {file: data_url(folder / file) for file in animations})
    if sprite["thumbnail"]:
        job.write(f"site/data/{name}/thumbnail.png", (folder / "thumbnail.png").read_bytes())
    return {"kind": sprite["kind"], "thumbnail": bool(sprite["thumbnail"])}


def _without_layers(frame: dict[str, Any]) -> dict[str, Any]:
    """They are most of the file, and the sheet has them drawn already."""
    return {key: value for key, value in frame.items() if key != "layers"}
