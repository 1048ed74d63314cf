"""Recruitment banners: new ones, reruns, and changes to dates, rates and pity."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gamelode.afkj.notes.events import dates, new_dates
from gamelode.afkj.notes.patch import Patch, came, cells, named
from gamelode.afkj.rules.banners import BannerRun, banner_runs, pity
from gamelode.afkj.rules.events import Run
from gamelode.afkj.rules.tables import Row
from gamelode.notes.changes import Change

_RATES = {"ProDisplay": "with pity", "ProDisplay2": "without pity"}


def banner_changes(patch: Patch) -> Iterator[Change]:
    if "TavernPool" not in patch.differences:
        return
    new_pools = patch.new_rows("TavernPool", patch.rows("TavernPool"))
    before, after = banner_runs(patch.old), banner_runs(patch.new)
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
            yield from _odds(patch, owner, pool)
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


def _odds(patch: Patch, owner: Change, pool: Row) -> Iterator[Change]:
    if "TavernGuarantee" in patch.differences and pool.has("GuaranteeIDs"):
        before, after = pity(patch.old, patch.old.row("TavernPool", pool.key)), pity(patch.new, pool)
        if before and after and before != after:
            yield owner.but(
                summary=f"pity {before} → {after} draws", field="pity", before=before, after=after
            )
    for key, edit in patch.of("TavernProbDes").changed.items():
        for column in edit.columns if edit.now["GroupID"] == pool.get("ProbDesGroupID") else ():
            if column in _RATES:
                prize = patch.now.label(edit.now.get("Des"))
                was, now = (f"{(side[column] or 0) * 100:.4g}%" for side in (edit.was, edit.now))
                yield owner.but(
                    summary=f"chance of {prize or 'a prize'} {_RATES[column]} {was} → {now}",
                    cells=cells("TavernProbDes", column, {key: edit}),
                    posted=owner.posted and bool(prize),
                )
