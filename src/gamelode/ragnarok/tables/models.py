"""The joined tables of `ragnarok/data/`. Each file is a list of one of these, in order of `id`."""

from typing import Literal

from pydantic import RootModel

from gamelode.models import Model

Kind = Literal["monster", "npc", "homunculus"]


class Sprite(Model):
    entry: str
    """The SPR's name in the client."""
    folder: str
    """Where `ro_sprites` writes it, under the out folder."""


class Picture(Model):
    entry: str
    """The bitmap's name in the client."""
    png: str
    """The same picture under the out folder, with magenta made transparent."""


class Unidentified(Model):
    """How an item shows until it is identified."""

    name: str
    description: list[str]
    resource_name: str


class Item(Model):
    id: int
    name: str
    description: list[str]
    """The lines, with the game's `^RRGGBB` colour marks."""
    resource_name: str
    """The name of its icon, picture and sprite."""
    slots: int
    view_id: int
    """`ClassNum`: a headgear's id, or the kind of a weapon, shield or garment. 0 for other items."""
    unidentified: Unidentified
    icon: Picture | None
    """Null, like every link, when the client has no such file."""
    picture: Picture | None
    """The large picture of its description window."""
    sprite: Sprite | None
    """The item lying on the ground."""


class Job(Model):
    """Anything that the server can place on a map, other than a player."""

    id: int
    name: str
    """The name of its sprite. Display names come from the server."""
    constant: str | None
    """Its name in `jobtbl`, such as `JT_PORING`."""
    kind: Kind | None
    """By the folder that holds its sprite."""
    sprite: Sprite | None


class Headgear(Model):
    id: int
    """The view id."""
    name: str
    """The name of its first item, or else its resource name."""
    constant: str | None
    """Its name in `ACCESSORY_IDs`."""
    resource_name: str
    items: list[int]
    """The items that look like this when worn."""
    icon: Picture | None
    """The icon of its first item."""
    sprite: Sprite | None
    """As worn by a male character."""
    female_sprite: Sprite | None


class Requirement(Model):
    skill: int
    level: int


class Skill(Model):
    id: int
    name: str
    constant: str | None
    """Its name in `SKID`, such as `NV_BASIC`."""
    description: list[str]
    """The lines, with the game's `^RRGGBB` colour marks."""
    max_level: int | None
    sp_cost: list[int]
    """By level, from 1."""
    range: list[int]
    """In cells, by level."""
    requires: list[Requirement]
    """What must be learnt first. Rules for single jobs are in the table `SKILL_INFO_LIST`."""
    icon: Picture | None


Items = RootModel[list[Item]]
Jobs = RootModel[list[Job]]
Headgears = RootModel[list[Headgear]]
Skills = RootModel[list[Skill]]
