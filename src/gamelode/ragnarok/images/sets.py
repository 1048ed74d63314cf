"""The sets of pictures, and where each goes. Planning reads this, so it imports nothing heavy."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.images import subjects, wearers
from gamelode.ragnarok.images.subjects import Sources, Subject
from gamelode.ragnarok.tables.links import CARDS, ICONS, PICTURES, STATUS_ICONS
from gamelode.reading.fingerprint import digest_value

FOLDER = "ragnarok/images"
MANIFEST = f"{FOLDER}/manifest.json"

_MINIMAPS = r"(^|/)map/[^/]*\.bmp$"
_SPRITES = r"\.(spr|act)$"
_LOOKS = r"\.(spr|act|imf|lua|lub)$|clientinfo\.xml$"


class PictureSet(NamedTuple):
    name: str
    label: str
    kind: str
    """The list of `ragnarok/data/` whose records have its ids."""
    pattern: str
    cell: tuple[int, int]
    """The room for each on a contact sheet."""
    subjects: Callable[[Sources], Iterable[tuple[object, Subject]]]
    files: str = ""
    """A pattern for the client's files that it may read, if it does not only copy from `ro_tables`."""


_icons = partial(subjects.linked, "items", "icon", ICONS, "resourceName")
_pictures = partial(subjects.linked, "items", "picture", PICTURES, "resourceName")
_cards = partial(subjects.linked, "items", "cardArt", CARDS, "cardArtName", only_named=True)
_skills = partial(subjects.linked, "skills", "icon", ICONS, "constant")
_statuses = partial(subjects.linked, "statuses", "icon", STATUS_ICONS, "iconName")
_monsters = partial(subjects.idling, "monsters", "monster", "몬스터")
_npcs = partial(subjects.idling, "jobs", "npc", "npc")
_homunculi = partial(subjects.idling, "jobs", "homunculus", "homun")
_men, _women = partial(wearers.players, "male"), partial(wearers.players, "female")

# fmt: off
SETS = {each.name: each for each in (
    # FluxCP's names
    PictureSet("icons", "Item icons", "items", "items/icons/{id}.png", (40, 24), _icons),
    PictureSet("items", "Item pictures", "items", "items/images/{id}.png", (75, 100), _pictures),
    PictureSet("monsters", "Monsters", "monsters", "monsters/{id}.gif", (128, 128), _monsters, _SPRITES),
    PictureSet("homunculi", "Homunculi", "jobs", "homun/{id}.gif", (128, 128), _homunculi, _SPRITES),
    PictureSet("jobs-male", "Male", "classes", "jobs/images/M/{id}.gif", (100, 128), _men, _LOOKS),
    PictureSet("jobs-female", "Female", "classes", "jobs/images/F/{id}.gif", (100, 128), _women, _LOOKS),
    # Ours
    PictureSet("cards", "Card art", "items", "items/cards/{id}.png", (75, 100), _cards),
    PictureSet("npcs", "NPCs", "jobs", "npcs/{id}.gif", (100, 128), _npcs, _SPRITES),
    PictureSet("skills", "Skill icons", "skills", "skills/{id}.png", (40, 24), _skills),
    PictureSet("statuses", "Status icons", "statuses", "statuses/{id}.png", (40, 32), _statuses),
    PictureSet("minimaps", "Minimaps", "places", "maps/{id}.png", (128, 128), subjects.minimaps, _MINIMAPS),
    PictureSet("headgears", "Worn", "headgears", "headgears/{id}.png", (75, 110), wearers.headgears, _LOOKS),
    PictureSet("garments", "Worn", "garments", "garments/{id}.png", (100, 128), wearers.garments, _LOOKS),
)}
# fmt: on


def source_fingerprints(client: Client) -> dict[str, str]:
    """For each of the sets' `files`, the fingerprint of those that the client has."""
    entries = client.entries()
    patterns = {each.files: re.compile(each.files).search for each in SETS.values() if each.files}
    return {
        pattern: digest_value([entry.fingerprint for entry in entries if matches(entry.key)])
        for pattern, matches in patterns.items()
    }
