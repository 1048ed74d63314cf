"""One of our pages as named values, which can be read from an editor's version of it and set there."""

import html
import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress

import orjson

from gamelode.afkj.wiki.index import Page
from gamelode.afkj.wiki.push.wikitext import Call, Parser, uncommented

Values = Mapping[str, str]
"""By key, which is a call's label and a parameter: `Character Infobox|title`, `Skill Ultimate|full`."""

WHOLE = "the page"
_HEADING = re.compile(r"^(=+) *(.+?) *\1 *$", re.MULTILINE)
_DECORATION = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]|''+")


def shuts_out(text: str, names: Container[str], parser: Parser) -> bool:
    """Whether `{{nobots}}` or `{{bots}}` asks a bot of these names to stay away."""
    for call in parser.calls(text) if "bots" in text.lower() else ():
        name = call.name.lower()
        lists = {
            rule: [each.strip().replace("_", " ").casefold() for each in _plain(text, call, rule).split(",")]
            for rule in ("allow", "deny")
            if rule in call.named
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

    def changed(self, text: str, changes: Values, *, our_layout: bool = False) -> str:
        return changes.get(WHOLE, text)


class Calls:
    """A page of which we own the named parameters that our version gives its templates.

    A call's label is its template's name. Several calls of one template are told apart by their `type`, as
    skills are, or else by their first parameter.
    """

    def __init__(self, text: str, parser: Parser) -> None:
        self._text, self._parser = text, parser
        own = _outermost(parser.calls(text))
        valued = [call for call in own if call.named]
        self._told_apart_by = {call.name: "" for call in own}
        counts = Counter(call.name for call in valued)
        for call in valued[1:]:
            if "type" in call.named or counts[call.name] > 1:
                self._told_apart_by[call.name] = "type" if "type" in call.named else next(iter(call.named))
        self._own = dict(zip(self._labels(text, own), own, strict=True))
        self.ours = _values(text, self._own)
        self.infobox = next((label for label, call in self._own.items() if call.named), "")

    def values(self, text: str) -> dict[str, str]:
        return _values(text, self._labelled(text))

    def is_about_the_same(self, text: str, *, redirected: bool) -> bool:
        """Whether it has our infobox. Another title's page must also have our name."""
        theirs, ours = self._labelled(text).get(self.infobox), self._own[self.infobox]
        if theirs is None or not redirected:
            return theirs is not None
        first = next(iter(ours.named))
        return _plain(text, theirs, first) == _plain(self._text, ours, first)

    def lacking(self, text: str, keys: Iterable[str]) -> list[str]:
        """The templates of these keys that the text has no call of."""
        theirs, labels = self._labelled(text), {label_of(key) for key in keys}
        return [call.name for label, call in self._own.items() if label in labels and label not in theirs]

    def changed(self, text: str, changes: Values, *, our_layout: bool = False) -> str:
        """The text with these values. A call that it lacks is added, if it has an evident place.

        `our_layout` says that the page began as ours, and so has a place for every call.
        """
        for label, own in self._own.items():
            values = {key.rpartition("|")[2]: new for key, new in changes.items() if label_of(key) == label}
            if any(values.values()) and label not in self._labelled(text):
                text = self._insert(text, label, our_layout)
            for name, value in values.items():
                if call := self._labelled(text).get(label):
                    text = (
                        _set(text, call, name, value)
                        if value or name in own.named
                        else _drop(text, call, name)
                    )
        return text

    def _insert(self, text: str, label: str, our_layout: bool) -> str:
        """Beside a call of its own template, or else after what precedes it on our page."""
        theirs, own, order = self._labelled(text), self._own[label], list(self._own)
        if self._is_in_another_template(text, own):
            return text
        source, earlier = self._text[own.start : own.end], order[: order.index(label)]
        if alike := [each for each, call in theirs.items() if call.name == own.name]:
            if before := [each for each in earlier if each in alike]:
                return _splice(text, theirs[before[-1]].end, f"\n{source}")
            return _splice(text, theirs[alike[0]].start, f"{source}\n")
        present = [each for each in earlier if each in theirs]
        if not present:
            return text
        headings = list(_HEADING.finditer(self._text, self._own[present[-1]].end, own.start))
        if our_layout and headings:
            heading = headings[-1]
            found = next((each for each in _HEADING.finditer(text) if each[2] == heading[2]), None)
            if found:
                return _splice(text, found.end(), f"\n{source}")
            source = f"{heading[0]}\n{source}"
        if our_layout or (present[-1] == earlier[-1] and not headings and self._opens_section(earlier[-1])):
            return _splice(text, theirs[present[-1]].end, f"\n{source}")
        return text

    def _is_in_another_template(self, text: str, own: Call) -> bool:
        """Whether a template that is not ours has this call's `name`, and so shows the same thing."""
        others = (call for call in self._parser.calls(text) if call.name not in self._told_apart_by)
        return bool(name := _name(self._text, own)) and any(_name(text, call) == name for call in others)

    def _opens_section(self, label: str) -> bool:
        """As `{{Skill/Header}}` does."""
        call = self._own[label]
        return not call.named and self._text[: call.start].rstrip().endswith("=")

    def _labelled(self, text: str) -> dict[str, Call]:
        calls = _outermost(call for call in self._parser.calls(text) if call.name in self._told_apart_by)
        spelling = {_as_read(label): label for label in self._own}
        labels = [spelling.get(_as_read(label), label) for label in self._labels(text, calls)]
        names = [(call.name, _name(text, call)) for call in calls]
        # A call's name makes it ours if its type is one that we do not know, or one that the page repeats.
        for label, own in self._own.items():
            wanted = own.name, _name(self._text, own)
            holder = labels.index(label) if label in labels else None
            if not wanted[1] or (holder is not None and names[holder] == wanted):
                continue
            for index, other in enumerate(labels):
                is_rival = holder is None or _as_read(other).startswith(f"{_as_read(label)} #")
                if names[index] == wanted and other not in self._own and is_rival:
                    labels[index] = label
                    if holder is not None:
                        labels[holder] = other
                    break
        return dict(zip(labels, calls, strict=True))

    def _labels(self, text: str, calls: list[Call]) -> list[str]:
        labels, seen = [], Counter[str]()
        for call in calls:
            label = f"{call.name} {_plain(text, call, self._told_apart_by[call.name])}".strip()
            seen[_as_read(label)] += 1
            labels.append(label if (count := seen[_as_read(label)]) == 1 else f"{label} #{count}")
        return labels


def document(page: Page, text: str, parser: Parser) -> Whole | Calls:
    if page.kind not in ("data", "notes") and (calls := Calls(text, parser)).ours:
        return calls
    return Whole(text, is_json=page.model == "json")


def label_of(key: str) -> str:
    return key.rpartition("|")[0]


def _outermost(calls: Iterable[Call]) -> list[Call]:
    outer: list[Call] = []
    for call in calls:
        if not outer or call.start >= outer[-1].end:
            outer.append(call)
    return outer


def _values(text: str, calls: Mapping[str, Call]) -> dict[str, str]:
    return {
        f"{label}|{name}": text[each.start : each.end].strip()
        for label, call in calls.items()
        for name, each in call.named.items()
    }


def _plain(text: str, call: Call, name: str) -> str:
    found = call.named.get(name)
    return uncommented(text[found.start : found.end]) if found else ""


def _name(text: str, call: Call) -> str:
    return _as_read(_plain(text, call, "name"))


def _as_read(words: str) -> str:
    """A type or a name without its links, bold and letter case, which do not make it another one."""
    shown = html.unescape(_DECORATION.sub("", words)).replace("_", " ").replace("\u2019", "'")
    return " ".join(shown.casefold().split())


def _set(text: str, call: Call, name: str, value: str) -> str:
    """Keeps the spaces and line breaks around the value, which are the editor's layout."""
    if not (parameter := call.named.get(name)):
        return _add(text, call, name, value) if value else text
    old = text[parameter.start : parameter.end]
    before, after = _margins(old)
    if not old.strip():
        before, after = " " * ("\n" in old), "\n" * ("\n" in old)
    if value.startswith("*") and "\n" not in before:
        before = "\n"
    return _splice(text, parameter.start, f"{before}{value}{after}" if value else after, parameter.end)


def _add(text: str, call: Call, name: str, value: str) -> str:
    """At the end of the call, laid out as its most padded parameter is."""
    if not call.named:
        return _splice(text, call.end - 2, f"\n|{name} = {value}\n")
    names = (text[each.bar + 1 : each.start - 1] for each in call.named.values())
    spelt = max(names, key=lambda each: len(_margins(each)[1]))
    indent, padding = _margins(spelt)
    written = name.ljust(len(spelt.lstrip()) - 1) + " " if len(padding) > 1 else name + padding
    gap = "\n" if value.startswith("*") else padding[:1]
    after = _margins(text[call.start : call.end - 2])[1]
    return _splice(text, call.end - 2, f"|{indent}{written}={gap}{value}{after}")


def _drop(text: str, call: Call, name: str) -> str:
    parameter = call.named.get(name)
    return _splice(text, parameter.bar, "", parameter.end) if parameter else text


def _margins(text: str) -> tuple[str, str]:
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]


def _splice(text: str, start: int, new: str, end: int | None = None) -> str:
    return text[:start] + new + text[end or start :]
