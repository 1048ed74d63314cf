"""A CDN source downloads a file only when a stale task is about to read it."""

from gamelode.afkj.sources.opening import open_source
from gamelode.engine.context import Build
from gamelode.engine.stage import TaskDict


def download(build: Build, stage: str, *, text: bool = False) -> TaskDict:
    """The first task of a stage that reads the game's files or, with `text`, its language files."""
    return {"name": "_download", "actions": [(_fetch, [build, stage, text])]}


def _fetch(build: Build, stage: str, text: bool) -> None:
    source, outcome = open_source(build), build.outcomes[stage]
    files = {file: None for action in outcome.actions.values() for file in action.source_files()}
    (source.text if text else source.files).fetch([*files])
