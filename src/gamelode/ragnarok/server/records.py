"""What a server adds to an item and to a monster, and how the patch notes tell it."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from gamelode.kinds.kind import Entity, Flat, Json, words

_PART = "server"
LABELS = {
    "hp": "HP",
    "sp": "SP",
    "mvpExp": "MVP exp",
    "attack2": "attack 2",
    "buy": "buying price",
    "sell": "selling price",
}
TOLD_BY_MONSTER = ("name", "level", "race", "size", "element", "elementLevel", "drops")


class ServerItem(Entity):
    aegis_name: str
    name: str
    type: str
    """As rAthena spells it, such as `Healing`, `Weapon` or `Card`. So are the jobs, classes and locations."""
    sub_type: str | None
    buy: int
    sell: int
    weight: int
    """In tenths of what the game shows."""
    attack: int
    magic_attack: int
    defense: int
    range: int
    slots: int
    weapon_level: int
    min_level: int
    max_level: int
    """0 is no limit."""
    view: int
    jobs: list[str]
    """Those that can use it, or `["All"]`."""
    classes: list[str]
    gender: Literal["Female", "Male", "Both"]
    locations: list[str]
    """The places where it is worn."""
    refineable: bool
    alias: int | None
    """The item that the client is shown in its place."""
    script: str
    equip_script: str
    unequip_script: str
    in_client: bool


class Drop(Entity):
    item: int
    rate: int
    """In 1/10,000, before the server's multipliers."""
    mvp: bool
    """It is a prize for the MVP's killer."""


class ServerMonster(Entity):
    """The numbers are the table's, before the server's multipliers."""

    aegis_name: str
    name: str
    level: int
    hp: int
    sp: int
    base_exp: int
    job_exp: int
    mvp_exp: int
    attack: int
    attack2: int
    """The highest attack before renewal, and the magic attack since."""
    defense: int
    magic_defense: int
    resistance: int
    magic_resistance: int
    str_: int
    agi: int
    vit: int
    int_: int
    dex: int
    luk: int
    attack_range: int
    skill_range: int
    chase_range: int
    walk_speed: int
    """In milliseconds a cell. The next three are in milliseconds too."""
    attack_delay: int
    attack_motion: int
    damage_motion: int
    element_level: int
    size: str
    race: str
    element: str
    rank: Literal["normal", "boss", "mvp"]
    treasure: bool
    """It is a treasure chest, whose drops have their own multiplier."""
    look: int | None
    """The id of `jobs.json` that it is drawn as, or a player's job. Null for a player's job of unknown id."""
    drops: list[Drop]
    in_client: bool
    """The client's tables have its look."""


def percent(rate: int) -> str:
    return f"{rate / 100:g}%"


def flat_item(item: Json | None) -> Flat:
    return _flat(item, ())


def flat_monster(monster: Json | None) -> Flat:
    yield from _flat(monster, TOLD_BY_MONSTER)
    drops = monster["drops"] if monster else ()
    for label, drop in labelled(drops, lambda drop: "MVP prize" if drop["mvp"] else "drop"):
        yield (_PART, label), percent(drop["rate"])


def labelled(entries: Iterable[Json], what: Callable[[Json], str]) -> Iterable[tuple[str, Json]]:
    """Drops or a shop's offers, each under a label such as "drop of Apple (512)". A repeat is numbered."""
    seen = Counter[str]()
    for entry in entries:
        label = f"{what(entry)} of {entry.get('name', 'item')} ({entry['item']})"
        seen[label] += 1
        yield label if seen[label] == 1 else f"{label} #{seen[label]}", entry


def _flat(record: Json | None, skipped: tuple[str, ...]) -> Flat:
    """One that the server gains or loses is told in one line."""
    if record:
        yield (_PART, ""), "it is on the server"
        for field, value in record.items():
            if field not in skipped:
                label = LABELS.get(field) or words(field)
                yield (_PART, label), frozenset(value) if isinstance(value, list) else value
