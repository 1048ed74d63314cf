"""What a server adds to the pages: stats, drops and shops, with its multipliers applied, and the check."""

from gamelode.built.outputs import read_json
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json, capital, words
from gamelode.ragnarok.check.finding import CHECK, PICTURES
from gamelode.ragnarok.check.report import picture_of
from gamelode.ragnarok.server.rates import Rates
from gamelode.ragnarok.server.records import LABELS, TOLD_BY_MONSTER, percent
from gamelode.site.content.graph import Graph, Node, link, show
from gamelode.site.content.pictures import Picture, copy_folder
from gamelode.site.content.world import Records, spot

NAVIGATION = "The level and the spawns are the client's navigation data. A server's may differ."

_NOT_FACTS = ("name", "inClient", "treasure", "look", "view", "slots")
_ATTRIBUTES = ("str", "agi", "vit", "int", "dex", "luk")
_UNITS = {
    **dict.fromkeys(("buy", "sell"), " zeny"),
    **dict.fromkeys(("attackDelay", "attackMotion", "damageMotion"), " ms"),
    "walkSpeed": " ms a cell",
}
_ABOUT = {"item": "items", "view": "items", "monster": "monsters", "map": "maps"}
"""The section that a finding's id is a key of, by the first word of its code."""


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


def add_findings(graph: Graph, job: Job) -> None:
    """A page for each finding of `ro_check`, linked with what it is about."""
    findings = (read_json(job, CHECK, "findings") or {"findings": []})["findings"]
    pictures = []
    for each in findings:
        code, id = each["code"], str(each["id"])
        key = f"{code}/{id}"
        key += f"~{len(graph['findings'])}" if key in graph["findings"] else ""  # two warps may share a cell
        node = graph.add(
            "findings", key, each["message"], f"{each['severity']} · {code}", code, [f"{code}: {id}"]
        )
        node.facts = {"Severity": each["severity"], "Code": code, "Fix": each["fix"]}
        if picture := picture_of(each):
            pictures.append(picture.removeprefix(f"{PICTURES}/"))
            show(node, [Picture.small("The cells that differ", picture)])
        if (section := _ABOUT.get(code.partition("-")[0])) and (subject := graph[section].get(id)):
            link(node, "About", subject, "Found by the check")
    if pictures:
        copy_folder(PICTURES, pictures, job)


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


def _add_shop(graph: Graph, node: Node, shop: Json) -> None:
    token = graph["items"].get(str(shop["currency"]))
    node.facts["Currency"] = currency = token.card.title if token else str(shop["currency"])
    if home := graph["maps"].get(shop["map"]):
        node.links["Map"] = [spot(home, shop["x"], shop["y"])]
    if keeper := graph["npcs"].get(f"{shop['map']}-{shop['x']}-{shop['y']}"):
        link(node, "NPC", keeper, "Shop")
    for offer in shop["items"]:
        if item := graph["items"].get(str(offer["item"])):
            link(node, "Sells", item, "Sold by", f"{offer['price']:,} {currency}")
            node.facts.pop("Sells", None)


def _mark_navigation_data(graph: Graph, records: Records) -> None:
    levelled = (graph["monsters"][key] for key, each in records["monsters"].items() if each.get("level"))
    inhabited = filter(None, (graph["maps"].get(spawn["map"]) for spawn in records["spawns"].values()))
    for node in (*levelled, *inhabited, *graph["spawns"].values()):
        node.facts["Source"] = NAVIGATION
