"""Wiring of `diff`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from gamelode.afkj.feed.roster import slugify
from gamelode.afkj.notes.feed import compare_feeds, hero_slugs, languages, load_feed
from gamelode.afkj.notes.pictures import compare_pictures, load_pictures
from gamelode.afkj.notes.raw import compare_raw
from gamelode.build.context import Build
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.notes import render
from gamelode.notes.baseline import Baseline
from gamelode.notes.changes import Change, Notes, summarise
from gamelode.ragnarok import notes as ragnarok

from .baseline import NO_BASELINE
from .client import open_client


@dataclass
class _Findings:
    compared: bool = False
    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)

    def add(self, changes: Iterable[Change]) -> None:
        self.compared = True
        self.changes += changes


def diff(build: Build) -> None:
    """Write the patch notes: the heroes, artifacts, Phantimals, charms and art changed since the baseline.

    They go to build/diff.md (ready to post), diff.html and diff.json. hero= narrows them to one hero and
    marks each edit in its sentence, in every language unless language= names one. against= compares with
    an earlier out folder, and adds the raw tables by row and column and the text by key. With client=,
    they cover Ragnarok's joined data and file list too. Nothing is built first.
    """
    settings, found = build.settings, _Findings()
    baseline = Baseline.open(build.out)
    earlier = settings.against or baseline.folder
    if settings.against:
        _require_built(earlier, "against=", "Name an earlier out folder, or a copy of a baseline.")
        _require_built(build.out, "out=", "Build it first.")
    _compare_feed(build, earlier / "api" if (earlier / "api").is_dir() else earlier, found)
    _compare_art(build, earlier, found)
    if settings.against and not settings.hero:
        changes, remarks = compare_raw(earlier, build.out)
        told = [change for change in found.changes if change.subject == "language"]
        found.add(change for change in changes if change not in told)
        found.remarks += remarks
    if (settings.client or settings.against) and not settings.hero:
        _compare_client(build, earlier, found)
    accepted = f" (data build {baseline.data_build})" if baseline.data_build else ""
    since = earlier.resolve().name if settings.against else f"the baseline{accepted}"
    summary = summarise(found.changes) if found.compared else NO_BASELINE
    _publish(build, Notes(since, summary, found.changes, found.remarks), found.pictures)
    build.conclude(
        f"Since {since}: {summary}. The notes are in {build.out / 'build' / 'diff.md'}, .html and .json."
        if found.compared
        else f"There is {NO_BASELINE}. Build, then run `gamelode accept` to make one."
    )


def _require_built(folder: Path, variable: str, hint: str) -> None:
    if not any(
        (folder / part).exists() for part in ("api", "raw", "images", "ragnarok", "skillNumbers.json")
    ):
        raise GamelodeError(f"{variable}{folder} is not an out folder with anything built.", hint)


def _compare_feed(build: Build, folder: Path, found: _Findings) -> None:
    hero, language = build.settings.hero, (build.settings.language or "en").lower()
    old, new = load_feed(folder), load_feed(build.out / "api")
    if old and not new and not build.settings.against and not build.settings.client:
        raise GamelodeError(
            f"There is no feed in {build.out / 'api'} to compare.", "Run `gamelode feed` first."
        )
    if hero and slugify(hero) not in (slugs := hero_slugs(old) | hero_slugs(new)):
        raise GamelodeError(f"There is no hero {hero!r}.", did_you_mean(hero, slugs))
    if not (old and new):
        if build.settings.against and (old or new):
            found.remarks.append("Only one side has a feed, so it was not compared.")
        return
    if language not in (common := sorted({*languages(old)} & {*languages(new)})):
        raise GamelodeError(f"language={language} is not in both feeds.", f"Use one of: {', '.join(common)}.")
    changes = compare_feeds(old, new, language, every_language=bool(hero) and not build.settings.language)
    if hero:
        changes = [change for change in changes if (change.subject, change.id) == ("hero", slugify(hero))]
    found.add(changes)


def _compare_art(build: Build, earlier: Path, found: _Findings) -> None:
    sides = [load_pictures(folder / "images") for folder in (earlier, build.out)]
    if all(sides):
        if hero := build.settings.hero:
            theirs = re.compile(rf"heroes/(alt/)?{slugify(hero)}[._]")
            sides = [{path: data for path, data in side.items() if theirs.match(path)} for side in sides]
        changes, found.pictures = compare_pictures(*sides)
        found.add(changes)


def _compare_client(build: Build, earlier: Path, found: _Findings) -> None:
    client = open_client(build) if build.settings.client else None
    if (earlier / ragnarok.DATA).is_dir():
        found.add(ragnarok.compare_data(earlier, build.out))
        if not (build.out / ragnarok.DATA).is_dir():
            found.remarks.append("Ragnarok's data was not compared: run `gamelode ro_tables` first.")
    old = ragnarok.load_listing(earlier)
    if old and (new := ragnarok.list_files(client, old) if client else ragnarok.load_listing(build.out)):
        found.add(ragnarok.compare_files(old, new))


def _publish(build: Build, notes: Notes, pictures: dict[str, bytes]) -> None:
    sentences = bool(build.settings.hero)
    files = {
        "diff.json": orjson.dumps(notes, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE),
        "diff.md": render.markdown(notes, sentences=sentences).encode(),
        "diff.html": render.html(notes, pictures).encode(),
    }
    build.write_all("diff", {f"build/{name}": data for name, data in (files | pictures).items()})
    for line in render.terminal_lines(notes, sentences=sentences):
        build.say(line)
