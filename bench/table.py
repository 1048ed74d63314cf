"""Results as a Markdown table, a row at a time."""

import os
import platform

from .harness import Result, Timing


def heading(size: str) -> str:
    system = f"{platform.system()} {platform.machine()}"
    machine = f"{os.cpu_count()} cores, {system}, Python {platform.python_version()}"
    columns = ("Command", "CPU", "Peak", "Against", "Its CPU", "Times as fast", "Target", "Note")
    return f"size={size} on {machine}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|"


def row(result: Result) -> str:
    ours, theirs = result.ours, result.theirs
    cells = [
        result.name,
        _seconds(ours),
        f"{ours.peak:.0f} MB" if ours.peak else "",
        result.against,
        "",
        "",
        "",
    ]
    if theirs:
        ratio = theirs.cpu / ours.cpu
        cells[4:6] = _seconds(theirs), f"{ratio:.2f}"
        if result.target:
            cells[6] = f"{result.target:.2g}, {'met' if ratio >= result.target else 'missed'}"
    return f"| {' | '.join([*cells, result.note])} |"


def _seconds(timing: Timing) -> str:
    return f"{timing.cpu:.{3 if timing.cpu < 1 else 1}f} s"
