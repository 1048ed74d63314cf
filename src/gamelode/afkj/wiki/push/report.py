"""What a push tells its user: each change in a preview, and at the end what an editor should look at."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import unified_diff

from gamelode.afkj.rules.findings import listed
from gamelode.afkj.wiki.push.documents import WHOLE
from gamelode.afkj.wiki.push.plans import Plan

_OUTCOMES = {
    "created": "to create",
    "edited": "to edit",
    "uploaded": "to upload",
    "unchanged": "unchanged",
    "left alone": "left alone",
    "failed": "failed",
}
_MOST_NAMED = 40


def preview(plan: Plan) -> str:
    live = plan.live
    if plan.picture:
        size = plan.picture.stat().st_size
        return f"{live.title}: {'a new version' if live.upload else 'new'}, {size:,} bytes"
    old = plan.document.values(live.text).get(WHOLE, live.text) if plan.document else live.text
    sides = (f"{live.title} ({'wiki' if live.id else 'absent'})", f"{live.title} (game)")
    return "\n".join(unified_diff(old.splitlines(), plan.text.splitlines(), *sides, lineterm="", n=1))


def to_do(plans: Mapping[str, Plan]) -> Iterator[str]:
    """The changes that a preview has shown, in short."""
    for outcome in ("created", "uploaded"):
        if titles := [title for title, plan in plans.items() if plan.outcome == outcome]:
            yield f"{_OUTCOMES[outcome].capitalize()} ({len(titles):,}): {listed(titles, _MOST_NAMED)}"
    if edits := [(plan.live.title, plan.summary) for plan in plans.values() if plan.outcome == "edited"]:
        yield f"To edit ({len(edits):,}):"
        yield from (
            f"  {title}: {listed(summary.told.split('; '), 4)}" for title, summary in edits if summary
        )


def for_editors(plans: Mapping[str, Plan]) -> Iterator[str]:
    """A warning for each thing that only an editor can settle. The clashes come last, to be seen."""
    placeless = defaultdict(list)
    for title, plan in plans.items():
        if plan.reason:
            yield f"{title} is left alone: {plan.reason}. {plan.live.url}".strip()
        for template in plan.placeless:
            placeless[template].append(plan.live.title)
    for template, titles in placeless.items():
        yield (
            f"No place for a {{{{{template}}}}} in {listed(titles, 3)}.\n"
            "Add the call where you want it, and the next push fills it in."
        )
    for plan in plans.values():
        if plan.kept:
            yield "\n".join([f"{plan.live.title} keeps what editors wrote: {plan.live.url}", *plan.kept])
    for plan in plans.values():
        if plan.clashes:
            yield "\n".join([f"{plan.live.title} clashes with the game: {plan.live.url}", *plan.clashes])


def totals(plans: Mapping[str, Plan], *, applied: bool) -> str:
    counts = Counter(plan.outcome for plan in plans.values())
    told = (f"{counts[done]:,} {done if applied else due}" for done, due in _OUTCOMES.items() if counts[done])
    kept = sum(len(plan.kept) for plan in plans.values())
    clashes = sum(len(plan.clashes) for plan in plans.values())
    return (
        ", ".join(told)
        + f"; editors' values kept: {kept:,}" * bool(kept)
        + f"; clashes: {clashes:,}" * bool(clashes)
    )
