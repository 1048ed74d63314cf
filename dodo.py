"""Tasks of this checkout alone. gamelode's creators are in tasks/, and its loader adds them to these.

Add yours here, or in a dodo.py in any folder where you run `gamelode`: see docs/own-tasks.md.
"""

from pathlib import Path

from gamelode.engine.family import Families
from gamelode.engine.settings import Settings
from gamelode_tasks import TASKS


def task_picture() -> dict[str, object]:
    """Draw the graph for the manual; it needs Graphviz"""
    return {
        "actions": [write_graph, "dot -Tsvg docs/graph.dot -o docs/graph.svg"],
        "file_dep": ["dodo.py", *sorted(Path("tasks").glob("*.py"))],
        "targets": ["docs/graph.dot", "docs/graph.svg"],
    }


def write_graph() -> None:
    Path("docs/graph.dot").write_text(graph(), "utf-8", newline="\n")


def graph() -> str:
    """The families that have edges, with arrows in the order of running."""
    lines = [
        'digraph { rankdir=LR; node [shape=box, style="rounded,filled", fontname=Helvetica, fillcolor=white]'
    ]
    families = Families("gamelode_tasks", TASKS).all()
    edges = {
        (task.partition(":")[0], family.name)
        for family in families
        for task in filter(None, (*family.needs(Settings()), family.follows))
    }
    named = [each.name for each in families if each.topic and any(each.name in edge for edge in edges)]
    lines += (f"  {name} [fillcolor=lightblue]" for name in named)
    lines += (f"  {before} -> {after}" for before, after in sorted(edges))
    return "\n".join([*lines, "}\n"])
