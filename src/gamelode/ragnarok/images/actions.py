"""The actions of `ro_images`. Planning imports this, so heavy imports wait for a worker."""

from collections.abc import Mapping

import orjson

from gamelode.engine.action import fingerprint
from gamelode.engine.job import Job
from gamelode.engine.publish import STATE
from gamelode.errors import FormatError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.images.sets import FOLDER, MANIFEST, SETS, PictureSet
from gamelode.ragnarok.images.subjects import HEADLESS, Copy, Dressed, Sources, Subject
from gamelode.ragnarok.tables.choices import Choices
from gamelode.reading.fingerprint import digest, digest_value

_SHEET_WIDTH, _SHEET_ROWS = 1_600, 20


def write_set(name: str, client: Client, choices: Choices, job: Job) -> dict[str, int]:
    """Write a set's pictures and sheets, but for those that are already as they should be."""
    pictures = SETS[name]
    subjects = {str(id): subject for id, subject in pictures.subjects(Sources(client, choices, job))}
    missing = {id: why for id, why in subjects.items() if isinstance(why, str)}
    targets = {id: f"{FOLDER}/{pictures.pattern.format(id=id)}" for id in subjects if id not in missing}
    job.expect(targets.values())
    made, damaged = {}, []
    for id, target in targets.items():
        try:
            if made_from := _write_picture(subjects[id], target, job):
                made[id] = made_from
            else:
                missing[id] = "its sprite shows nothing"
        except FormatError as error:
            missing[id] = error.problem
            damaged.append(error.problem)
    for problem in dict.fromkeys(damaged):
        job.warn(problem)
    if headless := sum(why == HEADLESS for why in missing.values()):
        job.warn(f"Jobs left without a picture, because the client has their body but no head: {headless:,}.")
    dressed = (subject for id in made if isinstance(subject := subjects[id], Dressed))
    listing = {
        **{field: getattr(pictures, field) for field in ("name", "label", "kind", "pattern")},
        "ids": [*made],
        "missing": {id: missing[id].rstrip(".") for id in subjects if id in missing},
        "notes": [*dict.fromkeys(warning for subject in dressed for warning in subject.outfit.warnings)],
        "sheets": _write_sheets(pictures, made, targets, job),
    }
    job.write_json(_listing(name), listing)
    return {"made": len(made), "missing": len(missing)}


def write_manifest(job: Job) -> None:
    from gamelode.ragnarok.images.manifest import ImagesManifest

    listings = [orjson.loads(data) for name in SETS if (data := job.read(_listing(name)))]
    job.write_json(MANIFEST, ImagesManifest(sets=listings).model_dump(), indent=True)


def _listing(name: str) -> str:
    return f"{STATE}/ro_images/{name}.json"


def _write_picture(subject: Subject, target: str, job: Job) -> str:
    """Gives the fingerprint of what it is made from, or "" if there is nothing to see."""
    assert not isinstance(subject, str)
    if isinstance(subject, Copy):
        data = job.read(subject.png)
        if data is None:
            raise FormatError(subject.png, "ro_tables has not written it.")
        made_from = digest(data)
        if not job.reuse(target, made_from):
            job.write(target, data, made_from)
        return made_from
    made_from = digest_value(fingerprint(subject))
    if not job.reuse(target, made_from):
        from gamelode.ragnarok.images.draw import draw

        if (data := draw(subject)) is None:
            return ""
        job.write(target, data, made_from)
    return made_from


def _write_sheets(
    pictures: PictureSet, made: Mapping[str, str], targets: Mapping[str, str], job: Job
) -> list[str]:
    columns, ids, sheets = _SHEET_WIDTH // pictures.cell[0], [*made], []
    for number, start in enumerate(range(0, len(ids), columns * _SHEET_ROWS), 1):
        page = ids[start : start + columns * _SHEET_ROWS]
        sheets.append(f"sheets/{pictures.name}-{number:02}.png")
        target, made_from = f"{FOLDER}/{sheets[-1]}", digest_value([(id, made[id]) for id in page])
        if not job.reuse(target, made_from):
            from gamelode.pictures.contact_sheet import contact_sheet

            files = {id: (job.out / targets[id]).read_bytes() for id in page}
            job.write(target, contact_sheet(files, pictures.cell, columns), made_from)
    return sheets
