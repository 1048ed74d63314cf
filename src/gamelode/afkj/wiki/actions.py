"""The wiki's tasks, in the order that they run. Each passes on only what the next needs.

A changed number therefore words one kind again, and renders one page. Planning imports this module, so
the heavy ones are imported inside the functions.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from gamelode.afkj.feed.inputs import Inputs
from gamelode.afkj.feed.picking import pick_texts
from gamelode.afkj.wiki import paths
from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.pages.sources import scaffolding, with_defaults
from gamelode.afkj.wiki.released import public_notes
from gamelode.engine.job import Job
from gamelode.errors import FormatError, GamelodeError

if TYPE_CHECKING:
    from gamelode.afkj.images.export import Origin

NOTES = "build/diff.json"
_OWNERS = {"hero": "heroes", "boss": "bosses", "artifact": "artifacts"}
_COUNTED = ("heroes", "bosses", "skins", "items", "events", "banners")


def write_keys(kind: str, inputs: Inputs, job: Job) -> None:
    from gamelode.afkj.wiki.data.draft import WikiDraft

    job.write_json(paths.keys(kind), WikiDraft(kind, job.read, inputs).text_keys())


def pick_text(language: str, job: Job) -> None:
    wanted = {kind: _load(job, paths.keys(kind)) for kind in paths.KINDS}
    texts = pick_texts(job, language, {key for keys in wanted.values() for key in keys})
    for kind, keys in wanted.items():
        job.write_json(paths.picked_text(kind, language), {key: texts[key] for key in keys if key in texts})


def write_data(kind: str, inputs: Inputs, job: Job) -> None:
    from gamelode.afkj.wiki.data.draft import WikiDraft

    draft = WikiDraft(kind, job.read, inputs)
    for language, data in draft.check().items():
        job.write(paths.staged(paths.data(kind, language)), data)
    job.write_json(paths.findings(kind), draft.verdict())
    if kind == "heroes":
        job.write_json(paths.GLOSSARY, draft.glossary())


def write_templates(own: Mapping[str, str], job: Job) -> None:
    sources = with_defaults(own)
    job.write_json(paths.TEMPLATES, sources)
    for page, text in scaffolding(sources):
        job.write(paths.staged(page.path), text.encode())


def write_history(with_current: bool, job: Job) -> None:
    """`with_current` if the last `diff` compared this build with the baseline."""
    from gamelode.afkj.wiki.history import past_changes

    owners = {subject: _english(job, kind) for subject, kind in _OWNERS.items()}
    current = _load(job, NOTES) if with_current else None
    job.write_json(paths.staged(paths.HISTORY), past_changes(owners, current, job), indent=True)


def write_contents(version: str | None, data_build: int | None, job: Job) -> dict[str, int]:
    """The gates' verdict, and then the list of pages and pictures. Returns how many each kind has."""
    from gamelode.afkj.wiki.history import by_owner
    from gamelode.afkj.wiki.pages.contents import Contents

    _judge(job)
    data = {kind: _english(job, kind) for kind in paths.KINDS}
    history = by_owner(_load(job, paths.staged(paths.HISTORY)))
    contents = Contents(data, _load(job, paths.GLOSSARY), history, version)
    if notes := _patch_notes(version, data_build, job):
        if version or data_build:
            contents.add_notes(notes, version or f"Data build {data_build}")
        else:
            job.warn("The patch notes get no page, as the source states no version. Name it with version=.")
    if contents.nameless:
        counts = ", ".join(f"{count:,} of the {kind}" for kind, count in contents.nameless.items())
        job.warn(f"{counts} have no English name to be a title, so they are only in the data.")
    for page, context in contents.pages:
        job.write_json(paths.context(page.path), context)
    job.write_json(
        paths.CONTENTS, {"pages": [page for page, _ in contents.pages], "files": contents.pictures}
    )
    return {kind: len(data[kind]) for kind in _COUNTED}


def write_file(name: str, origin: "Origin", linear: bool, engine: str, job: Job) -> bool:
    """False if it is damaged: one icon is not worth the whole wiki."""
    from gamelode.afkj.images.export import read_picture

    try:
        job.write(paths.staged(paths.picture(name)), read_picture(origin, linear, engine, job)[1])
    except FormatError as error:
        job.warn(f"it is left out. {error}")
        return False
    return True


