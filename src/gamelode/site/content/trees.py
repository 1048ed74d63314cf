"""Each class's skills, as the game's skill window lays them out."""

from collections.abc import Mapping

from gamelode.kinds.kind import Json
from gamelode.site.content.graph import Graph


def add_skill_trees(graph: Graph, classes: Mapping[str, Json], skills: Mapping[str, Json]) -> None:
    def title(skill: int) -> str:
        return graph["skills"][str(skill)].card.title if str(skill) in skills else f"Skill {skill}"

    for key, record in classes.items():
        node, tree = graph["classes"][key], []
        for place in record["skillTree"]:
            skill, page = skills.get(id := str(place["skill"]), {}), graph["skills"].get(id)
            # A class's own requirements for a skill take the place of the usual ones.
            own = [each for each in skill.get("jobRequires", ()) if each["job"] == record["id"]]
            needs = [each | {"title": title(each["skill"])} for each in own or skill.get("requires", ())]
            card = page.card.link() if page else {"title": title(place["skill"])}
            tree.append(place | {"card": card, "maxLevel": skill.get("maxLevel"), "requires": needs})
        node.extra["tree"] = tree
        node.links.pop("Skill tree", None)
        node.facts.pop("Skill tree", None)
