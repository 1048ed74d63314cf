"""Why a Ragnarok record has no picture: the files that it names and the client lacks."""

from gamelode.ragnarok.joining.expected import expected_files
from gamelode.ragnarok.tables.links import MAP_EXTENSIONS
from gamelode.site.content.graph import Gap, Graph
from gamelode.site.content.world import Records


def explain_gaps(graph: Graph, records: Records) -> None:
    for kind, theirs in records.items():
        for key, record in theirs.items():
            if (node := graph[kind].get(key)) and (record.get("server") or {}).get("inClient", True):
                named = expected_files(kind, record)
                node.gaps += (Gap(label, path) for field, label, path in named if not record[field])
    for kind in ("monsters", "jobs"):
        for key, node in graph[kind].items():
            if records[kind][key]["name"].lower().endswith(".gr2"):
                node.facts["Picture"] = "It is a 3D model in the GR2 format, which gamelode does not draw."
    for name, place in records["places"].items():
        node, source = graph["maps"][name], place["cloneOf"] or name
        if "script" in node.extra:
            node.card.tag = "built"
        elif place.get("hasFiles") or records["places"].get(source, place).get("hasFiles"):
            node.card.tag = "not built"
            node.gaps.insert(0, Gap("Map", f"data/{source}.rsw", "ro_maps"))
        else:
            node.card.tag = "missing from the client"
            node.gaps[:0] = (Gap("Map", f"data/{source}{extension}") for extension in MAP_EXTENSIONS)
