"""Recruitment banners: new ones, reruns, and changes to dates, rates and pity."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gamelode.afkj.notes.events import dates, new_dates
from gamelode.afkj.notes.patch import Patch, came, cells, named
from gamelode.afkj.notes.wording import Wording
from gamelode.afkj.rules.banners import BannerRun, banner_runs, pity, rates
from gamelode.afkj.rules.events import Run
from gamelode.afkj.rules.tables import Row
from gamelode.notes.changes import Change, paired

_RATES_TABLE = "TavernProbDes"
_RATES = {"ProDisplay": "with pity", "ProDisplay2": "without pity"}


def banner_changes(patch: Patch) -> Iterator[Change]:
    if "TavernPool" not in patch.differences:
        return
    new_pools = patch.new_rows("TavernPool", patch.rows("TavernPool"))
    before, after = banner_runs(patch.old), banner_runs(patch.new)
    old_rates, new_rates = rates(patch.old), rates(patch.new)
    reruns = defaultdict(list)
    for pool in patch.new.rows("TavernPool"):
        hero, name = pool.get("TavernUpHeroID"), patch.now.name(pool.cells)
        owner = named("banner", pool.key, patch.unit_name(hero) if hero else name)
        owner = owner.but(
            title=name if hero else "", unreleased=patch.is_unreleased("TavernPool", pool.cells)
        )
        had, has = (side.get(pool.integer("PoolID"), ()) for side in (before, after))
        own, again = _runs(has, reruns=False), _runs(has, reruns=True)
        if pool.key not in new_pools:
            yield from new_dates(owner, _runs(had, reruns=False), own) if before else ()
            yield from _pity(patch, owner, pool)
            had_rates = old_rates.get(patch.old.row("TavernPool", pool.key).get("ProbDesGroupID"))
            if had_rates and (has_rates := new_rates.get(pool.get("ProbDesGroupID"))):
                yield from _rate_changes(patch, owner, had_rates, has_rates)
            if "TavernRerun" in patch.differences and (
                runs := [run for run in again if run not in _runs(had, reruns=True)]
            ):
                reruns[dates(runs)].append(owner)
        elif own or not (again or hero in patch.before.heroes):
            yield came(owner, "TavernPool", pool.key, dates(own))
        else:  # players had the hero before, and the banner has no schedule of its own
            reruns[dates(again)].append(came(owner, "TavernPool", pool.key))
    for days, theirs in reruns.items():
        names = [each.name for each in theirs if each.posted and not each.unreleased]
        when = f", {days}" * bool(days)
        line = f"Rerun{'s' * (len(names) > 1)}{when}: {', '.join(names)}"
        yield from (each.but(summary=f"rerun{when}", toldAs=line) for each in theirs)


def _runs(runs: Sequence[BannerRun], *, reruns: bool) -> list[Run]:
    return [each.run for each in runs if each.is_rerun == reruns]


def _pity(patch: Patch, owner: Change, pool: Row) -> Iterator[Change]:
    if "TavernGuarantee" in patch.differences and pool.has("GuaranteeIDs"):
        before, after = pity(patch.old, patch.old.row("TavernPool", pool.key)), pity(patch.new, pool)
        if before and after and before != after:
            yield owner.but(
                summary=f"pity {before} → {after} draws", field="pity", before=before, after=after
            )


def _rate_changes(
    patch: Patch, owner: Change, before: Sequence[Row], after: Sequence[Row]
) -> Iterator[Change]:
    """Prizes are matched by name, since a banner can move to another group of rates, with other ids."""
    edits = patch.of(_RATES_TABLE).changed
    old, new = _by_prize(before, patch.was), _by_prize(after, patch.now)
    for column, kind in _RATES.items():
        if [row.get(column) for row in before] == [row.get(column) for row in after]:
            continue  # at most reworded
        chances = ({prize: row.get(column) or None for prize, row in side.items()} for side in (old, new))
        for prize, was, now in paired(*chances):
            name, key = prize[0], (new.get(prize) or old[prize]).key
            yield owner.but(
                summary=f"chance of {name or 'a prize'} {kind} {_percent(was)} → {_percent(now)}",
                cells=cells(_RATES_TABLE, column, {key: edits[key]} if key in edits else {}),
                posted=owner.posted and bool(name),
            )


def _by_prize(rows: Sequence[Row], words: Wording) -> dict[tuple[str, int], Row]:
    """By its name, and its place among the prizes of that name."""
    names = [words.label(row.get("Des")) or "" for row in rows]
    return {(name, names[:place].count(name)): rows[place] for place, name in enumerate(names)}


def _percent(share: float | None) -> str:
    return f"{(share or 0) * 100:.4g}%"
