import subprocess
import time
from pathlib import Path

import pytest

from tests.project import ROOT, Project


class Toy(Project):
    """The graph of toy/, over a folder of text files."""

    dodo = Path(__file__).parent / "toy" / "dodo.py"

    def __init__(self, folder):
        super().__init__(folder)
        self.source = folder / "source"
        self.put(a="one", b="two", c="three")

    def put(self, **texts):
        self.source.mkdir(exist_ok=True)
        for name, text in texts.items():
            (self.source / f"{name}.txt").write_text(text)

    def command(self, *arguments, **variables):
        python, module, doit, *rest = super().command(*arguments, **{"source": self.source} | variables)
        return (
            [python, module, doit, *rest, "-f", str(self.dodo)]
            if rest[0] == "-v"
            else [python, module, doit, "-f", str(self.dodo), *rest]
        )

    def start_until_waiting(self):
        """Start a run with one worker, and return it and the worker's id once task `c` is under way."""
        self.gate = self.folder / "gate"
        self.put(c=f"wait {self.gate}")
        command = self.command("shout", "-n", "1")
        process = subprocess.Popen(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        while process.stdout.readline().strip() != ".  shout:c":  # a reporter hears of it as it starts
            assert process.poll() is None
        marker = self.folder / "gate.waiting"
        while not (marker.exists() and marker.read_text()):
            assert process.poll() is None
            time.sleep(0.01)
        return process, int(marker.read_text())


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path / "project")
