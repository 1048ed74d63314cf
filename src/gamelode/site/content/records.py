"""Any kind's records as cards and pages of the graph."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from gamelode.built.links import record_assets
from gamelode.kinds.kind import Json, Kind, capital, words
from gamelode.site.content.graph import Graph, link, show
from gamelode.site.content.markup import plain
from gamelode.site.content.pictures import Picture

_NOT_FACTS = ("description", "skills", "dreamRealm", "hasFiles")
_MOST_LINES = 8
_PATH = re.compile(r"[^\n]{1,200}[/\\][^\n]{1,200}\.\w{3,4}")


def add_records(graph: Graph, kind: Kind, records: Mapping[str, Json]) -> None:
    for key, record in records.items():
        if kind.shown(record):
            _add_record(graph, kind, key, record)


def translate_records(graph: Graph, kind: Kind, language: str, records: Mapping[str, Json]) -> None:
    """Call it before `link_records`."""
    for key, node in graph[kind.name].items():
        if record := records.get(key):
            if (title := str(kind.title(record) or node.card.title)) != node.card.title:
                node.card.titles[language] = title
            known = {node.card.title, title, *node.card.aliases}
            node.card.aliases += (name for name in dict.fromkeys(_names(record)) if name not in known)
            facts = _facts(kind, record, title, ()).items()
            node.translations[language] = {
                "description": _description(record),
                "facts": {label: fact for label, fact in facts if fact != node.facts.get(label)},
            }


def link_records(graph: Graph, kind: Kind, records: Mapping[str, Json]) -> None:
    """Call it when every card is finished. A key with no page stays a plain fact."""
    links = [(name, field.link) for name, field in kind.fields.items() if field.link]
    for key, record in records.items():
        if not (node := graph[kind.name].get(key)):
            continue
        for name, asset in record_assets(record):
            link(node, _label(kind, name), graph.asset(asset), "Used by")
        for name, to in links:
            value, label = record.get(name), _label(kind, name)
            entries: list[Any] = value if isinstance(value, list) else [value] if value is not None else []
            others = [graph[to.kind].get(str(each[to.key] if to.key else each)) for each in entries]
            for entry, other in zip(entries, others, strict=True):
                rest = {field: each for field, each in entry.items() if field != to.key} if to.key else {}
                if other and other is not node:
                    note = "" if isinstance(value, dict) else _line(rest)
                    link(node, label, other, to.back, note)
            if all(others) and not (isinstance(value, dict) and _line(rest)):
                node.facts.pop(label, None)


def _add_record(graph: Graph, kind: Kind, key: str, record: Json) -> None:
    title = plain(str(kind.title(record) or (f"{capital(kind.subject)} {key}" if key.isdecimal() else key)))
    note = str((kind.note(record) if kind.note else f"#{key}" if key.isdecimal() else key) or "")
    fields = (name for name in record if name in kind.fields and kind.fields[name].searched)
    searched = (text for name in fields for text in _texts_in(record[name]))
    node = graph.add(kind.name, key, title, note, record.get("kind") or "", [key, *_names(record), *searched])
    used = {name: graph.asset(asset) for name, asset in record_assets(record)}
    node.card.picture = next((each.card.picture for each in used.values() if each.card.picture), None)
    node.gaps = [replace(gap, label=_label(kind, name)) for name, each in used.items() for gap in each.gaps]
    own = [(name, picture) for name, each in used.items() for picture in each.pictures]
    show(node, (Picture(_label(kind, name), picture.url, picture.file) for name, picture in own))
    node.description = _description(record)
    node.facts = _facts(kind, record, title, used)


def _names(record: Json) -> Iterator[str]:
    """The ids, names and paths that its page prints."""
    for field, value in record.items():
        if isinstance(value, dict) and "entry" not in value:
            yield from _names(value) if field not in _NOT_FACTS else ()
        elif field == "id":
            yield str(value)
        elif isinstance(value, str) and (_is_name(field) or _PATH.fullmatch(value)):
            yield value


@cache
def _is_name(field: str) -> bool:
    return field.lower().endswith("name") or field in ("title", "constant")


def _texts_in(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        case list() | dict():
            for each in value.values() if isinstance(value, dict) else value:
                yield from _texts_in(each)


def _label(kind: Kind, name: str) -> str:
    return _heading(kind.about(name).label, name)


@cache
def _heading(label: str, name: str) -> str:
    """Cached, so that 40,000 pages share their labels."""
    return "ID" if name == "id" else capital(label or words(name))


def _description(record: Json) -> str:
    return "\n".join(_texts_in(record.get("description")))


def _facts(kind: Kind, record: Json, title: str, files: Collection[str]) -> Json:
    return {
        _label(kind, name): fact
        for name, value in record.items()
        if name not in (*_NOT_FACTS, *files)
        and (value or name in kind.key)
        and not (name == "name" and title.startswith(plain(value)))
        and (fact := _table(value) or _lines(value, record))
    }


def _table(value: Any) -> list[list[str]] | None:
    """A list of objects as rows, with their headings first. A column that is all blank is left out."""
    if not (isinstance(value, list) and all(isinstance(each, dict) for each in value)):
        return None
    columns = dict.fromkeys(name for each in value for name in each if _line(each[name]))
    rows = [[_line(each.get(name)) for name in columns] for each in value]
    return [[capital(words(name)) for name in columns], *rows] if columns else None


def _lines(value: Any, record: Json) -> str:
    """An object gets a line for each field that does not repeat the record's own."""
    if not isinstance(value, dict) or len(value) > _MOST_LINES:
        return _line(value)
    own = {key: each for key, each in value.items() if each != record.get(key)}
    lines = (_description(own) if key == "description" else _line({key: own[key]}) for key in own)
    return "\n".join(filter(None, lines))


def _line(value: Any) -> str:
    """A value of any shape as one line."""
    match value:
        case dict():
            return ", ".join(f"{words(key)}: {text}" for key, each in value.items() if (text := _line(each)))
        case list():
            nested = any(isinstance(each, dict | list) for each in value)
            return ("; " if nested else ", ").join(filter(None, map(_line, value)))
        case bool():
            return "yes" if value else "no"
        case _:
            return "" if value is None else str(value)
