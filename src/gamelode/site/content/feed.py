"""AFK Journey: the feed as a script for each language, and the cards by which a search finds it in any."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gamelode.afkj.kinds import kinds
from gamelode.afkj.notes.feed import plain
from gamelode.build.job import Job
from gamelode.kinds import Json
from gamelode.site.content.collection import Card, write_collection
from gamelode.site.content.graph import Graph
from gamelode.site.content.pictures import thumbnail_url
from gamelode.site.content.records import add_records, link_records
from gamelode.site.content.scripts import write_script
from gamelode.site.outputs import published_languages, read_feed, read_numbers, read_translations

_Names = dict[str, dict[str, None]]
"""Each thing's names in all languages, in order and once each, by its key."""


def write_language(language: str, job: Job) -> None:
    if published_languages(job, [language]):
        write_script(job, f"feed/{language}", read_feed(job, language))


def write_shared(languages: Sequence[str], images: Sequence[str], job: Job) -> dict[str, int]:
    """What is the same in every language. `images` are the targets of the portraits and icons."""
    if published := published_languages(job, languages):
        write_script(job, "feed", {"languages": published, "images": images, "numbers": read_numbers(job)})

    graph, listed = Graph({}, ()), [kind for kind in kinds() if kind.listed]
    english: dict[str, dict[str, Json]] = defaultdict(dict)
    names: dict[str, _Names] = defaultdict(lambda: defaultdict(dict))
    for kind in listed:
        for _, records in read_translations(job, kind, languages):
            english[kind.name] = english[kind.name] or records
            _note_names(names, kind.name, records)
        add_records(graph, kind, english[kind.name])
        for key, node in graph.sections[kind.name].items():
            image = f"images/{kind.name}/{key}.png"
            aliases = [*names[kind.name][key], key, *map(plain, node.card.aliases)]
            picture = thumbnail_url(image) if image in images else None
            node.card = replace(node.card, picture=picture, aliases=aliases)
    heroes = {slug: node.card for slug, node in graph.sections["heroes"].items()}
    for slug, node in graph.sections["charms"].items():
        wearers = ", ".join(heroes[hero].title for hero in english["charms"][slug]["heroes"])
        node.card = replace(node.card, note=wearers)
    for kind in listed:
        link_records(graph, kind, english[kind.name])
    skills = list(_skill_cards(heroes, english["heroes"], names["hero-skills"]))
    counts = graph.write(job, [kind.name for kind in listed])
    return counts | {"hero-skills": write_collection(job, "hero-skills", skills)}


def _note_names(names: dict[str, _Names], section: str, records: Mapping[str, Json]) -> None:
    """A hero's skills have cards of their own. Any other skill's name finds its owner."""
    for key, record in records.items():
        named = [(section, key, record)]
        skills = record.get("skills") or {}
        for slot, skill in skills.items() if isinstance(skills, dict) else enumerate(skills):
            named.append(
                ("hero-skills", f"{key} {slot}", skill) if section == "heroes" else (section, key, skill)
            )
        for where, whose, thing in named:
            if thing.get("name"):
                names[where][whose][thing["name"]] = None


def _skill_cards(cards: Mapping[str, Card], heroes: Mapping[str, Json], names: _Names) -> Iterable[Card]:
    for slug, hero in cards.items():
        for slot, skill in heroes[slug]["skills"].items():
            aliases = [*names[f"{slug} {slot}"], plain(skill["levels"][0]["description"])]
            yield Card(
                f"{hero.href}?skill={slot}", skill["name"] or slot, hero.title, hero.picture, aliases=aliases
            )
