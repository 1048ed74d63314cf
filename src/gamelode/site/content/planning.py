"""AFK Journey's banners, shops, rewards, modes and equipment levels, as tables that a player can read."""

from collections.abc import Iterable, Mapping, Sequence

from gamelode.afkj.kinds import draft_themes, heroes, items, wiki_heroes
from gamelode.afkj.notes.columns import name_of_stat
from gamelode.afkj.rules.modes import MODES
from gamelode.afkj.wiki.released import read_unreleased, without_withheld
from gamelode.built.outputs import read_json, read_kind
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json, counted
from gamelode.site.content.markup import Text, joined, linked
from gamelode.site.content.released import released_records
from gamelode.site.content.scripts import page_url

Table = list[list[Text]]
"""Its headings come first. It is empty if it has no rows."""

_DUEL = "duel"
_MODES = {mode.key: mode.label for mode in MODES.values() if mode.key != "draft"} | {_DUEL: "Honor Duel"}
_OUTSIDE = "Not in the pool"
_TRACKS = {"login": "Reward", "free": "Free", "paid": "Paid"}


class Planner:
    """Words one language's data. It names and links only what is released."""

    def __init__(self, job: Job, language: str) -> None:
        unreleased = read_unreleased(job)
        self._language = language
        self._items = released_records(items.KIND.name, read_kind(job, items.KIND, language), unreleased)
        self._heroes = read_kind(job, heroes.KIND, language) or read_kind(job, heroes.KIND)
        theirs = read_kind(job, wiki_heroes.KIND, language)
        self._wiki = without_withheld(
            {slug: theirs[slug] for slug in self._heroes if slug in theirs}, unreleased
        )
        self._modes = without_withheld(read_json(job, f"wiki/data/{language}/modes.json") or {}, unreleased)
        self._stats = {
            code: name for hero in theirs.values() for code, name in hero.get("statNames", {}).items()
        }

    def facts(self, kind: str, record: Json) -> Json | None:
        """All that the record's page says, by label. None for a kind that needs no wording of its own."""
        wordings = {
            "events": self._event,
            "banners": self._banner,
            "draft-themes": self._theme,
            "arena-weeks": self._week,
        }
        if kind not in wordings:
            return None
        facts = {"ID": str(record.get("id", ""))} | wordings[kind](record)
        return {label: fact for label, fact in facts.items() if fact}

    def hero_tables(self, slug: str) -> dict[str, Table]:
        hero = self._wiki[slug]
        levels = ([f"+{level['level']}", self._equipment(level)] for level in hero.get("exclusiveLevels", ()))
        themes = self._modes.get("draftThemes", {})
        rules: Table = [
            [linked(_theme_title(themes[group]), page_url("draft-themes", group)), self._change(change, "%")]
            for group, change in hero["balance"]["draft"].items()
            if group in themes
        ]
        rules += (
            [linked(label, page_url("modes", _slug(label))), self._rule(slug, key)]
            for key, label in _MODES.items()
        )
        return {
            "modeRules": _table(("Mode", "Rule"), (rule for rule in rules if rule[1])),
            "equipment": _table(("Level", "Stats and needs"), levels),
        }

    def mode_pages(self) -> dict[str, tuple[str, Json]]:
        """The title and facts of each mode that has no list of its own, by key."""
        pages = {}
        for key, label in _MODES.items():
            rules = {slug: self._rule(slug, key) for slug in self._wiki}
            rows = ([self._hero(slug), rule] for slug, rule in rules.items() if rule and _OUTSIDE not in rule)
            pages[label] = {"Heroes": _table(("Hero", "Rule"), rows)}
        ranks = self._modes.get("dreamRealmRanks", {}).values()
        earned = ([rank["name"] or f"Rank {rank['id']}", self._goods(rank["rewards"])] for rank in ranks)
        pages["Dream Realm"] = {"Rewards": _table(("Rank", "Reward"), earned)}
        return {_slug(label): (label, facts) for label, facts in pages.items() if any(facts.values())}

    def _event(self, event: Json) -> Json:
        offers = (
            [self._goods(offer["goods"]), self._goods(offer["price"]), str(offer["limit"] or "")]
            for offer in event.get("shop", ())
        )
        steps: dict[int, dict[str, list[Json]]] = {}
        for reward in event.get("rewards", ()):
            steps.setdefault(reward["step"], {}).setdefault(reward["track"], []).extend(reward["goods"])
        rewards = (
            [str(step), *(self._goods(steps[step].get(it, ())) for it in _TRACKS)] for step in sorted(steps)
        )
        step = "Day" if all(tracks.keys() == {"login"} for tracks in steps.values()) else "Level"
        days = event.get("repeatDays")
        return {
            "Repeats": days and f"every {counted(days, 'day')}",
            "Runs": _runs(run | {"end": None} if event.get("openEnded") else run for run in event["runs"]),
            "Shop": _table(("Goods", "Price", "Limit"), offers),
            "Rewards": _table((step, *_TRACKS.values()), rewards),
        }

    def _banner(self, banner: Json) -> Json:
        rates = (
            [
                joined([rate["name"] or "Unnamed prize", self._goods(rate["goods"])], "\n"),
                *(f"{rate[it] * 100:.6g}%" if rate[it] else "" for it in ("withPity", "withoutPity")),
            ]
            for rate in banner["rates"]
        )
        return {
            "Pity": banner["pity"] and f"the top prize within {counted(banner['pity'], 'draw')}",
            "Rates": _table(("Prize", "With pity", "Without pity"), rates),
            "Runs": _runs(banner["runs"]),
        }

    def _theme(self, theme: Json) -> Json:
        start, end = theme["startDay"], theme["endDay"]
        days = None if start is None else f"{start + 1} to {end}" if end else f"from {start + 1}"
        rules = ([self._hero(each["hero"]), self._change(each, "%")] for each in theme["modifiers"])
        return {"Days of the draft": days, "Heroes": _table(("Hero", "Rule"), rules)}

    def _week(self, week: Json) -> Json:
        return {"Maps": "\n".join(each["name"] or "Unnamed map" for each in week["maps"])}

    def _equipment(self, level: Json) -> Text:
        ascension, cost = level["ascension"], self._goods(level["cost"])
        needs = (ascension and f"Needs {ascension}", cost and joined(["Costs", cost], " "))
        return joined([self._bonuses(level["stats"]), *needs], "\n")

    def _rule(self, slug: str, mode: str) -> str:
        """The duel's own pool, where the build has it, overrules the switch beside a hero's modifiers."""
        change, pool = self._wiki[slug]["balance"][mode], self._modes.get("duelPool")
        if mode != _DUEL or not (pool or change):
            return self._change(change) if change else ""
        status = "In the pool" if (slug in pool if pool else change["enabled"]) else _OUTSIDE
        return "\n".join(filter(None, (status, change and self._change(change | {"enabled": True}))))

    def _change(self, change: Json, unit: str = "") -> str:
        """No table gives the unit of a mode's stats. The draft's are percentages, as is damage everywhere."""
        damage = {"Damage dealt": change["damageDealt"], "Damage taken": change["damageTaken"]}
        told = (f"{label} {_signed(value)}%" for label, value in damage.items() if value)
        modifiers = ", ".join(filter(None, (*told, self._bonuses(change["stats"], unit))))
        return modifiers if change["enabled"] else f"Banned\n{modifiers}".strip()

    def _bonuses(self, stats: Mapping[str, float], unit: str = "") -> str:
        def one(code: str) -> str:
            name = name_of_stat(code, self._stats.get(code), self._language) or code
            return f"{name} {_signed(stats[code])}{'%' if code.endswith('_PR') else unit}"

        return ", ".join(one(code) for code in stats if stats[code])

    def _goods(self, goods: Iterable[Json]) -> Text:
        def one(each: Json) -> Text:
            if (key := str(each["item"])) not in self._items:
                return f"{each['name'] or 'Unnamed goods'} × {each['amount']:,}"
            name = linked(each["name"] or f"Item {key}", page_url(items.KIND.name, key))
            return joined([name, f"{each['amount']:,}"], " × ")

        return joined(map(one, goods), "\n")

    def _hero(self, slug: str) -> Text:
        hero = self._heroes.get(slug)
        return linked(hero["name"] or slug, page_url("heroes", slug)) if hero else slug


def _table(headings: Sequence[str], rows: Iterable[Sequence[Text]]) -> Table:
    """A column that is all blank is left out."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    return [list(row) for row in zip(*columns, strict=True)]


def _runs(runs: Iterable[Json]) -> Table | str:
    rows = ([run["start"], run["end"] or "no end is set", "rerun" * bool(run.get("rerun"))] for run in runs)
    return _table(("First day", "Last day", "Note"), rows) or "The game's tables give no dates."


def _theme_title(theme: Json) -> str:
    return f"Draft: {theme['name']}" if theme["name"] else str(draft_themes.KIND.title(theme))


def _signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−")


def _slug(label: str) -> str:
    return label.lower().replace(" ", "-")
