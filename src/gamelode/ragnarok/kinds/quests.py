"""Quests, from the Lua list or from the text table of older clients."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    Linker,
)
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    by_number,
    fields,
    lines,
    text_lines,
    values,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_TEXT = "questid2display"


class Giver(Entity):
    sprite: str | None
    map: str | None
    x: int | None
    y: int | None


class ItemReward(Entity):
    item: int
    count: int


class Quest(Entity):
    id: int
    name: str
    summary: str
    description: list[str]
    """The lines, with the game's colour marks and its `<NAVI>` and `<ITEM>` links."""
    icon_name: str | None
    npc: Giver | None
    """Who to go to. Few quests have this, or the rewards."""
    base_exp: int | None
    job_exp: int | None
    rewards: list[ItemReward]


def _quests(tables: ClientTables) -> dict[int, JoinedRow]:
    if (table := tables.table("QuestInfoList")) is not None:
        return {id: fields(row) for id, row in by_number(table).items()}
    return {
        int(id): {"Title": title, "IconName": icon, "Description": text_lines(text), "Summary": summary}
        for id, title, icon, _picture, text, summary in tables.text(_TEXT, 5)
    }


def _amount(text: Any) -> int | None:
    """The game only shows it, so scripts write "4300000", "4,300,000" or "?"."""
    digits = str(text).replace(",", "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 16 else None


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    for id, quest in sorted(_quests(tables).items()):
        place = {"x": quest.get("NpcPosX"), "y": quest.get("NpcPosY")}
        giver = {"sprite": quest.get("NpcSpr") or None, "map": quest.get("NpcNavi") or None} | place
        rewards = map(fields, values(quest.get("RewardItemList")))
        yield {
            "id": id,
            "name": quest.get("Title", ""),
            "summary": "\n".join(map(str, lines(quest.get("Summary")))),
            "description": lines(quest.get("Description")),
            "iconName": quest.get("IconName") or None,
            "npc": giver if any(giver.values()) else None,
            "baseExp": _amount(quest.get("RewardEXP")),
            "jobExp": _amount(quest.get("RewardJEXP")),
            "rewards": [
                {"item": it["ItemID"], "count": it.get("ItemNum", 1)} for it in rewards if "ItemID" in it
            ],
        }


KIND = Kind(
    "quests",
    "quest",
    file="ragnarok/data/quests.json",
    table="ro_quest",
    record=Quest,
    fields={"npc": Field("NPC"), "rewards": Field(link=Link("items", key="item", back="Reward of"))},
    order=18,
)
JOIN = Join(_rows, {"QuestInfoList": "ongoingquest"}, text=_TEXT)
