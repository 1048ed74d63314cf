"""Events and seasons: when they run, and what an event sells and gives."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.notes.patch import Patch, about, came, cells, named, whole_row
from gamelode.afkj.notes.rows import Edit
from gamelode.afkj.rules.events import BANNER, Event, Run, events, schedules
from gamelode.afkj.rules.rewards import Offer, Rewards
from gamelode.afkj.rules.tables import Tables
from gamelode.afkj.rules.units import moment
from gamelode.notes.changes import Change, paired, released

_SHOP_TABLE, _REWARD_TABLES = "ExchangeGoods", ("DailyLoginRewards", "BattlePassLevel")
_MOST_GOODS_LISTED = 6
_STEPS = {"login": "Day {} reward", "free": "Level {} free reward", "paid": "Level {} paid reward"}


def wiki_events(tables: Tables) -> list[Event]:
    """Those that the wiki has: with an activity, a banner, a shop or rewards."""
    rewards = Rewards(tables)
    return events(tables, also={row.integer("ID") for row in schedules(tables) if rewards.has_any(row)})


def event_changes(patch: Patch) -> Iterator[Change]:
    after = {event.schedule.key: event for event in wiki_events(patch.new)}
    # A baseline may lack the tables of rewards, and that makes no event new.
    rewarding = {event.schedule.integer("ID") for event in after.values() if event.named_by is event.schedule}
    before = {event.schedule.key: event for event in events(patch.old, also=rewarding)}
    rewards = Rewards(patch.old), Rewards(patch.new)
    for key, event in after.items() if before else ():
        if event.schedule.integer("Type") == BANNER:
            continue
        owner = named("event", key, patch.now.name(event.named_by.cells))
        owner = owner.but(unreleased=patch.is_unreleased("Schedule", event.schedule.cells))
        if key in before and not patch.is_revealed("Schedule", event.schedule.cells):
            yield from new_dates(owner, runs_of(before[key]), runs_of(event))
            yield from _briefly(list(_goods(patch, owner, (before[key], event), rewards)))
        else:
            rows = dict.fromkeys((row.sheet.name, row.key) for row in (event.schedule, event.named_by))
            told = [whole_row(table, key, "added") for table, key in rows if key in patch.of(table).added]
            yield came(owner, "", key, dates(runs_of(event))).but(cells=told)


def _goods(
    patch: Patch, owner: Change, sides: tuple[Event, Event], rewards: tuple[Rewards, Rewards]
) -> Iterator[Change]:
    """The changes to the shop and the rewards of an event that both builds have."""
    old, new = ((each, event.schedule) for each, event in zip(rewards, sides, strict=True))
    if _SHOP_TABLE in patch.differences:
        shops = ({offer.id: offer for offer in each.shop(row)} for each, row in (old, new))
        for _, was, now in paired(*shops):
            yield _offer(patch, owner.but(part="Shop"), was, now)
    if all(name in patch.differences for name in _REWARD_TABLES if patch.new.open(name)):
        steps = (
            {(step.track, step.step): step.goods for step in each.rewards(row)} for each, row in (old, new)
        )
        for (track, step), before, after in paired(*steps):
            yield patch.swapped(owner.but(part=_STEPS[track].format(step)), before, after)


def _briefly(changes: list[Change]) -> Iterator[Change]:
    """An event that returns may come with all new goods, and that is one line."""
    count = sum(each.posted for each in released(changes))
    line = f"{changes[0].name}: {count} offers or rewards changed" if count > _MOST_GOODS_LISTED else ""
    return (each.but(toldAs=line) for each in changes)


def _offer(patch: Patch, owner: Change, was: Offer | None, now: Offer | None) -> Change:
    def worded(offer: Offer | None) -> str | None:
        if offer is None:
            return "nothing"
        goods, price = patch.goods_names(offer.goods), patch.goods_names(offer.price)
        return goods and price and f"{goods} for {price}" + f" (up to {offer.limit})" * bool(offer.limit)

    before, after = worded(was), worded(now)
    summary = (
        f"now sells {after}" if not was else f"no longer sells {before}" if not now else f"{before} → {after}"
    )
    wares = [each for offer in (was, now) if offer for each in (*offer.goods, *offer.price)]
    return owner.but(
        summary=summary if before and after else "an offer changed",
        before=was and [[*map(list, was.goods)], [*map(list, was.price)], was.limit],
        after=now and [[*map(list, now.goods)], [*map(list, now.price)], now.limit],
        posted=owner.posted and bool(before and after),
        unreleased=owner.unreleased or patch.has_unreleased(wares),
    )


def season_changes(patch: Patch) -> Iterator[Change]:
    def owner(key: str, row: RawRow) -> Change:
        season = about("season", key, patch.now.label(row.get("Name")) or f"Season {row['SeasonType'] % 100}")
        return season.but(unreleased=_is_placeholder(row, patch.rows("Season").values()))

    def day(tables: Tables, key: str, column: str) -> str | None:
        row = tables.row("Season", key)
        return f"{moment(row, column):%Y-%m-%d}" if row.get(column) else None

    for key, row in patch.of("Season").added.items():
        start = day(patch.new, key, "OpenTs")
        yield came(owner(key, row), "Season", key, start and f"from {start}")
    for key, edit in patch.of("Season").changed.items():
        season = owner(key, edit.now)
        if "IsOnline" in edit.columns:
            days = " to ".join(filter(None, (day(patch.new, key, each) for each in ("OpenTs", "CloseTs"))))
            summary = ", ".join(filter(None, ("begins", days))) if edit.now["IsOnline"] else "ends"
            yield season.but(summary=summary, cells=cells("Season", "IsOnline", {key: edit}))
            season = season.but(posted=False)  # that line has its dates
        for column in sorted({"OpenTs", "CloseTs"}.intersection(edit.columns), reverse=True):
            was, now = ({column: day(side, key, column)} for side in (patch.old, patch.new))
            for change in patch.across_levels(season, "Season", column, {key: Edit(was, now, [])}):
                yield change.but(cells=cells("Season", column, {key: edit}))


def _is_placeholder(season: RawRow, seasons: Iterable[RawRow]) -> bool:
    """The next season's row is at first an offline copy of this one's, under its name."""
    earlier = (row.get("Name") for row in seasons if row["SeasonType"] < season["SeasonType"])
    return not season.get("IsOnline") and bool(season.get("Name")) and season["Name"] in earlier


def runs_of(event: Event) -> list[Run]:
    """Without an end that only stands for "until further notice"."""
    return [run._replace(end=None) for run in event.runs] if event.is_open_ended else event.runs


def new_dates(owner: Change, before: Sequence[Run], after: Sequence[Run]) -> Iterator[Change]:
    """The game switches runs off once they are over, so a run that only went is no news."""
    gone, new = (
        [run for run in one if run not in other] for one, other in ((before, after), (after, before))
    )
    if new:
        moved = f"now {dates(new)} (was {dates(gone)})"
        yield owner.but(
            summary=moved if gone else f"runs {dates(new)}",
            before=[[*run] for run in gone],
            after=[[*run] for run in new],
        )


def dates(runs: Sequence[Run]) -> str:
    """In UTC, with the last day on which each is open."""

    def days(run: Run) -> str:
        if run.end is None:
            return f"from {run.start[:10]}"
        return f"{run.start[:10]} to {datetime.fromisoformat(run.end) - timedelta(seconds=1):%Y-%m-%d}"

    return " and ".join(map(days, runs))
