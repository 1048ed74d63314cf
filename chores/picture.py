"""Draws the graph for the manual."""

from collections.abc import Iterator
from pathlib import Path

from gamelode.engine.settings import Settings
from gamelode.engine.stage import Stages
from gamelode_tasks import PUBLIC, definitions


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
    """The public stages that have edges, with arrows in the order of running. A dashed one only orders."""
    style = 'node [shape=box, style="rounded,filled", fontname=Helvetica, fillcolor=lightblue]'
    found = {*edges()}
    arrows = [
        f"  {before} -> {stage}{'' if needed else ' [style=dashed, color=gray]'}"
        for before, stage, needed in sorted(found)
        if needed or ((before, stage, True) not in found and stage != "site")
    ]
    return "\n".join([f"digraph {{ rankdir=LR; {style}", *arrows, "}\n"])


def edges() -> Iterator[tuple[str, str, bool]]:
    """Each (earlier stage, later stage, whether it is needed). An inner stage counts as its owner."""
    stages, settings = Stages(PUBLIC, definitions), Settings(text="any")
    for owner in PUBLIC:
        pending, seen = [stages[owner]], {owner}
        while pending:
            stage = pending.pop()
            yield from ((name, owner, False) for name in stage.after)
            for name in (word.partition(":")[0] for word in (*stage.needed(settings), *stage.then)):
                if name in PUBLIC or stages.owner(name) == "bundles" != owner:
                    yield stages.owner(name), owner, True
                elif name not in seen:
                    seen.add(name)
                    pending.append(stages[name])
