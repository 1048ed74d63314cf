"""Finds the base of each of a page's values, from our edits in its history and from earlier checkpoints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gamelode.afkj.wiki.pages.dump import IMPORTED
from gamelode.afkj.wiki.push.client import Wiki
from gamelode.afkj.wiki.push.documents import Calls, Values, Whole
from gamelode.afkj.wiki.push.reading import Live, batches, revision_text
from gamelode.afkj.wiki.push.summaries import Summary, read_summary

_DIGITS = re.compile(r"[0-9]+(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Checkpoint:
    """A page's bases, as a push left them."""

    revision: int
    differing: dict[str, str | None]
    """Each base that is not the revision's own value. None is for a value that has no base."""
    our_layout: bool
    summary: str
    """The start of our last edit's, which names its build."""


@dataclass
class Past:
    bases: dict[str, str] = field(default_factory=dict)
    our_layout: bool = False
    """Whether the page began as ours."""
    summary: Summary | None = None
    """That of our last edit."""

    def checkpoint(self, revision: int, values: Values) -> Checkpoint:
        keys = sorted(values.keys() | self.bases.keys())
        differing = {key: self.bases.get(key) for key in keys if self.bases.get(key) != values.get(key)}
        summary = str(Summary(self.summary.version, "")) if self.summary else ""
        return Checkpoint(revision, differing, self.our_layout, summary)


class _Revision(NamedTuple):
    id: int
    parent: int
    summary: Summary | None
    """None if it is an editor's, or hidden."""


def read_past(wiki: Wiki, live: Live, page: Whole | Calls, checkpoints: Sequence[Checkpoint]) -> Past:
    """Any machine's pushes count, and so does `import.xml`. Whatever cannot be read is an editor's."""
    for checkpoint in checkpoints:
        if checkpoint.revision == live.revision:
            return _restored(checkpoint, page.values(live.text))
    line = _lineage(wiki, live)
    ids = {each.id for each in line}
    checkpoints = [each for each in checkpoints if each.revision in ids]
    wanted = {each.revision for each in checkpoints}
    wanted |= {number for each in line if each.summary for number in (each.id, each.parent)}
    texts = {live.revision: live.text} | _texts(wiki, wanted - {0, live.revision})
    states: dict[int, Values] = {0: {}} | {number: page.values(text) for number, text in texts.items()}

    past = Past()
    for revision in line:
        if (after := states.get(revision.id)) is not None:
            if revision.summary:
                _replay(past, revision.summary, states.get(revision.parent), after, page.ours)
                past.our_layout |= revision.parent == 0
            if found := next((each for each in checkpoints if each.revision == revision.id), None):
                past = _restored(found, after)
    return past


def bases_after(bases: Values, summary: Summary, before: Values, after: Values) -> dict[str, str]:
    """What one of our edits shows of the bases. A value that it merged has an editor's words too."""
    written = {
        key: after.get(key, "")
        for key in before.keys() | after.keys()
        if before.get(key) != after.get(key)
        and not (summary.merged and before.get(key, "") not in ("", bases.get(key)))
    }
    return {**bases, **written}


def _replay(past: Past, summary: Summary, before: Values | None, after: Values, ours: Values) -> None:
    if summary.told == IMPORTED:  # which replaces the whole page
        before = {}
    if before is None:  # it is hidden, so only the summary tells which values the edit changed
        old = {key: past.bases.get(key, "") for key in after}
        before = {
            key: old[key] if summary.explains(key, old[key], new) else new for key, new in after.items()
        }
    if past.summary is None and not summary.merged:
        # Our first edit found the rest equal to the game's. Its numbers may have been patched since.
        past.bases = {
            key: value
            for key, value in after.items()
            if _DIGITS.split(value) == _DIGITS.split(ours.get(key, ""))
        } | past.bases
    past.bases, past.summary = bases_after(past.bases, summary, before, after), summary


def _restored(checkpoint: Checkpoint, values: Values) -> Past:
    bases = {key: base for key, base in {**values, **checkpoint.differing}.items() if base is not None}
    return Past(bases, checkpoint.our_layout, read_summary(checkpoint.summary))


def _lineage(wiki: Wiki, live: Live) -> list[_Revision]:
    """The revisions that led to the live one, oldest first. A second import is listed, but led nowhere."""
    parts = wiki.query(pageids=live.id, prop="revisions", rvprop="ids|comment", rvlimit="max")
    listed = {each["revid"]: each for part in parts for each in part["pages"][0].get("revisions", ())}
    line, number = [], live.revision
    while revision := listed.pop(number, None):
        parent = revision.get("parentid", 0)
        line.append(_Revision(number, parent, read_summary(revision.get("comment", ""))))
        if parent and parent not in listed:  # it has been deleted
            parent = max((each for each in listed if each < number), default=0)
        number = parent
    return line[::-1]


def _texts(wiki: Wiki, revisions: set[int]) -> dict[int, str]:
    return {
        revision["revid"]: text
        for batch in batches(sorted(revisions))
        for part in wiki.query(revids=batch, prop="revisions", rvprop="ids|content", rvslots="main")
        for page in part.get("pages", ())
        for revision in page.get("revisions", ())
        if (text := revision_text(revision)) is not None
    }
