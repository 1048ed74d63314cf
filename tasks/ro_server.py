"""The inner stages of `ro_tables` that read the server."""

import orjson

from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.joining.served import served_target
from gamelode.ragnarok.server.opening import open_server, server_of
from gamelode.ragnarok.tables.choices import Choices

REPORT = "ragnarok/server.md"
_SHOWN = 5


@Stage()
def task_ro_tables_rows(build: Build) -> Tasks:
    """Parse each file that the server loads"""
    if not (layout := open_server(build)):
        _note_dropped_server(build)
        return
    from gamelode.ragnarok.joining.serving import parse

    choices = Choices.of(open_client(build), build.settings.encoding)
    for table, files in layout.files.items():
        for file in files:
            arguments = [file, table, choices.encoding, choices.stated]
            yield {"name": f"{table}/{file.name}", "actions": [(parse, arguments)]}


@Stage()
def task_ro_tables_server(build: Build) -> Tasks:
    """Apply the rows in the server's order"""
    if layout := open_server(build):
        from gamelode.ragnarok.joining.serving import load

        yield {"actions": [(load, [layout])]}


def report_server(build: Build) -> None:
    """Say how the server was read, and which of its files and rows were left out."""
    if not (layout := open_server(build)):
        build.write(REPORT, {})
        return
    from gamelode.notes.markdown import escape_markdown

    problems = [*layout.warnings, *orjson.loads(build.read(served_target("problems")) or b"[]")]
    build.say(str(layout))
    for problem in problems[:_SHOWN]:
        build.warn(problem)
    if problems[_SHOWN:]:
        build.warn(f"The server has {len(problems) - _SHOWN:,} more such problems: see {build.out / REPORT}")
    lines = [
        "# Problems in the server's files",
        "",
        *(f"- {escape_markdown(problem)}" for problem in problems),
        "",
    ]
    build.write(REPORT, {REPORT: "\n".join(lines).encode()} if problems else {})


def _note_dropped_server(build: Build) -> None:
    """Only a command that names the joined data or the check may rebuild them without their server."""
    if not (last := server_of(build, "ro_tables").source) or build.listing:
        return
    named = any(
        name in build.outcomes and build.outcomes[name].asked for name in ("ro", "ro_tables", "ro_check")
    )
    if not named and not build.settings.force:
        raise GamelodeError(
            f"The joined data was built with server={last}, and this command would rebuild it without.",
            "Add that server=. To drop the server, run `gamelode ro_tables` without it.",
        )
    build.warn(
        f"The joined data was built with server={last}. Without server=, it becomes the client's alone."
    )
