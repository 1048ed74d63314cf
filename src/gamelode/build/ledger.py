"""The records of all steps: a journal a family, read only when that family is wanted."""

from contextlib import suppress
from dataclasses import fields
from operator import attrgetter

from gamelode.build.journal import Journal, encode, read_journal
from gamelode.build.record import Record
from gamelode.publish import STATE, OutFolder

_FOLDER = f"{STATE}/steps"
_columns = attrgetter(*(column.name for column in fields(Record)))


class Ledger:
    def __init__(self, out: OutFolder) -> None:
        self.out = out
        self._records: dict[str, dict[str, Record]] = {}
        self._journals: dict[str, Journal] = {}
        self._lengths: dict[str, int] = {}

    def families(self) -> list[str]:
        return sorted(path.stem for path in (self.out.root / _FOLDER).glob("*.jsonl"))

    def records(self, family: str) -> dict[str, Record]:
        if family not in self._records:
            entries = read_journal(self.out.path(_target(family)))
            records: dict[str, Record] = {}
            for entry in entries:
                with suppress(TypeError, ValueError):  # a damaged line only makes its step new again
                    name, *columns = entry
                    if columns:
                        records[name] = Record(*columns)
                    else:
                        records.pop(name, None)
            self._records[family], self._lengths[family] = records, len(entries)
        return self._records[family]

    def put(self, family: str, name: str, record: Record) -> None:
        self.records(family)[name] = record
        self._append(family, [name, *_columns(record)])

    def drop(self, family: str, name: str) -> None:
        del self.records(family)[name]
        self._append(family, [name])

    def discard(self, families: list[str]) -> int:
        """Delete the families' outputs and records. Returns how many files they had."""
        count = 0
        for family in families:
            for name, record in list(self.records(family).items()):
                for target in record.outputs:
                    self.out.remove(target)
                count += len(record.outputs)
                self.drop(family, name)
        return count

    def close(self) -> None:
        """Rewrite each journal that this run wrote to, if much of it is outdated."""
        while self._journals:
            family, journal = self._journals.popitem()
            journal.close()
            records = self._records[family]
            if self._lengths[family] > 1.25 * len(records):
                lines = (encode([name, *_columns(record)]) for name, record in records.items())
                self.out.write(_target(family), b"".join(lines))
                self._lengths[family] = len(records)

    def _append(self, family: str, entry: list[object]) -> None:
        if family not in self._journals:
            self._journals[family] = Journal(self.out, _target(family))
        self._journals[family].append(entry)
        self._lengths[family] += 1


def _target(family: str) -> str:
    return f"{_FOLDER}/{family}.jsonl"
