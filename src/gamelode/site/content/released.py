"""Keeps what is unreleased out of the site. Raw art is never filtered, and other stages may be older
than the last change to config.json, so the site asks `Unreleased` about all that it copies."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from gamelode.afkj.rules.release import Unreleased
from gamelode.kinds.kind import Json

_ATLAS_SHEET = "sactx-"
"""How Unity begins the name of the texture that holds all the sprites of an atlas."""


def released_records(kind: str, records: Mapping[str, Json], unreleased: Unreleased) -> dict[str, Json]:
    """`kind` is a kind's name. The feed's own kinds come back whole."""
    hidden = {
        "bosses": unreleased.units,
        "skins": unreleased.skins,
        "afk-items": unreleased.items,
        "events": unreleased.events,
    }.get(kind, frozenset())
    return {key: record for key, record in records.items() if record.get("id") not in hidden}


def released_heroes(wiki: Mapping[str, Json], feed: Mapping[str, Json]) -> dict[str, Json]:
    """The wiki's heroes, cut down to the heroes, skills and levels that the feed publishes."""
    heroes = {}
    for slug in sorted(wiki.keys() & feed.keys()):
        skills = {}
        for slot, published in feed[slug]["skills"].items():
            if skill := wiki[slug]["skills"].get(slot):
                numbers = {level["level"] for level in published["levels"]}
                skills[slot] = skill | {"levels": [it for it in skill["levels"] if it["level"] in numbers]}
        heroes[slug] = wiki[slug] | {"skills": skills}
    return heroes


def released_textures(targets: Iterable[str], unreleased: Unreleased) -> list[str]:
    return [it for it in targets if not unreleased.may_show_in(f"ui/{it.removeprefix('raw/textures/')}")]


def released_bundles(targets: Iterable[str], unreleased: Unreleased) -> list[str]:
    """A packed picture has only its name in common with the tables' path. Any atlas sheet may hold one."""
    hidden = {path.rpartition("/")[2] for path in unreleased.pictures}
    released = []
    for target in targets:
        path = re.sub(r"~[0-9]+(?=\.png$)", "", target.lower())  # a namesake's number
        name = PurePosixPath(path).stem
        if not (name in hidden or name.startswith(_ATLAS_SHEET) or unreleased.may_show_in(path)):
            released.append(target)
    return released
