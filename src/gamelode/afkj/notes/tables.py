"""The lines of the patch notes that come from comparing the tables."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from gamelode.afkj.kinds import artifacts, heroes, kinds, phantimals
from gamelode.afkj.notes import banners, events, goods, kits, modes, units
from gamelode.afkj.notes.feed import Feed, records
from gamelode.afkj.notes.links import Pages, PageTitles
from gamelode.afkj.notes.noted import DETAILS
from gamelode.afkj.notes.patch import Members, Patch, real_key
from gamelode.afkj.notes.rows import Difference, compare_rows, whole_tables
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.notes.told import Told
from gamelode.afkj.notes.withheld import Withheld
from gamelode.afkj.notes.wording import Wording
from gamelode.afkj.partitions import is_index
from gamelode.afkj.rules.release import Unreleased
from gamelode.afkj.rules.tables import Tables, Unreadable
from gamelode.afkj.rules.units import HERO
from gamelode.notes.changes import Change, Comparison

SUBJECTS = {
    "hero": "heroes",
    "summon": "summons",
    "mode": "mode rules",
    "boss": "bosses",
    "artifact": "artifacts",
    "Phantimal": "Phantimals",
    "charm": "charms",
    "skin": "skins",
    "banner": "banners",
    "event": "events",
    "season": "seasons",
    "item": "items",
    "offer": "shop offers",
    "unit": "other units",
}
"""In the order of the notes, which is that of their weight. The feed's other subjects come after."""

_PARTS: Mapping[str, Callable[[Patch], Iterator[Change]]] = {
    "new heroes, bosses and artifacts": units.newcomers,
    "units": units.unit_changes,
    "release dates and other facts": units.fact_changes,
    "skills": kits.skill_changes,
    "exclusive equipment": units.equipment_changes,
    "artifacts": units.artifact_changes,
    "modes": modes.mode_changes,
    "skins": goods.skin_changes,
    "banners": banners.banner_changes,
    "events": events.event_changes,
    "seasons": events.season_changes,
    "items": goods.item_changes,
    "shops": goods.shop_changes,
}


def table_changes(
    sides: tuple[Side, Side], feeds: tuple[Feed, Feed], withheld: Withheld, language: str
) -> tuple[Comparison, list[Told], dict[str, Difference]]:
    """The lines for the tables, the feed's values that they account for, and each table's difference."""
    found = Comparison(subjects=dict(SUBJECTS))
    (old, new), (old_feed, new_feed) = sides, feeds
    had, has = whole_tables(old.noted()), whole_tables(new.noted())
    if lone := sorted((had.keys() ^ has.keys()) - {*DETAILS}):
        found.remarks.append(f"Only one side has these tables: {', '.join(lone)}.")
    differences = {
        name: compare_rows(old, new, sorted({*had[name], *has[name]}))
        for name in has
        if name in had and not is_index(name)
    }
    before, after = old.tables, new.tables
    names = {
        (kind.subject, key): str(kind.title(record) or key)
        for kind in kinds("api/")
        for key, record in (records(new_feed, kind, language) or {}).items()
    }
    wordings = Wording((old, new), language), Wording((new,), language)
    # Of a kind that the old feed lacks, nothing is new.
    patch = Patch(
        differences,
        before,
        after,
        *wordings,
        _members(new_feed | old_feed, before),
        _members(new_feed, after),
        names,
        withheld,
    )
    for what, part in _PARTS.items():
        earlier = len(patch.told)
        try:
            found.changes += list(part(patch))
        except (Unreadable, KeyError, TypeError, ValueError) as error:
            del patch.told[earlier:]  # comparing the feeds will tell these
            cause = error.reason if isinstance(error, Unreadable) else f"{error!r}."
            found.remarks.append(
                f"The tables of {what} are not as this gamelode knows them, and were not compared: {cause}"
            )
    for change in found.changes:
        if change.kind == "added" and not change.part:
            patch.tell(change, ())
    found.remarks += dict.fromkeys(patch.remarks)
    if untold := _untold_rows(patch, found.changes):
        found.remarks.append(
            f"Other changes behind the scenes, such as art and tuning for new content: {untold:,}."
        )
    return found, patch.told, differences


def _untold_rows(patch: Patch, told: list[Change]) -> int:
    """How many released rows differ without a line in the notes."""
    have_lines = {(cell.table, str(cell.row)) for change in told for cell in change.cells}
    count = 0
    for name in patch.differences.keys() - {*DETAILS}:
        difference = patch.of(name)
        public = difference.without(
            partial(patch.withheld.before.has_row, name), partial(patch.withheld.now.has_row, name)
        )
        keys = (*public.added, *public.removed, *public.changed)
        count += sum((name, str(real_key(key))) not in have_lines for key in keys)
    return count


def wiki_pages(page_titles: PageTitles, feed: Feed, side: Side, unreleased: Unreleased) -> Pages:
    """None at all where the tables cannot be read, as the wiki is then not built either."""
    try:
        return page_titles(
            side.tables, Wording((side,), "en"), _members(feed, side.tables).heroes, unreleased
        )
    except Unreadable:
        return {}


def hero_ids(feed: Feed, side: Side) -> set[int]:
    return set(_members(feed, side.tables).heroes)


def _members(feed: Feed, tables: Tables) -> Members:
    """An older feed has no ids, and none has a Phantimal's, so those are found by what the feed does have."""
    rows = sheet.table.rows.values() if (sheet := tables.open("Unit")) else ()
    ids = {row.get("Name"): row["ID"] for row in rows if row.get("UnitType") == HERO and row.get("Enable")}
    pets = sheet.table.rows.values() if (sheet := tables.open("CampPet")) else ()
    camps = {row.get("Camp"): row.get("CampPetUnitID") for row in pets}
    hero, artifact, phantimal = (
        records(feed, each.KIND, "en") or {} for each in (heroes, artifacts, phantimals)
    )
    return Members(
        {id: slug for slug, each in hero.items() if (id := each.get("id") or ids.get(each["codename"]))},
        {each["fairyId"]: slug for slug, each in artifact.items()},
        {id: slug for slug, each in phantimal.items() if (id := camps.get(each["campSlot"]))},
    )
