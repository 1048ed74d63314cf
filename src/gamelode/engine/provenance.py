"""Which build of a game each stage's outputs were made from, so that no reader of `out` mixes two."""

from typing import NamedTuple

from gamelode.engine.records import Record, Records

_KEY = "_provenance"


class Provenance(NamedTuple):
    source: str
    """The path or URL that the stage last read."""
    build: str
    """The identity of the build that was there."""
    exact: bool = True
    """Whether all of the stage's outputs are of that build."""
    one_source: bool = True
    """Whether all are at least from that path or URL."""
    whole: bool = False
    """Whether the stage has ever run without a filter."""
    variables: tuple[str, ...] = ()
    """The `name=value` words of the command line that shaped its outputs."""


def recall(records: Records, name: str) -> Provenance | None:
    """A stage's provenance or, given a game's title, the build that any of its stages read last."""
    record = records.get(_KEY, name)
    return Provenance(*record.result) if record.result else None


def remember(records: Records, name: str, provenance: Provenance) -> None:
    if provenance != recall(records, name):
        records.put(_KEY, name, Record(result=tuple(provenance)))


def note_run(records: Records, game: str, stage: str, run: Provenance) -> None:
    """Update a stage's provenance, and its game's. The run is `exact` if it left no output unchecked."""
    before = (recall(records, stage) if records.has(stage) else None) or Provenance("", "")
    exact = run.exact or (before.exact and before.build == run.build)
    one_source = run.exact or not records.has(stage) or (before.one_source and before.source == run.source)
    if before.source and not (run.whole or run.exact):  # the outputs that it skipped keep their shape
        run = run._replace(variables=before.variables)
    remember(
        records, stage, run._replace(exact=exact, one_source=one_source, whole=run.whole or before.whole)
    )
    remember(records, game, Provenance(run.source, run.build))
