"""Two builds' records of one kind, compared field by field. A field that no kind names is compared too."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from gamelode.errors import FormatError
from gamelode.kinds.kind import Flat, Json, Kind, words
from gamelode.notes.changes import Change, Comparison, Verb, paired, whole
from gamelode.notes.edits import edited, shown

Records = dict[str, Json]
Plain = Callable[[str], str]
"""Takes a game's markup out of a text."""

_Path = tuple[str, ...]


def compare_kind(kind: Kind, old: Records | None, new: Records | None, plain: Plain) -> Comparison:
    """A kind or a field that only one side has is remarked on once."""
    found = Comparison(subjects={kind.subject: kind.many})
    if old is None or new is None:
        if old or new:
            found.remarks.append(_only(kind.many, old is None))
        return found
    if old == new:
        return found
    try:
        came, went = _fields_apart(old, new)
        if came or went:
            old, new = _without(old, went, records=True), _without(new, came, records=True)
        for key, was, now in paired(old, new):
            found.changes += _record_changes(kind, key, was, now, plain)
    except (KeyError, TypeError, AttributeError) as error:
        raise FormatError(
            kind.file,
            f"one side's {kind.many} are not as gamelode writes them ({error!r}).",
            hint="If the baseline was edited, restore it, or make a new one with `gamelode accept`.",
        ) from None
    for paths, is_new in ((came, True), (went, False)):
        if names := sorted({words(path[-1]) for path in paths}):
            found.remarks.append(_only(f"these fields of {kind.many} ({', '.join(names)})", is_new))
    return found


def text_changes(
    change: Change, old: dict[tuple[str, str], Any], new: dict[tuple[str, str], Any], plain: Plain
) -> Iterator[Change]:
    """`change`, once for each part and label whose value differs."""
    lone = {part for part, label in old.keys() ^ new.keys() if not label}
    for (part, label), was, now in paired(old, new):
        was, now = (plain(value) if isinstance(value, str) else value for value in (was, now))
        skill = part.rpartition(" Lv")[0]
        about = change.but(part=part, title=plain(new.get((skill, "name")) or "") if skill else "")
        if not part or part not in lone:
            yield _in_words(edited(about, was, now, label))
        elif not label:  # a level that came or went is told by its text alone
            verb: Verb = "added" if was is None else "removed"
            summary = f"new: {now}" if was is None else verb
            yield about.but(kind=verb, summary=summary, before=was, after=now)


def _in_words(change: Change) -> Change:
    """A switch as "no → yes", and a number for each level as "8/10/12"."""

    def worded(value: object) -> str | None:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list) and value and all(type(each) in (int, float) for each in value):
            return shown("/".join(map(str, value)))
        return None

    was, now = worded(change.before), worded(change.after)
    return change.but(summary=f"{change.field} {was} → {now}".lstrip()) if was and now else change


def _only(what: str, is_new: bool) -> str:
    side = "The earlier build predates" if is_new else "This build lacks"
    return f"{side} {what}, so they were not compared."


def _record_changes(
    kind: Kind, key: str, was: Json | None, now: Json | None, plain: Plain
) -> Iterator[Change]:
    was, now = (record if record and kind.shown(record) else None for record in (was, now))
    if not (record := now or was):
        return
    name = plain(str(kind.title(record) or (kind.subject if kind.key == ("id",) else key)))
    name += f" ({key})" * (kind.key == ("id",))
    if was and now:
        change = Change(kind.subject, key, name, "changed", "", section=kind.name)
        yield from text_changes(change, dict(_flat(kind, was)), dict(_flat(kind, now)), plain)
    else:
        yield whole(kind.subject, key, name, "added" if now else "removed").but(section=kind.name)


def _flat(kind: Kind, record: Json) -> Flat:
    for name, value in record.items():
        field = kind.about(name)
        if not field.noted:
            continue
        if field.flat:
            yield from field.flat(value)
        elif field.link and not field.link.key and isinstance(value, list):
            yield ("", kind.label_of(name)), frozenset(value)
        else:
            yield from _flat_value(kind.label_of(name), value)


def _flat_value(label: str, value: Any) -> Flat:
    match value:
        case {"entry": entry}:  # a link to a client's file
            yield ("", label), entry
        case dict():
            for key, inner in value.items():
                yield from _flat_value(f"{label} {words(key)}", inner)
        case list() if value and all(isinstance(line, str) for line in value):
            yield ("", label), "\n".join(value)
        case _:
            yield ("", label), value


def _fields_apart(old: Records, new: Records) -> tuple[set[_Path], set[_Path]]:
    """The fields, at any depth, that one side has wherever it could and the other has nowhere.

    A key that only some objects have is data, such as a job among a skill's requirements.
    """
    before, after = _census(old), _census(new)
    came, went = (
        {
            path
            for path, count in one.items()
            if path[-1].isidentifier()
            and count == one[(*path[:-1], "{}")]
            and path not in other
            and (*path[:-1], "{}") in other
        }
        for one, other in ((after, before), (before, after))
    )
    return came, went


def _census(records: Records) -> Counter[_Path]:
    """How often each path occurs, with `{}` after a path for the objects found there."""
    counts = Counter[_Path]()
    pending: list[tuple[_Path, list[Any]]] = [((), list(records.values()))]
    while pending:
        path, values = pending.pop()
        if listed := [each for value in values if isinstance(value, list) for each in value]:
            pending.append((path, listed))
        if objects := [value for value in values if isinstance(value, dict)]:
            counts[(*path, "{}")] += len(objects)
            fields: dict[str, list[Any]] = {}
            for each in objects:
                for key, value in each.items():
                    fields.setdefault(key, []).append(value)
            counts.update({(*path, key): len(found) for key, found in fields.items()})
            pending += (((*path, key), found) for key, found in fields.items())
    return counts


def _without(value: Any, paths: set[_Path], *, records: bool = False) -> Any:
    if not paths or not isinstance(value, list | dict):
        return value
    if isinstance(value, list):
        return [_without(each, paths) for each in value]
    if records:
        return {key: _without(record, paths) for key, record in value.items()}
    return {
        key: _without(inner, {path[1:] for path in paths if path[0] == key})
        for key, inner in value.items()
        if (key,) not in paths
    }
