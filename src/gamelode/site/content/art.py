"""The pictures of AFK Journey's things, or the task that would build them."""

from collections.abc import Collection, Mapping

from gamelode.kinds.kind import Json, Kind, capital
from gamelode.site.content.graph import Graph, show
from gamelode.site.content.pictures import Picture


def art_key(path: str) -> str:
    return path.lower().removeprefix("ui/")


def show_art(
    graph: Graph, kind: Kind, key: str, record: Json, images: Collection[str], textures: Mapping[str, str]
) -> None:
    """Its own picture under `images/`, and the `textures`, by `art_key`, that its fields name."""
    node, pictures = graph[kind.name][key], []
    if (image := f"images/{kind.name}/{key}.png") in images:
        pictures.append(Picture.large("Picture", image))
    elif kind.name == "heroes":
        node.gaps.append(graph.unbuilt("Portrait", image, "images"))
    previews = [(each["name"] or "Map", each["preview"]) for each in record.get("maps", ())]
    for field, path in (*record.items(), *previews):
        if isinstance(path, str) and (target := textures.get(art_key(path))):
            pictures.append(Picture.large(capital(field), target))
        elif isinstance(path, str) and path.lower().endswith(".png"):
            gap = graph.unbuilt(capital(field), path, "textures")
            if gap.task:  # what `textures` did not find may be in a pack, so it is not called missing
                node.gaps.append(gap)
    show(node, pictures)
