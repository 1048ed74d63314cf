"""The entries of events and banners. `slugs` are the published heroes', by `Unit.ID`."""

from collections.abc import Iterable, Mapping

from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.rules.banners import BannerRun
from gamelode.afkj.rules.events import BANNER, Event
from gamelode.afkj.rules.items import goods
from gamelode.afkj.rules.rewards import Rewards
from gamelode.afkj.rules.tables import Row
from gamelode.afkj.wiki.data.names import Names, text


def event_entry(event: Event, slugs: Mapping[int, str], rewards: Rewards, names: Names, subject: str) -> Tree:
    schedule = event.schedule
    return {
        "id": schedule.cell("ID"),
        "name": text(event.named_by, "Name", subject),
        "type": schedule.cell("Type"),
        "featuredHero": slugs.get(event.featured_hero or 0),
        "banner": schedule.integer("ParamID") or None if schedule.integer("Type") == BANNER else None,
        "runs": [run._asdict() for run in event.runs],
        "repeatDays": event.repeat_days,
        "openEnded": event.is_open_ended,
        "shop": [
            {"id": offer.id, "goods": wares, "price": names.goods(offer.price), "limit": offer.limit}
            for offer in rewards.shop(schedule)
            if (wares := names.goods(offer.goods))
        ],
        "rewards": [
            {"track": reward.track, "step": reward.step, "goods": wares}
            for reward in rewards.rewards(schedule)
            if (wares := names.goods(reward.goods))
        ],
    }


def banner_entry(
    pool: Row,
    slugs: Mapping[int, str],
    rates: Iterable[Row],
    pity: int | None,
    runs: Iterable[BannerRun],
    names: Names,
) -> Tree:
    subject = f"banner {pool.key}"
    return {
        "id": pool.cell("PoolID"),
        "name": text(pool, "PoolName", subject),
        "type": pool.cell("PoolType"),
        "featuredHero": slugs.get(pool.integer("TavernUpHeroID")),
        "pity": pity,
        "rates": [
            {
                "type": row.cell("Type"),
                "name": text(row, "Des", subject),
                "withPity": row["ProDisplay"] or None,
                "withoutPity": row["ProDisplay2"] or None,
                "goods": names.goods(goods(row, "ItemDisplay")),
            }
            for row in rates
        ],
        "runs": [each.run._asdict() | {"rerun": each.is_rerun} for each in runs],
    }
