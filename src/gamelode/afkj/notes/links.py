"""Which names in the notes are links in `diff.wiki`, and to which pages."""

import re
from collections.abc import Callable, Mapping, Sequence

from gamelode.afkj.notes.wording import Wording
from gamelode.afkj.rules.release import Unreleased
from gamelode.afkj.rules.tables import Tables
from gamelode.notes.changes import Change

Pages = dict[tuple[str, str], str]
"""Each title, by the `section` and `id` that a change has."""
PageTitles = Callable[[Tables, Wording, Mapping[int, str], Unreleased], Pages]
"""Gives them from a build's tables, its English and its published heroes."""


def linked(changes: Sequence[Change], pages: Pages, heroes: Mapping[str, str]) -> list[Change]:
    """Each change with its own thing's page and those of the heroes it names. `heroes` are names by slug."""
    theirs = {name: page for slug, name in heroes.items() if (page := pages.get(("heroes", slug)))}
    names = re.compile(
        "|".join(rf"\b{re.escape(name)}\b" for name in sorted(theirs, key=len, reverse=True)) or "(?!)"
    )

    def links(change: Change) -> dict[str, str]:
        is_about_heroes = change.subject in ("skin", "charm", "banner")
        found = {
            name: theirs[name] for name in names.findall(f"{change.name} {change.summary}" * is_about_heroes)
        }
        if page := pages.get((change.section, change.id)):
            found[change.title if change.subject == "banner" and change.title else change.name] = page
        return found

    return [change.but(links=links(change)) if not change.unreleased else change for change in changes]
