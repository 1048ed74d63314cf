"""What a server adds to the pages: stats, drops and shops, with its multipliers applied."""

from gamelode.kinds.kind import Json, capital, words
from gamelode.ragnarok.server.rates import Rates
from gamelode.ragnarok.server.records import LABELS, TOLD_BY_MONSTER, percent
from gamelode.site.content.graph import Graph, Node, link
from gamelode.site.content.world import Records, spot

NAVIGATION = "The level and the spawns are the client's navigation data. A server's may differ."

_NOT_FACTS = ("name", "inClient", "treasure", "look", "view", "slots")
_ATTRIBUTES = ("str", "agi", "vit", "int", "dex", "luk")
_UNITS = {
    **dict.fromkeys(("buy", "sell"), " zeny"),
    **dict.fromkeys(("attackDelay", "attackMotion", "damageMotion"), " ms"),
    "walkSpeed": " ms a cell",
}


def join_server(graph: Graph, records: Records) -> None:
    if not records["multipliers"]:
        _mark_navigation_data(graph, records)
        return
    rates = Rates(records["multipliers"].values())
    for key, item in records["items"].items():
        server = item["server"]
        _describe(graph["items"][key], server and server | {"weight": server["weight"] / 10})
    for key, monster in records["monsters"].items():
        server = monster["server"]
        _describe(
            node := graph["monsters"][key],
            server and server | rates.stats(server),
            *TOLD_BY_MONSTER,
            *_ATTRIBUTES,
        )
        if server:
            node.facts["Attributes"] = " · ".join(
                f"{name.upper()}\u00a0{server[name]}" for name in _ATTRIBUTES
            )
    drops = rates.drops(records["monsters"].values(), records["items"].values())
    for drop in sorted((each for each in drops if each["chance"]), key=lambda each: -each["chance"]):
        source, loot = graph["monsters"][str(drop["monster"])], graph["items"][str(drop["item"])]
        link(source, "Drops", loot, "Dropped by", percent(drop["chance"]) + " as an MVP prize" * drop["mvp"])
    for key, shop in records["shops"].items():
        _add_shop(graph, graph["shops"][key], shop)
    for key, node in graph["multipliers"].items():
        node.card.note = node.facts["Value"] = _setting(key, records["multipliers"][key]["value"])


def _describe(node: Node, server: Json | None, *skipped: str) -> None:
    node.facts.pop("Server", None)
    if not server:
        node.facts["Server"] = "The server does not have it."
    elif not server["inClient"] and not server.get("alias"):
        node.facts["Client"] = "The client does not have it."
    for field, value in (server or {}).items():
        if value and field not in (*_NOT_FACTS, *skipped):
            node.facts[capital(LABELS.get(field) or words(field))] = _shown(field, value)


def _shown(field: str, value: object) -> str:
    match value:
        case True:
            return "yes"
        case list():
            return ", ".join(value).replace("_", " ")
        case float():
            return f"{value:,.1f}".removesuffix(".0")
        case int() if field != "alias":
            return f"{value:,}" + _UNITS.get(field, "")
        case _:
            return str(value)


def _setting(name: str, value: int) -> str:
    """A multiplier's value, with the unit that its name implies."""
    if name.endswith(("_min", "_max")):
        return f"{value:,}, a chance of {percent(value)}"
    if {"rate", "ratio"} & {*name.split("_")}:
        return f"{value:,}%, or × {value / 100:,g}"
    return "on" if value else "off"


def _add_shop(graph: Graph, node: Node, shop: Json) -> None:
    token = graph["items"].get(str(shop["currency"]))
    node.facts["Currency"] = currency = token.card.title if token else str(shop["currency"])
    if home := graph["maps"].get(shop["map"]):
        node.links["Map"] = [spot(home, shop["x"], shop["y"])]
    if keeper := graph["npcs"].get(f"{shop['map']}-{shop['x']}-{shop['y']}"):
        link(node, "NPC", keeper, "Shop")
    for id, price in dict.fromkeys((offer["item"], offer["price"]) for offer in shop["items"]):
        if item := graph["items"].get(str(id)):
            link(node, "Sells", item, "Sold by", f"{price:,} {currency}")
            node.facts.pop("Sells", None)


def _mark_navigation_data(graph: Graph, records: Records) -> None:
    levelled = (graph["monsters"][key] for key, each in records["monsters"].items() if each.get("level"))
    inhabited = filter(None, (graph["maps"].get(spawn["map"]) for spawn in records["spawns"].values()))
    for node in (*levelled, *inhabited, *graph["spawns"].values()):
        node.facts["Source"] = NAVIGATION
