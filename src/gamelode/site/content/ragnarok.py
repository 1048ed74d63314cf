"""Fills the graph from the client's joined data and its maps."""

from collections.abc import Mapping, Sequence
from typing import Any

from gamelode.build.job import Job
from gamelode.site.content.graph import Graph, Node, link
from gamelode.site.content.maps import cover_of
from gamelode.site.content.pictures import thumbnail_url
from gamelode.site.content.sprites import Summary
from gamelode.site.links import map_assets, record_assets
from gamelode.site.outputs import read_display_names, read_manifest, read_records

_FACTS = {
    "id": "ID",
    "constant": "Constant",
    "kind": "Kind",
    "resourceName": "Resource name",
    "slots": "Slots",
    "viewId": "View ID",
    "maxLevel": "Highest level",
    "spCost": "SP by level",
    "range": "Range by level",
}


def write_graph(
    sprites: Mapping[str, Summary], maps: Sequence[str], textures: Sequence[str], job: Job
) -> dict[str, int]:
    graph = Graph(sprites, set(textures))
    for item in read_records(job, "items"):
        _add_record(graph, "items", item)
    for record in read_records(job, "jobs"):
        _add_record(graph, "monsters" if record["kind"] == "monster" else "jobs", record)
    _add_headgears(graph, read_records(job, "headgears"))
    _add_skills(graph, read_records(job, "skills"))
    _add_maps(graph, maps, job)
    return graph.write(job)


def _add_record(graph: Graph, section: str, record: Mapping[str, Any]) -> Node:
    used = {role: graph.asset(asset) for role, asset in record_assets(record)}
    pictures = {role: node.card.picture for role, node in used.items() if node.card.picture}
    title = f"{record['name']} [{record['slots']}]" if record.get("slots") else record["name"]
    picture = pictures.get("icon") or next(iter(pictures.values()), None)
    aliases = filter(None, (record.get("constant"), record.get("resourceName")))
    node = graph.add(
        section, record["id"], title, str(record["id"]), picture, record.get("kind") or "", *aliases
    )
    node.picture = pictures.get("picture") or pictures.get("sprite")
    node.description = record.get("description", ())
    node.facts = {label: record[key] for key, label in _FACTS.items() if record.get(key)}
    for role, asset in used.items():
        link(node, role.capitalize(), asset, "Used by")
    return node


def _add_headgears(graph: Graph, headgears: Sequence[Mapping[str, Any]]) -> None:
    for headgear in headgears:
        node = _add_record(graph, "headgears", headgear)
        for item in filter(None, (graph.sections["items"].get(str(id)) for id in headgear["items"])):
            link(node, "Items", item, "Worn as")


def _add_skills(graph: Graph, skills: Sequence[Mapping[str, Any]]) -> None:
    nodes = {skill["id"]: _add_record(graph, "skills", skill) for skill in skills}
    for skill in skills:
        for need in skill["requires"]:
            if need["skill"] in nodes:
                link(
                    nodes[skill["id"]], f"Requires at level {need['level']}", nodes[need["skill"]], "Leads to"
                )


def _add_maps(graph: Graph, names: Sequence[str], job: Job) -> None:
    display_names = read_display_names(job)
    for name in names:
        manifest = read_manifest(job, name)
        cover, size, title = cover_of(name, manifest), manifest["size"], display_names.get(name)
        note = " · ".join(filter(None, (title and name, size and f"{size['width']} × {size['height']}")))
        node = graph.add("maps", name, title or name, note, cover and thumbnail_url(cover))
        assets = map_assets(manifest)
        for asset in assets:
            link(node, f"{asset.kind.capitalize()}s", graph.asset(asset), "Maps")
        for model, textures in assets.models.items():
            if "Textures" not in (model_node := graph.asset(model)).links:
                for texture in textures:
                    link(model_node, "Textures", graph.asset(texture), "Models")
