"""A step at work: its way to write outputs, and to say what it read and what went wrong."""

import os
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import orjson

from gamelode.build.cache import Cache
from gamelode.build.loose import LooseLog
from gamelode.build.record import Output, Record, inspect
from gamelode.cursor import Bytes
from gamelode.errors import FormatError, GamelodeError, explain
from gamelode.fingerprint import ABSENT, digest, signature
from gamelode.publish import OutFolder

_PUBLISHED = "published"


@dataclass(slots=True)
class Order:
    """All that a worker needs to run one step."""

    family: str
    name: str
    action: Callable[["Job"], object]
    code: str
    inputs: dict[str, str]
    previous: dict[str, Output]
    trust_previous: bool = True
    timeout: float | None = None

    def abandoned(self, problem: str, *, bad_input: bool = False) -> "Outcome":
        """The outcome of a step that never answered. Bad input costs it its old outputs, as in `Job.run`."""
        kept = _published(self.previous) if bad_input else self.previous
        return Outcome(Record("failed", outputs=kept), [problem])


@dataclass(slots=True)
class Outcome:
    record: Record
    errors: list[str]
    crashed: bool = False
    """The last error is a traceback."""


class Job:
    """Targets are "/"-separated paths under `out`; pass a name from the game through `portable` first.

    A step's outputs are what it writes or keeps. Those of its last run that it neither writes nor
    keeps are deleted.
    """

    def __init__(self, order: Order, out: OutFolder, loose: LooseLog) -> None:
        self.out = out.root
        self._order = order
        self._folder = out
        self._loose = loose
        self._record = Record(code=order.code, inputs=order.inputs)
        self._errors: list[str] = []
        self._expected: set[str] = set()
        self._carried = _published(order.previous)

    @property
    def cache(self) -> Cache:
        """What the planner remembered, to read."""
        return Cache(self._folder, writable=False)

    def write(self, target: str, data: Bytes, made_from: str = "") -> None:
        """Write an output, unless it already holds these bytes. `made_from` is for `reuse`."""
        created = self._folder.create(target, data) if target in self._expected else None
        if created is None:
            self._announce(target)
            self._folder.write(target, data)
        self._own(target, digest(data), made_from and self._order.code + made_from, created)

    def expect(self, targets: Iterable[str]) -> None:
        """Name many small outputs ahead, so that the new ones can be written in place.

        One that a kill or a full disk leaves half written has no owner, and the next sweep deletes it.
        """
        self._expected = {target for target in targets if target not in self._order.previous}
        self._loose.add(self._order.family, self._expected)

    def write_json(self, target: str, value: object, *, indent: bool = False) -> None:
        options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS | orjson.OPT_INDENT_2 * indent
        self.write(target, orjson.dumps(value, option=options))

    def scratch(self) -> Path:
        """An unused path at which to make a file too large to hold in memory, for `adopt`."""
        return Path(self._folder.scratch())

    def adopt(self, target: str, scratch: Path, made_from: str = "") -> None:
        self._announce(target)
        self._own(
            target, self._folder.adopt(target, str(scratch)), made_from and self._order.code + made_from
        )

    def publish(self, folder: str, files: Mapping[str, bytes]) -> None:
        """Replace a top-level folder at once. It then stays, whatever fails, until it is published again."""
        outputs = {f"{folder}/{name}": [digest(data), "", _PUBLISHED] for name, data in files.items()}
        self._loose.claim(self._order.family, self._order.name, outputs)
        self._folder.swap(folder, files)
        self._carried = {
            name: kept for name, kept in self._carried.items() if not name.startswith(f"{folder}/")
        }
        for target, (fingerprint, *_) in outputs.items():
            self._own(target, fingerprint, _PUBLISHED)

    def reuse(self, target: str, made_from: str) -> bool:
        """Keep an output if it is intact and was made from the same input by the same code.

        This gives a step that covers a whole folder a fingerprint per entry.
        """
        output = self._order.previous.get(target)
        if not (output and self._order.trust_previous and output[2] == self._order.code + made_from):
            return False
        if inspect(self._folder.path(target), output) in ("missing", "damaged"):
            return False
        self._record.outputs[target] = output
        return True

    def keep_rest(self) -> None:
        """Keep the last run's other outputs as they are, as a step narrowed by `only=` must."""
        self._carried = self._order.previous

    def read(self, target: str) -> bytes | None:
        """An earlier stage's output, or None. The step then depends on it, or on its absence."""
        try:
            data = (self.out / target).read_bytes()
        except FileNotFoundError:
            self._record.read[target] = ABSENT
            return None
        self._record.read[target] = digest(data)
        return data

    def saw(self, name: str, fingerprint: str) -> None:
        """Depend on a source entry found while running (`ABSENT` if missing). See `Stage.lookup`."""
        self._record.seen[name] = fingerprint

    def warn(self, text: str) -> None:
        self._record.warnings.append(text)

    def fail(self, error: GamelodeError) -> None:
        """Fail the step, but go on and keep what it writes. It runs again next time."""
        self._errors.append(str(error))

    def run(self) -> Outcome:
        crashed = False
        try:
            self._record.result = self._order.action(self)
        except FormatError as error:
            self.fail(error)  # a clean build would not have the old outputs, so they go
        except (GamelodeError, OSError, MemoryError) as error:
            self.fail(explain(error))
            self.keep_rest()
        except Exception:
            self._errors.append(f"This is a bug in gamelode; please report it.\n{traceback.format_exc()}")
            crashed = True
            self.keep_rest()
        self._record.state = "failed" if self._errors else "done"
        self._record.outputs = self._carried | self._record.outputs
        return Outcome(self._record, self._errors, crashed)

    def _announce(self, target: str) -> None:
        if target not in self._order.previous:
            self._loose.add(self._order.family, [target])

    def _own(self, target: str, fingerprint: str, made_from: str, stat: os.stat_result | None = None) -> None:
        stat = stat or os.lstat(self._folder.path(target))
        self._record.outputs[target] = [fingerprint, signature(stat), made_from]


def _published(outputs: dict[str, Output]) -> dict[str, Output]:
    return {target: output for target, output in outputs.items() if output[2] == _PUBLISHED}