def keep_file(name: str, published: str, job: Job) -> bool:
    """Stage a picture of the last wiki/ again, for a source that has no art."""
    if picture := job.read(published):
        job.write(paths.staged(paths.picture(name)), picture)
    return bool(picture)


def write_page(page: Page, job: Job) -> None:
    """`page.files` are only those that the source has."""
    from gamelode.afkj.wiki.pages.render import render

    context, templates = _load(job, paths.context(page.path)), job.read(paths.TEMPLATES) or b"{}"
    job.write(paths.staged(page.path), render(page, context, templates, {*page.files}))


def publish_wiki(
    languages: Sequence[str], pages: Sequence[Page], version: str | None, data_build: int | None, job: Job
) -> dict[str, int]:
    """Returns how many pages and files it has."""
    from gamelode.afkj.wiki.pages.dump import import_xml

    # In the order in which a wiki should get them: a page after what it calls.
    pages = [page for page, _ in scaffolding(_load(job, paths.TEMPLATES))] + sorted(
        pages, key=lambda page: page.kind != "data"
    )
    pictures = {name: paths.picture(name) for name in sorted({name for page in pages for name in page.files})}
    names = [paths.data(kind, code) for kind in paths.KINDS for code in languages]
    names += [paths.HISTORY, *(page.path for page in pages), *pictures.values()]
    files = {name: job.read(paths.staged(name)) or b"" for name in names}
    wanted = _load(job, paths.CONTENTS)["files"]
    index = {
        "gameVersion": version,
        "dataBuild": data_build,
        "pages": pages,
        "files": pictures,
        "gamePaths": {name: wanted[name] for name in pictures},
        "missingFiles": sorted(wanted.keys() - pictures.keys()),
    }
    files[paths.INDEX] = orjson.dumps(index, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    files[paths.IMPORT] = import_xml((page, files[page.path]) for page in pages)
    job.publish(paths.WIKI, files, _published(job.out / paths.WIKI))
    return {"pages": len(pages), "files": len(pictures)}


def _published(folder: Path) -> list[str]:
    """The files of the last wiki/, by its own index. None if that is missing or is not ours."""
    try:
        index = orjson.loads((folder / paths.INDEX).read_bytes())
        listed = [*(page["path"] for page in index["pages"]), *index["files"].values()]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []
    data = (path for kind in (*paths.KINDS, "history") for path in folder.glob(paths.data(kind, "*")))
    return [paths.INDEX, paths.IMPORT, *listed, *(path.relative_to(folder).as_posix() for path in data)]


def _judge(job: Job) -> None:
    from gamelode.afkj.gates.console import SHOWN, describe
    from gamelode.afkj.gates.tables import report_broken
    from gamelode.afkj.rules.findings import Findings

    verdicts, found = [_load(job, paths.findings(kind)) for kind in paths.KINDS], Findings()
    report_broken({name: why for verdict in verdicts for name, why in verdict["broken"].items()}, found)
    found.extend(each for verdict in verdicts for each in verdict["findings"])
    findings = found.to_json()
    job.write_json(paths.REPORT, {"findings": findings}, indent=True)
    warnings, errors = (
        [describe(each) for each in findings if each["severity"] == severity]
        for severity in ("warning", "error")
    )
    for warning in warnings[:SHOWN]:
        job.warn(warning)
    if errors:
        problem = f"It did not pass the gates, so wiki/ is as it was. {paths.REPORT} has every finding."
        raise GamelodeError(problem, "\n".join(errors[:SHOWN]))


def _patch_notes(version: str | None, data_build: int | None, job: Job) -> str | None:
    """What the last `diff` wrote, if that is the whole of this very patch."""
    notes = _load(job, NOTES)
    current = (notes.get("gameVersion"), notes.get("dataBuild")) == (version, data_build)
    public = public_notes(notes, job) if current and not notes.get("narrowed") else None
    if not (public and public["changes"]):
        return None
    return (job.read("build/diff.wiki") or b"").decode()


def _english(job: Job, kind: str) -> Any:
    """The artifacts' file is laid out as the feed's, with its records under a key."""
    content = _load(job, paths.staged(paths.data(kind, "en")))
    return content.get(kind, {}) if kind == "artifacts" else content


def _load(job: Job, target: str) -> Any:
    return orjson.loads(job.read(target) or b"{}")
