"""`index.html`: the frame around every page, and the front page within it."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from gamelode.afkj.kinds import kinds as afkj_kinds
from gamelode.afkj.wiki.released import public_notes
from gamelode.built.outputs import read_json
from gamelode.engine.job import Job
from gamelode.kinds.kind import Kind, capital
from gamelode.ragnarok.check.finding import CHECK
from gamelode.ragnarok.check.report import by_code, totals
from gamelode.ragnarok.kinds import kinds as ragnarok_kinds
from gamelode.site.pages.chapters import chapters_of, open_at_first
from gamelode.site.pages.three import three_js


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
        Section("modes", "Game modes", _AFK, translated=True),
        Section("hero-skills", "Hero skills", _AFK, in_menu=False, translated=True),
        Section("textures", "Textures", _AFK, holds="files"),
        Section("world", "World and routes", _RO, holds="a page"),
        Section("maps", "World maps", _RO),
        *listed(ragnarok_kinds(), _RO),
        Section("findings", "What will break", _RO),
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
    chapters = chapters_of(notes, job) if notes else []
    check = read_json(job, CHECK, "findings")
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
        chapters=chapters,
        opened=open_at_first(chapters),
        unlisted=sum(not change.get("posted", True) for change in notes["changes"]) if notes else 0,
        check=check and {"totals": totals(check["findings"]), "codes": dict(by_code(check["findings"]))},
    )
    job.write("site/index.html", page.encode())
