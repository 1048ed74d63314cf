"""Two feeds compared by entity, in the words a player would use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from gamelode.afkj.notes.entities import Feed, Things, entities
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import read_json
from gamelode.notes.changes import Change, Kind, paired, whole
from gamelode.notes.edits import edited


def feed_files(folder: Path) -> list[Path]:
    """The files of a feed, or of the feed in a baseline."""
    languages = [path.parent for path in folder.glob("*/skills.json")]
    shared = [path for path in (folder / "skillNumbers.json", folder / "buffs.json") if path.is_file()]
    return sorted([*shared, *(path for language in languages for path in language.glob("[!.]*.json"))])


def load_feed(folder: Path) -> Feed:
    return {path.relative_to(folder).as_posix(): read_json(path) for path in feed_files(folder)}


def languages(feed: Feed) -> list[str]:
    return sorted(name.partition("/")[0] for name in feed if name.endswith("/skills.json"))


def hero_slugs(feed: Feed) -> set[str]:
    with _in_shape():
        return set(feed["skillNumbers.json"]["heroes"].keys()) if feed else set()


def compare_feeds(
    old: Feed, new: Feed, language: str = "en", *, every_language: bool = False
) -> list[Change]:
    """Changes in `language`. A text that changed only in others gets one line naming them, or, with
    `every_language`, each translation's edits are given too."""
    with _in_shape():
        things = entities(new, language)
        changes = list(_compare(entities(old, language), things))
        told = {(change.subject, change.id, change.part) for change in changes}
        untold: dict[tuple[str, str, str], list[Change]] = defaultdict(list)
        for code in sorted({*languages(old)} & {*languages(new)} - {language}):
            for change in _compare_texts(entities(old, code), entities(new, code)):
                untold[change.subject, change.id, change.part].append(replace(change, language=code))
    for (subject, id, part), translations in untold.items():
        name = things[subject, id].name if (subject, id) in things else id
        if every_language:
            changes += (replace(change, name=name) for change in translations)
        elif (subject, id, part) not in told:
            codes = ", ".join(dict.fromkeys(change.language for change in translations))
            changes.append(Change(subject, id, name, "changed", f"text changed in {codes}", part))
    for code, was, _ in paired(*(dict.fromkeys(languages(feed), True) for feed in (old, new))):
        changes.append(whole("language", code, code, "removed" if was else "added"))
    return sorted(changes, key=lambda change: (bool(change.part) or change.kind == "changed", change.id))


def changed_levels(changes: Sequence[Change]) -> dict[str, int]:
    """For each hero, how many skill levels have a new text or number in the language of the notes."""
    levels = defaultdict(set)
    for change in changes:
        if (
            change.subject == "hero"
            and " Lv" in change.part
            and (change.before, change.after) != (None, None)
        ):
            levels[change.id].add(change.part)
    return {slug: len(parts) for slug, parts in levels.items()}


def plain(text: str) -> str:
    """Feed text without its markup, as the game shows it."""
    text = re.sub(r"<sprite [^>]*>", "", text)
    text = re.sub(r"<([A-Z]\w*)>\s*\[\[([^]]*)]]", r"\2 (\1)", text)
    return re.sub(r"\[\[([^]|]*)(?:\|[^]]*)?]]", r"\1", text)


@contextmanager
def _in_shape() -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError) as error:
        raise GamelodeError(
            f"The feeds cannot be compared: one of them is not in the feed's shape ({error!r}).",
            "If the baseline was edited, restore it, or make a new one with `gamelode accept`.",
        ) from None


def _compare(old: Things, new: Things) -> Iterator[Change]:
    for (subject, id), was, now in paired(old, new):
        if was and now:
            yield from _edits(subject, id, now.name, was.texts, now.texts)
            common = was.facts.keys() & now.facts.keys()  # a level that came or went is told by its text
            facts = (
                {key: value for key, value in thing.facts.items() if key in common or not key[0]}
                for thing in (was, now)
            )
            yield from _edits(subject, id, now.name, *facts)
        elif thing := was or now:
            yield whole(subject, id, thing.name, "added" if now else "removed")


def _compare_texts(old: Things, new: Things) -> Iterator[Change]:
    for (subject, id), was, now in paired(old, new):
        if was and now:
            yield from _edits(subject, id, now.name, was.texts, now.texts)


def _edits(
    subject: str, id: str, name: str, old: dict[tuple[str, str], Any], new: dict[tuple[str, str], Any]
) -> Iterator[Change]:
    for (part, label), was, now in paired(old, new):
        was, now = (plain(value) if isinstance(value, str) else value for value in (was, now))
        if part and not label and None in (was, now):
            kind: Kind = "added" if was is None else "removed"
            yield Change(
                subject, id, name, kind, f"new: {now}" if was is None else kind, part, before=was, after=now
            )
        else:
            yield edited(Change(subject, id, name, "changed", "", part), was, now, label)
