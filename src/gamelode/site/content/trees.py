"""Each class's skills, as the game's skill window lays them out, and what each skill requires."""

from collections.abc import Mapping, Sequence

from gamelode.kinds.kind import Json
from gamelode.site.content.collection import Card
from gamelode.site.content.graph import Graph


def add_skill_trees(graph: Graph, classes: Mapping[str, Json], skills: Mapping[str, Json]) -> None:
    """A class gets its own tree, and then that of each class from which it inherits."""
    for key, node in graph["classes"].items():
        lineage = _lineage(classes, key)
        node.extra["trees"] = [
            {
                "inheritedFrom": graph["classes"][owner].card.link() if owner != key else None,
                "skills": [_cell(graph, place, skills, lineage) for place in classes[owner]["skillTree"]],
            }
            for owner in lineage
            if classes[owner]["skillTree"]
        ]
        node.links.pop("Skill tree", None)
        node.facts.pop("Skill tree", None)


def link_requirements(graph: Graph, skills: Mapping[str, Json]) -> None:
    for key, node in graph["skills"].items():
        for need in (*skills[key]["requires"], *skills[key]["jobRequires"]):
            whose = f" for {_link(graph, 'classes', need['job']).title}" if "job" in need else ""
            node.links[f"Requires{whose}"].append(
                _link(graph, "skills", need["skill"], f"At level {need['level']}")
            )
            if required := graph["skills"].get(str(need["skill"])):
                required.links[f"Required{whose} by"].append(
                    node.card.link(f"Needs this at level {need['level']}")
                )
        for label in ("Requires", "Requirements by class"):
            node.facts.pop(label, None)


def _lineage(classes: Mapping[str, Json], key: str) -> list[str]:
    """The class and its ancestors, nearest first."""
    lineage = [key]
    for each in lineage:
        for parent in (str(classes[each].get(field)) for field in ("secondParent", "parent")):
            if parent in classes and parent not in lineage:
                lineage.append(parent)
    return lineage


def _cell(graph: Graph, place: Json, skills: Mapping[str, Json], lineage: Sequence[str]) -> Json:
    skill = skills.get(str(place["skill"]), {})
    # The nearest class that has requirements of its own for a skill replaces the usual ones.
    by_class = ([it for it in skill.get("jobRequires", ()) if str(it["job"]) == key] for key in lineage)
    needs = next(filter(None, by_class), skill.get("requires", ()))
    return place | {
        "card": _link(graph, "skills", place["skill"]),
        "maxLevel": skill.get("maxLevel"),
        "requires": [need | {"title": _link(graph, "skills", need["skill"]).title} for need in needs],
    }


def _link(graph: Graph, kind: str, id: int, note: str = "") -> Card:
    """A card that leads nowhere if the client's tables lack that id."""
    node = graph[kind].get(str(id))
    return node.card.link(note) if node else Card("", f"Unlisted #{id}", note)
