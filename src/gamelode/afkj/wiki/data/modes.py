"""The parts of `modes.json`. `slugs` are the published heroes', by `Unit.ID`."""

from collections.abc import Mapping

from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.rules import modes
from gamelode.afkj.rules.items import goods
from gamelode.afkj.rules.tables import Row, Tables
from gamelode.afkj.wiki.data.names import Names, text


def modifier_entry(row: Row) -> Tree:
    return {
        "enabled": modes.is_allowed(row),
        "damageDealt": row.cell("MakeDmgFix"),
        "damageTaken": row.cell("TakeDmgFix"),
        "stats": modes.stat_changes(row),
    }


def draft_themes(tables: Tables, slugs: Mapping[int, str]) -> Tree:
    entries = {}
    for group, theme in modes.draft_themes(tables).items():
        subject, about = f"draft group {group}", theme.about
        entries[str(group)] = {
            "id": group,
            "name": about and text(about, "TitleTxt", subject),
            "description": about and text(about, "DesTxt", subject),
            "startDay": theme.start_day,
            "endDay": theme.end_day,
            "map": about and about.cell("MapPreview"),
            "modifiers": [
                {"hero": slugs[row.integer("HeroID")], **modifier_entry(row)}
                for row in theme.modifiers
                if row.integer("HeroID") in slugs and modes.has_effect(row)
            ],
        }
    return entries


def duel_pool(tables: Tables, slugs: Mapping[int, str]) -> Tree:
    pool = modes.duel_pool(tables) or ()
    return {slug: {"hero": slug, "id": id} for id, slug in slugs.items() if id in pool}


def arena_weeks(tables: Tables) -> Tree:
    return {
        row.key: {
            "week": row.cell("WeekID"),
            "maps": [
                {"name": text(row, name, f"arena week {row.key}"), "preview": row.get(preview)}
                for name, preview in modes.arena_map_columns(row)
            ],
        }
        for row in tables.rows_if_any("WzArenaDefendMap")
    }


def dream_realm_ranks(tables: Tables, names: Names) -> Tree:
    return {
        row.key: {
            "id": row.cell("ID"),
            "name": text(row, "DisplayText", f"Dream Realm rank {row.key}"),
            "rewards": names.goods(goods(row, "RankReward")),
        }
        for row in tables.rows_if_any("DreamBossRankReward")
    }
