"""`index.html`: the frame around every page, and the front page within it."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from gamelode.afkj.kinds import kinds as afkj_kinds
from gamelode.afkj.wiki.released import public_notes
from gamelode.built.outputs import read_json
from gamelode.engine.job import Job
from gamelode.kinds.kind import Kind, capital
from gamelode.ragnarok.kinds import kinds as ragnarok_kinds
from gamelode.site.content.pictures import Picture, copy_picture
from gamelode.site.content.scripts import page_url, section_of
from gamelode.site.pages.three import three_js

MOST_CHANGES = 300
"""Shown under one heading of the patch notes."""


@dataclass(frozen=True)
class Section:
    name: str
    """Of its collection, and its part of the address."""
    label: str
    game: str
    in_menu: bool = True
    holds: Literal["records", "files", "a page"] = "records"
    """A search lists a record before the file of the same name. A lone page has no list to search."""
    translated: bool = False


_AFK, _RO = "AFK Journey", "Ragnarok Online"


def _sections() -> list[Section]:
    def listed(kinds: list[Kind], game: str) -> list[Section]:
        return [
            Section(kind.name, kind.label or capital(kind.many), game, translated=kind.by_language)
            for kind in kinds
            if kind.listed
        ]

    return [
        *listed(afkj_kinds(), _AFK),
        Section("hero-skills", "Hero skills", _AFK, in_menu=False, translated=True),
        Section("textures", "Textures", _AFK, holds="files"),
        Section("world", "World and routes", _RO, holds="a page"),
        Section("maps", "World maps", _RO),
        *listed(ragnarok_kinds(), _RO),
        Section("sprites", "Sprites", _RO, holds="files"),
        Section("assets", "Assets", _RO, holds="files"),
    ]


def write_front_page(counts: Mapping[str, int], languages: Sequence[str], job: Job) -> None:
    """`counts` has the size of each collection that was written."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    for path in Path(__file__).with_name("static").iterdir():
        job.write(f"site/static/{path.name}", path.read_bytes())
    if counts.get("maps"):
        job.write("site/static/three.js", three_js())
    job.write("site/.nojekyll", b"")  # or GitHub Pages drops names that start with "_"

    sections = [section for section in _sections() if counts.get(section.name)]
    games = defaultdict(list)
    for section in sections:
        if section.in_menu:
            games[section.game].append(section)
    notes = public_notes(read_json(job, "build/diff.json", "since", "summary", "changes", "remarks"), job)
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["json"] = partial(json.dumps, ensure_ascii=False)
    page = templates.get_template("index.html").render(
        site={"sections": list(map(asdict, sections)), "languages": languages},
        games=games,
        counts=counts,
        report=read_json(job, "build/report.json", "status", "gates", "findings"),
        notes=notes,
        chapters=_chapters(notes, counts, job) if notes else [],
    )
    job.write("site/index.html", page.encode())


def _chapters(notes: Mapping[str, Any], counts: Mapping[str, int], job: Job) -> list[dict[str, Any]]:
    """The changes by subject, and within it by the thing that changed."""
    chapters = []
    changes, plurals = notes["changes"], notes.get("subjects", {})
    for subject in dict.fromkeys([*plurals, *(change["subject"] for change in changes)]):
        theirs = [change for change in changes if change["subject"] == subject]
        things: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for change in theirs[:MOST_CHANGES]:
            gone = change["kind"] == "removed" and not change["part"]
            section = section_of(change.get("section", ""))
            href = page_url(section, change["id"]) if counts.get(section) and not gone else None
            things[change["id"]].append(change | {"href": href, "art": _art(change, job)})
        if things:
            more = max(len(theirs) - MOST_CHANGES, 0)
            chapters.append({"title": capital(plurals.get(subject, subject)), "things": things, "more": more})
    return chapters


def _art(change: Mapping[str, Any], job: Job) -> dict[str, dict[str, Any]]:
    art = {}
    for side in ("before", "after") if change["subject"] == "picture" else ():
        if change[side] and job.read(target := f"build/{change[side]}"):
            copy_picture(target, job)
            art[side] = asdict(Picture.large(side, target, f"{Path(target).stem}-{side}.png"))
    return art
