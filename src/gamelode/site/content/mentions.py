"""What Ragnarok's text and quests point at, as links to the pages that the site has."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import orjson

from gamelode.kinds.kind import Json
from gamelode.site.content.graph import Graph, Node, link
from gamelode.site.content.markup import Resolve, styled
from gamelode.site.content.world import Records, spot


class Mentions:
    def __init__(self, graph: Graph, records: Records) -> None:
        self._graph = graph
        self._monsters = {
            spawn["aegisName"].upper(): node
            for spawn in records["spawns"].values()
            if spawn.get("aegisName") and (node := graph["monsters"].get(str(spawn["monster"])))
        } | _by_constant(graph["monsters"], records["monsters"])
        self._looks = self._monsters | _by_constant(graph["jobs"], records["jobs"])

    def style_text(self) -> None:
        """Give every page's text its colours and links. Call it last, since it replaces the strings."""
        for node in self._graph.nodes():
            resolve = partial(self._resolve, node)
            node.description = _styled(node.description, resolve)
            node.facts = {label: _styled(fact, resolve) for label, fact in node.facts.items()}

    def link_giver(self, quest: Node, giver: Json) -> None:
        """Link a quest to the NPC who gives it, or else to that NPC's look, and to where it stands."""
        map, x, y = _map_name(giver["map"] or ""), giver["x"], giver["y"]
        npc = self._graph["npcs"].get(f"{map}-{x}-{y}") or self._looks.get((giver["sprite"] or "").upper())
        if npc:
            link(quest, "NPC", npc, "Quests")
        if home := self._graph["maps"].get(map):
            quest.links["Map"].append(spot(home, x, y) if x and y else home.card.link())
            home.links["Quests"].append(quest.card.link())
        if (npc or not giver["sprite"]) and (home or not map):
            quest.facts.pop("NPC", None)

    def _resolve(self, source: Node, tag: str, fields: list[str]) -> str | None:
        key, *cell = fields[:3]
        target = None
        if tag.startswith("ITEM"):
            target = self._graph["items"].get(key)
        elif tag == "QUEST":
            target = self._graph["quests"].get(key)
        elif tag == "NAVI" and not (target := self._graph["maps"].get(_map_name(key))):
            target, cell = self._monsters.get(key.upper()), []
        if not target:
            return None
        if (back := source.card.link()) not in target.links["Mentioned by"][-1:] and target is not source:
            target.links["Mentioned by"].append(back)
        match [int(each) for each in cell if each.isdecimal() and len(each) < 5]:
            case [x, y] if x and y:
                return spot(target, x, y).href
        return target.card.href


def link_mentions(graph: Graph, records: Records) -> None:
    mentions = Mentions(graph, records)
    for key, quest in records["quests"].items():
        if quest["npc"]:
            mentions.link_giver(graph["quests"][key], quest["npc"])
    mentions.style_text()


def _styled(value: Any, resolve: Resolve) -> Any:
    """A text, or each cell of a table."""
    if isinstance(value, list):
        return [_styled(each, resolve) for each in value]
    text = styled(value, resolve) if isinstance(value, str) else value
    # As objects, a client's runs take 50 MB. The copy drops the spare room that `dumps` allocates.
    return orjson.Fragment(bytes(memoryview(orjson.dumps(text)))) if isinstance(text, dict) else text


def _by_constant(nodes: Mapping[str, Node], jobs: Mapping[str, Json]) -> dict[str, Node]:
    """By the name that servers and quests use: `JT_PORING` is "PORING"."""
    named = ((jobs[key]["constant"], node) for key, node in nodes.items())
    return {constant.upper().removeprefix("JT_"): node for constant, node in named if constant}


def _map_name(text: str) -> str:
    return text.lower().removesuffix(".gat").removesuffix(".rsw")
