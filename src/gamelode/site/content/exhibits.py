"""What `ro_effects` and `ro_models` have made of single client files, for those files' pages."""

from pathlib import PurePosixPath

from gamelode.built.links import Asset
from gamelode.built.outputs import read_json, read_needed
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.site.content.files import File, write_files
from gamelode.site.content.graph import Graph, show
from gamelode.site.content.pictures import Picture, copy_picture


def write_exhibit(folder: str, kind: str, job: Job) -> Json:
    """`kind` is "effect" or "model". Returns what `add_exhibit` takes."""
    about = read_json(job, f"{folder}/{kind}.json", "source", "missing")
    made = about["animation"] if kind == "effect" else "model.glb"
    if made:
        write_files(job, {File.alone(f"{folder}/{made}"): read_needed(job, f"{folder}/{made}")})
    if drawn := bool(made and job.read(f"{folder}/thumbnail.png")):
        copy_picture(f"{folder}/thumbnail.png", job)
    facts = {"Frames": about.get("frames"), "Triangles": about.get("triangles")}
    facts["Missing textures"] = "\n".join(about["missing"])
    facts = {label: str(fact) for label, fact in facts.items() if fact}
    return {"kind": kind, "source": about["source"], "made": made, "drawn": drawn, "facts": facts}


def add_exhibit(graph: Graph, folder: str, exhibit: Json) -> None:
    node = graph.asset(Asset(exhibit["source"], exhibit["kind"]))
    node.facts |= exhibit["facts"]
    node.gaps = []
    if exhibit["drawn"]:
        name, made = PurePosixPath(exhibit["source"]).stem, PurePosixPath(folder, exhibit["made"])
        file = File.alone(str(made), name + made.suffix)
        still = Picture.large("Picture", f"{folder}/thumbnail.png", f"{name}.png")
        if exhibit["kind"] == "model":
            node.extra["scene"] = file
        show(node, [still if exhibit["kind"] == "model" else Picture("Animation", still.url, file)])
