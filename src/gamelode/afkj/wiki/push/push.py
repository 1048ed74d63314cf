"""Goes through the pages and files, showing or making each change. It keeps no list of what is left to do:
the wiki itself tells, so a push that was interrupted carries on when it is run again."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from difflib import unified_diff
from functools import partial
from pathlib import Path

from gamelode.afkj.rules.findings import listed
from gamelode.afkj.wiki.index import MARK, Page
from gamelode.afkj.wiki.push.client import Refused, Wiki
from gamelode.afkj.wiki.push.documents import WHOLE, Calls, document, shuts_out
from gamelode.afkj.wiki.push.merge import fingerprint, kept_values, merge, summary
from gamelode.afkj.wiki.push.reading import BATCH, Live, Values, read_pages, read_past
from gamelode.afkj.wiki.push.selection import Selection
from gamelode.engine.console import Console
from gamelode.engine.progress import progress

Agreed = dict[str, dict[str, str]]
"""By page id, the fingerprint of each value that a push left, or found, equal to the game's."""

_FILES = 6
"""The namespace."""
_SINCE_EVER = "2001-01-15T00:00:00Z"
"""As the start of an edit, it makes the wiki refuse to bring back a page that was deleted."""
_LONGEST_SUMMARY = 480
_CONFLICTS = ("editconflict", "articleexists", "missingtitle")
_TRIES = 3
_RESPECTED = {
    "pagedeleted": "it was deleted on the wiki",
    "was-deleted": "it was deleted on the wiki",
    "exists": "someone has just uploaded it",
    **dict.fromkeys(("protectedpage", "protectedtitle", "protectednamespace"), "it is protected"),
    "cascadeprotected": "it is protected",
}


class Left(Exception):
    """A page or file is not ours to change, for this reason."""


