"""Fills the graph from the client's joined data, sprites, maps and pictures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from gamelode.built.links import MapAssets, map_assets
from gamelode.built.outputs import IMAGES, read_display_names, read_json, read_kind, read_manifest
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.ragnarok.kinds import kinds
from gamelode.site.content.exhibits import add_exhibit
from gamelode.site.content.findings import add_findings
from gamelode.site.content.gaps import explain_gaps
from gamelode.site.content.graph import Graph, Node, link, show
from gamelode.site.content.maps import cover_of
from gamelode.site.content.mentions import link_mentions
from gamelode.site.content.pictures import Picture
from gamelode.site.content.records import add_records, link_records
from gamelode.site.content.rewards import name_rewards
from gamelode.site.content.server import join_server
from gamelode.site.content.sprites import Summary
from gamelode.site.content.trees import add_skill_trees, link_requirements
from gamelode.site.content.world import join_world, write_overview


def write_graph(
    sprites: Mapping[str, Summary],
    maps: Sequence[str],
    textures: Sequence[str],
    exhibits: Mapping[str, Json],
    finished: Sequence[str],
    job: Job,
) -> dict[str, int]:
    """`sprites` are those built, by folder under `ragnarok/`."""
    graph = Graph(set(textures), finished)
    for folder, summary in sprites.items():
        _add_sprite(graph, folder, summary)
    listed = [kind for kind in kinds() if kind.listed]
    records: dict[str, dict[str, Json]] = defaultdict(dict)
    for kind in listed:
        records[kind.name] = read_kind(job, kind)
        add_records(graph, kind, records[kind.name])
    _add_images(graph, read_json(job, f"{IMAGES}/manifest.json", "sets") or {"sets": []})
    used = _add_maps(graph, maps, job)
    for folder, exhibit in exhibits.items():
        add_exhibit(graph, folder, exhibit)

    for kind in listed:
        link_records(graph, kind, records[kind.name])
    join_server(graph, records)  # first, so that a monster's drops come before the maps it lives on
    join_world(graph, records)
    name_rewards(graph, records["achievements"], job)
    add_skill_trees(graph, records["classes"], records["skills"])
    link_requirements(graph, records["skills"])
    for name, assets in used.items():
        _link_assets(graph, graph["maps"][name], assets)
    explain_gaps(graph, records)
    add_findings(graph, job)
    del records["items"], records["skills"]  # the largest, whose room the next steps can use
    link_mentions(graph, records)
    return {"world": write_overview(job, graph, records)} | graph.write(job)


def _add_sprite(graph: Graph, name: str, summary: Summary) -> None:
    key = name.removeprefix("sprites/")
    folder, _, stem = key.rpartition("/")
    node = graph.add("sprites", key, stem, folder, summary["kind"], summary["sources"])
    node.card.picture = quote(f"thumbnails/{name}.png") if summary["thumbnail"] else None
    node.extra["script"] = name


def _add_images(graph: Graph, manifest: Json) -> None:
    """The pictures of `ro_images` take the place of those that a record names."""
    found: dict[tuple[str, str], list[Picture]] = defaultdict(list)
    for each in manifest["sets"]:
        for key in each["ids"]:
            target = f"{IMAGES}/{each['pattern'].format(id=key)}"
            found[each["kind"], key].append(Picture.small(each["label"], target))
    for (kind, key), pictures in found.items():
        if node := graph[kind].get(key):
            show(node, pictures)


def _add_maps(graph: Graph, names: Sequence[str], job: Job) -> dict[str, MapAssets]:
    """The maps that are built come first, each with what the tables say of its place."""
    places, used = dict(graph["maps"]), {}
    graph["maps"].clear()
    display_names = read_display_names(job)
    for name in names:
        manifest, place = read_manifest(job, name), places.pop(name, None)
        sources = [source["file"] for source in manifest["sources"].values() if source]
        title = display_names.get(name) or (place.card.title if place else name)
        aliases = [name, *sources, *(place.card.aliases if place else ())]
        node = graph.add("maps", name, title, name, "built", aliases)
        if place:
            node.facts = place.facts
            show(node, place.pictures)
        if cover := cover_of(name, manifest):
            node.card.picture = Picture.large("", cover).url
        node.facts["Files"] = ", ".join(sources)
        node.extra["script"] = f"maps/{name}"
        used[name] = map_assets(manifest)
    graph["maps"].update(places)
    return used


def _link_assets(graph: Graph, node: Node, assets: MapAssets) -> None:
    for asset in assets:
        link(node, f"{asset.kind.capitalize()}s", graph.asset(asset), "Maps")
    for model, textures in assets.models.items():
        if "Textures" not in (model_node := graph.asset(model)).links:
            for texture in textures:
                link(model_node, "Textures", graph.asset(texture), "Models")
