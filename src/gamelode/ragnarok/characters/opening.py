"""What a run of `ro_dress` is asked to draw, and the wardrobe from which it dresses them."""

from functools import partial
from typing import Any

from gamelode.engine.context import Build
from gamelode.engine.settings import Settings
from gamelode.errors import GamelodeError, NoSource
from gamelode.ragnarok.characters.look import KEYS, Look
from gamelode.ragnarok.characters.lookup import Lookup
from gamelode.ragnarok.characters.roster import Member, read_roster
from gamelode.ragnarok.characters.wardrobe import Wardrobe
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.tables.choices import Choices


def look_asked_for(settings: Settings) -> Look:
    if settings.job is None and not settings.body:
        example = "For example: ro_dress job=4008 gender=male head=5, or ro_dress characters=char.csv"
        raise NoSource("ro_dress needs a job, a body or a list of characters.", example)
    if settings.job is None and settings.hairdye and not settings.head:
        raise GamelodeError("hairdye= has no head to dye.", "Add head=, or leave hairdye= out.")
    if settings.only or settings.limit is not None:
        raise GamelodeError("only= and limit= choose among characters=.", "Leave them out for one character.")
    return Look.of(_typed(settings))


def roster_asked_for(build: Build) -> list[Member]:
    """A bad row fails the run, and the others are returned."""
    settings = build.settings
    if settings.characters is None:
        raise NoSource("No list of characters was named.", "Pass characters= with a CSV or JSON file.")
    if settings.body:
        raise GamelodeError("body= names a file, and a list is drawn by ids.", "Leave body= out.")
    roster = read_roster(settings.characters, _typed(settings))
    for warning in roster.warnings:
        build.warn(warning)
    for error in roster.errors:
        build.fail(error)
    return roster.members


def open_wardrobe(build: Build) -> Wardrobe:
    """Its tables are remembered between runs, so that the client's scripts run only after a change."""
    settings, client = build.settings, open_client(build)
    choices = Choices.of(client, settings.encoding, settings.iteminfo, settings.prefer)
    lookup, key = Lookup(client, choices), f"{client.fingerprint} {choices}"
    told: set[str] = set()
    if choices.warning:
        build.warn(choices.warning)

    def table(name: str) -> Any:
        value, problems = build.cache.memo(f"characters {name}", key, partial(_look_up, lookup, name))
        for problem in problems:
            if problem not in told:
                told.add(problem)
                build.warn(problem)
        return value

    return Wardrobe(client, table)


def _look_up(lookup: Lookup, name: str) -> tuple[Any, list[str]]:
    return lookup.table(name), lookup.problems


def _typed(settings: Settings) -> dict[str, object]:
    return {key: getattr(settings, key) for key in KEYS}