class Push:
    def __init__(
        self, wiki: Wiki, selection: Selection, agreed: Agreed, console: Console, *, apply: bool
    ) -> None:
        self.counts: Counter[str] = Counter()
        self._wiki, self._selection, self._agreed, self._console = wiki, selection, agreed, console
        self._apply = apply
        self._placeless: dict[str, list[str]] = defaultdict(list)
        self._mark = f"{MARK} game {selection.version}," if selection.version else MARK

    def run(self) -> None:
        work: list[tuple[str, Callable[[Live], str]]] = [
            (f"File:{name}", partial(self._file, path)) for name, path in self._selection.files.items()
        ]
        work += ((page.title, partial(self._page, page, text)) for page, text in self._selection.pages)
        with progress("wiki_push", len(work)) as advance:
            for start in range(0, len(work), BATCH):
                batch = dict(work[start : start + BATCH])
                for number, (title, live) in enumerate(self._read([*batch]).items(), start + 1):
                    outcome = self._attempt(title, live, batch[title])
                    self.counts[outcome] += 1
                    if self._apply and outcome in ("created", "edited", "uploaded"):
                        self._console.say(f"[{number}/{len(work)}] {outcome} {title}")
                    advance(1)
        self._console.sum_up_failures()
        for template, titles in self._placeless.items():
            self._console.warn(
                f"No place for a {{{{{template}}}}} in {listed(titles, 3)}.\n"
                "Add the call where you want it, and the next push fills it in."
            )

    def _read(self, titles: list[str]) -> dict[str, Live]:
        """A page that the wiki cannot even read must not take its batch with it."""
        try:
            return read_pages(self._wiki, titles)
        except Refused as refusal:
            if len(titles) > 1:
                return {title: live for each in titles for title, live in self._read([each]).items()}
            self._failed(titles[0], refusal)
            self.counts["failed"] += 1
            return {}

    def _attempt(self, title: str, live: Live, bring: Callable[[Live], str]) -> str:
        try:
            for _ in range(_TRIES - 1):
                try:
                    return bring(live)
                except Refused as refusal:
                    if refusal.code not in _CONFLICTS:
                        raise
                live = read_pages(self._wiki, [title])[title]  # an editor came between: merge with that
            return bring(live)
        except (Left, Refused) as reason:
            if isinstance(reason, Refused) and reason.code not in _RESPECTED:
                self._failed(title, reason)
                return "failed"
            why = _RESPECTED[reason.code] if isinstance(reason, Refused) else reason
            self._console.warn(f"{title} is left alone: {why}.")
            return "left alone"

    def _failed(self, title: str, refusal: Refused) -> None:
        self._console.failed(title, [f"the wiki refused: {refusal}"], optional=False)

    def _page(self, page: Page, text: str, live: Live) -> str:
        if page.kind == "scaffolding" and (live.id or live.redirected):
            return "unchanged"
        if live.namespace != page.namespace and not live.redirected:
            raise Left("the wiki has no Scribunto" if page.namespace else "the wiki takes no such title")
        if live.redirected and (
            live.id is None or any(live.title == each.title for each, _ in self._selection.pages)
        ):
            raise Left(f"it redirects to {live.title}")
        if live.id is not None:
            return self._update(page, text, live)
        self._check_welcome(live)
        created = {"createonly": 1, "starttimestamp": _SINCE_EVER}
        if (number := self._save(live, "", text, "new page", created)) and page.kind != "scaffolding":
            self._remember(number, document(page, text).ours)
        return "created"

    def _update(self, page: Page, text: str, live: Live) -> str:
        ours = document(page, text)
        theirs = ours.values(live.text)
        if isinstance(ours, Calls) and not ours.is_about_the_same(live.text, redirected=live.redirected):
            raise Left(f"it redirects to {live.title}" if live.redirected else "it does not have our infobox")
        agreed = self._agreed.get(str(live.id), {})
        merged = merge(ours.ours, theirs, agreed, partial(read_past, self._wiki, live, ours.values))
        new, placeless = ours.changed(live.text, merged.changes)
        now = theirs if new == live.text else ours.values(new)
        if new != live.text:
            self._check_welcome(live)
            made = {key: value for key, value in merged.changes.items() if now.get(key, "") == value}
            based = {"nocreate": 1, "baserevid": live.revision}
            self._save(live, theirs.get(WHOLE, live.text), new, summary(made, theirs), based)
        self._remember(live.id, {key: value for key, value in ours.ours.items() if now.get(key, "") == value})
        for template in placeless:
            self._placeless[template].append(live.title)
        if merged.kept:
            self.counts["kept"] += len(merged.kept)
            self._console.warn(f"{live.title}: {kept_values(merged.kept, theirs, ours.ours)}")
        return "unchanged" if new == live.text else "edited"

    def _file(self, path: Path, live: Live) -> str:
        data = path.read_bytes()
        if live.upload.get("sha1") == hashlib.sha1(data, usedforsecurity=False).hexdigest():
            return "unchanged"
        if live.redirected or live.namespace != _FILES:
            raise Left(f"it redirects to {live.title}" if live.redirected else "the wiki takes no such name")
        if live.upload and not live.upload.get("comment", "").startswith(MARK):
            raise Left("an editor uploaded another picture")
        self._check_welcome(live)
        if not self._apply:
            self._console.say(
                f"{live.title}: {'a new version' if live.upload else 'new'}, {len(data):,} bytes"
            )
            return "uploaded"
        about = {"filename": live.title.partition(":")[2], "comment": f"{self._mark} from the game's files"}
        about["text"] = "From the files of AFK Journey, whose owners hold its copyright."
        result = self._wiki.upload(data, **about)
        if warnings := result.get("warnings") if result["result"] == "Warning" else None:
            # The rest are expected: many skills share an icon.
            for code in ("was-deleted", "badfilename", *["exists"] * (not live.upload)):
                if code in warnings:
                    raise Refused(code, "The wiki warns against it.")
            self._wiki.upload(None, **about, filekey=result["filekey"], ignorewarnings=1)
        return "uploaded"

    def _check_welcome(self, live: Live) -> None:
        if live.protected:
            raise Left("it is protected")
        if shuts_out(live.text, self._wiki.names):
            raise Left("it asks bots to stay away")

    def _save(self, live: Live, old: str, new: str, told: str, guard: Mapping[str, object]) -> int | None:
        """The page's id, or None if the change is only shown."""
        if not self._apply:
            sides = (f"{live.title} ({'wiki' if live.id else 'absent'})", f"{live.title} (game)")
            self._console.say(
                "\n".join(unified_diff(old.splitlines(), new.splitlines(), *sides, lineterm="", n=1))
            )
            return None
        told = f"{self._mark} {told}"
        told = told if len(told) <= _LONGEST_SUMMARY else f"{told[:_LONGEST_SUMMARY]}…"
        number: int = self._wiki.edit(title=live.title, text=new, summary=told, bot=1, **guard)["pageid"]
        return number

    def _remember(self, number: int | None, values: Values) -> None:
        if self._apply:
            self._agreed.setdefault(str(number), {}).update(
                {key: fingerprint(each) for key, each in values.items()}
            )
