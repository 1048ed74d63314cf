"""One of our pages as named values, which can be read from an editor's version of it and set there."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from contextlib import suppress

import mwparserfromhell
import orjson
from mwparserfromhell.nodes import Template
from mwparserfromhell.wikicode import Wikicode

from gamelode.afkj.wiki.index import Page

WHOLE = "the page"
_KEY = "type"
"""The parameter that tells the calls of one template apart, as it does skills."""


def parse(text: str) -> Wikicode:
    return mwparserfromhell.parse(text, skip_style_tags=True)  # an unclosed '' must not hide the templates


def template_name(call: Template) -> str:
    """As MediaWiki reads it."""
    words = call.name.strip_code().replace("_", " ").split()
    name = re.sub(r"(?i)\Atemplate ?: ?", "", " ".join(words))
    return name[:1].upper() + name[1:]


def shuts_out(text: str, names: Container[str]) -> bool:
    """Whether `{{nobots}}` or `{{bots}}` asks a bot of these names to stay away."""
    for call in parse(text).ifilter_templates() if "bots" in text.lower() else ():
        name = template_name(call).lower()
        lists = {
            rule: [each.strip().replace("_", " ").casefold() for each in _value(call, rule).split(",")]
            for rule in ("allow", "deny")
            if call.has(rule)
        }
        named = {rule: any(each == "all" or each in names for each in bots) for rule, bots in lists.items()}
        if name == "nobots" or (name == "bots" and (named.get("deny") or not named.get("allow", True))):
            return True
    return False


class Whole:
    """A page that is one value: data, or the patch notes."""

    def __init__(self, text: str, *, is_json: bool = False) -> None:
        self._is_json = is_json
        self.ours = self.values(text)

    def values(self, text: str) -> dict[str, str]:
        if self._is_json:  # which MediaWiki lays out in its own way
            with suppress(orjson.JSONDecodeError):
                text = orjson.dumps(orjson.loads(text), option=orjson.OPT_INDENT_2).decode()
        return {WHOLE: text.strip()}

    def changed(self, text: str, changes: Mapping[str, str]) -> tuple[str, list[str]]:
        return changes.get(WHOLE, text), []


class Calls:
    """A page of which we own the named parameters that our version gives its templates.

    A value's key is its call and parameter: `Character Infobox|title`, `Skill Ultimate|full`.
    """

    def __init__(self, text: str) -> None:
        own = [call for call in parse(text).filter_templates(recursive=False) if _named(call)]
        self._names = {template_name(call) for call in own}
        self._typed = {template_name(call) for call in own[1:] if call.has(_KEY)}
        self._own = self._labelled(own)
        self.ours = self._values(self._own)

    def values(self, text: str) -> dict[str, str]:
        return self._values(self._labelled(parse(text).filter_templates()))

    def is_about_the_same(self, text: str, *, redirected: bool) -> bool:
        """Whether it has our first template, the infobox. Another title's page must also have our name."""
        calls = self._labelled(parse(text).filter_templates())
        label, infobox = next(iter(self._own.items()))
        first = _named(infobox)[0]
        return label in calls and (not redirected or _value(calls[label], first) == _value(infobox, first))

    def changed(self, text: str, changes: Mapping[str, str]) -> tuple[str, list[str]]:
        """The text with these values, and the calls that it lacks and has no evident place for."""
        code = parse(text)
        theirs, placeless = self._labelled(code.filter_templates()), []
        for label, call in self._own.items():
            values = {name: changes[key] for name in _named(call) if (key := f"{label}|{name}") in changes}
            if label in theirs:
                for name, value in values.items():
                    _set(theirs[label], name, value)
                continue
            # Short of all its values, it is a call that an editor has removed.
            whole = values and values.keys() >= {name for name in _named(call) if _value(call, name)}
            if whole and not self._insert(label, code, theirs):
                placeless.append(template_name(call))
        return str(code), placeless

    def _insert(self, label: str, code: Wikicode, theirs: dict[str, Template]) -> bool:
        """Beside a call of its own template, unless one of those may be it under another `type`."""
        name, order = template_name(self._own[label]), list(self._own)
        alike = [each for each, call in theirs.items() if template_name(call) == name]
        if not alike or not self._own.keys() >= {*alike}:
            return False
        [call] = parse(str(self._own[label])).filter_templates(recursive=False)
        if before := [each for each in order[: order.index(label)] if each in alike]:
            code.insert_after(theirs[before[-1]], ["\n", call])
        else:
            code.insert_before(theirs[alike[0]], [call, "\n"])
        theirs[label] = call
        return True

    def _labelled(self, calls: list[Template]) -> dict[str, Template]:
        labelled, seen = {}, Counter[str]()
        for call in calls:
            if (label := template_name(call)) in self._names:
                if label in self._typed and call.has(_KEY):
                    label += f" {call.get(_KEY).value.strip_code().strip()}"
                seen[label] += 1
                labelled[label if seen[label] == 1 else f"{label} {seen[label]}"] = call
        return labelled

    def _values(self, calls: Mapping[str, Template]) -> dict[str, str]:
        return {
            f"{label}|{name}": _value(call, name) for label, call in calls.items() for name in _named(call)
        }


def document(page: Page, text: str) -> Whole | Calls:
    if page.kind not in ("data", "notes") and (calls := Calls(text)).ours:
        return calls
    return Whole(text, is_json=page.model == "json")


def _named(call: Template) -> list[str]:
    return [parameter.name.strip_code().strip() for parameter in call.params if parameter.showkey]


def _value(call: Template, name: str) -> str:
    found = _parameter(call, name)
    return str(found.value).strip() if found else ""


def _parameter(call: Template, name: str) -> mwparserfromhell.nodes.extras.Parameter | None:
    """The last, as MediaWiki takes it."""
    return next((each for each in reversed(call.params) if each.name.strip_code().strip() == name), None)


def _set(call: Template, name: str, value: str) -> None:
    """Keeps the spaces and line breaks around the value, which are the editor's layout."""
    if _parameter(call, name) is None:
        call.add(name, "x")  # laid out as the others are
    parameter = _parameter(call, name)
    assert parameter is not None
    old = str(parameter.value)
    before, after = old[: len(old) - len(old.lstrip())], old[len(old.rstrip()) :]
    if not old.strip():
        before, after = " " * ("\n" in old), "\n" * ("\n" in old)
    if value.startswith("*") and "\n" not in before:
        before = "\n"
    parameter.value = f"{before}{value}{after}" if value else after
