"""The subjects that are characters: each job, and a mannequin in each headgear and garment."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.jobs import JOBS
from gamelode.ragnarok.characters.look import Gender, Look
from gamelode.ragnarok.characters.outfit import Outfit, Role
from gamelode.ragnarok.characters.wardrobe import Wardrobe
from gamelode.ragnarok.images.subjects import HEADLESS, Dressed, Sources, Subject, Subjects

_GENDERS: tuple[Gender, ...] = ("male", "female")
_FROM_THE_FRONT, _FROM_BEHIND = 0, 3
"""Idle actions: facing south, and facing north-west."""
_MANNEQUINS = 4
_HAIR_STYLES = range(1, 100)


def players(gender: Gender, sources: Sources) -> Subjects:
    """The jobs that the game knows, and those that the client's tables add."""
    wardrobe = _wardrobe(sources)
    for job in sorted({*JOBS, *(record["id"] for record in sources.records("classes"))}):
        try:
            look = _with_head(wardrobe, Look(job, gender))
        except GamelodeError as error:
            yield job, error.problem
            continue
        outfit = wardrobe.outfit(look)
        if outfit.has("head") or (job in JOBS and "wereform" in JOBS[job].traits):
            yield job, Dressed(_insisting_on("head", outfit))
        else:
            yield job, HEADLESS


def headgears(sources: Sources) -> Subjects:
    wardrobe = _wardrobe(sources)
    mannequins = _mannequins(wardrobe)
    for view in (record["id"] for record in sources.records("headgears")):
        outfits = (wardrobe.outfit(replace(look, headgears=(view,)), need_body=False) for look in mannequins)
        yield view, _first_wearing("headgear", outfits, _FROM_THE_FRONT)


def garments(sources: Sources) -> Subjects:
    wardrobe = _wardrobe(sources)
    mannequins = _mannequins(wardrobe)
    for view in (record["id"] for record in sources.records("garments")):
        outfits = (wardrobe.outfit(replace(look, garment=view), need_body=False) for look in mannequins)
        yield view, _first_wearing("garment", outfits, _FROM_BEHIND)


def _wardrobe(sources: Sources) -> Wardrobe:
    from gamelode.ragnarok.characters.lookup import Lookup

    return Wardrobe(sources.client, Lookup(sources.client, sources.choices).table)


def _with_head(wardrobe: Wardrobe, look: Look) -> Look:
    """In the first hair style that the client has. It is an error if there is no body."""
    styled = (replace(look, head=head) for head in _HAIR_STYLES)
    return next((each for each in styled if wardrobe.outfit(each).has("head")), look)


def _mannequins(wardrobe: Wardrobe) -> list[Look]:
    """The first jobs that have a body, which in a whole client begin with the novice; then none at all."""
    looks = [Look(job, gender) for job, gender in product(sorted(JOBS), _GENDERS)]
    embodied = (look for look in looks if wardrobe.outfit(look, need_body=False).has("body"))
    return [_with_head(wardrobe, look) for look in islice(embodied, _MANNEQUINS)] + looks[: len(_GENDERS)]


def _insisting_on(role: Role, outfit: Outfit) -> Outfit:
    """Damage to that part is then reported, and no picture is drawn without it."""
    return replace(outfit, parts=tuple(part._replace(named=part.role == role) for part in outfit.parts))


def _first_wearing(role: Role, outfits: Iterator[Outfit], action: int) -> Subject:
    """Some things are made for one gender, or for some jobs."""
    lacks: list[str] = []
    for outfit in outfits:
        if outfit.has(role):
            return Dressed(_insisting_on(role, outfit), action)
        lacks += (warning.partition(": ")[2] for warning in outfit.warnings if f" {role} " in warning)
    return next(iter(lacks), f"the client has no such {role}")
