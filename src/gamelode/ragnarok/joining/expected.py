"""Where the game looks for the pictures and sprites that a record names, whether or not they are there."""

from collections.abc import Iterator

from gamelode.kinds.kind import Json
from gamelode.ragnarok.kinds.jobs import FOLDERS
from gamelode.ragnarok.tables.links import (
    CARDS,
    ICONS,
    MINIMAPS,
    PICTURES,
    SPRITES,
    STATUS_ICONS,
    picture_path,
)

UNDRAWN = (45, 111, 139, 32767)
"""The looks of a warp and of hidden NPCs, for which the game loads no sprite."""


def expected_files(kind: str, record: Json) -> Iterator[tuple[str, str, str]]:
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
