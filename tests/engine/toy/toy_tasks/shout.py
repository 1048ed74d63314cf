import os
import signal
import time
from pathlib import Path

from gamelode.engine.stage import KEEP_OTHERS, Stage
from gamelode.errors import FormatError, NoSource
from gamelode.reading.files import Folder


@Stage("Toys", "source only limit", then=["shout_joined"], outputs=["loud"])
def task_shout(build):
    """Copy each text file in capitals, then publish them all, joined"""
    if not Path(build.settings.source).is_dir():
        raise NoSource("The source is not a folder.")
    for text in Folder(Path(build.settings.source), build.digests).under(suffix=".txt"):
        yield {
            "name": text.name[:-4],
            "actions": [(copy, [text])],
            "targets": [f"loud/{text.name}"],
            "meta": {"timeout": 1 if text.name == "slow.txt" else None},
        }


@Stage(outputs=["api"])
def task_shout_joined(build):
    yield KEEP_OTHERS
    if not build.outcomes["shout"].failed and not build.filtered:
        names = Folder(Path(build.settings.source)).names()
        yield {"actions": [(join, [[f"loud/{name}" for name in names]])], "targets": ["api"]}


def copy(text, job):
    """A file whose text is an instruction makes its step misbehave."""
    file, text = text, text.read()
    command, _, argument = text.decode().partition(" ")
    if command == "bad":
        raise FormatError(file.name, "it is bad.", 0)
    job.write(f"loud/{file.name}", text.upper())
    if command == "die" or (command == "die-once" and not os.path.exists(argument)):
        Path(argument).touch()
        os.kill(os.getpid(), signal.SIGTERM)
    while command == "spin":
        pass
    if command == "sleep":
        time.sleep(1.6)
    if command == "wait":
        Path(f"{argument}.waiting").write_text(str(os.getpid()))
        while not os.path.exists(argument):
            time.sleep(0.01)


def join(targets, job):
    joined = b"".join(job.read(target) for target in targets)
    job.publish("api", {"a": joined, "b": joined})
