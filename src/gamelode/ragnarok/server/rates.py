"""The server's multipliers, and what they make of the numbers in its tables."""

import math
from collections.abc import Iterable, Iterator, Mapping

from gamelode.kinds.kind import Json
from gamelode.ragnarok.server.constants import CERTAIN

_GROUPS = {
    "Healing": "heal",
    **dict.fromkeys(("Usable", "DelayConsume", "Cash"), "use"),
    **dict.fromkeys(("Weapon", "Armor", "PetArmor"), "equip"),
    "Card": "card",
}
"""The drop settings that apply to each type of item. Any other type is `common`."""
_BY_RANK = ("common", "heal", "use", "equip", "card")
_BOUNDED = (*_BY_RANK, "mvp", "treasure")

MULTIPLIERS = {
    **dict.fromkeys(("base_exp_rate", "job_exp_rate", "mvp_exp_rate", "monster_hp_rate", "mvp_hp_rate"), 100),
    **{f"item_rate_{group}{rank}": 100 for group in _BY_RANK for rank in ("", "_boss", "_mvp")},
    **dict.fromkeys(("item_rate_mvp", "item_rate_treasure"), 100),
    **{f"item_drop_{it}_{end}": bound for it in _BOUNDED for end, bound in (("min", 1), ("max", CERTAIN))},
    **dict.fromkeys(("item_logarithmic_drops", "drop_rateincrease"), 0),
}
"""The battle settings that are published, with their defaults."""
SETTINGS = {*MULTIPLIERS, "mob_count_rate", "override_mob_names"}


def multipliers(battle: Mapping[str, int]) -> dict[str, int]:
    """A server with no setting for an MVP's ordinary drops treats it as any boss."""
    as_boss = {f"item_rate_{it}_mvp": battle.get(f"item_rate_{it}_boss", 100) for it in _BY_RANK}
    return {name: battle.get(name, as_boss.get(name, default)) for name, default in MULTIPLIERS.items()}


class Rates:
    """Made from the records of `multipliers.json`."""

    def __init__(self, records: Iterable[Json]) -> None:
        records = list(records)
        self._values = MULTIPLIERS | {each["name"]: each["value"] for each in records}
        self._by_item = {each["item"]: each for each in records if each["item"]}

    def stats(self, monster: Json) -> dict[str, int]:
        """The HP and experience in the game, from a monster's `server`."""
        settings = {
            "hp": "mvp_hp_rate" if monster["rank"] == "mvp" else "monster_hp_rate",
            "baseExp": "base_exp_rate",
            "jobExp": "job_exp_rate",
            "mvpExp": "mvp_exp_rate",
        }
        stats = {field: monster[field] * self._values[name] // 100 for field, name in settings.items()}
        return stats | {"hp": max(stats["hp"], 1)}

    def drops(self, monsters: Iterable[Json], items: Iterable[Json]) -> Iterator[Json]:
        """Every drop of the joined data, with its `monster` and its `chance`."""
        types = {item["id"]: item["server"]["type"] for item in items if item.get("server")}
        for id, monster in ((each["id"], each["server"]) for each in monsters if each.get("server")):
            for drop in (drop for drop in monster["drops"] if drop["item"] in types):
                yield {"monster": id, **drop, "chance": self._chance(id, monster, drop, types[drop["item"]])}

    def _chance(self, id: int, monster: Json, drop: Json, item_type: str) -> int:
        """The chance of a drop in the game, in 1/10,000, before any bonus or penalty of the player's."""
        values, rate = self._values, drop["rate"]
        if drop["mvp"] or monster["treasure"]:
            group, rank = "mvp" if drop["mvp"] else "treasure", ""
        else:
            group = _GROUPS.get(item_type, "common")
            rank = "" if monster["rank"] == "normal" else f"_{monster['rank']}"
        percent = values[f"item_rate_{group}{rank}"]
        if (own := self._by_item.get(drop["item"])) and (not own["monsters"] or id in own["monsters"]):
            percent = own["value"]
        if percent <= 0:
            return 0
        if values["drop_rateincrease"] and rate < CERTAIN // 2 and not drop["mvp"]:
            rate += 1
        if values["item_logarithmic_drops"] and percent != 100:
            rate = rate * (5 - math.log10(rate)) ** (math.log(percent / 100) / math.log(5)) + 0.5
        else:
            rate = rate * percent / 100
        return int(min(max(rate, values[f"item_drop_{group}_min"]), values[f"item_drop_{group}_max"]))
