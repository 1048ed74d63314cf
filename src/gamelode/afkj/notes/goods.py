"""Skins, items and shops."""

from collections.abc import Callable, Iterator, Mapping

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.notes.patch import Patch, came, named, went
from gamelode.afkj.notes.rows import Difference
from gamelode.afkj.rules.items import Goods, items
from gamelode.afkj.rules.roster import PERMANENT
from gamelode.afkj.rules.skins import skins
from gamelode.notes.changes import Change


def skin_changes(patch: Patch) -> Iterator[Change]:
    if "HeroSkin" not in patch.differences:
        return
    before, after = ({row.key: row.cells for row in skins(side)} for side in (patch.old, patch.new))

    def owner(key: str, row: RawRow) -> Change:
        skin = named("skin", key, patch.now.name(row) or patch.was.name(row))
        return skin.but(unreleased=patch.is_unreleased("HeroSkin", row, gone=key not in after))

    for key, row in after.items():
        if key not in before or patch.is_revealed("HeroSkin", row):
            hero = patch.unit_name(row["UnitID"])
            skin = came(
                owner(key, row), "HeroSkin", key, patch.now.label(row.get("QualityDes")), f"for {hero}"
            )
            yield skin if skin.posted else skin.but(posted=True, toldAs=f"A new skin for {hero}")
        elif edit := patch.of("HeroSkin").changed.get(key):
            yield from patch.edits(owner(key, row), "HeroSkin", key, edit)
    yield from (went(owner(key, row), "HeroSkin", key) for key, row in before.items() if key not in after)


def item_changes(patch: Patch) -> Iterator[Change]:
    """Each season has its own copy of most seasonal items, under the same name."""

    def owner(key: str, row: RawRow) -> Change:
        return named("item", key, patch.now.name(row) or patch.was.name(row))

    def identity(row: RawRow) -> object:
        name = row.get("DisplayName") or row.get("Name")
        is_seasonal = row.get("SeasonType") not in (None, 0, PERMANENT)
        return text_key(str(name)) if name and is_seasonal else None

    wares = {row.key: row.cells for row in items(patch.new)}
    for table, rows in (("Item", wares), ("AssetCurrency", patch.rows("AssetCurrency"))):
        renewed = _renewed(patch.of(table), rows, identity)
        for change in _rows(patch, table, rows, owner):
            yield change.but(posted=True, toldAs="Seasonal items renewed") if change.id in renewed else change


def shop_changes(patch: Patch) -> Iterator[Change]:
    offers = patch.rows("ShopGoods")
    if not (patch.of("ShopGoods").counts() or patch.new_rows("ShopGoods", offers)):
        return
    shops = {
        slot["GroupID"]: patch.now.name(shop.cells)
        for side in (patch.old, patch.new)
        if side.open("ShopSlot") and side.open("Shop")
        for slot in side.rows("ShopSlot")
        if (shop := side.find("Shop", slot["ShopType"]))
    }

    def owner(key: str, row: RawRow) -> Change:
        match row.get("Goods"):
            case [int(kind), int(id), int(amount)]:
                return named(
                    "offer", key, patch.goods_names([Goods(kind, id, amount)]), f"Goods {id} of type {kind}"
                )
        return named("offer", key, None)

    def place(row: RawRow) -> str | None:
        return (shop := shops.get(row["GroupID"])) and f"in {shop}"

    yield from _rows(patch, "ShopGoods", offers, owner, place)


def _rows(
    patch: Patch,
    table: str,
    rows: Mapping[str, RawRow],
    owner: Callable[[str, RawRow], Change],
    detail: Callable[[RawRow], str | None] = lambda row: None,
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


def _renewed(
    difference: Difference, rows: Mapping[str, RawRow], identity: Callable[[RawRow], object]
) -> set[str]:
    """The keys of the rows that came or went, where the other build has the same thing in another row."""
    kept = [row for key, row in rows.items() if key not in difference.added]
    had = {*map(identity, (*kept, *difference.removed.values()))} - {None}
    has = {*map(identity, difference.added.values())} - {None}
    return {key for key, row in difference.added.items() if identity(row) in had} | {
        key for key, row in difference.removed.items() if identity(row) in has
    }
