"""Fills the graph from the client's joined data and its maps."""

from collections.abc import Mapping, Sequence

from gamelode.build.job import Job
from gamelode.ragnarok.kinds import kinds
from gamelode.site.content.graph import Graph, link
from gamelode.site.content.maps import cover_of
from gamelode.site.content.pictures import thumbnail_url
from gamelode.site.content.records import add_records, link_records
from gamelode.site.content.sprites import Summary
from gamelode.site.links import map_assets
from gamelode.site.outputs import read_display_names, read_kind, read_manifest


def write_graph(
    sprites: Mapping[str, Summary], maps: Sequence[str], textures: Sequence[str], job: Job
) -> dict[str, int]:
    graph = Graph(sprites, set(textures))
    listed = [(kind, read_kind(job, kind)) for kind in kinds() if kind.listed]
    for kind, records in listed:
        add_records(graph, kind, records)
    _add_maps(graph, maps, job)
    for kind, records in listed:
        link_records(graph, kind, records)
    return graph.write(job, ["sprites", "maps", *(kind.name for kind, _ in listed), "assets"])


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
