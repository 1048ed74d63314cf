"""Skins, banners, events, seasons, items and shops."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.notes.patch import Patch, about, came, cells, went, whole_row
from gamelode.afkj.notes.rows import Edit
from gamelode.afkj.rules.events import BANNER, Event, Run, events
from gamelode.afkj.rules.items import items
from gamelode.afkj.rules.release import CURRENCY_GOODS, ITEM_GOODS
from gamelode.afkj.rules.skins import skins
from gamelode.afkj.rules.tables import Tables
from gamelode.afkj.rules.units import moment
from gamelode.notes.changes import Change


def skin_changes(patch: Patch) -> Iterator[Change]:
    if "HeroSkin" not in patch.differences:
        return
    before, after = ({row.key: row.cells for row in skins(side)} for side in (patch.old, patch.new))

    def owner(key: str, row: RawRow) -> Change:
        skin = about("skin", key, patch.now.name(row) or f"Skin {key}")
        return skin.but(unreleased=patch.is_unreleased("HeroSkin", row, gone=key not in after))

    for key, row in after.items():
        if key not in before or patch.is_revealed("HeroSkin", row):
            wearer = f"for {patch.unit_name(row['UnitID'])}"
            yield came(owner(key, row), "HeroSkin", key, patch.now.label(row.get("QualityDes")), wearer)
        elif edit := patch.of("HeroSkin").changed.get(key):
            yield from patch.edits(owner(key, row), "HeroSkin", key, edit)
    yield from (went(owner(key, row), "HeroSkin", key) for key, row in before.items() if key not in after)


def banner_changes(patch: Patch) -> Iterator[Change]:
    runs = {
        str(event.schedule.integer("ParamID")): event.runs
        for event in _events(patch.new).values()
        if event.schedule.integer("Type") == BANNER
    }
    for key, row in _new_pools(patch).items():
        hero, title = row.get("TavernUpHeroID"), patch.now.name(row)
        owner = about("banner", key, patch.unit_name(hero) if hero else title or f"Banner {key}")
        owner = owner.but(title=title if hero else "", unreleased=patch.is_unreleased("TavernPool", row))
        yield came(owner, "TavernPool", key, _dates(runs.get(key, ())))


def event_changes(patch: Patch) -> Iterator[Change]:
    before, after = _events(patch.old), _events(patch.new)
    new_pools = _new_pools(patch)
    for key, event in after.items() if before else ():
        is_banner = event.schedule.integer("Type") == BANNER
        name = (
            patch.unit_name(event.featured_hero)
            if event.featured_hero
            else patch.now.name(event.named_by.cells)
        )
        owner = about(
            "banner" if is_banner else "event",
            f"schedule-{key}" if is_banner else key,
            name or f"Event {key}",
        ).but(unreleased=patch.is_unreleased("Schedule", event.schedule.cells))
        if key in before and not patch.is_revealed("Schedule", event.schedule.cells):
            yield from _new_dates(owner, before[key].runs, event.runs)
        elif not (is_banner and str(event.schedule.integer("ParamID")) in new_pools):
            rows = dict.fromkeys((row.sheet.name, row.key) for row in (event.schedule, event.named_by))
            told = [whole_row(table, key, "added") for table, key in rows if key in patch.of(table).added]
            yield came(owner, "", key, _dates(event.runs)).but(cells=told)


def season_changes(patch: Patch) -> Iterator[Change]:
    def owner(key: str, row: RawRow) -> Change:
        return about("season", key, patch.now.label(row.get("Name")) or f"Season {row['SeasonType'] % 100}")

    def day(tables: Tables, key: str, column: str) -> str | None:
        row = tables.row("Season", key)
        return f"{moment(row, column):%Y-%m-%d}" if row.get(column) else None

    for key, row in patch.of("Season").added.items():
        start = day(patch.new, key, "OpenTs")
        yield came(owner(key, row), "Season", key, start and f"from {start}")
    for key, edit in patch.of("Season").changed.items():
        for column in sorted({"OpenTs", "CloseTs"}.intersection(edit.columns), reverse=True):
            was, now = ({column: day(side, key, column)} for side in (patch.old, patch.new))
            for change in patch.across_levels(
                owner(key, edit.now), "Season", column, {key: Edit(was, now, [])}
            ):
                yield change.but(cells=cells("Season", column, {key: edit}))
        if "IsOnline" in edit.columns:
            summary = "begins" if edit.now["IsOnline"] else "ends"
            yield owner(key, edit.now).but(summary=summary, cells=cells("Season", "IsOnline", {key: edit}))


def item_changes(patch: Patch) -> Iterator[Change]:
    def owner(key: str, row: RawRow) -> Change:
        return about("item", key, patch.now.name(row) or patch.was.name(row) or f"Item {key}")

    wares = {row.key: row.cells for row in items(patch.new)}
    for table, rows in (("Item", wares), ("AssetCurrency", patch.rows("AssetCurrency"))):
        yield from _rows(patch, table, rows, owner, lambda row: row.get("Category", "Currency"))


def shop_changes(patch: Patch) -> Iterator[Change]:
    offers = patch.rows("ShopGoods")
    if not (patch.of("ShopGoods").counts() or patch.new_rows("ShopGoods", offers)):
        return
    wares = {(ITEM_GOODS, row.cells["ID"]): row.cells for row in items(patch.new)}
    wares |= {(CURRENCY_GOODS, row["Name"]): row for row in patch.rows("AssetCurrency").values()}
    shops = {
        slot["GroupID"]: patch.now.name(shop.cells) or f"Shop {shop.key}"
        for side in (patch.old, patch.new)
        if side.open("ShopSlot") and side.open("Shop")
        for slot in side.rows("ShopSlot")
        if (shop := side.find("Shop", slot["ShopType"]))
    }

    def owner(key: str, row: RawRow) -> Change:
        match row.get("Goods"):
            case [int(kind), int(id), int(amount)]:
                name = patch.now.name(wares.get((kind, id), {})) or f"Goods {id} of type {kind}"
                name += f" × {amount:,}" * (amount != 1)
            case _:
                name = f"Offer {key}"
        return about("offer", key, name)

    yield from _rows(
        patch, "ShopGoods", offers, owner, lambda row: (shop := shops.get(row["GroupID"])) and f"in {shop}"
    )


def _rows(
    patch: Patch,
    table: str,
    rows: Mapping[str, RawRow],
    owner: Callable[[str, RawRow], Change],
    detail: Callable[[RawRow], str | None],
) -> Iterator[Change]:
    """`rows` are all of the new build's."""
    difference, new = patch.of(table), patch.new_rows(table, rows)

    def marked(key: str, row: RawRow) -> Change:
        return owner(key, row).but(unreleased=patch.is_unreleased(table, row, gone=key in difference.removed))

    yield from (came(marked(key, row), table, key, detail(row)) for key, row in new.items())
    for key, edit in difference.changed.items():
        if key not in new:
            yield from patch.edits(marked(key, edit.now), table, key, edit)
    yield from (went(marked(key, row), table, key) for key, row in difference.removed.items())


def _new_pools(patch: Patch) -> dict[str, RawRow]:
    return patch.new_rows("TavernPool", patch.rows("TavernPool"))


def _events(tables: Tables) -> dict[str, Event]:
    if not (tables.open("Schedule") or tables.open("Schedule_official")):
        return {}
    return {event.schedule.key: event for event in events(tables)}


def _new_dates(owner: Change, before: list[Run], after: list[Run]) -> Iterator[Change]:
    """The game switches runs off once they are over, so a run that only went is no news."""
    gone, new = (
        [run for run in one if run not in other] for one, other in ((before, after), (after, before))
    )
    if new:
        summary = f"dates {_dates(gone)} → {_dates(new)}" if gone else f"runs {_dates(new)}"
        yield owner.but(summary=summary, before=[[*run] for run in gone], after=[[*run] for run in new])


def _dates(runs: Sequence[Run]) -> str:
    """In UTC, with the last day on which each is open."""

    def days(run: Run) -> str:
        if run.end is None:
            return f"from {run.start[:10]}"
        return f"{run.start[:10]} to {datetime.fromisoformat(run.end) - timedelta(seconds=1):%Y-%m-%d}"

    return " and ".join(map(days, runs))
