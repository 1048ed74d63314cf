"""What each side of a comparison has not released, and the marking of the changes that tell of it."""

from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from gamelode.afkj.feed.config import FeedConfig
from gamelode.afkj.feed.selection import blocklisted, choose_roster
from gamelode.afkj.notes.feed import Feed, languages
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.rules.findings import Findings
from gamelode.afkj.rules.ownership import find_unreleased
from gamelode.afkj.rules.release import Unreleased
from gamelode.notes.changes import Change, Comparison


@dataclass(frozen=True)
class Withheld:
    before: Unreleased
    now: Unreleased

    def marked(self, change: Change) -> Change:
        """The last check of every line, whatever it is about: it must not name an unreleased hero."""
        words = [change.heading, change.summary, "".join(piece.text for piece in change.pieces)]
        return change.but(unreleased=True) if any(map(self.now.is_named_in, words)) else change


def unreleased_in(
    side: Side, config: Mapping[str, Any], published: Collection[int] | None = None
) -> Unreleased:
    """From a side's tables. `published` are the heroes of an earlier feed, whose settings are not known."""
    tables, settings, unheard = side.tables, FeedConfig.model_validate(config), Findings()
    english = side.texts("en") if tables.open("Unit") else {}
    roster = choose_roster(tables, english, settings, unheard)
    if published is not None:
        everyone = roster.heroes + roster.unpublished
        roster = replace(
            roster,
            heroes=[hero for hero in everyone if hero.id in published],
            unpublished=[hero for hero in everyone if hero.id not in published],
        )
    blocklist = blocklisted(roster, settings, unheard)
    # `feed` has already warned of what cannot be read.
    return find_unreleased(tables, roster, blocklist, lambda _: english, warn=lambda _: None)


def withheld_slugs(feed: Feed, unreleased: Unreleased) -> set[str]:
    """The feed's heroes that are unreleased now. A feed of an early release has no ids."""
    heroes = [feed[f"{code}/skills.json"].get("heroes", {}) for code in languages(feed)[:1]]
    return {
        slug
        for each in heroes
        for slug, hero in each.items()
        if (hero["id"] in unreleased.heroes if "id" in hero else slug in unreleased.slugs)
    }


def public_feed(feed: Feed, unreleased: Unreleased) -> Feed:
    """The feed as it would have been built with today's heroes and levels withheld."""
    slugs, levels = withheld_slugs(feed, unreleased), unreleased.feed_levels
    glossary = feed.get("en/skills.json", {}).get("_meta", {}).get("keywords", {})
    tips = {keyword for keyword, tip in glossary.items() if unreleased.is_named_in(tip)}
    if not slugs and not tips and not any(_has_level(feed, *level) for level in levels):
        return feed
    feed = deepcopy(feed)
    for name, file in feed.items():
        if name.endswith(("skills.json", "skillNumbers.json")):
            file["heroes"] = {slug: hero for slug, hero in file["heroes"].items() if slug not in slugs}
            for keyword in tips if "_meta" in file else ():
                file["_meta"]["keywords"].pop(keyword, None)
            for slug, slot, level in levels:
                _drop_level(file["heroes"].get(slug, {}).get("skills", {}), slot, level)
        elif name.endswith("charms.json"):
            for charm in file["charms"]:
                charm["heroes"] = [slug for slug in charm["heroes"] if slug not in slugs]
            file["charms"] = [charm for charm in file["charms"] if charm["heroes"]]
        elif name == "buffs.json":
            for buff in file["buffs"].values():
                buff["usedBy"] = [
                    use
                    for use in buff["usedBy"]
                    if use["hero"] not in slugs and (use["hero"], use["slot"], use["level"]) not in levels
                ]
            file["buffs"] = {id: buff for id, buff in file["buffs"].items() if buff["usedBy"]}
    return feed


def withheld_changes(whole: Comparison, public: Comparison) -> list[Change]:
    """The changes between the `whole` feeds that their `public` parts lack, marked as unreleased."""
    told = set(map(repr, public.changes))
    return [change.but(unreleased=True) for change in whole.changes if repr(change) not in told]


def _has_level(feed: Feed, slug: str, slot: str, level: int) -> bool:
    hero = feed.get("skillNumbers.json", {}).get("heroes", {}).get(slug, {})
    return any(each["level"] == level for each in hero.get("skills", {}).get(slot, ()))


def _drop_level(skills: dict[str, Any], slot: str, level: int) -> None:
    """A slot of `skills.json` has its list under `levels`, and one of `skillNumbers.json` is the list."""
    if skill := skills.get(slot):
        levels = skill["levels"] if isinstance(skill, dict) else skill
        levels[:] = [each for each in levels if each["level"] != level]
        if not levels:
            del skills[slot]
