"""What AFK Journey puts in a baseline, and when that is refused."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from gamelode.afkj.feed.inputs import API, REPORT_JSON
from gamelode.afkj.feed.published import feed_files
from gamelode.afkj.notes.pictures import has_left_game, load_pictures, picture_paths
from gamelode.afkj.notes.sides import ARCHIVE, Side
from gamelode.afkj.rules.tables import Renamed
from gamelode.errors import GamelodeError
from gamelode.kinds.kind import counted
from gamelode.notes.baseline import BASELINE, Accepted, Baseline, read_json

GATED_BY = ("feed", "images")
"""The tasks whose last run must have passed."""


def accept(
    out: Path,
    renamed: Renamed,
    *,
    failed: Collection[str],
    force: bool,
    require_intact: Callable[[list[str]], None],
) -> Accepted:
    """The published feed and art. `require_intact` refuses files that are not as `feed` left them."""
    if "feed" in failed:
        raise _refusal("The last `feed` did not pass", "Fix what it reported, and run it again.")
    if "images" in failed and not force:
        hint = "Fix what it reported and run it again, or accept what was built with force=1."
        raise _refusal("The last `images` did not pass", hint)
    paths = {path.relative_to(out / API).as_posix(): path for path in feed_files(out / API)}
    if not paths:
        raise GamelodeError(f"There is no feed in {out / API} to accept.", "Run `gamelode feed` first.")
    require_intact([REPORT_JSON, *(f"{API}/{name}" for name in paths)])

    report = read_report(out)
    version, build = report.get("gameVersion"), report.get("dataBuild")
    if not force:
        _refuse_older(version, build, Baseline.salvage(out))
    what = "the feed" + (f" of data build {build}" if build else "")
    files = {name: path.read_bytes() for name, path in paths.items()}
    outdated = [*feed_files(out / BASELINE), out / BASELINE / ARCHIVE]
    tables = Side.of_out(out)
    if not (unfit := why_unfit(tables, out)):
        files[ARCHIVE] = tables.pack()
    if pictures := load_pictures(out / "images"):
        files |= {f"images/{path}": data for path, data in pictures.items()}
        has_left = has_left_game(out, renamed)
        outdated += (
            path for name, path in picture_paths(out / BASELINE / "images").items() if has_left(name)
        )
        what += f", {counted(len(pictures), 'picture')}"
    warnings = [f"{unfit} The baseline has the feed alone."] if unfit else []
    return Accepted(what, str(build or "unnumbered"), files, outdated, (version, build), warnings)


def read_report(out: Path) -> dict[str, Any]:
    """The report of the last `feed`. Empty if there is none."""
    return read_json(out / REPORT_JSON) if (out / REPORT_JSON).is_file() else {}


def why_unfit(tables: Side, out: Path) -> str:
    """Why an out folder's raw tables cannot stand beside its feed, if so."""
    if "Unit" not in tables.noted():
        return f"{out.name}/raw/tables is not there."
    report = read_report(out)
    theirs = tables.stamps.get("tables", {}).get("dataBuild")
    if report.get("status") == "failed" or theirs not in (None, report.get("dataBuild") or theirs):
        return f"{out.name}/raw/tables may be of another build than the feed: run `gamelode feed`."
    return ""


def _refuse_older(version: str | None, build: int | None, baseline: Baseline) -> None:
    """By data build, or by game version where a side states none. With neither, there is no telling."""
    hint = "Build the feed from a newer source, or go back to this one with force=1."
    if build and baseline.data_build:
        if build < baseline.data_build:
            raise _refusal(f"Data build {build} is older than the baseline's {baseline.data_build}", hint)
    elif version and baseline.game_version and _numbers(version) < _numbers(baseline.game_version):
        raise _refusal(f"Game version {version} is older than the baseline's {baseline.game_version}", hint)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", str(version))]


def _refusal(problem: str, hint: str) -> GamelodeError:
    return GamelodeError(f"{problem}, so nothing was accepted.", hint)
