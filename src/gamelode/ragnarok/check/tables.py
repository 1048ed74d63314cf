"""Where the server's items, monsters and NPCs disagree with the client's tables."""

from collections import defaultdict
from collections.abc import Iterator

from gamelode.kinds.kind import Json
from gamelode.ragnarok.check.finding import Code, finding
from gamelode.ragnarok.check.named import Records
from gamelode.ragnarok.joining.expected import UNDRAWN
from gamelode.ragnarok.server.constants import is_player

_LOOK_TABLES = {
    "headgear": "accessoryid.lub and accname.lub",
    "garment": "spriterobeid.lub and spriterobename.lub",
}


class Mismatches:
    """`records` gives the joined data, which has both sides."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._items = {item["id"]: item for item in records("items")}
        self._monsters = [monster for monster in records("monsters") if monster["server"]]
        self._npcs = records("npcs")
        self.used: set[tuple[str, int | str]] = set()
        """The client's items, looks, headgears and garments that the server can send it."""
        self.findings = [*self._item_findings(), *self._look_findings()]

    def _item_findings(self) -> Iterator[Json]:
        known = {
            id: item for id, item in self._items.items() if not item["server"] or item["server"]["inClient"]
        }
        has_views = any(item["viewId"] for item in known.values())  # the text tables give none
        views = {kind: {look["id"] for look in self._records(f"{kind}s")} for kind in _LOOK_TABLES}
        sources, unjudged = self._sources(), dict[Code, str]()
        for id, item in self._items.items():
            if not (server := item["server"]):
                continue
            title, view, kind = f"Item {id} ({server['name']})", server["view"], _worn_as(server)
            self.used.add(("item", shown_as := server["alias"] or id))
            if not known:
                unjudged["item-unknown"] = "items"
            elif not (own := known.get(shown_as)):
                yield _unknown_item(id, title, server["alias"], sources.get(id, ""))
            else:
                if own["slots"] != server["slots"]:
                    message = (
                        f"{title} has slots: {server['slots']} on the server, {own['slots']} in the client."
                    )
                    yield finding("item-slots", id, message, "Make the client's slot count the server's.")
                if kind and has_views and own["viewId"] != view:
                    message = f"{title} has view {view} on the server, and {own['viewId']} in the client."
                    yield finding("item-view", id, message, "Make the client's ClassNum the server's View.")
            if kind and view:
                self.used.add((kind, view))
                if not views[kind]:
                    unjudged["view-unknown"] = f"{kind}s"
                elif view not in views[kind]:
                    message = f"{title} is worn as {kind} {view}, which the client's tables lack."
                    fix = f"Add it to {_LOOK_TABLES[kind]}, or change the item's View."
                    yield finding("view-unknown", id, message, fix, error=True)
        yield from (_no_table(code, what) for code, what in unjudged.items())

    def _sources(self) -> dict[int, str]:
        """One way in which players get each item."""
        sources = {
            offer["item"]: f"The shop {shop['uniqueName']} sells it."
            for shop in reversed(self._records("shops"))
            for offer in shop["items"]
        }
        for monster in self._monsters:
            for drop in monster["server"]["drops"]:
                sources.setdefault(drop["item"], f"{monster['displayName']} ({monster['id']}) drops it.")
        return sources

    def _look_findings(self) -> Iterator[Json]:
        """A monster that no spawn line places may still be summoned by a script, so it is a warning."""
        spawned = {spawn["monster"] for spawn in self._records("spawns")}
        wearers: dict[int, list[tuple[bool, str]]] = defaultdict(list)
        for monster in self._monsters:
            who = f"Monster {monster['id']} ({monster['displayName']})"
            wearers[monster["server"]["look"]].append((monster["id"] in spawned, who))
        for npc in self._npcs:
            wearers[npc["job"]].append((True, f"The NPC {npc['name']} in {npc['map']} {npc['x']},{npc['y']}"))
        looks = sorted(
            look for look in wearers if look is not None and look not in UNDRAWN and not is_player(look)
        )
        self.used.update(("look", look) for look in looks)
        if not (known := {job["id"] for job in self._records("jobs")}):
            yield _no_table("monster-unknown", "looks")
            return
        for look in (look for look in looks if look not in known):
            is_placed, who = max(wearers[look], key=lambda wearer: wearer[0])
            others = f" So do {len(wearers[look]) - 1:,} more." if wearers[look][1:] else ""
            message = f"{who} has look {look}, which the client's tables lack.{others}"
            fix = "Add it to npcidentity.lub and jobname.lub, or use a look that the client has."
            yield finding("monster-unknown", look, message, fix, error=is_placed)


def _worn_as(item: Json) -> str | None:
    for kind, location in (("headgear", "Head_"), ("garment", "Garment")):
        if item["type"] == "Armor" and any(location in name for name in item["locations"]):
            return kind
    return None


def _unknown_item(id: int, title: str, alias: int | None, source: str) -> Json:
    what = f"{title} is shown as item {alias}, which" if alias else title
    message = f"{what} is not in the client. {source}".strip()
    fix = "Add it to the client's item tables, or show it as another item with AliasName or item_avail.txt."
    return finding("item-unknown", id, message, fix, error=bool(source))


def _no_table(code: Code, what: str) -> Json:
    message = f"The client has no table of {what}, so the server's cannot be judged."
    return finding(
        code, what, message, "Check the whole client, and see ragnarok/tables.md for failed scripts."
    )
