"""The world joined up: what is on each map, where each monster lives, and how the maps connect."""

from collections.abc import Mapping

from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.site.content.collection import Card
from gamelode.site.content.graph import Graph, Node
from gamelode.site.content.layout import lay_out
from gamelode.site.content.scripts import write_script

Records = Mapping[str, Mapping[str, Json]]
"""By kind and key."""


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
            node.links["Map"] = [_spot(home, npc["x"], npc["y"])]
            home.extra["npcs"].append({"href": node.card.href} | _some(npc, "name", "x", "y", "shop"))
    for node in graph["monsters"].values():
        node.links.pop("Spawns", None)
    for key, spawn in records["spawns"].items():
        if home := maps.get(spawn["map"]):
            _add_spawn(graph["spawns"][key], spawn, home, graph["monsters"].get(str(spawn["monster"])))


def write_overview(job: Job, graph: Graph, records: Records) -> int:
    """Returns how many maps have a way in or out."""
    maps, places = graph["maps"], records["places"]
    warps = [warp for warp in records["warps"].values() if warp["map"] != warp["toMap"]]
    warps = [warp for warp in warps if warp["map"] in places and warp["toMap"] in places]
    shown = {
        name: {"card": maps[name].card.link(), "x": x, "y": y, "indoors": places[name]["indoors"]}
        for name, (x, y) in lay_out(places, warps).items()
    }
    if shown:
        ways = [_some(warp, "map", "x", "y", "toMap", "toX", "toY", "means", "name") for warp in warps]
        write_script(job, "world", {"maps": shown, "warps": ways})
    return len(shown)


def _some(record: Json, *fields: str) -> Json:
    return {field: record[field] for field in fields}


def _spot(node: Node, x: int, y: int, note: str = "") -> Card:
    """A link to a map, with that cell picked."""
    return node.card.link(note or f"{node.card.note} at {x}, {y}", f"?pick={x},{y}")


def _describe_place(node: Node, place: Json, original: Node | None) -> None:
    if place["width"] and place["height"]:
        node.extra["size"] = _some(place, "width", "height")
    if original and "script" in original.extra:
        node.extra.setdefault("script", original.extra["script"])


def _add_warp(node: Node, warp: Json, start: Node | None, end: Node | None) -> None:
    arrival = end and _spot(end, warp["toX"], warp["toY"])
    if arrival:
        node.links["To map"] = [arrival]
    if start:
        node.links["Map"] = [departure := _spot(start, warp["x"], warp["y"])]
        start.extra["warps"].append(_some(warp, "name", "x", "y", "means", "toMap") | {"to": arrival})
        if arrival and end and end is not start:
            start.links["Ways out"].append(arrival)
            end.links["Ways in"].append(departure)


def _add_spawn(node: Node, spawn: Json, home: Node, monster: Node | None) -> None:
    count = f"{spawn['count']} ×" if spawn["count"] else ""
    level = f"{count} level {spawn['level']}{' boss' if spawn['boss'] else ''}".strip()
    card = (monster or node).card.link(level)
    card.title = spawn["name"] or card.title  # a variant shares its look, and so its id, with another monster
    home.extra["spawns"].append(card)
    home.links["Monsters"].append(card)
    if monster:
        variant = f" · as {card.title}" if card.title != monster.card.title else ""
        monster.links["Lives in"].append(home.card.link(f"{home.card.note} · {level}{variant}"))
