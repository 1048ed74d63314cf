"""What AFK Journey puts in a baseline, and how it is compared with one."""

import re
from collections.abc import Callable, Collection
from pathlib import Path

from gamelode.afkj.feed.inputs import API, REPORT_JSON
from gamelode.afkj.feed.published import feed_files
from gamelode.afkj.feed.roster import slugify
from gamelode.afkj.notes.feed import feed_changes, hero_slugs, languages, load_feed
from gamelode.afkj.notes.pictures import compare_pictures, load_pictures
from gamelode.afkj.notes.raw import compare_raw
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.notes.baseline import BASELINE, Accepted, read_json
from gamelode.notes.changes import Comparison
from gamelode.notes.question import Question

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
    outdated = feed_files(out / BASELINE)
    if pictures := load_pictures(out / "images"):
        files |= {f"images/{path}": data for path, data in pictures.items()}
        outdated += (out / BASELINE / "images").rglob("*.png")
        what += f", {len(pictures):,} pictures"
    return Accepted(what, files, outdated, (version, build))


def compare(asked: Question, *, optional: bool) -> Comparison:
    """`optional` if the notes are also of another game, so that this one need not have been built."""
    found = _compare_feed(asked, optional)
    found.add(_compare_art(asked))
    if asked.against and not asked.hero:
        raw = compare_raw(asked.earlier, asked.out)
        told = [change for change in found.changes if change.subject == "language"]
        raw.changes = [change for change in raw.changes if change not in told]
        found.add(raw)
    return found


def summary(out: Path) -> str:
    """Such as "1 hero added, 3 heroes changed", for the last line of `feed`."""
    return feed_changes(load_feed(out / BASELINE), load_feed(out / API)).summary()


def _compare_feed(asked: Question, optional: bool) -> Comparison:
    hero, language = asked.hero, (asked.language or "en").lower()
    folder = asked.earlier / API if (asked.earlier / API).is_dir() else asked.earlier
    old, new = load_feed(folder), load_feed(asked.out / API)
    if old and not new and not asked.against and not optional:
        raise GamelodeError(
            f"There is no feed in {asked.out / API} to compare.", "Run `gamelode feed` first."
        )
    if hero and slugify(hero) not in (slugs := hero_slugs(old) | hero_slugs(new)):
        raise GamelodeError(f"There is no hero {hero!r}.", did_you_mean(hero, slugs))
    if not (old and new):
        lopsided = bool(asked.against and (old or new))
        return Comparison(remarks=["Only one side has a feed, so it was not compared."] * lopsided)
    if language not in (common := sorted({*languages(old)} & {*languages(new)})):
        raise GamelodeError(f"language={language} is not in both feeds.", f"Use one of: {', '.join(common)}.")
    found = feed_changes(old, new, language, every_language=bool(hero) and not asked.language)
    if hero:
        found.changes = [each for each in found.changes if (each.subject, each.id) == ("hero", slugify(hero))]
    return found


def _compare_art(asked: Question) -> Comparison:
    sides = [load_pictures(folder / "images") for folder in (asked.earlier, asked.out)]
    if not all(sides):
        return Comparison()
    if asked.hero:
        theirs = re.compile(rf"heroes/(alt/)?{slugify(asked.hero)}[._]")
        sides = [{path: data for path, data in side.items() if theirs.match(path)} for side in sides]
    return compare_pictures(*sides)
