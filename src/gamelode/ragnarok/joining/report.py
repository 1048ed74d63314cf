"""The report of `ro_tables`: a few lines for the console, and all the details in `tables.md`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from gamelode.ragnarok.joining.harvest import Harvest
from gamelode.ragnarok.joining.joins import joins
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.precedence import NEITHER, edition, is_named, stem, tree
from gamelode.ragnarok.tables.providers import ITEMS
from gamelode.ragnarok.tables.remarks import Cause, Remark
from gamelode.ragnarok.tables.scripts import Ran

REPORT = "ragnarok/tables.md"

_HEADINGS: dict[Cause, str] = {
    "code page": "Code pages",
    "encoding": "Strings that cannot be decoded",
    "needed": "Failures that the joined data suffers from",
    "failure": "Scripts that cannot run",
    "missing file": "Files that a script names and the client lacks",
    "main": "Scripts whose main() stopped early",
    "left out": "Records that are left out",
    "picture": "Pictures that cannot be read, and are not linked",
    "nil key": "Entries skipped because an id table lacks their key",
    "game call": "Calls to the game's executable",
    "loss": "Values that JSON cannot hold",
}
_NOT_WARNED_OF = ("code page", "needed", "game call")
"""The first and the last are usual in a healthy client. The second have been shown as errors."""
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
            if cause in _NOT_WARNED_OF or not (remarks := self._remarks.get(cause)):
                continue
            count = f"{heading}: {sum(remark.weight for remark in remarks):,}."
            if cause == "encoding":
                worst = max(remarks, key=lambda remark: remark.weight)
                yield f"{count} {_short(worst.text)}"
            else:
                yield f"{count} {'The first: ' if remarks[1:] else ''}{_short(remarks[0].text)}"

    def sources(self) -> Iterator[str]:
        """Where records came from, if there was a choice."""
        for kind, join in joins().values():
            if not self._harvest.lost(join) and (source := self._source(kind.many.capitalize(), join)):
                yield source

    def _source(self, subject: str, join: Join) -> str:
        inventory, kept, is_items = self._inventory, self._harvest.kept, ITEMS in join.listings
        text, item_info = inventory.texts.get(join.text), inventory.item_info
        table = next((table for table in join.listings if table in kept), None)
        if table is None:
            if is_items and item_info and not (text and inventory.choices.prefers(text.name)):
                instead = ", so they come from the text tables" if text else ""
                return f"{item_info.name} gives no items{instead}. iteminfo= can name another itemInfo file."
            return f"{subject} come from the text in {text.name}." if text else ""
        script = kept[table][0]
        source, advice = f"{subject} come from {script}", []
        failed = [it for it in self._harvest.schedule.best(table) if it != script and it in self._unclean]
        if is_items and inventory.variants[1:]:
            source += f", one of {len(inventory.variants)} itemInfo files"
            advice += [] if text else ["see iteminfo="]
        elif not is_items and (other := self._other_edition(table, script, join.listings[table])):
            advice.append(f"prefer={stem(other)} reads {other}")
        if text:
            advice.append(f"{'iteminfo=text' if is_items else f'prefer={join.text}'} reads the text instead")
        if inventory.choices.loads(script):
            source += f", which {inventory.choices.executable} loads"
        if failed:
            source += f", since {failed[0]} cannot run"
        if advice:
            return f"{source}; {', and '.join(advice)}."
        return f"{source}." if failed else ""

    @cached_property
    def _unclean(self) -> set[str]:
        return {name for name, ran in self._harvest.runs.items() if not ran["clean"]}

    def _other_edition(self, table: str, script: str, usual: str) -> str | None:
        """Another script that the executable may be patched to load, such as a server's own."""
        for other in self._harvest.schedule.providers.setters.get(table, ()):
            variant = tree(other) == NEITHER and is_named(other, usual) and edition(other) != edition(script)
            if variant and other not in self._unclean:
                return other
        return None

    def totals(self) -> str:
        setters = self._harvest.setters
        conflicts = sum(bool(self._harvest.rivals(table)) for table in setters)
        return f"{len(setters):,} tables, {conflicts:,} of them set by several scripts"

    def render(self) -> bytes:
        runs, item_info = self._harvest.runs, self._inventory.item_info
        worked = {script for script, ran in runs.items() if ran["order"]}
        order = dict.fromkeys(script for ran in runs.values() for script in ran["order"] if script in worked)
        sections = {
            "Sources": [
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
                f"{_code(table)}: {_code(scripts[0])} wins over {_listed(rivals)}"
                for table, scripts in sorted(self._harvest.setters.items())
                if (rivals := self._harvest.rivals(table))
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
