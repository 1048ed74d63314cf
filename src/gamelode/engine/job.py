"""A task at work: its way to write outputs, and to say what it read and what went wrong."""

import os
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import orjson
import xxhash

from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Output, Record, Records, log_paths
from gamelode.errors import FormatError, GamelodeError, explained
from gamelode.reading.cursor import Bytes
from gamelode.reading.fingerprint import ABSENT, digest, digest_file, signature

BUG = "This is a bug in gamelode; please report it."
_BLOCK = 1 << 20
_PUBLISHED = "published"


@dataclass
class Job:
    """All that a worker needs to run one task, and the `job` argument of that task's action.

    Targets are "/"-separated paths under `out`; pass a name from the game through `portable` first.
    A task's outputs are what it writes or keeps. Those of its last run that it neither writes nor
    keeps are deleted.
    """

    stage: str
    name: str
    action: Callable[..., object]
    record: Record = field(default_factory=Record)
    """It comes with the code and the inputs, and the run fills in the rest."""
    previous: dict[str, Output] = field(default_factory=dict)
    trust_previous: bool = True
    timeout: float | None = None
    hidden: tuple[str, ...] = ()
    """Paths that `read` takes for absent, each ending in "/". See `Build.hide`."""

    def run(self, out: OutFolder) -> Record:
        self.out, self._folder, record = out.root, out, self.record
        self._expected, self._carried = set[str](), _published(self.previous)
        try:
            record.result = self.action(job=self)
        except FormatError as error:
            self.fail(error)  # a clean build would not have the old outputs, so they go
        except Exception as error:
            record.errors.append(str(explained(error) or f"{BUG}\n{traceback.format_exc()}"))
            self.keep_rest()
        record.state = "failed last time" if record.errors else "done"
        record.left_old = not self._carried.keys() <= record.outputs.keys()
        record.outputs = self._carried | record.outputs
        return record

    def abandoned(self, problem: str, *, bad_input: bool = False) -> Record:
        """The record of a task that never answered. Bad input costs it its old outputs, as in `run`."""
        kept = _published(self.previous) if bad_input else self.previous
        return Record("failed last time", errors=[problem], left_old=bool(kept), outputs=kept)

    def write(self, target: str, data: Bytes, made_from: str = "") -> None:
        """Write an output, unless it already holds these bytes. `made_from` is for `reuse`."""
        created = self._folder.create(target, data) if target in self._expected else None
        if not created:
            log_paths(self._folder, self.stage, () if target in self.previous else [target])
            self._folder.write(target, data)
        self._own(target, digest(data), made_from and self.record.code + made_from, created)

    def expect(self, targets: Iterable[str]) -> None:
        """Name many small outputs ahead, so that the new ones can be written in place.

        One that a kill or a full disk leaves half written has no owner, and the next sweep deletes it.
        """
        self._expected = {target for target in targets if target not in self.previous}
        log_paths(self._folder, self.stage, self._expected)

    def write_json(self, target: str, value: object, *, indent: bool = False) -> None:
        options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS | (orjson.OPT_INDENT_2 if indent else 0)
        self.write(target, orjson.dumps(value, option=options))

    def scratch(self) -> Path:
        """An unused path at which to make a file too large to hold in memory, for `adopt`."""
        return Path(self._folder.scratch())

    def adopt(self, target: str, scratch: Path) -> None:
        log_paths(self._folder, self.stage, () if target in self.previous else [target])
        self._own(target, self._folder.adopt(target, str(scratch)), "")

    def publish(self, folder: str, files: Mapping[str, bytes], earlier: Iterable[str] = ()) -> None:
        """Replace our files in a top-level folder at once. They stay, whatever fails, until the next time.

        Any other file in it is the user's, and is kept. `earlier` names the files that the folder itself
        shows to be ours, since the records may have been lost.
        """
        ours = {target.removeprefix(f"{folder}/") for target in self.previous}.union(earlier)
        theirs = self._folder.files_in(folder) - ours
        for name in sorted(theirs & files.keys()):
            if digest_file(path := self.out / folder / name) != digest(files[name]):
                raise GamelodeError(f"{path} was not written by gamelode.", "Move it away, and run again.")
        self._folder.swap(folder, files, kept=theirs)
        self._carried = {name: it for name, it in self._carried.items() if not name.startswith(f"{folder}/")}
        for name, data in files.items():
            self._own(f"{folder}/{name}", digest(data), _PUBLISHED)

    def reuse(self, target: str, made_from: str) -> bool:
        """Keep an output if it is intact and was made from the same input by the same code.

        This gives a task that covers a whole folder a fingerprint per entry.
        """
        output = self.previous.get(target)
        if not (output and self.trust_previous and output.made_from == self.record.code + made_from):
            return False
        if intact := output.checked(self._folder.path(target)):
            self.record.outputs[target] = intact
        return bool(intact)

    def keep_rest(self) -> None:
        """Keep the last run's other outputs as they are, as a task narrowed by `only=` must."""
        self._carried = self.previous

    def read(self, target: str) -> bytes | None:
        """Another task's output, or None. The task then depends on it, or on its absence."""
        data = b"".join(self.stream(target))
        return None if self.record.read[target] == ABSENT else data

    def stream(self, target: str) -> Iterator[bytes]:
        """As `read`, in blocks, for a file too large to hold. Take them all."""
        self.record.read[target] = ABSENT
        if f"{target}/".startswith(self.hidden):
            return
        with suppress(FileNotFoundError), open(self._folder.path(target), "rb") as file:
            hasher = xxhash.xxh3_64()
            while block := file.read(_BLOCK):
                hasher.update(block)
                yield block
            self.record.read[target] = hasher.hexdigest()

    def written(self, stage: str) -> dict[str, str]:
        """An earlier stage's outputs, with their fingerprints. Only its inputs tell if they change."""
        with closing(Records(self._folder)) as records:
            return records.written(stage)

    def saw(self, name: str, fingerprint: str) -> None:
        """Depend on a source entry found while running (`ABSENT` if missing). See `consulted`."""
        self.record.seen[name] = fingerprint

    def warn(self, text: str) -> None:
        self.record.warnings.append(text)

    def fail(self, error: GamelodeError) -> None:
        """Fail the task, but go on and keep what it writes. It runs again next time."""
        self.record.errors.append(str(error))

    def _own(self, target: str, fingerprint: str, made_from: str, stat: os.stat_result | None = None) -> None:
        stat = stat or os.lstat(self._folder.path(target))
        self.record.outputs[target] = Output(fingerprint, signature(stat), made_from)


def _published(outputs: dict[str, Output]) -> dict[str, Output]:
    return {target: output for target, output in outputs.items() if output.made_from == _PUBLISHED}
