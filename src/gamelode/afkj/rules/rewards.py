"""What an event sells and gives. A schedule's `Type` says which table its `ParamID` is a key of."""

from typing import Literal, NamedTuple

from gamelode.afkj.rules.items import Goods, goods
from gamelode.afkj.rules.tables import Row, Tables

LOGIN, PASS, SHOP, DRAFT = 1, 2, 19, 66
"""As `Schedule.Type`."""

Track = Literal["login", "free", "paid"]


class Offer(NamedTuple):
    id: int
    goods: list[Goods]
    price: list[Goods]
    limit: int | None


class Reward(NamedTuple):
    track: Track
    step: int
    """The day of a login event, or the level of a pass."""
    goods: list[Goods]


class Rewards:
    """A build may lack any of the tables."""

    def __init__(self, tables: Tables) -> None:
        self._offers = tables.grouped_if_any("ExchangeGoods", "ExchangeID")
        self._logins = tables.grouped_if_any("DailyLoginRewards", "GroupID")
        self._passes = tables.grouped_if_any("BattlePassLevel", "BattlePassID")
        self._drafts = tables.grouped_if_any("Draft", "ID")

    def has_any(self, schedule: Row) -> bool:
        """Whether it is a shop, login event or pass that the tables fill. Few of those have an activity."""
        filled = {SHOP: self._offers, LOGIN: self._logins, PASS: self._passes}
        return schedule.integer("ParamID") in filled.get(schedule.integer("Type"), ())

    def shop(self, schedule: Row) -> list[Offer]:
        kind, number = schedule.integer("Type"), schedule.integer("ParamID")
        if kind == DRAFT and number in self._drafts:
            number = self._drafts[number][0].integer("ExchangeID")
        elif kind != SHOP:
            return []
        return [
            Offer(
                row.integer("GoodID"),
                goods(row, "Goods"),
                goods(row, "ExchangeItem"),
                row.integer("Limit") if row.integer("Limit") > 0 else None,
            )
            for row in sorted(self._offers.get(number, ()), key=lambda row: row.integer("Order"))
        ]

    def rewards(self, schedule: Row) -> list[Reward]:
        kind, number = schedule.integer("Type"), schedule.integer("ParamID")
        found = []
        for row in self._logins.get(number, ()) if kind == LOGIN else ():
            found.append(Reward("login", row.integer("Day"), goods(row, "Rewards")))
        for row in self._passes.get(number, ()) if kind == PASS else ():
            found.append(Reward("free", row.integer("Level"), goods(row, "BasicReward")))
            found.append(Reward("paid", row.integer("Level"), goods(row, "AdvancedReward")))
        return sorted(found, key=lambda reward: reward.step)
