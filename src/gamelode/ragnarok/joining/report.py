"""The report of `ro_tables`: a few lines for the console, and all the details in `tables.md`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gamelode.ragnarok.joining.harvest import Harvest
from gamelode.ragnarok.joining.joins import joins
from gamelode.ragnarok.tables.providers import ITEMS
from gamelode.ragnarok.tables.remarks import Cause, Remark
from gamelode.ragnarok.tables.scripts import Ran

REPORT = "ragnarok/tables.md"

_HEADINGS: dict[Cause, str] = {
    "encoding": "Strings that cannot be decoded",
    "needed": "Failures that the joined data suffers from",
    "failure": "Scripts that cannot run",
    "missing file": "Files that a script names and the client lacks",
    "main": "Scripts whose main() stopped early",
    "left out": "Records that do not fit their schema",
    "picture": "Pictures that cannot be read, and are not linked",
    "nil key": "Entries skipped because an id table lacks their key",
    "game call": "Calls to the game's executable",
    "loss": "Values that JSON cannot hold",
}
_FAILURES_SHOWN = 6
_WIDTH = 240


class Report:
    def __init__(self, harvest: Harvest, remarks: Iterable[Sequence[Any]]) -> None:
        self._harvest, self._inventory = harvest, harvest.inventory
        self._remarks: dict[Cause, list[Remark]] = defaultdict(list)
        for remark in dict.fromkeys(Remark(*fields) for fields in remarks):  # several joins read one file
            self._remarks[remark.cause].append(remark)

    def warnings(self) -> Iterator[str]:
        """One warning for each cause of remarks. Errors have been shown already."""
        if warning := self._inventory.choices.warning:
            yield warning
        for cause, heading in _HEADINGS.items():
            if cause == "needed" or not (remarks := self._remarks.get(cause)):
                continue
            count = f"{heading}: {sum(remark.weight for remark in remarks):,}."
            if cause == "encoding":
                worst = max(remarks, key=lambda remark: remark.weight)
                yield " ".join(filter(None, [count, worst.advice, _short(worst.text)]))
            elif cause == "failure":
                yield "\n".join([count, *(_short(remark.text) for remark in remarks[:_FAILURES_SHOWN])])
            else:
                yield f"{count} {'The first: ' if remarks[1:] else ''}{_short(remarks[0].text)}"

    def sources(self) -> Iterator[str]:
        """Where records came from, if there was a choice."""
        variants, item_info = self._inventory.variants, self._inventory.item_info
        for kind, join in joins().values():
            if not join.text or self._harvest.lost(join):
                continue
            subject, text, is_items = (
                kind.many.capitalize(),
                self._inventory.texts.get(join.text),
                ITEMS in join.listings,
            )
            script = next(
                (self._harvest.kept[it][0] for it in join.listings if it in self._harvest.kept), None
            )
            if script and (text or (is_items and variants[1:])):
                among = f", one of {len(variants)} itemInfo files" if is_items and variants[1:] else ""
                other = "iteminfo=text" if is_items else f"prefer={join.text}"
                yield f"{subject} come from {script}{among}; " + (
                    f"{other} reads the text instead." if text else "see iteminfo=."
                )
            elif (
                not script
                and is_items
                and item_info
                and not (text and self._inventory.choices.prefers(text.name))
            ):
                instead = ", so they come from the text tables" if text else ""
                yield f"{item_info.name} gives no items{instead}. iteminfo= can name another itemInfo file."
            elif text:
                yield f"{subject} come from the text in {text.name}."

    def totals(self) -> str:
        setters = self._harvest.setters
        conflicts = sum(len(scripts) > 1 for scripts in setters.values())
        return f"{len(setters):,} tables, {conflicts:,} of them set by several scripts"

    def render(self) -> bytes:
        runs, item_info = self._harvest.runs, self._inventory.item_info
        worked = {script for script, ran in runs.items() if ran["order"]}
        order = dict.fromkeys(script for ran in runs.values() for script in ran["order"] if script in worked)
        sections = {
            "Sources": [
                f"Text is read as {_code(self._inventory.choices.encoding)}.",
                *map(_code, filter(None, [self._inventory.choices.warning, *self.sources()])),
                *(
                    f"{_code(it.name)} is not run on its own"
                    for it in self._inventory.variants
                    if it != item_info
                ),
            ],
            **{
                heading: [
                    _code(it.text) + (f" {_code(it.advice)}" if it.advice else "")
                    for it in self._remarks[cause]
                ]
                for cause, heading in _HEADINGS.items()
            },
            "Conflicts": [
                f"{_code(table)}: {_code(scripts[0])} wins over {_listed(scripts[1:])}"
                for table, scripts in sorted(self._harvest.setters.items())
                if len(scripts) > 1
            ],
            "Load order": [_loaded(script, runs[script]) for script in order],
        }
        lines = ["# Client tables"]
        for title, items in sections.items():
            if items:
                lines += ["", f"## {title}", "", *(f"- {item}" for item in items)]
        return "\n".join([*lines, ""]).encode()


def _short(text: str) -> str:
    line = text.partition("\n")[0]
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH]}..."


def _code(text: str) -> str:
    """Names come from the client, so they must not be read as Markdown."""
    return "`" + re.sub(r"[`\x00-\x1f]", " ", text) + "`"


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(_code, names))


def _loaded(script: str, ran: Ran) -> str:
    position = ran["order"].index(script)
    before, after = ran["order"][:position], ran["order"][position + 1 :]
    return (
        f"{_code(script)} sets {_listed(ran['tables']) or 'no table'}"
        + (f"; loaded after {_listed(before)}" if before else "")
        + (f"; extended by {_listed(after)}" if after else "")
    )
