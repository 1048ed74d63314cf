import os
import signal
import time
from functools import partial
from pathlib import Path

from gamelode.build.step import Stage, Step
from gamelode.errors import FormatError, NoSource
from gamelode.files import Folder


def shout(build):
    """Copy each text file in capitals, then publish them all, joined."""
    if not Path(build.settings.source).is_dir():
        raise NoSource("The source is not a folder.")
    files = Folder(Path(build.settings.source), build.digests).under(suffix=".txt")
    steps = [
        Step(
            file.name[:-4],
            partial(copy, file),
            {"text": file.digest},
            timeout=1 if file.name == "slow.txt" else None,
        )
        for file in files
    ]
    made = build.make(build.filter(Stage("shout", steps, stamp=("loud/_stage.json", {}))))
    if not made.failed and not build.filtered:
        targets = [f"loud/{file.name}" for file in files]
        build.make(Stage("shout_joined", [Step("", partial(join, targets), {"names": repr(targets)})]))


def copy(file, job):
    """A file whose text is an instruction makes its step misbehave."""
    text = file.read()
    command, _, argument = text.decode().partition(" ")
    if command == "bad":
        raise FormatError(file.name, "it is bad.", 0)
    job.write(f"loud/{file.name}", text.upper())
    if command == "die" or (command == "die-once" and not os.path.exists(argument)):
        Path(argument).touch()
        os.kill(os.getpid(), signal.SIGTERM)
    if command == "wait":
        Path(f"{argument}.waiting").write_text(str(os.getpid()))
        while not os.path.exists(argument):
            time.sleep(0.01)


def join(targets, job):
    joined = b"".join(job.read(target) for target in targets)
    job.publish("api", {"a": joined, "b": joined})
