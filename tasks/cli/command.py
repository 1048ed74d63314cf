"""What gamelode's doit commands have in common."""

import errno
import getopt
import io
import os
import sys
from typing import Any

from doit.cmd_base import DoitCmdBase
from doit.cmdparse import CmdOption, CmdParseError
from doit.exceptions import InvalidCommand, InvalidTask

from gamelode.engine.console import Console, discard
from gamelode.engine.family import Families
from gamelode.engine.memory import collect_garbage_rarely
from gamelode.errors import GamelodeError, explain, is_exhaustion, is_starved

from .loader import Loader
from .logins import refuse_logins
from .variables import VARIABLES

BAD_REQUEST = 3
"""doit's exit status for an error before any task ran."""
_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # as under `| head`; Windows says the latter


class Command(DoitCmdBase):  # type: ignore[misc]
    loader: Loader
    base_options = ()  # doit's `--db-file` and `--backend` would move the records away from `out`
    asks = True
    """It asks the loader for just the tasks that it needs."""

    def parse_execute(self, in_args: list[str]) -> Any:
        sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))  # if closed
        _restart_with_utf8_paths()
        collect_garbage_rarely()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                piped = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
                stream.reconfigure(encoding="utf-8" if piped else None, errors="backslashreplace")
        try:
            refuse_logins(self.loader.arguments)
            if {"-h", "--help"} & {*in_args}:
                print(self.help_on(in_args), flush=True)
                return 0
            with self.loader.closing:
                status = super().parse_execute(self._options_first(in_args))
            sys.stdout.flush()  # or Python finds a closed pipe as it exits, and complains
            return status
        except (GamelodeError, OSError, MemoryError, InvalidCommand, InvalidTask, CmdParseError) as error:
            if isinstance(error, OSError) and error.errno in _READER_LEFT and not error.filename:
                discard(sys.stdout)
                return 1
            message = str(explain(error) if isinstance(error, OSError | MemoryError) else error)
            Console().error(message)
            if self.execute_tasks:  # scripts read a run's last line
                Console().say(f"FAILED: {message.splitlines()[0]}")
            return 1 if is_exhaustion(error) else BAD_REQUEST
        except KeyboardInterrupt:
            return 130
        except Exception as error:
            if not is_starved(error):
                raise
            Console().error(str(explain(MemoryError())))
            return 1

    def help_on(self, arguments: list[str]) -> str:
        return self.help()

    def families(self) -> Families:
        self.loader.setup({**self.cmdparser.parse([])[0], **self.opt_vals})
        return self.loader.families

    def help(self) -> str:
        """doit's own gives each option's key in a doit config file, which reads as one of `config.json`."""
        purpose = " ".join(filter(None, (f"{self.name}: {self.doc_purpose}.", self.doc_description)))
        options = [_describe(option) for option in self.cmdparser.options]
        usage = f"Usage: {self.bin_name} {self.name} {self.doc_usage}"
        return "\n\n".join(filter(None, (purpose, usage, "\n".join(options))))

    def _options_first(self, arguments: list[str]) -> list[str]:
        """doit would take the `-n 2` of `feed -n 2` for an option of the task."""
        for name in VARIABLES:  # getopt would take `--out` for `--output-file`, and empty that file
            if any(argument.partition("=")[0] == f"--{name}" for argument in arguments):
                raise GamelodeError(f"There is no option --{name}.", f"It is a variable: write {name}=VALUE.")
        try:
            options, names = getopt.gnu_getopt(
                arguments, self.cmdparser.get_short(), self.cmdparser.get_long()
            )
        except getopt.GetoptError as error:
            if self.execute_tasks and len(arguments) > 1 and "not recognized" in error.msg:
                # From there on they may be options of one of the user's tasks.
                return [*self._options_first(arguments[:-1]), arguments[-1]]
            raise GamelodeError(
                f"Cannot read the options: {error}.", f"`gamelode help {self.name}` lists the options."
            ) from None
        return [part for option in options for part in option if part] + names


class Inapplicable(Command):
    """`pyproject.toml` puts it in the place of those of doit's commands that have no meaning here."""

    doc_purpose = "does not apply to gamelode"

    def parse_execute(self, in_args: list[str]) -> int:
        hint = "`info` shows a task's record, `forget` makes it run again, and only= builds a part."
        Console().error(f"{self.help()}\n{hint}")
        return BAD_REQUEST

    def help(self) -> str:
        return "doit's dumpdb, ignore, reset-dep and strace do not apply to gamelode."


def _describe(option: CmdOption) -> str:
    text = " ".join((option.help % {"default": option.default}).split())
    choices = f" One of: {', '.join(sorted(option.choices))}" if option.choices else ""
    return f"  {option.help_param():<29}{text}{choices}"


def _restart_with_utf8_paths() -> None:
    """Hangul file names cannot be written under a legacy Linux locale. The console keeps its encoding."""
    if sys.getfilesystemencoding() != "utf-8" and os.name == "posix":
        if sys.stdout.isatty():
            os.environ.setdefault("PYTHONIOENCODING", sys.stdout.encoding)
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def flag(name: str, short: str, text: str) -> dict[str, object]:
    """An option with no value, as doit declares them."""
    return {
        "name": name.replace("-", "_"),
        "short": short,
        "long": name,
        "type": bool,
        "default": False,
        "help": text,
    }
