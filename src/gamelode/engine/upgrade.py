"""Takes over an `out` of release 0.1.0, which kept a journal of JSON lines for each family."""

from contextlib import suppress

from gamelode.engine import retry
from gamelode.engine.orphans import OrphanLog, read_log
from gamelode.engine.publish import SCRATCH, STATE
from gamelode.engine.records import Output, Record, Records


def import_journals(records: Records) -> None:
    """Its tasks run again, since their code has changed, but all of their files stay ours."""
    folder = records.out.root / STATE / "steps"
    if not folder.is_dir():
        return
    with records.together():
        for journal in folder.glob("*.jsonl"):
            for entry in read_log(journal):
                with suppress(TypeError, ValueError):
                    _import(records, journal.stem, *entry)
    if records.writable:
        with OrphanLog(records.out) as log:  # what a killed run had not recorded
            for entry in (
                entry for old in (records.out.root / SCRATCH).glob("*.loose") for entry in read_log(old)
            ):
                log.claim(**entry) if isinstance(entry, dict) else log.add(entry[0], "", entry[1:])
        retry.rmtree(folder)


def _import(records: Records, family: str, name: str, *columns: object) -> None:
    match columns:
        case ["done" | "failed" | "forgotten" as state, _, dict(inputs), _, _, dict(outputs), result, _]:
            owned = {target: Output(*output) for target, output in outputs.items()}
            records.put(family, name, Record(state, inputs=inputs, result=result, outputs=owned))
        case []:
            records.drop(family, name)
