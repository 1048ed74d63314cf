"""`index.html`: the frame around every page, and the front page within it."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from gamelode.build.job import Job
from gamelode.notes.changes import PLURALS
from gamelode.site.content.pictures import copy_file, media_url
from gamelode.site.content.scripts import page_url
from gamelode.site.outputs import read_json

MOST_CHANGES = 300
"""Shown under one heading of the patch notes."""


@dataclass(frozen=True)
class Section:
    name: str
    """Of its collection, and its part of the address."""
    label: str
    game: str
    in_menu: bool = True


_AFK, _RO = "AFK Journey", "Ragnarok Online"
_SECTIONS = (
    Section("heroes", "Heroes", _AFK),
    Section("hero-skills", "Hero skills", _AFK, in_menu=False),
    Section("artifacts", "Artifacts", _AFK),
    Section("phantimals", "Phantimals", _AFK),
    Section("charms", "Charms", _AFK),
    Section("textures", "Textures", _AFK),
    Section("sprites", "Sprites", _RO),
    Section("maps", "World maps", _RO),
    Section("items", "Items", _RO),
    Section("monsters", "Monsters", _RO),
    Section("jobs", "NPCs and others", _RO),
    Section("headgears", "Headgears", _RO),
    Section("skills", "Skills", _RO),
    Section("assets", "Assets", _RO),
)


def write_front_page(counts: Mapping[str, int], job: Job) -> None:
    """`counts` has the size of each collection that was written."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    for path in Path(__file__).with_name("static").iterdir():
        job.write(f"site/static/{path.name}", path.read_bytes())
    job.write("site/.nojekyll", b"")  # or GitHub Pages drops names that start with "_"

    sections = [section for section in _SECTIONS if counts.get(section.name)]
    games = defaultdict(list)
    for section in sections:
        if section.in_menu:
            games[section.game].append(section)
    notes = read_json(job, "build/diff.json", "since", "summary", "changes", "remarks")
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["json"] = partial(json.dumps, ensure_ascii=False)
    page = templates.get_template("index.html").render(
        labels=[(section.name, section.label) for section in sections],
        games=games,
        counts=counts,
        report=read_json(job, "build/report.json", "status", "gates", "findings"),
        notes=notes,
        chapters=_chapters(notes["changes"], counts, job) if notes else [],
    )
    job.write("site/index.html", page.encode())


def _chapters(changes: list[dict[str, Any]], counts: Mapping[str, int], job: Job) -> list[dict[str, Any]]:
    """The changes by subject, and within it by the thing that changed."""
    chapters = []
    for subject, plural in PLURALS.items():
        section = plural.lower()
        theirs = [change for change in changes if change["subject"] == subject]
        things: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for change in theirs[:MOST_CHANGES]:
            gone = change["kind"] == "removed" and not change["part"]
            href = page_url(section, change["id"]) if counts.get(section) and not gone else None
            things[change["id"]].append(change | {"href": href, "art": _art(change, job)})
        if things:
            more = max(len(theirs) - MOST_CHANGES, 0)
            chapters.append({"title": plural.capitalize(), "things": things, "more": more})
    return chapters


def _art(change: Mapping[str, Any], job: Job) -> dict[str, str]:
    sides = ("before", "after") if change["subject"] == "picture" else ()
    targets = {side: f"build/{change[side]}" for side in sides if change[side]}
    return {side: media_url(target) for side, target in targets.items() if copy_file(target, job)}
