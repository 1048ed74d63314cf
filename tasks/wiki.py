from dataclasses import replace
from functools import partial
from typing import Any

import orjson

from gamelode.afkj.feed.inputs import Inputs
from gamelode.afkj.game import AFK_JOURNEY, look_again
from gamelode.afkj.images.export import Origin
from gamelode.afkj.images.origins import has_art, pack_names
from gamelode.afkj.kinds import kinds
from gamelode.afkj.rules.wiki_layout import TABLES
from gamelode.afkj.sources.opening import open_source
from gamelode.afkj.wiki import actions, paths
from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.pages.sources import read_own_sources
from gamelode.afkj.wiki.pictures import find_pictures, kept_pictures
from gamelode.engine.context import Build
from gamelode.engine.provenance import recall
from gamelode.engine.stage import FILTERS, Stage, TaskDict, Tasks, wait_for
from gamelode.kinds.kind import counted
from gamelode.notes.baseline import BASELINE, Baseline

from .baseline import feed_targets
from .behind import renew_notes
from .downloads import download
from .feed import game_build, raw_tasks
from .kept_art import say_kept
from .packs import in_packs, index_packs_for, may_read_packs
from .roster import extracted


@Stage(needs=lambda settings: [*raw_tasks(TABLES, settings), "feed_release"])
def task_wiki_keys(build: Build) -> Tasks:
    """List the texts that each kind prints"""
    for kind in paths.KINDS:
        action = (actions.write_keys, [kind, build.once(_inputs)])
        yield {"name": kind, "actions": [action], "targets": [paths.keys(kind)]}


@Stage(needs=["wiki_keys"])
def task_wiki_text(build: Build) -> Tasks:
    """Pick those texts out of each language"""
    for code in build.once(_inputs).languages:
        targets = [paths.picked_text(kind, code) for kind in paths.KINDS]
        yield {"name": code, "actions": [(actions.pick_text, [code])], "targets": targets}


@Stage(needs=["wiki_text"])
def task_wiki_data(build: Build) -> Tasks:
    """Word and check each kind, in every language"""
    inputs = build.once(_inputs)
    for kind in paths.KINDS:
        targets = [paths.staged(paths.data(kind, code)) for code in inputs.languages]
        yield {"name": kind, "actions": [(actions.write_data, [kind, inputs])], "targets": targets}


@Stage()
def task_wiki_templates(build: Build) -> TaskDict:
    """Lay the user's templates over the default ones"""
    folder = build.settings.templates
    own = read_own_sources(folder) if folder else {}
    return {"actions": [(actions.write_templates, [own])], "targets": [paths.TEMPLATES]}


@Stage(needs=["wiki_data"], after=["feed", "diff", "accept"])
def task_wiki_history(build: Build) -> Tasks:
    """List each hero's, boss's and artifact's changes, from the accepted notes and this patch's"""
    if _lacks_notes(build):
        yield wait_for("diff")
    yield from renew_notes(build, "wiki")
    last = recall(build.records, "diff")
    action = (actions.write_history, [bool(last and not last.variables)])  # not with against= or language=
    yield {"actions": [action], "targets": [paths.staged(paths.HISTORY)]}


@Stage(needs=["wiki_history"])
def task_wiki_contents(build: Build) -> Tasks:
    """Pass the gates, then name the pages and pictures"""
    yield {"actions": [(actions.write_contents, [*game_build(build)])], "targets": [paths.CONTENTS]}


@Stage(needs=["wiki_contents"])
def task_wiki_files(build: Build) -> Tasks:
    """Write each picture under its name on the wiki"""
    source, settings = open_source(build), build.settings
    if not has_art(source):
        yield from _kept_files(build)
        return
    if pack_names(source):
        yield from index_packs_for(build, build.once(_contents)["files"].values())
    yield download(build, "wiki_files")
    for name, origin in _pictures(build).items():
        linear, engine = (False, settings.engine) if origin.packed else (settings.linear, "")
        action = (actions.write_file, [name, origin, linear, engine])
        yield {"name": name, "actions": [action], "targets": [paths.staged(paths.picture(name))]}


@Stage(needs=["wiki_contents", "wiki_templates", "wiki_files"])
def task_wiki_pages(build: Build) -> Tasks:
    """Render each page"""
    for page in build.once(_pages):
        name = page.path.removeprefix("pages/").removesuffix(".wiki")
        yield {"name": name, "actions": [(actions.write_page, [page])], "targets": [paths.staged(page.path)]}


@Stage(
    AFK_JOURNEY,
    "locales templates linear packs engine",
    needs=["wiki_pages"],
    outputs=[paths.WIKI, paths.WORK],
)
def task_wiki(build: Build) -> Tasks:
    """Data, pages, pictures and import.xml for a wiki

    They go to wiki/, at once and only if the gates pass. templates= names a folder of your own Jinja
    templates. After `diff`, the patch notes are a page too. `wiki_push` takes all of it to a MediaWiki.
    """
    action = (actions.publish_wiki, [build.once(_inputs).languages, build.once(_pages), *game_build(build)])
    yield look_again(build)
    yield {"actions": [action], "targets": [paths.WIKI]}
    yield {"name": "_tell", "actions": [(_tell, [build])]}


def _inputs(build: Build) -> Inputs:
    listed = build.settings.feed.get("languages")
    return extracted(build, TABLES, None if listed is None else {*listed, "en"})


def _lacks_notes(build: Build) -> bool:
    """Whether the game has moved on from an accepted feed, with no `diff` yet that could be renewed."""
    if build.listing or (build.out / actions.NOTES).exists() or {*build.settings.given} & {*FILTERS}:
        return False
    if not (build.records.has("feed") and feed_targets(build, BASELINE)):
        return False
    baseline, now = Baseline.salvage(build.out), game_build(build)
    return not any(now) or now != (baseline.game_version, baseline.data_build)


def _contents(build: Build) -> Any:
    return orjson.loads(build.read(paths.CONTENTS) or b"")


def _pictures(build: Build) -> dict[str, Origin]:
    source = open_source(build)
    packed = partial(in_packs, build, "wiki") if may_read_packs(build) and pack_names(source) else None
    return find_pictures(source, build.once(_contents)["files"], packed, build.warn)


def _kept_files(build: Build) -> Tasks:
    kept = kept_pictures(build.out, build.once(_contents)["files"])
    for name, published in kept.items():
        action = (actions.keep_file, [name, published])
        yield {"name": name, "actions": [action], "targets": [paths.staged(paths.picture(name))]}
    if kept:
        yield {"name": "_kept", "actions": [(say_kept, [build, paths.WIKI])]}


def _pages(build: Build) -> list[Page]:
    """Each with those of its pictures that could be read."""
    written = build.results("wiki_files")
    pages = (Page(**stored) for stored in build.once(_contents)["pages"])
    return [replace(page, files=[name for name in page.files if name in written]) for page in pages]


def _tell(build: Build) -> None:
    if not build.outcomes["wiki"].failed:
        counts = build.results("wiki_contents")[""] | build.results("wiki")[""]
        singular = {kind.many: kind.subject for kind in kinds(paths.WIKI)}
        singular |= {"pages": "page", "files": "file"}
        told = ", ".join(counted(count, singular[many], many) for many, count in counts.items())
        build.conclude(f"PASSED: {told} in {build.out / paths.WIKI}")
