"""How AFK Journey's data is compared with a baseline."""

import re
from collections.abc import Callable, Collection
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from gamelode.afkj.feed.inputs import API, REPORT_JSON
from gamelode.afkj.feed.roster import slugify
from gamelode.afkj.notes.accepting import why_unfit
from gamelode.afkj.notes.families import Difference, families
from gamelode.afkj.notes.feed import Feed, feed_changes, hero_slugs, languages, load_feed
from gamelode.afkj.notes.pictures import compare_pictures, load_pictures
from gamelode.afkj.notes.raw import compare_tables, compare_texts
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.notes.tables import add_tables
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.notes.baseline import BASELINE, read_json
from gamelode.notes.changes import Change, Comparison
from gamelode.notes.question import Question

_OLD_BASELINE = "The baseline keeps no tables, as none of format 1 does; the next `gamelode accept` will."
_FEED_ALONE = (
    "Hidden skill rows, stats, modes, bosses, skins, banners, events, items and shops were not compared."
)


def compare(asked: Question, *, optional: bool) -> Comparison:
    """`optional` if the notes are also of another game, so that this one need not have been built."""
    language, in_out = (asked.language or "en").lower(), (asked.earlier / "raw").is_dir()
    feeds = _feeds(asked, language, optional)
    old, new = (Side.of_out if in_out else Side.of_baseline)(asked.earlier), Side.of_out(asked.out)
    wanted = _wanted(asked.only, old, new)
    found, known = Comparison(), dict[str, Difference]()
    if all(feeds):
        found = feed_changes(*feeds, language, every_language=bool(asked.hero) and not asked.language)
        unfit = why_unfit(old, asked.earlier) if in_out else "" if old.noted() else _OLD_BASELINE
        if unfit := unfit or why_unfit(new, asked.out):
            found.remarks.append(f"{unfit} {_FEED_ALONE}")
        else:
            known = add_tables(found, (old, new), feeds, language)
            found.tables = {name: each.counts() for name, each in known.items() if wanted(name)}
        found.changes = sorted(filter(partial(_is_asked, asked, wanted), found.changes), key=_weight)
        report = read_json(asked.out / REPORT_JSON) if (asked.out / REPORT_JSON).is_file() else {}
        if report.get("status") == "passed":
            found.build = (report.get("gameVersion"), report.get("dataBuild"))
    elif asked.against and any(feeds):
        found.remarks.append("Only one side has a feed, so it was not compared.")

    if not asked.only:
        found.add(_compare_art(asked))
    if asked.against and in_out and not asked.hero:
        found.add(compare_tables(old, new, known, wanted, language))
        if not asked.only:
            told = {change.id for change in found.changes if change.subject == "language"}
            found.add(compare_texts(old, new, told))
    return found


def summary(out: Path) -> str:
    """Such as "1 hero added, 3 heroes changed", for the last line of `feed`."""
    return feed_changes(load_feed(out / BASELINE), load_feed(out / API)).summary()


def _is_asked(asked: Question, wanted: Callable[[str], bool], change: Change) -> bool:
    if asked.hero and (change.subject not in ("hero", "mode") or change.id != slugify(asked.hero)):
        return False
    return not asked.only or any(wanted(cell.table) for cell in change.cells)


def _feeds(asked: Question, language: str, optional: bool) -> tuple[Feed, Feed]:
    folder = asked.earlier / API if (asked.earlier / API).is_dir() else asked.earlier
    old, new = load_feed(folder), load_feed(asked.out / API)
    if old and not new and not asked.against and not optional:
        raise GamelodeError(
            f"There is no feed in {asked.out / API} to compare.", "Run `gamelode feed` first."
        )
    if asked.hero and slugify(asked.hero) not in (slugs := hero_slugs(old) | hero_slugs(new)):
        raise GamelodeError(f"There is no hero {asked.hero!r}.", did_you_mean(asked.hero, slugs))
    if old and new and language not in (common := sorted({*languages(old)} & {*languages(new)})):
        raise GamelodeError(f"language={language} is not in both feeds.", f"Use one of: {', '.join(common)}.")
    return old, new


def _wanted(globs: Collection[str], old: Side, new: Side) -> Callable[[str], bool]:
    """Whether `only=` admits a family of tables."""
    names = families([*old.names("tables"), *new.names("tables")]) if globs else {}
    for glob in globs:
        if not any(fnmatchcase(name.lower(), glob.lower()) for name in names):
            raise GamelodeError(f"only={glob} matches no table.", did_you_mean(glob, names))
    return lambda name: not globs or any(fnmatchcase(name.lower(), glob.lower()) for glob in globs)


def _weight(change: Change) -> tuple[bool, int, str]:
    """Within a subject: what is new, what changed thing by thing, what went, and last the translations."""
    rank = 1 if change.part else ("added", "changed", "removed").index(change.kind)
    if change.subject == "mode":
        return (
            False,
            3 + (change.kind == "added"),
            f"{change.part} {'banned' not in change.summary} {change.name}",
        )
    return change.is_translation, rank, change.id.zfill(20) if change.id.isdigit() else change.id


def _compare_art(asked: Question) -> Comparison:
    sides = [load_pictures(folder / "images") for folder in (asked.earlier, asked.out)]
    if not all(sides):
        return Comparison()
    if asked.hero:
        theirs = re.compile(rf"heroes/(alt/)?{slugify(asked.hero)}[._]")
        sides = [{path: data for path, data in side.items() if theirs.match(path)} for side in sides]
    return compare_pictures(*sides)
