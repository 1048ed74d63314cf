"""How AFK Journey's data is compared with a baseline."""

import re
from collections.abc import Callable, Collection, Mapping
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from gamelode.afkj.feed.inputs import API
from gamelode.afkj.kinds import heroes
from gamelode.afkj.notes import posting
from gamelode.afkj.notes.accepting import read_report, why_unfit
from gamelode.afkj.notes.crowds import with_crowds
from gamelode.afkj.notes.feed import (
    Feed,
    feed_changes,
    hero_slugs,
    in_shape,
    languages,
    load_feed,
    records,
    with_charms_worded,
)
from gamelode.afkj.notes.links import Pages, PageTitles, linked
from gamelode.afkj.notes.pictures import compare_pictures, load_pictures
from gamelode.afkj.notes.raw import compare_tables, compare_texts
from gamelode.afkj.notes.raw_withheld import RawWithheld
from gamelode.afkj.notes.rows import Difference, whole_tables
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.notes.tables import hero_ids, table_changes, wiki_pages
from gamelode.afkj.notes.withheld import (
    Withheld,
    public_feed,
    unreleased_in,
    withheld_changes,
    withheld_slugs,
)
from gamelode.afkj.rules.release import RELEASE, Unreleased
from gamelode.afkj.rules.roster import slugify
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.notes.baseline import Baseline
from gamelode.notes.changes import Change, Comparison, released
from gamelode.notes.question import Question

_OLD_BASELINE = "The baseline keeps no tables, as none of format 1 does; the next `gamelode accept` will."
_FEED_ALONE = (
    "Hidden skill rows, stats, modes, bosses, skins, banners, events, items and shops were not compared."
)


def compare(
    asked: Question, config: Mapping[str, Any], page_titles: PageTitles, *, optional: bool
) -> Comparison:
    """`optional` if the notes are also of another game, so that this one need not have been built."""
    language, in_out = (asked.language or "en").lower(), (asked.earlier / "raw").is_dir()
    feeds = _feeds(asked, language, optional)
    old, new = sides = _sides(asked, config)
    wanted = _wanted(asked.only, old, new)
    withheld = _withheld(sides, feeds[0], config, _last_release(asked.out) | unreleased_in(new, config))
    found, known = Comparison(), dict[str, Difference]()
    if all(feeds):
        unfit = why_unfit(old, asked.earlier) if in_out else "" if old.noted() else _OLD_BASELINE
        unfit = unfit or why_unfit(new, asked.out)
        found, known = _compare_data(asked, feeds, None if unfit else sides, withheld)
        if unfit:
            found.remarks.append(f"{unfit} {_FEED_ALONE}")
        found.tables = {name: each.counts() for name, each in known.items() if wanted(name)}
        found.changes = list(filter(partial(_is_asked, asked, wanted), found.changes))
        with in_shape():
            pages = wiki_pages(page_titles, feeds[1], new, withheld.now)
        found.changes = sorted(_for_players(found.changes, asked, feeds, pages, withheld), key=_weight)
        found.build = _build_of(asked.out)
        if not (asked.hero or asked.only):
            found.title = posting.title(_build_of(asked.earlier), found.build)
    elif asked.against and any(feeds):
        found.remarks.append("Only one side has a feed, so it was not compared.")

    if not asked.only:
        found.add(_compare_art(asked, withheld.now.slugs | withheld_slugs(feeds[0], withheld.now)))
    found.brief = not (asked.hero or asked.only)
    if asked.against and in_out and not asked.hero:
        in_raw = RawWithheld(sides, withheld)
        found.add(compare_tables(old, new, known, wanted, in_raw, language))
        if not asked.only:
            told = {change.id for change in found.changes if change.subject == "language"}
            found.add(compare_texts(old, new, told, in_raw))
    found.changes = list(map(withheld.marked, found.changes))
    found.highlights = posting.highlights(found) if found.title else ""
    return found


def summary(out: Path, config: Mapping[str, Any]) -> str:
    """Such as "1 hero added, 3 heroes changed", for the last line of a `feed` that has passed."""
    asked = Question(out)
    feeds, sides = _feeds(asked, "en", optional=False), _sides(asked, config)
    withheld = _withheld(sides, feeds[0], config, _last_release(out))
    found, _ = _compare_data(asked, feeds, sides if sides[0].noted() else None, withheld)
    found.changes = list(map(withheld.marked, found.changes))
    return "no public changes" if found.changes and not released(found.changes) else found.summary()


