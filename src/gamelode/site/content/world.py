"""The world joined up: what is on each map, where each monster lives, and how the maps connect."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.site.content.collection import Card
from gamelode.site.content.graph import Graph, Node
from gamelode.site.content.layout import lay_out
from gamelode.site.content.markup import plain
from gamelode.site.content.scripts import write_script

Records = Mapping[str, Mapping[str, Json]]
"""By kind and key."""

_REACH = 5
"""In cells. A portal's middle may lie in a wall, and an NPC can be spoken to across a counter."""


def join_world(graph: Graph, records: Records) -> None:
    """Link maps and monsters to one another directly, and not by way of a warp's or a spawn's page."""
    maps = graph["maps"]
    for node in maps.values():
        node.links |= {"Ways out": [], "Ways in": [], "Monsters": []}
        node.extra |= {"warps": [], "npcs": [], "spawns": []}
    for name, place in records["places"].items():
        _describe_place(maps[name], place, maps.get(place["cloneOf"]))
    for key, warp in records["warps"].items():
        _add_warp(graph["warps"][key], warp, maps.get(warp["map"]), maps.get(warp["toMap"]))
    for key, npc in records["npcs"].items():
        node = graph["npcs"][key]
        if home := maps.get(npc["map"]):
            node.links["Map"] = [spot(home, npc["x"], npc["y"])]
            home.extra["npcs"].append(
                {"href": node.card.href, "name": plain(npc["name"])} | _some(npc, "x", "y", "shop")
            )
    for key, node in graph["monsters"].items():
        monster = records["monsters"][key]
        node.card.namesake = monster["constant"] == f"JT_{monster['name'].upper()}"  # not a copy of it
        node.links.pop("Spawns", None)
    for key, spawn in records["spawns"].items():
        if home := maps.get(spawn["map"]):
            _add_spawn(graph["spawns"][key], spawn, home, graph["monsters"].get(str(spawn["monster"])))


def write_overview(job: Job, graph: Graph, records: Records) -> int:
    """Returns how many maps have a way in or out."""
    maps, places = graph["maps"], records["places"]
    warps = [warp for warp in records["warps"].values() if warp["map"] in places and warp["toMap"] in places]
    outward = [warp for warp in warps if warp["map"] != warp["toMap"]]
    shown = {
        name: {"card": maps[name].card.link(), "x": x, "y": y, "indoors": places[name]["indoors"]}
        for name, (x, y) in lay_out(places, outward).items()
    }
    if shown:
        fields = ("map", "x", "y", "toMap", "toX", "toY", "means", "name")
        ways = [_some(warp, *fields) for warp in warps if warp["map"] in shown]
        _add_walls(job, maps, ways)
        write_script(job, "world", {"maps": shown, "warps": ways})
    return len(shown)


def _add_walls(job: Job, maps: Mapping[str, Node], ways: Sequence[Json]) -> None:
    """Where a map's cells are built, note the `stands` from which each warp is taken, and its `landing`.

    A route that starts on the map has no landing, so a warp also gets the `middle` of its first stand's area.
    """
    from gamelode.site.content.walls import Areas

    leaving, arriving = defaultdict(list), defaultdict(list)
    for way in ways:
        leaving[way["map"]].append(way)
        arriving[way["toMap"]].append(way)
    for name, node in maps.items():
        if "script" in node.extra and (mask := job.read(f"ragnarok/{node.extra['script']}/walkable.png")):
            areas = Areas(mask)
            for way in leaving[name]:
                stands = areas.around(way["x"], way["y"], _REACH)
                way["stands"] = stands[:1] if way["means"] == "portal" else stands
                way["middle"] = areas.middle(stands[0][0]) if stands else None
            for way in arriving[name]:
                way["landing"] = next(iter(areas.around(way["toX"], way["toY"], _REACH)), None)


def _some(record: Json, *fields: str) -> Json:
    return {field: record[field] for field in fields}


def spot(node: Node, x: int, y: int, note: str = "") -> Card:
    """A link to a map, with that cell picked."""
    return node.card.link(note or f"{node.card.note} at {x}, {y}", f"?pick={x},{y}")


def _describe_place(node: Node, place: Json, original: Node | None) -> None:
    if place["width"] and place["height"]:
        node.extra["size"] = _some(place, "width", "height")
    if node.links.get("Clones"):
        node.facts.pop("Clones", None)
    if original and "script" in original.extra:
        node.extra.setdefault("script", original.extra["script"])


def _add_warp(node: Node, warp: Json, start: Node | None, end: Node | None) -> None:
    arrival = end and spot(end, warp["toX"], warp["toY"])
    if arrival:
        node.links["To map"] = [arrival]
    if start:
        node.links["Map"] = [departure := spot(start, warp["x"], warp["y"])]
        start.extra["warps"].append(_some(warp, "name", "x", "y", "means", "toMap") | {"to": arrival})
        if arrival and end and end is not start:
            for cards, card in ((start.links["Ways out"], arrival), (end.links["Ways in"], departure)):
                if card not in cards:  # a wide gate is several warps
                    cards.append(card)


def _add_spawn(node: Node, spawn: Json, home: Node, monster: Node | None) -> None:
    count = f"{spawn['count']} ×" if spawn["count"] else ""
    level = f"{count} level {spawn['level']}{' boss' if spawn['boss'] else ''}".strip()
    card = (monster or node).card.link(level)
    # A variant shares its look, and so its id, with another monster.
    card.title = plain(spawn["name"] or card.title)
    home.extra["spawns"].append(card)
    home.links["Monsters"].append(card)
    if monster:
        variant = f" · as {card.title}" if card.title != monster.card.title else ""
        monster.links["Lives in"].append(home.card.link(f"{home.card.note} · {level}{variant}"))
