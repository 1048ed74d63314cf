"""AFK Journey: a script for each language, and the cards by which a search finds its things in any."""

import re
from collections.abc import Sequence
from functools import cache, partial

from gamelode.afkj.kinds import history, kinds
from gamelode.afkj.notes.feed import plain
from gamelode.afkj.rules.facts import FACTS
from gamelode.afkj.wiki.history import by_owner, public_changes
from gamelode.afkj.wiki.released import read_unreleased, without_withheld
from gamelode.built.outputs import published_languages, read_feed, read_json, read_numbers, read_translations
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json
from gamelode.site.content.art import art_key, show_art
from gamelode.site.content.collection import Card, write_collection
from gamelode.site.content.finding import ease_finding
from gamelode.site.content.graph import Graph, Node
from gamelode.site.content.pictures import Picture
from gamelode.site.content.planning import Planner
from gamelode.site.content.records import add_records, link_records, translate_records
from gamelode.site.content.released import released_heroes, released_records
from gamelode.site.content.scripts import write_script
from gamelode.site.content.slots import slot_labels
from gamelode.site.content.times import readable_times

_WEARERS_NAMED = 3
_IN_TABLES = ("balance", "exclusiveLevels", "statNames")
_FACTS = [
    {"name": fact.name, "label": fact.label, "type": fact.type, "page": fact.page, "badge": fact.badge}
    for fact in FACTS
]


def write_language(language: str, job: Job) -> None:
    heroes, bosses = (read_json(job, f"wiki/data/{language}/{name}.json") for name in ("heroes", "bosses"))
    if bosses is not None:
        write_script(job, f"wiki/{language}/bosses", released_records("bosses", bosses, read_unreleased(job)))
    if published_languages(job, [language]):
        feed = read_feed(job, language)
        if heroes is not None:
            planner = Planner(job, language)
            shown = {
                slug: {name: hero[name] for name in hero if name not in _IN_TABLES}
                | planner.hero_tables(slug)
                for slug, hero in released_heroes(heroes, feed["heroes"]).items()
            }
            write_script(job, f"wiki/{language}/heroes", shown)
        more = {"slots": slot_labels(language, feed["terms"]), "hasWiki": heroes is not None, "facts": _FACTS}
        write_script(job, f"feed/{language}", feed | more)


def write_shared(
    languages: Sequence[str],
    images: Sequence[str],
    textures: Sequence[str],
    finished: Sequence[str],
    job: Job,
) -> dict[str, int]:
    """What is the same in every language. `images` and `textures` are the targets of those tasks."""
    graph, listed = Graph(finished=finished), [kind for kind in kinds() if kind.listed]
    english: dict[str, dict[str, Json]] = {kind.name: {} for kind in listed}
    skills: dict[str, Card] = {}
    art = {art_key(target.removeprefix("raw/textures/")): target for target in textures}
    unreleased = read_unreleased(job)
    planner = cache(partial(Planner, job))
    for kind in listed:
        for code, built in read_translations(job, kind, languages):
            shown = released_records(kind.name, without_withheld(built, unreleased), unreleased)
            records = readable_times(shown)
            if english[kind.name]:
                translate_records(graph, kind, code, records)
            else:
                english[kind.name] = records
                add_records(graph, kind, records)
                for key, node in graph[kind.name].items():
                    node.card.aliases = [_unmarked(text) for text in node.card.aliases if "{" not in text]
                    show_art(graph, kind, key, records[key], images, art)
            for key, node in graph[kind.name].items():
                if key in records and (facts := planner(code).facts(kind.name, records[key])):
                    _set_facts(node, code, facts)
                _name_skills(node, records.get(key, {}), code, skills if kind.name == "heroes" else None)
    for slug, node in graph["charms"].items():
        wearers = [graph["heroes"][hero].card for hero in english["charms"][slug]["heroes"]]
        _name_charm(node.card, wearers, languages)
    for kind in listed:
        link_records(graph, kind, english[kind.name])
    for code in sorted(languages, key=lambda code: code != "en"):
        for key, (title, facts) in planner(code).mode_pages().items():
            if key in graph["modes"]:
                graph["modes"][key].translations[code] = {"facts": facts}
            else:
                graph.add("modes", key, title).facts = facts
    ease_finding(graph, english)
    for node in graph.nodes():  # the tables have these links, with what the theme does to each hero
        for heading in ("Modifiers", "Draft themes"):
            node.links.pop(heading, None)

    if (changes := read_json(job, history.KIND.file, kind=list)) is not None:
        write_script(job, "wiki/history", by_owner(public_changes(changes, unreleased)))
    if published := published_languages(job, languages):
        pictures = {target: Picture.large("", target) for target in images}
        write_script(
            job,
            "feed",
            {
                "languages": published,
                "images": pictures,
                "numbers": read_numbers(job),
                "hasHistory": changes is not None,
            },
        )
    return graph.write(job) | {"hero-skills": write_collection(job, "hero-skills", list(skills.values()))}


def _set_facts(node: Node, language: str, facts: Json) -> None:
    if language in node.translations:
        differing = {label: fact for label, fact in facts.items() if fact != node.facts.get(label)}
        node.translations[language]["facts"] = differing
    else:
        node.facts = facts


def _unmarked(text: str) -> str:
    return re.sub(r"<([A-Z]+)>", r"\1", plain(text))


def _name_skills(owner: Node, record: Json, language: str, cards: dict[str, Card] | None) -> None:
    """A hero's skills have `cards` of their own. Any other skill's name finds its owner."""
    skills, whose = record.get("skills") or {}, owner.card
    for slot, skill in skills.items() if isinstance(skills, dict) else enumerate(skills):
        name = skill["name"]
        if cards is None:
            whose.aliases += [name] if name and name not in whose.aliases else []
        elif (href := f"{whose.href}?skill={slot}") not in cards:
            text = _unmarked(skill["levels"][0]["description"])
            cards[href] = Card(href, name or str(slot), whose.title, whose.picture, aliases=[text])
        elif name and name != cards[href].title:
            cards[href].titles[language] = name


def _name_charm(card: Card, wearers: Sequence[Card], languages: Sequence[str]) -> None:
    """The game gives a charm no name: players know it by who wears it."""
    more = f" +{len(wearers) - _WEARERS_NAMED}" if len(wearers) > _WEARERS_NAMED else ""
    card.aliases += [card.title, *(hero.title for hero in wearers)]
    card.titles = {
        code: ", ".join(hero.titles.get(code, hero.title) for hero in wearers[:_WEARERS_NAMED]) + more
        for code in ("en", *languages)
    }
    card.title, card.note = card.titles.pop("en") or card.title, "Charm"
