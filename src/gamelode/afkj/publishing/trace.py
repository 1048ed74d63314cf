"""Finds a text or number in the feed, and tells which table, row, column and text key made it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from operator import getitem
from typing import Any

import orjson

from gamelode.afkj.feed.inputs import API, Inputs, Read
from gamelode.afkj.feed.nodes import Path, StatSentence, Text, leaves
from gamelode.afkj.feed.render import Renderer
from gamelode.afkj.feed.translations import SOURCE
from gamelode.afkj.publishing.draft import Draft
from gamelode.afkj.rules.roster import slugify
from gamelode.afkj.rules.tables import Cell
from gamelode.afkj.rules.template import parse
from gamelode.errors import GamelodeError, did_you_mean

_MARKS = re.compile(r"\[\[|(?:\|\w+)?\]\]|<[^<>]*>")


@dataclass(frozen=True)
class Trace:
    file: str
    """Under `api/`."""
    path: Path
    value: Any
    facts: list[tuple[str, str]]

    def __str__(self) -> str:
        width = max(len(label) for label, _ in self.facts)
        facts = (f"  {label:<{width}}  {fact}" for label, fact in self.facts)
        return "\n".join(
            (f"{self.file}: {'/'.join(map(str, self.path))}", f"  {_quoted(self.value)}", *facts)
        )


def find_traces(read: Read, inputs: Inputs, language: str, text: str | None, slug: str | None) -> list[Trace]:
    """Everything that contains `text`, or has it as its key, among what belongs to `slug`."""
    if language not in inputs.languages:
        raise GamelodeError(
            f"The feed has no language {language!r}.", f"It has {', '.join(inputs.languages)}."
        )
    draft = Draft(read, inputs)
    outline, renderer = draft.outline, Renderer(draft.outline, draft.translations, language)
    files = {f"{language}/{name}": tree for name, tree in outline.per_language.items()} | outline.shared
    everything = [(str(file), path, leaf) for (file, *path), leaf in leaves(files)]
    if slug is not None:
        everything = _belonging_to(slugify(slug), everything, files)

    @cache
    def published(file: str) -> Any:
        return orjson.loads(read(f"{API}/{file}") or b"{}")

    traces, pattern = [], _pattern(text or "")
    for file, path, leaf in everything:
        value = leaf.value if isinstance(leaf, Cell) else renderer.word(leaf)
        has_key = isinstance(leaf, Text) and text is not None and leaf.key == text.strip()
        if has_key or (value is not None and pattern.search(_as_read(value))):
            facts = [*_facts(leaf, draft, language), *_difference(published(file), path, value)]
            traces.append(Trace(file, tuple(path), value, facts))
    return traces


def _belonging_to(slug: str, everything: list[Any], files: dict[str, Any]) -> list[Any]:
    """What is under that slug, and the charm and buffs of a hero."""

    def owners(file: str, path: list[Any]) -> list[str]:
        entry = files[file][path[0]][path[1]]
        if path[0] == "charms":
            return [entry["slug"], *entry["heroes"]]
        if path[0] == "buffs":
            return [use["hero"] for use in entry["usedBy"]]
        return [] if path[0] in ("_meta", "tierNames") else [path[1]]

    owned = [(owners(file, path), (file, path, leaf)) for file, path, leaf in everything]
    known = {owner for some, _ in owned for owner in some}
    if slug not in known:
        raise GamelodeError(f"The feed has no hero {slug!r}.", did_you_mean(slug, known))
    return [found for some, found in owned if slug in some]


def _as_read(value: object) -> str:
    """Without markup, as a site shows it."""
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return " ".join(_MARKS.sub("", text).casefold().split())


def _pattern(text: str) -> re.Pattern[str]:
    """A number matches whole: 5% is not in 75%, nor 2 in 2.5."""
    wanted = _as_read(text) or text.strip().casefold()
    before = r"(?<![0-9.])" * wanted[:1].isdigit()
    after = r"(?!\.?[0-9])" * wanted[-1:].isdigit()
    return re.compile(before + re.escape(wanted) + after)


def _facts(leaf: Cell | Text | StatSentence, draft: Draft, language: str) -> Iterator[tuple[str, str]]:
    if isinstance(leaf, Cell):
        yield "from", f"{leaf}, which holds {_quoted(leaf.row[leaf.column])}"
    elif isinstance(leaf, StatSentence):
        yield from _facts(leaf.sentence, draft, language)
        for cell, name in leaf.stats:
            yield "stat", f"{cell.value} from {cell}; its name from {name.origin}, text key {name.key}"
    else:
        yield "from", str(leaf.origin or f"termSources.{leaf.place} in config.json")
        yield from _text_facts(leaf, draft, language)


def _text_facts(text: Text, draft: Draft, language: str) -> Iterator[tuple[str, str]]:
    yield "text key", f"{text.key}" + (f", the hash of {_quoted(text.cell)}" if text.cell != text.key else "")
    if (wording := draft.translations.find(text, language)) is None:
        return
    yield "template", _quoted(wording.text)
    if wording.language != language:
        stand_in = "the cell's own wording" if wording.language == SOURCE else f"the {wording.language} text"
        yield "stand-in", f"{language} has no text, so this is {stand_in}"
    if override := draft.translations.overrides.get((wording.language, text.key or "")):
        yield "override", f"textOverrides in config.json, in place of {_quoted(override.replaces)}"
    if (values := text.values) is not None:
        for name in dict.fromkeys(parse(wording.text, ()).placeholders):
            column = name.removesuffix("%")
            held = _quoted(values.row.get(column))
            yield f"{{{name}}}", f"{values[name]} from column {column}, which holds {held}"


def _difference(published: Any, path: list[Any], value: object) -> Iterator[tuple[str, str]]:
    """The trace follows today's tables, which after a failed run are ahead of `api/`."""
    try:
        there = reduce(getitem, path, published)
    except (LookupError, TypeError):
        yield "note", "this is not published yet"
    else:
        if there != value:
            yield "note", f"the published feed still has {_quoted(there)}"


def _quoted(value: object) -> str:
    return orjson.dumps(value).decode()
