"""rAthena's YAML databases: a `Header`, a `Body` of rows, and a `Footer` that imports other files."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from gamelode.ragnarok.server.rows import Parsed

_SECTION = re.compile(r"^(?=(?:Header|Body|Footer) *:)", re.MULTILINE)
_CONTENT = re.compile(r"^(?!---|%) *[^\s#]", re.MULTILINE)
_DASH = re.compile(r"^ *-(?=\s)", re.MULTILINE)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_STRAY_TABS = re.compile(r"^[ \t]*\t[ \t]*(?=#|\r?$)", re.MULTILINE)
"""Before a comment, or on an empty line. The server's parser allows them, and libyaml does not."""
_DEEPEST = 16
_ALIAS = "the server does not follow a YAML alias, so this value counts as empty. Write it out."


class _Mapping(dict[str, Any]):
    __slots__ = ("line",)
    line: int


def read_yaml(text: str) -> Parsed:
    """Every value is text, as it is to the server: `Name: No` and `Ai: 06` stay as they are written."""
    parsed = Parsed(rows=[], problems=[], clear=False)
    for line, section in _split(_tidy(text), _SECTION, 1):
        if section.startswith("Body"):
            aliases: set[int] = set()
            _read_body(section, line, parsed, aliases)
            parsed["problems"] += ((each, _ALIAS) for each in sorted(aliases))
        elif not section.startswith(("Header", "Footer")):
            if stray := _CONTENT.search(section):
                line += section.count("\n", 0, stray.start())
                parsed["problems"].append((line, "it is outside Header, Body and Footer. Is the file UTF-8?"))
        else:
            try:
                content = _load(section, line)
            except yaml.YAMLError as error:
                parsed["problems"].append(_problem(error, line, "section"))
            else:
                match content:
                    case {"Header": {"Clear": str(clear)}}:
                        parsed["clear"] = clear.lower() == "true"
    return parsed


def read_imports(footer: str, *, renewal: bool) -> list[str]:
    """The paths that the footer imports in this mode. `read_yaml` reports a footer that does not parse."""
    try:
        imports = _load(_SECTION.split(_tidy(footer))[1], 1)["Footer"]["Imports"]
    except (yaml.YAMLError, LookupError, TypeError):
        return []
    mode = "Renewal" if renewal else "Prerenewal"
    return [
        each["Path"]
        for each in imports or ()
        if isinstance(each, dict) and isinstance(each.get("Path"), str)
        if each.get("Mode", mode) == mode and "Generator" not in each
    ]


def _tidy(text: str) -> str:
    text = _UNPRINTABLE.sub("\ufffd", text)
    return _STRAY_TABS.sub("", text) if "\t" in text else text


def _read_body(body: str, line: int, parsed: Parsed, aliases: set[int]) -> None:
    """After a syntax error each row is parsed alone, so that only the bad ones are lost."""
    try:
        content = _load(body, line, aliases.add)
        if not isinstance(content, dict) or len(content) > 1:
            raise yaml.YAMLError("a line of the Body is not indented")
        _add_rows(content.get("Body"), line, parsed)
    except yaml.YAMLError as error:
        if not (dash := _DASH.search(body)):
            parsed["problems"].append(_problem(error, line, "section"))
            return
        row_start = re.compile(rf"^(?= {{0,{len(dash[0]) - 1}}}-\s)", re.MULTILINE)
        for first, row in list(_split(body, row_start, line))[1:]:
            try:
                _add_rows(_load(row, first, aliases.add), first, parsed)
            except yaml.YAMLError as error:
                parsed["problems"].append(_problem(error, first, "row"))


def _add_rows(rows: Any, line: int, parsed: Parsed) -> None:
    for row in rows if isinstance(rows, list) else [rows]:
        if isinstance(row, _Mapping):
            parsed["rows"].append((line := row.line, dict(row)))
        elif row is not None:
            parsed["problems"].append((line, f"{row!r:.40} follows, which is not a row of fields."))


def _split(text: str, start: re.Pattern[str], line: int) -> Iterator[tuple[int, str]]:
    for part in start.split(text):
        yield line, part
        line += part.count("\n")


def _problem(error: yaml.YAMLError, line: int, part: str) -> tuple[int, str]:
    mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
    advice = f"The {part} is skipped here, but the server may refuse the whole file."
    return line + (mark.line if mark else 0), f"it is not YAML ({problem}). {advice}"


def _load(text: str, line: int, note_alias: Callable[[int], None] = lambda _: None) -> Any:
    """Build values from libyaml's events. `yaml.load` takes five times as long, and forgets the lines."""
    document: list[Any] = []
    parent: Any = document
    parents: list[Any] = []
    key: str | None = None
    event: Any
    for event in iter(yaml.CBaseLoader(text).get_event, None):
        kind = type(event)
        value: Any = None
        if kind is yaml.ScalarEvent:
            if key is None and type(parent) is _Mapping:
                key = event.value
                continue
            value = event.value if event.value or event.style else None
        elif kind is yaml.MappingStartEvent:
            value = _Mapping()
            value.line = line + event.start_mark.line
        elif kind is yaml.SequenceStartEvent:
            value = []
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            parent, key = parents.pop(), None
            continue
        elif kind is yaml.AliasEvent:
            note_alias(line + event.start_mark.line)
        else:
            continue
        if type(parent) is list:
            parent.append(value)
        else:
            parent.setdefault(key or "", value)  # of two equal keys, the server finds the first
            key = None
        if isinstance(value, list | dict):
            parents.append(parent)
            parent = value
            if len(parents) > _DEEPEST:
                raise yaml.YAMLError(f"it nests deeper than {_DEEPEST} levels")
    return document[0] if document else None
