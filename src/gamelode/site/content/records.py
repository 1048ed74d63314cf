"""Any kind's records as cards and pages of the graph."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gamelode.kinds import Json, Kind, capital, words
from gamelode.site.content.graph import Graph, link
from gamelode.site.links import record_assets

_ON_THE_PAGE = ("name", "description")


def add_records(graph: Graph, kind: Kind, records: Mapping[str, Json]) -> None:
    for key, record in records.items():
        if kind.shown(record):
            _add_record(graph, kind, key, record)


def link_records(graph: Graph, kind: Kind, records: Mapping[str, Json]) -> None:
    """Call it when every section is filled. A key with no page stays a plain fact."""
    links = [(name, field.link) for name, field in kind.fields.items() if field.link]
    for key, node in graph.sections[kind.name].items():
        for name, to in links:
            value, label = records[key].get(name), capital(kind.label_of(name))
            entries: list[Any] = value if isinstance(value, list) else [value] if value is not None else []
            others = [graph.sections[to.kind].get(str(each[to.key] if to.key else each)) for each in entries]
            for entry, other in zip(entries, others, strict=True):
                if other:
                    link(node, to.heading.format_map(entry if to.key else {}) or label, other, to.back)
            if all(others):
                node.facts.pop(label, None)


def _texts_in(value: Any) -> Iterator[str]:
    match value:
        case str():
            yield value
        case list() | dict():
            for each in value.values() if isinstance(value, dict) else value:
                yield from _texts_in(each)


def _add_record(graph: Graph, kind: Kind, key: str, record: Json) -> None:
    used = {name: graph.asset(asset) for name, asset in record_assets(record)}
    pictures = {name: node.card.picture for name, node in used.items() if node.card.picture}
    node = graph.add(
        kind.name,
        key,
        str(kind.title(record) or key),
        str((kind.note(record) if kind.note else key) or ""),
        pictures.get("icon") or next(iter(pictures.values()), None),
        record.get("kind") or "",
        *(text for name in record if kind.about(name).searched for text in _texts_in(record[name])),
    )
    node.picture = pictures.get("picture") or pictures.get("sprite")
    description = record.get("description") or ()
    node.description = [description] if isinstance(description, str) else description
    node.facts = {
        "ID" if name == "id" else capital(kind.label_of(name)): fact
        for name, value in record.items()
        if name not in (*_ON_THE_PAGE, *used)
        and not kind.about(name).flat
        and value
        and (fact := _fact(value))
    }
    for name, asset in used.items():
        link(node, capital(kind.label_of(name)), asset, "Used by")


def _fact(value: Any) -> str:
    """A value of any shape as one line."""
    parts: Iterable[str]
    match value:
        case dict():
            parts = (f"{words(key)}: {text}" for key, each in value.items() if (text := _fact(each)))
        case list():
            parts = filter(None, map(_fact, value))
            if any(isinstance(each, dict | list) for each in value):
                return "; ".join(parts)
        case bool():
            return "yes" if value else "no"
        case _:
            return "" if value is None else str(value)
    return ", ".join(parts)
