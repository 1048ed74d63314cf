"""What helps to find one of AFK Journey's things in its list."""

from collections.abc import Mapping

from gamelode.afkj.rules.facts import FACTS
from gamelode.kinds.kind import Json
from gamelode.site.content.graph import Graph


def ease_finding(graph: Graph, records: Mapping[str, Mapping[str, Json]]) -> None:
    """A hero is found by faction and class, what belongs to a hero by the hero, and an event by its date."""
    for slug, node in graph["heroes"].items():
        traits = (records["heroes"][slug].get(fact.name) for fact in FACTS if fact.type == "word")
        node.card.aliases += filter(None, traits)
    for node in graph.nodes():
        if not node.card.href.startswith("#/heroes/"):
            linked = (card for cards in node.links.values() for card in cards)
            heroes = (card for card in linked if card.href.startswith("#/heroes/"))
            names = (name for hero in heroes for name in (hero.title, *hero.titles.values()))
            node.card.aliases = list(dict.fromkeys((*node.card.aliases, *names)))
    for section in (graph["events"], graph["banners"]):
        newest_first = sorted(section.items(), key=lambda entry: entry[1].card.note, reverse=True)
        section.clear()
        section.update(newest_first)
    for node in graph["banners"].values():  # many have one name
        featured = (hero.title for hero in node.links.get("Featured hero", ()))
        node.card.note = " · ".join(filter(None, (*featured, node.card.note)))
