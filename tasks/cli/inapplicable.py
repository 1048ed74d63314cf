"""doit's commands that have no meaning for gamelode's tasks and records."""

from typing import Any

from gamelode.errors import GamelodeError

from .command import Command


class Inapplicable(Command):
    """`pyproject.toml` puts it in the place of each."""

    doc_purpose = "does not apply to gamelode"

    def help(self) -> str:
        return "doit's dumpdb, ignore, reset-dep and strace do not apply to gamelode."

    def execute(self, params: Any, args: list[str]) -> Any:
        hint = "`info` shows a task's record, `forget` makes it run again, and only= builds a part."
        raise GamelodeError(self.help(), hint)

    def _options_first(self, arguments: list[str]) -> list[str]:
        return []  # its own options get the same answer
