"""AFK Journey's feed: a script for each language, and the cards by which a search finds it in any."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from gamelode.afkj.notes.feed import plain
from gamelode.build.job import Job
from gamelode.site.content.collection import Card, write_collection
from gamelode.site.content.pictures import thumbnail_url
from gamelode.site.content.scripts import page_url, write_script
from gamelode.site.outputs import read_feed, read_numbers


def write_language(language: str, job: Job) -> None:
    write_script(job, f"feed/{language}", read_feed(job, language))


def write_shared(languages: Sequence[str], images: Sequence[str], job: Job) -> dict[str, int]:
    """What is the same in every language. `images` are the targets of the portraits and icons."""
    write_script(job, "feed", {"languages": languages, "images": images, "numbers": read_numbers(job)})

    english = read_feed(job, "en" if "en" in languages else languages[0])
    names = _names(read_feed(job, language) for language in languages)

    def card(section: str, slug: str, name: str | None, note: str | None, texts: Iterable[str] = ()) -> Card:
        image = f"images/{section}/{slug}.png"
        picture = thumbnail_url(image) if image in images else None
        aliases = [*names[section, slug], slug, *map(plain, texts)]
        return Card(page_url(section, slug), name or slug, note or "", picture, aliases=aliases)

    heroes = {
        slug: card("heroes", slug, hero["name"], hero["title"]) for slug, hero in english["heroes"].items()
    }
    lists = {
        "heroes": list(heroes.values()),
        "hero-skills": [
            Card(
                f"{hero.href}?skill={slot}",
                skill["name"] or slot,
                hero.title,
                hero.picture,
                aliases=[*names[slot, slug], plain(skill["levels"][0]["description"])],
            )
            for slug, hero in heroes.items()
            for slot, skill in english["heroes"][slug]["skills"].items()
        ],
        "artifacts": [
            card("artifacts", slug, artifact["name"], artifact["set"], [artifact["levels"][0]["description"]])
            for slug, artifact in english["artifacts"].items()
        ],
        "phantimals": [
            card("phantimals", slug, phantimal["name"], phantimal["faction"])
            for slug, phantimal in english["phantimals"].items()
        ],
        "charms": [
            card(
                "charms",
                charm["slug"],
                None,
                ", ".join(heroes[slug].title for slug in charm["heroes"]),
                charm["tiers"][:1],
            )
            for charm in english["charms"]
        ],
    }
    return {name: write_collection(job, name, cards) for name, cards in lists.items()}


def _names(feeds: Iterable[dict[str, Any]]) -> dict[tuple[str, str], list[str]]:
    """Each thing's names in all languages, by its section (or a hero's skill slot) and slug."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)

    def add(key: tuple[str, str], thing: dict[str, Any]) -> None:
        if thing["name"] and thing["name"] not in names[key]:
            names[key].append(thing["name"])

    for feed in feeds:
        for section in ("heroes", "artifacts", "phantimals"):
            for slug, thing in feed[section].items():
                add((section, slug), thing)
        for slug, hero in feed["heroes"].items():
            for slot, skill in hero["skills"].items():
                add((slot, slug), skill)
        for slug, phantimal in feed["phantimals"].items():
            for skill in phantimal["skills"]:
                add(("phantimals", slug), skill)
    return names
