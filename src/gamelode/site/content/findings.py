"""A page for each finding of `ro_check`, linked with what it is about."""

from collections import defaultdict
from collections.abc import Mapping

from gamelode.built.outputs import read_json
from gamelode.engine.job import Job
from gamelode.ragnarok.check.finding import CHECK, PICTURES
from gamelode.ragnarok.check.report import picture_of
from gamelode.ragnarok.formats.names import name_key
from gamelode.site.content.graph import Graph, Node, link, show
from gamelode.site.content.pictures import Picture, copy_folder
from gamelode.site.content.world import spot

_BACK = "Found by the check"
_SECTIONS = {"item": "items", "view": "items", "monster": "monsters", "map": "maps"}
"""The section that a finding's id is a key of, by the first word of its code."""


def add_findings(graph: Graph, job: Job) -> None:
    """Call it after `explain_gaps`."""
    findings = (read_json(job, CHECK, "findings") or {"findings": []})["findings"]
    if not findings:
        return
    pictures, by_file = [], _by_file(graph)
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
        _link_subjects(graph, node, code.partition("-")[0], id, by_file)
    if pictures:
        copy_folder(PICTURES, pictures, job)


def _link_subjects(graph: Graph, node: Node, topic: str, id: str, by_file: Mapping[str, list[Node]]) -> None:
    if topic == "file":
        for subject in by_file.get(_file_key(id), ()):
            link(node, "About", subject, _BACK)
    elif topic == "warp":  # one that leads to no map has no page of its own
        name, x, y = id.rsplit(",", 2)
        if home := graph["maps"].get(name):
            node.links["About"].append(spot(home, int(x), int(y)))
            home.links[_BACK].append(node.card.link())
    elif topic in _SECTIONS and id in graph[_SECTIONS[topic]]:
        link(node, "About", graph[_SECTIONS[topic]][id], _BACK)


def _by_file(graph: Graph) -> dict[str, list[Node]]:
    """Each file's own page, and the pages that lack it."""
    pages = defaultdict(list)
    for node in graph.nodes():
        is_file = node.card.href.startswith(("#/assets/", "#/sprites/"))
        paths = (*(gap.path for gap in node.gaps), *(node.card.aliases if is_file else ()))
        for key in dict.fromkeys(map(_file_key, paths)):
            pages[key].append(node)
    return pages


def _file_key(path: str) -> str:
    """An ACT goes with its SPR."""
    key = name_key(path)
    return f"{key[:-4]}.spr" if key.endswith(".act") else key
