"""Tasks of this checkout alone. gamelode's creators are in tasks/, and its loader adds them to these.

Add yours here, or in a dodo.py in any folder where you run `gamelode`: see docs/own-tasks.md.
"""

from pathlib import Path

from gamelode.build.family import Families
from gamelode.settings import Settings
from gamelode_tasks import TASKS


def task_picture() -> dict[str, object]:
    """Draw the graph for the manual; it needs Graphviz"""
    return {
        "actions": [write_graph, "dot -Tsvg docs/graph.dot -o docs/graph.svg"],
        "file_dep": sorted(Path("tasks").glob("*.py")),
        "targets": ["docs/graph.dot", "docs/graph.svg"],
    }


def write_graph() -> None:
    Path("docs/graph.dot").write_text(graph(), "utf-8", newline="\n")


def graph() -> str:
    """The families, with arrows in the order of running."""
    lines = [
        'digraph { rankdir=LR; node [shape=box, style="rounded,filled", fontname=Helvetica, fillcolor=white]'
    ]
    for family in Families("gamelode_tasks", TASKS).all():
        before = {task.partition(":")[0] for task in (*family.needs(Settings()), family.follows) if task}
        lines += [f"  {family.name} [fillcolor=lightblue]"] if family.topic else []
        lines += [f"  {name} -> {family.name}" for name in sorted(before)]
    return "\n".join([*lines, "}\n"])