def _for_players(
    changes: list[Change], asked: Question, feeds: tuple[Feed, Feed], pages: Pages, withheld: Withheld
) -> list[Change]:
    """Whoever asks for one hero or for some tables is shown every change."""
    language = (asked.language or "en").lower()
    with in_shape():
        old, now = (records(feed, heroes.KIND, language) or {} for feed in feeds)
        public = {slug: hero for slug, hero in now.items() if slug not in withheld.now.slugs}
        changes = with_charms_worded(list(map(withheld.marked, changes)), *feeds, language)
        changes = posting.judged(changes, language)
        changes = with_crowds(changes, {slug: hero for slug, hero in public.items() if slug in old})
        names = {slug: hero["name"] for slug, hero in public.items()}
    changes = linked(changes, pages, names)
    return [each.but(posted=True, toldAs="") for each in changes] if asked.hero or asked.only else changes


def _build_of(folder: Path) -> tuple[str | None, int | None]:
    """The game version and data build of an out folder's feed, or of a baseline."""
    if (report := read_report(folder)).get("status") == "passed":
        return report.get("gameVersion"), report.get("dataBuild")
    baseline = Baseline.at(folder)
    return baseline.game_version, baseline.data_build


def _sides(asked: Question, config: Mapping[str, Any]) -> tuple[Side, Side]:
    old = (Side.of_out if (asked.earlier / "raw").is_dir() else Side.of_baseline)(asked.earlier)
    renamed = config.get("renamedColumns", {})
    return old.renamed(renamed), Side.of_out(asked.out).renamed(renamed)


def _last_release(out: Path) -> Unreleased:
    """What the last `feed` withheld. The tables or the settings may have moved on since."""
    try:
        return Unreleased.from_json((out / RELEASE).read_bytes())
    except (FileNotFoundError, ValueError, KeyError):
        return Unreleased()  # `compare` also works it out from the tables


def _withheld(
    sides: tuple[Side, Side], old_feed: Feed, config: Mapping[str, Any], now: Unreleased
) -> Withheld:
    with in_shape():
        published = hero_ids(old_feed, sides[0]) if old_feed else None
    return Withheld(unreleased_in(sides[0], config, published), now)


def _compare_data(
    asked: Question, feeds: tuple[Feed, Feed], sides: tuple[Side, Side] | None, withheld: Withheld
) -> tuple[Comparison, dict[str, Difference]]:
    """The changes in the tables and then in the feeds, and the difference in each table compared."""
    language = (asked.language or "en").lower()
    with in_shape():
        public = public_feed(feeds[0], withheld.now), public_feed(feeds[1], withheld.now)
    found, told, known = table_changes(sides, public, withheld, language) if sides else (Comparison(), [], {})
    rest = feed_changes(*public, language, told, every_language=bool(asked.hero) and not asked.language)
    if public != feeds:
        rest.changes += withheld_changes(feed_changes(*feeds, language, told), rest)
    found.add(rest)
    return found, known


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
    """Whether `only=` admits a table."""
    names = whole_tables([*old.names("tables"), *new.names("tables")]) if globs else {}
    for glob in globs:
        if not any(fnmatchcase(name.lower(), glob.lower()) for name in names):
            raise GamelodeError(f"only={glob} matches no table.", did_you_mean(glob, names))
    return lambda name: not globs or any(fnmatchcase(name.lower(), glob.lower()) for glob in globs)


def _weight(change: Change) -> tuple[bool, int, str]:
    """Within a subject: what is new, what changed thing by thing, what went, and last the translations."""
    rank = 1 if change.part else ("added", "changed", "removed").index(change.kind)
    order = change.id.zfill(20) if change.id.isdigit() else change.id
    if change.subject == "mode":
        is_move = "banned" in change.summary or change.summary.endswith("pool")
        return False, 3 + (change.kind == "added"), f"{change.part} {not is_move} {change.name}"
    if change.topic == posting.EQUIPMENT:
        return False, 3, f"{not change.toldAs} {change.toldAs and change.part} {change.toldAs} {order}"
    if change.toldAs and change.subject in ("banner", "item"):  # reruns follow the new banners, by date
        return False, 3 if change.subject == "banner" else -1, change.toldAs.partition(" ")[2]
    if change.subject == "event" and change.kind == "added":
        return False, rank, f"{change.summary.partition(', ')[2].removeprefix('from ') or '~'} {order}"
    return change.is_translation, rank, order


def _compare_art(asked: Question, unreleased: Collection[str]) -> Comparison:
    """`unreleased` are slugs. No copy is made of those heroes' pictures."""
    sides = [load_pictures(folder / "images") for folder in (asked.earlier, asked.out)]
    if not all(sides):
        return Comparison()
    if asked.hero:
        theirs = re.compile(rf"heroes/(alt/)?{slugify(asked.hero)}[._]")
        sides = [{path: data for path, data in side.items() if theirs.match(path)} for side in sides]
    found = compare_pictures(*sides)
    for number, change in enumerate(found.changes):
        if (hero := re.match(r"heroes/(?:alt/)?([^_/]+)", change.id)) and hero[1] in unreleased:
            found.changes[number] = change.but(unreleased=True, before=None, after=None)
            for copy in (change.before, change.after):
                found.pictures.pop(str(copy), None)
    return found
