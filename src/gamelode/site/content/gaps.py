"""Why a Ragnarok record has no picture: the files that it names and the client lacks."""

from collections.abc import Iterator

from gamelode.kinds.kind import Json
from gamelode.ragnarok.check.named import UNDRAWN
from gamelode.ragnarok.kinds.jobs import FOLDERS
from gamelode.ragnarok.tables.links import (
    CARDS,
    ICONS,
    MAP_EXTENSIONS,
    MINIMAPS,
    PICTURES,
    SPRITES,
    STATUS_ICONS,
    picture_path,
)
from gamelode.site.content.graph import Gap, Graph
from gamelode.site.content.world import Records


def explain_gaps(graph: Graph, records: Records) -> None:
    for kind, theirs in records.items():
        for key, record in theirs.items():
            if (node := graph[kind].get(key)) and (record.get("server") or {}).get("inClient", True):
                named = _named_files(kind, record)
                node.gaps += (Gap(label, path) for field, label, path in named if not record[field])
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


def _named_files(kind: str, record: Json) -> Iterator[tuple[str, str, str]]:
    """Each field that would link to a file, with its label and the path where the game looks."""
    match kind, record:
        case "items", {"resourceName": name}:
            if name:
                yield "icon", "Icon", picture_path(ICONS, name)
                yield "picture", "Picture", picture_path(PICTURES, name)
                yield "sprite", "Sprite", f"{SPRITES}/아이템/{name}.spr"
            if record["cardArtName"]:
                yield "cardArt", "Card art", picture_path(CARDS, record["cardArtName"])
        case "monsters" | "jobs", {"name": name, "kind": folder} if name and record["id"] not in UNDRAWN:
            if not name.lower().endswith(".gr2"):  # a 3D model, which has no sprite
                yield "sprite", "Sprite", f"{SPRITES}/{FOLDERS[folder or 'npc']}/{name}.spr"
        case "headgears", {"resourceName": name}:
            yield "sprite", "Sprite", f"{SPRITES}/악세사리/남/남{name}.spr"
            yield "femaleSprite", "Female sprite", f"{SPRITES}/악세사리/여/여{name}.spr"
        case "garments", {"resourceName": name}:
            yield "sprite", "Sprite", f"{SPRITES}/로브/{name}/{name}.spr"
        case "skills", {"constant": str(name)} if record["description"]:  # monsters' skills have neither
            yield "icon", "Icon", picture_path(ICONS, name)
        case "statuses", {"iconName": str(name)}:
            yield "icon", "Icon", f"{STATUS_ICONS}/{name}"
        case "places", {"map": name}:
            yield "minimap", "Minimap", picture_path(MINIMAPS, name)
