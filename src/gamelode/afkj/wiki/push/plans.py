"""Works out what a push would do to one page or file. Nothing here writes."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.push.checkpoints import Checkpoints
from gamelode.afkj.wiki.push.client import Wiki
from gamelode.afkj.wiki.push.documents import Calls, Values, Whole, document, shuts_out
from gamelode.afkj.wiki.push.history import Past, bases_after, read_past
from gamelode.afkj.wiki.push.merge import merge
from gamelode.afkj.wiki.push.missing import data_with_pictures, pictures_in_data, supplemented
from gamelode.afkj.wiki.push.reading import Live
from gamelode.afkj.wiki.push.selection import Selection
from gamelode.afkj.wiki.push.summaries import Summary, describe, read_summary

_FILES = 6
"""The namespace."""
_UPCOMING = "Upcoming"
DELETED, PROTECTED = "it was deleted on the wiki", "it is protected"


class Left(Exception):
    """A page or file is not ours to change, for this reason."""


@dataclass
class Plan:
    live: Live
    outcome: str = "unchanged"
    summary: Summary | None = None
    """Of the edit or upload to make."""
    replaces: Summary | None = None
    """Of our last one."""
    picture: Path | None = None
    text: str = ""
    document: Whole | Calls | None = None
    past: Past | None = None
    """As it will be afterwards."""
    history_tells: bool = True
    """Whether another machine could work out `past` from the page's history."""
    clashes: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    placeless: list[str] = field(default_factory=list)
    """The templates that have values to show, and no place on the page."""
    reason: str = ""
    """Why it is left alone."""


class Planner:
    def __init__(
        self, wiki: Wiki, selection: Selection, checkpoints: Checkpoints, data_pages: Iterable[Live]
    ) -> None:
        self._wiki, self._selection, self._checkpoints = wiki, selection, checkpoints
        self._titles = {page.title for page, _ in selection.pages}
        self._data_pictures = pictures_in_data((live.text for live in data_pages), selection.missing_files)

    def file(self, path: Path, live: Live) -> Plan:
        if live.upload.get("sha1") == hashlib.sha1(path.read_bytes(), usedforsecurity=False).hexdigest():
            return Plan(live)
        if live.redirected or live.namespace != _FILES:
            raise Left(f"it leads to {live.title}" if live.redirected else "the wiki takes no such name")
        if live.deleted:
            raise Left(DELETED)
        last = read_summary(live.upload.get("comment", ""))
        if live.upload and not last:
            raise Left("an editor uploaded another picture")
        self._check_welcome(live)
        summary = Summary(self._selection.version, "from the game's files")
        return Plan(live, "uploaded", summary, last, picture=path)

    def page(self, page: Page, text: str, live: Live) -> Plan:
        if page.kind == "scaffolding" and (live.id or live.redirected):
            return Plan(live)
        if live.namespace != page.namespace and not live.redirected:
            raise Left("the wiki has no Scribunto" if page.namespace else "the wiki takes no such title")
        if live.deleted:
            raise Left(DELETED)
        if live.redirected and (live.id is None or live.title in self._titles):
            raise Left(f"it leads to {live.title}")
        if page.model == "json":
            text = data_with_pictures(text, self._data_pictures)
        ours = document(page, text, self._wiki.parser)
        if live.id is not None:
            return self._update(page, ours, live, live.id)
        self._check_welcome(live)
        summary = Summary(self._selection.version, "new page")
        text = ours.changed(text, self._status(page, ours))
        past = None if page.kind == "scaffolding" else Past(ours.values(text), True, summary)
        return Plan(live, "created", summary, text=text, document=ours, past=past)

    def _update(self, page: Page, ours: Whole | Calls, live: Live, number: int) -> Plan:
        if isinstance(ours, Calls) and not ours.is_about_the_same(live.text, redirected=live.redirected):
            raise Left(f"it leads to {live.title}" if live.redirected else "it does not have our infobox")
        theirs, status = ours.values(live.text), self._status(page, ours)
        if read_summary(live.comment) and _agree(ours.ours | status, theirs):
            return Plan(live)
        past = read_past(self._wiki, live, ours, self._checkpoints.of(number))
        if isinstance(ours, Whole) and live.redirected and not past.summary:
            raise Left(f"it leads to {live.title}")

        selection = self._selection
        takeover = page.title in selection.taken_over
        there = theirs if takeover else past.bases
        wanted = supplemented(ours.ours, there, selection.missing_files, complete=selection.complete) | status
        # The wiki's editors set `Upcoming` too, and mean it to go on the day.
        bases = {key: _UPCOMING for key in status if theirs.get(key) == _UPCOMING} | past.bases
        merged = merge(wanted, theirs, bases, takeover=takeover)
        text = ours.changed(live.text, merged.changes, our_layout=past.our_layout)
        now = ours.values(text)
        made = {key: value for key, value in merged.changes.items() if now.get(key, "") == value}
        unmade = merged.changes.keys() - made.keys()
        new_bases = past.bases | {key: base for key, base in merged.bases.items() if key not in unmade}

        plan = Plan(live, text=text, document=ours, clashes=merged.clashes, kept=merged.kept)
        plan.placeless = ours.lacking(text, unmade) if isinstance(ours, Calls) else []
        told = past.bases
        if text != live.text:
            self._check_welcome(live)
            if isinstance(ours, Calls):
                self._check_parse(live.text, text, theirs, now, made)
            mixed = any(now.get(key) and now[key] != value for key, value in wanted.items())
            plan.summary = Summary(selection.version, describe(made, theirs), mixed)
            plan.outcome, plan.replaces = "edited", past.summary
            told = bases_after(past.bases, plan.summary, theirs, now)
        plan.past = replace(past, bases=new_bases, summary=plan.summary or past.summary)
        plan.history_tells = _agree(new_bases, told) and _agree(told, new_bases)
        return plan

    def _status(self, page: Page, ours: Whole | Calls) -> dict[str, str]:
        """A hero's `type`, which depends on today's date, and so cannot be the build's to decide."""
        if not (isinstance(ours, Calls) and page.upcomingUntil):
            return {}
        key = f"{ours.infobox}|type"
        if ours.ours.get(key, "") not in ("", _UPCOMING):
            return {}  # the user's template has another use for it
        return {key: _UPCOMING if self._selection.today < page.upcomingUntil else ""}

    def _check_welcome(self, live: Live) -> None:
        if live.protected:
            raise Left(PROTECTED)
        if shuts_out(live.text, self._wiki.names, self._wiki.parser):
            raise Left("it asks bots to stay away")

    def _check_parse(self, old: str, new: str, theirs: Values, now: Values, made: Mapping[str, str]) -> None:
        """The wiki must read the page as we do, and the edit must disturb no other value."""
        parser = self._wiki.parser
        scopes = {*parser.scopes(old), *parser.scopes(new)}
        if not _agree({**theirs, **made}, now) or not all(
            parser.agrees(scope, self._wiki.parse_tree(scope)) for scope in scopes
        ):
            raise Left("its markup is too unusual to edit safely")


def _agree(wanted: Values, found: Values) -> bool:
    """A parameter that is absent equals one that is blank."""
    return all(found.get(key, "") == value for key, value in wanted.items())
