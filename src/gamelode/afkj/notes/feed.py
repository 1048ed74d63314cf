"""Two feeds compared by entity, in the words a player would use."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gamelode.afkj.feed.published import feed_files
from gamelode.afkj.kinds import charms, heroes, kinds
from gamelode.afkj.notes.told import Told, carried_over
from gamelode.errors import GamelodeError
from gamelode.kinds.kind import Kind
from gamelode.notes.baseline import read_json
from gamelode.notes.changes import TRANSLATED, Change, Comparison, paired, released, whole
from gamelode.notes.records import Records, compare_kind, text_changes

Feed = dict[str, Any]
"""The parsed files of a feed by path, such as `en/skills.json`."""

_API = "api/"
_EFFECT_SHOWN = 90


def load_feed(folder: Path) -> Feed:
    return {path.relative_to(folder).as_posix(): read_json(path) for path in feed_files(folder)}


def languages(feed: Feed) -> list[str]:
    return sorted(name.partition("/")[0] for name in feed if name.endswith("/skills.json"))


def records(feed: Feed, kind: Kind, language: str) -> Records | None:
    return kind.records(lambda target: feed.get(target.removeprefix(_API)), language)


def hero_slugs(feed: Feed) -> set[str]:
    return {slug for code in languages(feed)[:1] for slug in records(feed, heroes.KIND, code) or ()}


def compare_feeds(old: Feed, new: Feed) -> list[Change]:
    return feed_changes(old, new).changes


def feed_changes(
    old: Feed, new: Feed, language: str = "en", told: Sequence[Told] = (), *, every_language: bool = False
) -> Comparison:
    """The changes in `language`, apart from those already `told`.

    A text that changed only in other languages gets one line that names them. With `every_language`, each
    translation's edits are given instead.
    """
    found = _compare(old, new, language)
    changed = {(change.subject, change.id, change.part) for change in found.changes}
    same = {_edit(change) for change in found.changes}
    if told:
        found = _compare(old, new, language, told)
    untold: dict[tuple[str, str, str], list[Change]] = defaultdict(list)
    for code in sorted({*languages(old)} & {*languages(new)} - {language}):
        for change in _compare(old, new, code).changes:
            if _edit(change) not in same:
                untold[change.subject, change.id, change.part].append(change.but(language=code))
    names = {
        (kind.subject, key): kind.title(record)
        for kind in kinds(_API)
        for key, record in ((untold and records(new, kind, language)) or {}).items()
    }
    for (subject, id, part), translations in untold.items():
        name = str(names.get((subject, id)) or id)
        if every_language:
            found.changes += (change.but(name=name) for change in translations)
        elif (subject, id, part) not in changed:
            summary = TRANSLATED + ", ".join(dict.fromkeys(each.language for each in translations))
            found.changes.append(
                Change(subject, id, name, "changed", summary, part, section=translations[0].section)
            )
    for code, was, _ in paired(*(dict.fromkeys(languages(feed), True) for feed in (old, new))):
        found.changes.append(whole("language", code, code, "removed" if was else "added"))
    found.subjects["language"] = "languages"
    return found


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
def in_shape() -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError) as error:
        raise GamelodeError(
            f"The feeds cannot be compared: one of them is not in the feed's shape ({error!r}).",
            "If the baseline was edited, restore it, or make a new one with `gamelode accept`.",
        ) from None


def with_charms_worded(changes: Sequence[Change], old: Feed, new: Feed, language: str) -> list[Change]:
    """A charm has no name, so it goes by its effect. Its heroes go by name, and not by slug."""
    everyone = (records(old, heroes.KIND, language) or {}) | (records(new, heroes.KIND, language) or {})
    known = (records(old, charms.KIND, language) or {}) | (records(new, charms.KIND, language) or {})
    gone = sum((each.subject, each.kind, each.part) == ("charm", "removed", "") for each in released(changes))

    def named(slugs: Iterable[str]) -> str:
        return ", ".join(sorted(everyone.get(slug, {}).get("name") or slug for slug in slugs))

    def worded(change: Change) -> Change:
        charm = known[change.id]
        effect = " ".join(plain(charm["tiers"][0]).split())
        change = change.but(name=f"“{_start(effect)}”")
        if isinstance(was := change.before, list) and isinstance(now := change.after, list):
            sides = {"now for": {*now} - {*was}, "no longer for": {*was} - {*now}}
            return change.but(
                summary="; ".join(f"{words} {named(slugs)}" for words, slugs in sides.items() if slugs)
            )
        if change.kind == "added" and not change.part:
            return change.but(name=f"“{effect}”", summary=f"new charm, for {named(charm['heroes'])}")
        if change.kind == "removed" and not change.part and gone > 1:
            return change.but(toldAs=f"{gone} earlier charms removed")
        return change

    return [worded(each) if each.subject == "charm" and each.id in known else each for each in changes]


def _start(effect: str) -> str:
    """Enough of it to know the charm by."""
    return (
        effect if len(effect) <= _EFFECT_SHOWN else re.sub(r"[ ,.]+[!-~]*$", "", effect[:_EFFECT_SHOWN]) + "…"
    )


def _edit(change: Change) -> tuple[str, ...]:
    return change.subject, change.id, change.part, repr((change.before, change.after))


def _compare(old: Feed, new: Feed, language: str, told: Sequence[Told] = ()) -> Comparison:
    found = Comparison()
    for kind in kinds(_API):
        was, now = records(old, kind, language), records(new, kind, language)
        if was is not None and now is not None:
            with in_shape():
                was = carried_over(was, now, (each for each in told if each.subject == kind.subject))
        found.add(compare_kind(kind, was, now, plain))
    found.subjects |= {"keyword": "keywords", "label": "labels"}
    with in_shape():
        before, after = _glossary(old, language), _glossary(new, language)
    for (subject, word), earlier, text in paired(before, after):
        if earlier is not None and text is not None:
            change = Change(subject, word, word, "changed", "")
            found.changes += text_changes(change, {("", ""): earlier}, {("", ""): text}, plain)
        elif subject == "keyword":  # a label that one side lacks is gamelode's doing
            found.changes.append(whole(subject, word, word, "removed" if text is None else "added"))
    return found


def _glossary(feed: Feed, language: str) -> dict[tuple[str, str], str]:
    """The texts that belong to no entity."""
    meta = feed[f"{language}/skills.json"]["_meta"]
    tiers = feed.get(f"{language}/charms.json", {}).get("tierNames", ())
    labels = meta["terms"] | {f"charm tier {number}": name for number, name in enumerate(tiers, 1)}
    return {
        (subject, word): text
        for subject, texts in (("keyword", meta["keywords"]), ("label", labels))
        for word, text in texts.items()
    }
