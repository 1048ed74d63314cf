"""Why a Ragnarok record has no picture: mostly, the files that it names and the client lacks."""

from gamelode.kinds.kind import Json
from gamelode.ragnarok.joining.expected import UNDRAWN, expected_files
from gamelode.ragnarok.tables.links import MAP_EXTENSIONS
from gamelode.site.content.graph import Gap, Graph
from gamelode.site.content.world import Records

_PICTURED = ("items", "monsters", "jobs", "headgears", "garments", "skills", "statuses")


def explain_gaps(graph: Graph, records: Records) -> None:
    for kind, theirs in records.items():
        for key, record in theirs.items():
            if (node := graph[kind].get(key)) and (record.get("server") or {}).get("inClient", True):
                named = expected_files(kind, record)
                node.gaps += (Gap(label, path) for field, label, path in named if not record[field])
                if kind in _PICTURED and not (node.gaps or node.card.picture):
                    node.facts["Picture"] = _why_bare(kind, record)
    for name, place in records["places"].items():
        node, source = graph["maps"][name], place["cloneOf"] or name
        if "script" in node.extra:
            node.card.tag = "built"
        elif place.get("hasFiles") or records["places"].get(source, place).get("hasFiles"):
            node.gaps.insert(0, gap := graph.unbuilt("Map", f"data/{source}.rsw", "ro_maps"))
            node.card.tag = "not built" if gap.task else "unreadable"
        else:
            node.card.tag = "missing from the client"
            node.gaps[:0] = (Gap("Map", f"data/{source}{extension}") for extension in MAP_EXTENSIONS)


def _why_bare(kind: str, record: Json) -> str:
    """For a record that lacks no file."""
    is_look = kind in ("monsters", "jobs")
    if is_look and record["id"] in UNDRAWN:
        return "The game draws nothing for it."
    if is_look and record["name"].lower().endswith(".gr2"):
        return "It is a 3D model in the GR2 format, which gamelode does not draw."
    if record.get("sprite") or record.get("femaleSprite"):
        return "Its sprite draws nothing."
    return "The client's tables name none."
