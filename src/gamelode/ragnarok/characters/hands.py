"""What a character holds: a weapon with its slash, and a shield or a second weapon."""

from collections.abc import Iterator, Sequence

from gamelode.ragnarok.characters.facts import Facts
from gamelode.ragnarok.characters.jobs import SHIELDS, Job
from gamelode.ragnarok.characters.look import Equipment, Item
from gamelode.ragnarok.characters.outfit import Part
from gamelode.ragnarok.characters.search import Search
from gamelode.ragnarok.sprites.catalogue import find_part

_SLASH = "_검광"
_FIRST_ITEM = 501
# No table of the client says what an item is, but the publisher keeps to these ids.
_SHIELD_ITEMS = (range(2100, 2200), range(28900, 29000), range(460000, 470000))
_WEAPON_ITEMS = (range(1100, 2100), range(13000, 13500), range(28700, 28800), range(500000, 530000))
_TWO_HANDED_JOBS = {"어세신", "shadow_cross", "kagerou", "oboro", "shinkiro", "shiranui"}
"""The folders of the weapons of those who can hold one in each hand."""
_DAGGER, _SWORD, _AXE = 1, 2, 6
_PAIRS = {
    (_DAGGER, _DAGGER): 25,
    (_SWORD, _SWORD): 26,
    (_AXE, _AXE): 27,
    (_DAGGER, _SWORD): 28,
    (_DAGGER, _AXE): 29,
    (_SWORD, _AXE): 30,
}
"""Two weapons are one sprite, with a view of its own."""


class Hands:
    def __init__(self, search: Search, facts: Facts, names: Sequence[Job]) -> None:
        self.search, self.facts, self.names = search, facts, names
        self.traits = names[0].traits

    def parts(self, weapon: Equipment, shield: Equipment) -> Iterator[Part | None]:
        if isinstance(shield, str) or not self.is_weapon(shield):
            yield from self.weapon(weapon)
            yield self.shield(shield)
        else:
            yield from self.weapon(self.pair(weapon, shield) if weapon else shield)

    def is_weapon(self, held: int | Item) -> bool:
        """Whether the shield's place has a weapon. Their views overlap, so only an item's id can tell."""
        item = _number(held)
        if item < _FIRST_ITEM or _among(item, _SHIELD_ITEMS) or self.search.sprite(self.shields(item)):
            return False
        folders = {job.weapon.partition("/")[0].lower() for job in self.names}
        return _among(item, _WEAPON_ITEMS) or not folders.isdisjoint(_TWO_HANDED_JOBS)

    def pair(self, right: Equipment, left: int | Item) -> Equipment:
        """The view of both weapons together, or else the right one alone."""
        if not isinstance(right, str):
            kinds = self.kind(right), self.kind(left)
            pair = _PAIRS.get((min(kinds), max(kinds)))
            if pair and self.search.sprite(self.weapons(pair)):
                return pair
            # A server may name the pair itself, or one weapon that fills both hands.
            if kinds[0] in _PAIRS.values() or (not pair and _number(right) == _number(left)):
                return right
        self.search.left_out(f"the second weapon, {left}", "the client has no sprite of the two together")
        return right

    def kind(self, weapon: int | Item) -> int:
        """The view of its base type, such as a dagger's."""
        number = _number(weapon)
        is_item = isinstance(weapon, Item) or number >= _FIRST_ITEM
        return self.facts.base_weapon(self.facts.item_view(number) if is_item else number)

    def weapon(self, held: Equipment) -> Iterator[Part | None]:
        """The weapon and its slash. Many weapons have no slash, and a madogear has only that."""
        if isinstance(held, str):
            files = find_part(self.search.client, "weapon", held)
            stems = [files.namesake.name[:-4].removeprefix("data/sprite/")]
            yield Part("weapon", files, named=True)
        elif "madogear" in self.traits:
            stems = self.weapons(held) + self.starts()
        else:
            own = [f"인간족/{self.names[0].weapon}"] if "mercenary" in self.traits else []
            stems = own or self.weapons(held)
            if stems:
                yield Part.of("weapon", self.search.wanted(f"weapon {held}", stems))
        yield Part.of("slash", self.search.sprite(stem + _SLASH for stem in stems))

    def starts(self) -> list[str]:
        return [f"{self.search.race}/{job.weapon}_{self.search.sex}" for job in self.names]

    def weapons(self, held: int | Item) -> list[str]:
        stems: list[str] = []
        for endings in self.endings(held) if held else ():
            stems += (start + ending for ending in endings for start in self.starts())
            if self.search.sprite(stems):
                break
        return stems

    def endings(self, held: int | Item) -> Iterator[list[str]]:
        """As a view, then as an item, which means reading all items. A file's number is an item's id."""

        def of_view(view: int) -> list[str]:
            views = view, self.facts.base_weapon(view)
            return [*filter(None, (self.facts.name("WeaponNameTable", it) for it in views)), f"_{view}"]

        if isinstance(held, int):
            yield of_view(held)
        item = _number(held)
        if isinstance(held, Item) or item >= _FIRST_ITEM:
            view = self.facts.item_view(item)
            yield [f"_{item}", *(of_view(view) if view else ())]

    def shield(self, held: Equipment) -> Part | None:
        if isinstance(held, str):
            return Part("shield", find_part(self.search.client, "shield", held), named=True)
        if not held:
            return None
        number = _number(held)
        own = self.shields(number)
        view = 0 if number < _FIRST_ITEM or self.search.sprite(own) else self.facts.item_view(number)
        return Part.of("shield", self.search.wanted(f"shield {held}", self.shields(view) if view else own))

    def shields(self, number: int) -> list[str]:
        owners = [*(job.name for job in self.names), *(job.weapon.split("/")[0] for job in self.names)]
        ending = SHIELDS.get(number, f"_{number}_방패")
        return [f"방패/{owner}/{owner}_{self.search.sex}{ending}" for owner in owners]


def _number(held: int | Item) -> int:
    return held.id if isinstance(held, Item) else held


def _among(item: int, ranges: Sequence[range]) -> bool:
    return any(item in ids for ids in ranges)
