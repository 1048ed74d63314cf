"""Runs the real command line against a temporary out folder."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Records of a run, which an incremental build need not share with a clean one.
_EXEMPT = ("manifest.json", ".gamelode/", "baseline/", "build/diff", "raw/cdn/")
_GENERATED_AT = re.compile(rb'"generatedAt": ?"[^"]*"')


@dataclass
class Run:
    status: int
    output: str
    """Standard output and error together, without the lines that name tasks."""
    executed: list[str]
    """The tasks that ran, sorted."""

    @property
    def last_line(self):
        return self.output.splitlines()[-1]


class Project:
    def __init__(self, folder: Path):
        self.folder = folder
        self.out = folder / "out"
        self.config = folder / "config.json"
        self._clean_builds = count()
        folder.mkdir(parents=True, exist_ok=True)
        self.config.write_text("{}")

    def configure(self, **settings):
        self.config.write_text(json.dumps(settings))

    def command(self, *arguments, **variables):
        """The command line, for a test that must start the process itself, in `ROOT`."""
        variables = {"out": self.out, "config": self.config} | variables
        builds = arguments and arguments[0] not in ("list", "clean", "info", "forget", "help")
        verbose = ["-v", "2"] if builds else []
        named = [f"{name}={value}" for name, value in variables.items()]
        return [sys.executable, "-m", "doit", *verbose, *arguments, *named]

    def doit(self, *arguments, ok=True, env=None, **variables) -> Run:
        """Run doit. It must succeed, or with `ok=False` fail, and never with a traceback."""
        status, text = self._execute(self.command(*arguments, **variables), env)
        assert "Traceback" not in text, text
        assert (status == 0) == ok, text
        lines = text.splitlines()
        executed = sorted(line[3:] for line in lines if line.startswith(".  "))
        return Run(status, "\n".join(line for line in lines if not line.startswith(".  ")), executed)

    def _execute(self, command, env):
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
        done = subprocess.run(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=240
        )
        return done.returncode, done.stdout.decode(errors="replace")

    def json(self, target):
        return json.loads((self.out / target).read_bytes())

    def files(self, folder="", out=None) -> dict[str, bytes]:
        """The outputs under a folder that must equal a clean build's, by path under out."""
        out = out or self.out
        paths = {
            path.relative_to(out).as_posix(): path for path in (out / folder).rglob("*") if path.is_file()
        }
        return {
            name: _GENERATED_AT.sub(b"", path.read_bytes())
            for name, path in sorted(paths.items())
            if folder or not name.startswith(_EXEMPT)
        }

    def clean_build(self, *arguments, **variables) -> dict[str, bytes]:
        """`files()` of the same command in an empty out folder."""
        out = self.folder / f"clean{next(self._clean_builds)}"
        self.doit(*arguments, **variables | {"out": out})
        return self.files(out=out)
