"""Plans every page and file, and then makes the changes. It keeps no list of what is left to do: the wiki
itself tells, so a push that was interrupted carries on when it is run again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from gamelode.afkj.wiki.push.checkpoints import TITLE, Checkpoints
from gamelode.afkj.wiki.push.client import Refused, Wiki
from gamelode.afkj.wiki.push.plans import DELETED, PROTECTED, Left, Plan, Planner
from gamelode.afkj.wiki.push.reading import BATCH, Live, Reader, read_pages
from gamelode.afkj.wiki.push.selection import Selection
from gamelode.afkj.wiki.push.summaries import Summary, read_summary
from gamelode.engine.console import Console, progress
from gamelode.errors import GamelodeError

_SINCE_EVER = "2001-01-15T00:00:00Z"
"""As the start of an edit, it makes the wiki refuse to bring back a page that was deleted."""
_CONFLICTS = ("editconflict", "articleexists", "missingtitle")
_TRIES = 3
_RESPECTED = {
    **dict.fromkeys(("pagedeleted", "was-deleted"), DELETED),
    **dict.fromkeys(("protectedpage", "protectedtitle", "protectednamespace", "cascadeprotected"), PROTECTED),
    "exists": "someone has just uploaded it",
}


class Push:
    """Making one reads the wiki and fills `plans`, by our title for each page and file."""

    def __init__(self, wiki: Wiki, selection: Selection, out: Path, console: Console) -> None:
        self._wiki, self._version, self._console = wiki, selection.version, console
        self._reader = Reader(wiki)
        self.plans: dict[str, Plan] = {}
        files = {f"File:{name}": path for name, path in selection.files.items()}
        titles = [TITLE, *files, *(page.title for page, _ in selection.pages)]
        found: dict[str, Live] = {}
        for start in range(0, len(titles), BATCH):
            found |= self._read(titles[start : start + BATCH])

        self._checkpoints = Checkpoints(wiki, found.pop(TITLE, Live(TITLE)), out)
        data = (
            found[page.title] for page, _ in selection.pages if page.kind == "data" and page.title in found
        )
        planner = Planner(wiki, selection, self._checkpoints, data)
        self._planners: dict[str, Callable[[Live], Plan]] = {
            **{title: partial(planner.file, path) for title, path in files.items()},
            **{page.title: partial(planner.page, page, text) for page, text in selection.pages},
        }
        with progress("wiki_push: reading", len(found)) as advance:
            for title, live in found.items():
                self.plans[title] = self._attempt(title, live, partial(self._planners[title], live))
                advance(1)

    def refuse_rollback(self) -> None:
        """Compares with the account's last edit, and with our last edit to each page that would change."""
        changing = [plan for plan in self.plans.values() if plan.summary]
        summaries = [plan.replaces for plan in changing]
        if changing:
            summaries.append(next(filter(None, map(read_summary, self._wiki.last_summaries())), None))
        for pushed in dict.fromkeys(summary.version for summary in summaries if summary):
            if self._version.precedes(pushed):
                raise GamelodeError(
                    f"The wiki already has {pushed}, and this is {self._version}. Nothing was pushed.",
                    "Update the source and run `gamelode wiki` again. To roll the wiki back, add force=1.",
                )
            if self._version.may_precede(pushed):
                raise GamelodeError(
                    f"The wiki already has {pushed}, and {self._version} may be older. Nothing was pushed.",
                    "Run `gamelode wiki` with version= and build=, or push with force=1.",
                )

    def apply(self) -> None:
        due = sum(bool(plan.summary) for plan in self.plans.values())
        done = 0
        with progress("wiki_push", len(self.plans)) as advance:
            for title, planned in self.plans.items():
                plan = self._attempt(title, planned.live, partial(self._make, title, planned))
                self.plans[title] = plan
                if plan.summary:
                    done += 1
                    self._console.say(f"[{done}/{due}] {plan.outcome} {title}")
                advance(1)
        self._checkpoints.save(Summary(self._version, "noted which words are the game's"), self._console.warn)

    def _read(self, titles: list[str]) -> dict[str, Live]:
        """A page that the wiki cannot even read must not take its batch with it."""
        try:
            return self._reader.pages(titles)
        except Refused as refusal:
            if len(titles) > 1:
                return {title: live for each in titles for title, live in self._read([each]).items()}
            self.plans[titles[0]] = self._failed(titles[0], Live(titles[0]), refusal)
            return {}

    def _attempt(self, title: str, live: Live, work: Callable[[], Plan]) -> Plan:
        try:
            return work()
        except Left as reason:
            return Plan(live, "left alone", reason=str(reason))
        except Refused as refusal:
            if refusal.code in _RESPECTED:
                return Plan(live, "left alone", reason=_RESPECTED[refusal.code])
            return self._failed(title, live, refusal)

    def _failed(self, title: str, live: Live, refusal: Refused) -> Plan:
        self._console.failed(title, [f"the wiki refused: {refusal}"], optional=False)
        return Plan(live, "failed")

    def _make(self, title: str, plan: Plan) -> Plan:
        for _ in range(_TRIES - 1):
            try:
                return self._write(plan)
            except Refused as refusal:
                if refusal.code not in _CONFLICTS:
                    raise
            plan = self._planners[title](self._reader.pages([title])[title])  # an editor came between
        return self._write(plan)

    def _write(self, plan: Plan) -> Plan:
        if plan.picture:
            self._upload(plan, plan.picture)
            return plan
        saved = self._edit(plan) if plan.summary else plan.live
        if plan.past and plan.document and saved.id:
            checkpoint = plan.past.checkpoint(saved.revision, plan.document.values(saved.text))
            self._checkpoints.put(saved.id, checkpoint, share=not plan.history_tells)
        return plan

    def _edit(self, plan: Plan) -> Live:
        """Returns the page as it was saved."""
        live = plan.live
        guard: dict[str, object] = {"createonly": 1, "starttimestamp": _SINCE_EVER}
        if live.id:
            guard = {"nocreate": 1, "baserevid": live.revision}
        result = self._wiki.edit(title=live.title, text=plan.text, summary=str(plan.summary), bot=1, **guard)
        if result.get("oldrevid") != live.revision:  # the wiki has merged it with an edit that came between
            return read_pages(self._wiki, [live.title])[live.title]
        return replace(live, id=result["pageid"], revision=result["newrevid"], text=plan.text)

    def _upload(self, plan: Plan, picture: Path) -> None:
        about = {"filename": plan.live.title.partition(":")[2], "comment": str(plan.summary)}
        about["text"] = "From the files of AFK Journey, whose owners hold its copyright."
        result = self._wiki.upload(picture.read_bytes(), **about)
        if warnings := result.get("warnings") if result["result"] == "Warning" else None:
            # The rest are expected: many skills share an icon.
            for code in ("was-deleted", "badfilename", *["exists"] * (not plan.live.upload)):
                if code in warnings:
                    raise Refused(code, "The wiki warns against it.")
            self._wiki.upload(None, **about, filekey=result["filekey"], ignorewarnings=1)
