"""The pictures of AFK Journey's things, or the task that would build them."""

from collections.abc import Collection, Mapping

from gamelode.kinds.kind import Json, Kind
from gamelode.site.content.graph import Gap, Node, show
from gamelode.site.content.pictures import Picture


def art_key(path: str) -> str:
    return path.lower().removeprefix("ui/")


def show_art(
    node: Node, kind: Kind, key: str, record: Json, images: Collection[str], textures: Mapping[str, str]
) -> None:
    """Its own picture under `images/`, and the `textures`, by `art_key`, that its fields name."""
    pictures = []
    if (image := f"images/{kind.name}/{key}.png") in images:
        pictures.append(Picture.large("Picture", image))
    elif kind.name == "heroes":
        node.gaps.append(Gap("Portrait", image, "images"))
    for field, path in record.items():
        if isinstance(path, str) and (target := textures.get(art_key(path))):
            pictures.append(Picture.large(field.capitalize(), target))
        elif isinstance(path, str) and path.lower().endswith(".png"):
            node.gaps.append(Gap(field.capitalize(), path, "textures"))
    show(node, pictures)
