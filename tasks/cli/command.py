"""What gamelode's doit commands have in common."""

import atexit
import errno
import gc
import getopt
import io
import os
import sys
from contextlib import AbstractContextManager, chdir, nullcontext
from pathlib import Path
from typing import Any

from doit import cmd_help
from doit.cmd_base import DoitCmdBase
from doit.cmdparse import CmdParse, CmdParseError
from doit.dependency import JsonDB
from doit.exceptions import InvalidCommand, InvalidDodoFile, InvalidTask
from doit.task import Task

from gamelode.engine.console import Console, discard
from gamelode.engine.filters import NoSuchTask
from gamelode.engine.guard import exclusive, refuse_unsafe
from gamelode.engine.publish import STATE
from gamelode.engine.settings import VARIABLES
from gamelode.errors import GamelodeError, explained, is_exhaustion

from .. import GAMES, PUBLIC
from .loader import Loader
from .selection import Selection
from .usage import help_text, own_options
from .variables import check_variables, refuse_logins

BAD_REQUEST = 3
"""doit's exit status for an error before any task ran."""
_DOITS_REFUSALS = (InvalidCommand, InvalidDodoFile, InvalidTask, CmdParseError)
_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # as under `| head`; Windows says the latter


class Command(DoitCmdBase):  # type: ignore[misc]
    loader: Loader
    base_options = ()  # doit's `--db-file` and `--backend` would move the records away from `out`
    task_list: list[Task]

    def parse_execute(self, in_args: list[str]) -> Any:
        sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))  # if closed
        _restart_with_utf8_paths()
        gc.set_threshold(50_000)  # planning makes millions of small objects, and hardly any cycles
        atexit.register(gc.freeze)  # nor need the last collection look them all over
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                piped = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
                stream.reconfigure(encoding="utf-8" if piped else None, errors="backslashreplace")
        try:
            refuse_logins(self.loader.arguments)
            if {"-h", "--help"} & {*in_args}:
                print(self.usage(in_args) if self.execute_tasks else self.help(), flush=True)
                return 0
            with self.loader.closing:
                status = super().parse_execute(self._options_first(in_args))
            sys.stdout.flush()  # or Python finds a closed pipe as it exits, and complains
            return status
        except KeyboardInterrupt:
            return 130
        except Exception as error:
            if isinstance(error, OSError) and error.errno in _READER_LEFT and not error.filename:
                discard(sys.stdout)
                return 1
            if not (problem := error if isinstance(error, _DOITS_REFUSALS) else explained(error)):
                raise
            Console().error(str(problem))
            if self.execute_tasks:  # scripts read a run's last line
                Console().say(f"FAILED: {str(problem).splitlines()[0]}")
            return 1 if is_exhaustion(error) else BAD_REQUEST

    def get_backends(self) -> dict[str, type]:
        """doit would look through every installed package for more."""
        return {"json": JsonDB}

    def select(self, words: list[str] | None, *, single: bool = False) -> Selection:
        """Put what the words name in the loader's graph, and refuse the variables that nothing reads."""
        try:
            selection = Selection(self.loader.graph, self.task_list, words, single=single)
        except InvalidCommand as error:
            if (word := error.not_found) in self.loader.cmd_names:
                raise GamelodeError(f"{word} is a command.", f"It comes first: gamelode {word} ...") from None
            known = [*self.loader.stages.public, *self.loader.graph.tasks, *self.loader.cmd_names]
            raise NoSuchTask(word, known) from None
        asked = self.loader.build.asked or ([] if self.execute_tasks else [self.name])
        check_variables(self.loader.build, asked, own_tasks=bool(selection.own))
        return selection

    def locked(self, *, writes: bool = True) -> AbstractContextManager[None]:
        """Only a run may start a new `out`."""
        build = self.loader.build
        self.refuse_sources(build.out)
        is_needed = writes and (self.execute_tasks or (build.out / STATE).exists())
        return exclusive(build.records) if is_needed else nullcontext()

    def refuse_sources(self, place: Path) -> None:
        """Nothing may be written in or around any game's source."""
        refuse_unsafe(place, (path for game in GAMES for path in game.folders(self.loader.build.settings)))

    def usage(self, words: list[str]) -> str:
        return help_text(self._own_tasks([]), self.loader.stages, words, self.bin_name)

    def _own_tasks(self, options: list[str]) -> list[Task]:
        """A look at the user's tasks before doit loads them. Loading enters their file's folder."""
        with chdir(os.curdir):
            self.loader.setup({**self.cmdparser.parse(options)[0], **self.opt_vals})
            return self.loader.own_tasks(self, [])

    def _options_first(self, arguments: list[str]) -> list[str]:
        """doit would take the `-n 2` of `feed -n 2` for the task's option."""
        for name in VARIABLES:  # getopt would take `--out` for `--output-file`, and empty that file
            if any(argument.partition("=")[0] == f"--{name}" for argument in arguments):
                raise GamelodeError(f"There is no option --{name}.", f"It is a variable: write {name}=VALUE.")
        end = arguments.index("--") if "--" in arguments else len(arguments)
        options, words, rest = list[str](), list[str](), arguments[:end]
        while rest:
            may_be_own = words and words[-1].partition(":")[0] not in PUBLIC and rest[0].startswith("-")
            own = self._own_tasks(options) if may_be_own and self.execute_tasks else ()
            its = CmdParse([option for task in own if task.name == words[-1] for option in own_options(task)])
            parser = CmdParse([*its.options, *self.cmdparser.options])
            try:
                found, rest = getopt.getopt(rest, parser.get_short(), [*dict.fromkeys(parser.get_long())])
            except getopt.GetoptError as error:
                hint = f"`gamelode help {self.name}` lists the options."
                raise GamelodeError(f"Cannot read the options: {error}.", hint) from None
            for flag, value in found:
                is_switch = parser.get_option(flag)[0].type is bool
                typed = [flag, value] if value else [flag if is_switch else f"{flag}="]
                (words if its.get_option(flag)[0] else options).extend(typed)
            words, rest = words + rest[:1], rest[1:]
        return options + words + arguments[end:]


class Help(Command, cmd_help.Help):  # type: ignore[misc]
    def execute(self, params: Any, args: list[str]) -> Any:
        if args and args[0] in self.cmds:
            return super().execute(params, args[:1])
        self.loader.setup(params)
        stages, own = self.loader.stages, self.loader.own_tasks(self, [])
        for name in (name for name in args if not stages.get(name) and all(it.name != name for it in own)):
            raise NoSuchTask(name, [*stages.public, *(task.name for task in own), *self.cmds])
        print(help_text(own, stages, args, self.bin_name))
        return 0


class Inapplicable(Command):
    """`pyproject.toml` puts it in the place of those of doit's commands that have no meaning here."""

    doc_purpose = "does not apply to gamelode"

    def parse_execute(self, in_args: list[str]) -> int:
        raise InvalidCommand("dumpdb, ignore, reset-dep and strace do not apply to gamelode. See `info`.")


def _restart_with_utf8_paths() -> None:
    """Hangul file names cannot be written under a legacy Linux locale. The console keeps its encoding."""
    if sys.getfilesystemencoding() != "utf-8" and os.name == "posix":
        if sys.stdout.isatty():
            os.environ.setdefault("PYTHONIOENCODING", sys.stdout.encoding)
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
