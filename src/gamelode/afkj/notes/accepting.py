"""What AFK Journey puts in a baseline."""

from collections.abc import Callable, Collection
from pathlib import Path

from gamelode.afkj.feed.inputs import API, REPORT_JSON
from gamelode.afkj.feed.published import feed_files
from gamelode.afkj.notes.pictures import load_pictures
from gamelode.afkj.notes.sides import ARCHIVE, Side
from gamelode.errors import GamelodeError
from gamelode.kinds import counted
from gamelode.notes.baseline import BASELINE, Accepted, read_json

GATED_BY = ("feed", "images")
"""The tasks whose last run must have passed."""


def accept(out: Path, *, failed: Collection[str], require_intact: Callable[[list[str]], None]) -> Accepted:
    """The published feed and art. `require_intact` refuses files that are not as `feed` left them."""
    for task in failed:
        raise GamelodeError(
            f"The last `{task}` did not pass, so nothing was accepted.",
            "Fix what it reported, and run it again.",
        )
    paths = {path.relative_to(out / API).as_posix(): path for path in feed_files(out / API)}
    if not paths:
        raise GamelodeError(f"There is no feed in {out / API} to accept.", "Run `gamelode feed` first.")
    require_intact([REPORT_JSON, *(f"{API}/{name}" for name in paths)])

    report = read_json(out / REPORT_JSON)
    version, build = report.get("gameVersion"), report.get("dataBuild")
    what = "the feed" + (f" of data build {build}" if build else "")
    files = {name: path.read_bytes() for name, path in paths.items()}
    outdated = [*feed_files(out / BASELINE), out / BASELINE / ARCHIVE]
    tables = Side.of_out(out)
    if not (unfit := why_unfit(tables, out)):
        files[ARCHIVE] = tables.pack()
    if pictures := load_pictures(out / "images"):
        files |= {f"images/{path}": data for path, data in pictures.items()}
        outdated += (out / BASELINE / "images").rglob("*.png")
        what += f", {counted(len(pictures), 'picture')}"
    return Accepted(
        what,
        files,
        outdated,
        (version, build),
        [f"{unfit} The baseline has the feed alone."] if unfit else [],
    )


def why_unfit(tables: Side, out: Path) -> str:
    """Why an out folder's raw tables cannot stand beside its feed, if so."""
    if "Unit" not in tables.noted():
        return f"{out.name}/raw/tables is not there."
    report = read_json(out / REPORT_JSON) if (out / REPORT_JSON).is_file() else {}
    theirs = tables.stamps.get("tables", {}).get("dataBuild")
    if report.get("status") == "failed" or theirs not in (None, report.get("dataBuild") or theirs):
        return f"{out.name}/raw/tables may be of another build than the feed: run `gamelode feed`."
    return ""
