"""The `gamelode` command: doit with the same plugins, in any folder."""

import configparser
import sys
from collections.abc import Sequence

from doit.cmd_completion import TabCompletion
from doit.doit_cmd import DoitMain

from gamelode.engine.console import Console
from gamelode.version import VERSION

from .clean import Clean, Forget
from .command import BAD_REQUEST, Help
from .listing import Info, List
from .loader import Loader
from .run import Run


class _Gamelode(DoitMain):  # type: ignore[misc]
    BIN_NAME = "gamelode"
    DOIT_CMDS = (Help, Run, List, Info, Clean, Forget, TabCompletion)

    @staticmethod
    def print_version() -> None:
        print(f"gamelode {VERSION}")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = [argument for argument in (sys.argv[1:] if arguments is None else arguments) if argument]
    if arguments[:1] == ["--help"]:  # doit would answer this with its own help
        arguments[0] = "help"
    try:
        program = _Gamelode(Loader(arguments))
    except (ValueError, configparser.Error) as error:
        Console().error(f"This folder's pyproject.toml or doit.cfg cannot be read: {error}")
        return BAD_REQUEST
    status: int | None = program.run(arguments)
    return status or 0
