"""Results as a Markdown table, a row at a time."""

import os
import platform

from .harness import Result


def heading(size: str) -> str:
    system = f"{platform.system()} {platform.machine()}"
    machine = f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"
    columns = ("Command", "Time", "CPU", "Peak", "Against", "Its time", "Times as fast", "Target", "Note")
    return f"size={size} on {machine}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|"


def row(result: Result) -> str:
    ours, theirs = result.ours, result.theirs
    cells = [
        result.name,
        f"{ours.wall:.2f} s",
        f"{ours.cpu:.2f} s",
        f"{ours.peak:.0f} MB" if ours.peak else "",
        result.against,
        "",
        "",
        "",
    ]
    if theirs:
        ratio = theirs.wall / ours.wall
        cells[5:7] = f"{theirs.wall:.2f} s", f"{ratio:.2f}"
        if result.target:
            cells[7] = f"{result.target:.2g}, {'met' if ratio >= result.target else 'missed'}"
    return f"| {' | '.join([*cells, result.note])} |"
