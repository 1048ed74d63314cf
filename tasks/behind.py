"""For the stages that read `out`: catch up on what is behind the game, or else leave it out or refuse."""

import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import orjson

from gamelode.afkj.feed.inputs import ROSTER
from gamelode.afkj.game import AFK_JOURNEY
from gamelode.afkj.rules.release import RELEASE
from gamelode.afkj.rules.roster import slugify
from gamelode.demo.folder import holds_demo
from gamelode.engine.context import Build
from gamelode.engine.game import Game
from gamelode.engine.provenance import Provenance, recall, remember
from gamelode.engine.stage import FILTERS, Tasks, wait_for
from gamelode.errors import GamelodeError, NoSource
from gamelode.ragnarok.server.opening import identify_server, server_of
from gamelode.reading.fingerprint import digest_value

from . import GAMES

PUBLISHERS = ("feed", "images", "tables", "locales", "ro_files", "ro_tables")
"""The stages whose outputs `diff` and `accept` read."""

_NOTES = "build/diff.json"
_PICTURES = ("ro_sprites", "ro_dress", "ro_effects", "ro_models", "ro_images")
"""They may lag behind a patch, as long as they are of the same client."""
_SERVED = ("ro_tables", "ro_images", "ro_check")
"""Their outputs are of a server too, or of none."""


def catch_up_or_leave_out(build: Build, reader: str, names: Sequence[str]) -> Tasks:
    """Bring these stages up to date, and hide the outputs of any that is still of another build."""
    yield from _catch_up(build, names)
    for name, command in () if build.listing else _behind(build, names, names):
        outcome = build.outcomes.get(name)
        if (outcome and outcome.error) or (name in ("feed", "wiki") and build.last_run_failed(name)):
            raise GamelodeError(
                f"`{name}` failed on this build of the game, so `{reader}` is left as it was.",
                f"Fix what it reported, and run `{command} {reader}`.",
            )
        if name == "ro_tables" and _would_drop_server(build, name):
            raise GamelodeError(
                f"`{name}` is out of date and its server is not named, so `{reader}` is left as it was.",
                f"Run `{command} {reader}`.",
            )
        _hide(build, name)
        build.warn(f"`{reader}` leaves out `{name}`, which is of another build. Run `{command} {reader}`.")


def refuse_held_back(build: Build, reader: str) -> None:
    """Refuse to publish a hero or a level that the settings have withheld since the outputs were built."""
    held, blocked = (
        {slugify(str(name)) for name in build.settings.feed.get(setting, ())}
        for setting in ("holdBackHeroes", "awakeningLv2Blocklist")
    )
    if build.listing or not (held or blocked):
        return

    def read(target: str) -> Any:
        return orjson.loads(build.read(target) or b"{}")

    def withheld(heroes: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
        """By slug, with the level of the awakening, or 0 for the whole hero."""
        for slug, hero in heroes.items():
            names, awakening = {slug, str(hero["id"])}, hero.get("skills", {}).get("awakening", {})
            if names & held:
                yield slug, 0
            elif names & blocked and any(each["level"] == 2 for each in awakening.get("levels", ())):
                yield slug, 2

    in_feed = {*withheld(read("api/en/skills.json").get("heroes", {}))}
    in_wiki = {*withheld(read("wiki/data/en/heroes.json"))}
    shown = in_wiki if reader == "wiki_push" else in_feed
    if reader == "site":  # it leaves out the wiki's data and the art of the heroes that `RELEASE` lists
        roster, left_out = read(ROSTER), read(RELEASE).get("slugs", ())
        known = {hero["slug"]: hero for kind in ("unpublished", "heroes") for hero in roster.get(kind, ())}
        in_art = {it for it in withheld(known) if (build.out / f"images/heroes/{it[0]}.png").exists()}
        shown |= {(slug, level) for slug, level in in_wiki | in_art if slug not in left_out}
    if shown:
        slug, level = min(shown)
        subject = f"The Awakening Lv{level} of {slug}" if level else slug
        raise GamelodeError(
            f"{subject} is held back, but is still in the outputs, so `{reader}` was not run.",
            f"Run `gamelode {'wiki' if reader == 'wiki_push' else 'feed'} {reader}`.",
        )


def leave_out_newer_art(build: Build) -> None:
    """Raw art may lag. But if it is ahead of the feed, nobody knows yet which of its heroes are released."""
    latest = recall(build.records, AFK_JOURNEY.title)
    known = [last.build for name in ("feed", "wiki") if (last := _provenance(build, name))]
    for name in ("textures", "bundles"):
        last = _provenance(build, name)
        if known and last and latest and last.build == latest.build and last.build not in known:
            _hide(build, name)
            build.warn(f"`site` leaves out `{name}`, which is ahead of the feed. Run `gamelode feed site`.")


def finished(build: Build, names: Iterable[str]) -> list[str]:
    """Those of these stages that have been through all of the build that their game last read."""

    def is_finished(name: str) -> bool:
        last, game = recall(build.records, name), build.game_of(name)
        latest = recall(build.records, game.title) if game and build.records.has(name) else None
        return bool(last and latest and last.whole and last.exact and last.build == latest.build)

    return list(filter(is_finished, names))


def catch_up_on_data(build: Build) -> Tasks:
    """For `diff` and `accept`, which read each game's published data."""
    for name, outcome in build.outcomes.items():
        if name in ("feed", "ro_tables") and outcome.asked and isinstance(outcome.error, NoSource):
            raise GamelodeError(f"`{name}` found no game, so nothing was compared or accepted.")
    given = build.settings.given
    client_alone = "client" in given and "source" not in given
    return _catch_up(build, ["ro_tables"] if client_alone else ["feed", "ro_tables"])


def refuse_old_data(build: Build, reader: str, game: Game) -> None:
    name, *beside = ("feed", "tables", "locales") if game is AFK_JOURNEY else ("ro_tables",)
    for _, command in _behind(build, [name], [name, *beside]):
        raise GamelodeError(
            f"`{name}` is of another build of the game, so `{reader}` was not run.", f"Run `{command}` first."
        )
    if game is AFK_JOURNEY:
        refuse_held_back(build, reader)


def note_what_notes_tell(build: Build, games: Iterable[Game]) -> None:
    """Remember the builds that the patch notes were written from."""
    titles = ",".join(game.title for game in games)
    remember(
        build.records, "diff", Provenance(titles, _told(build, titles), variables=_asked_of_notes(build))
    )


def renew_notes(build: Build, reader: str) -> Tasks:
    """If the patch notes are of an earlier build, write them again, or else hide them."""
    if build.listing or not build.shows(_NOTES) or not (build.out / _NOTES).exists():
        return
    last = recall(build.records, "diff") or Provenance(AFK_JOURNEY.title, "")
    told = (game for game in GAMES if game.title in last.source)
    games = [game for game in told if game is not AFK_JOURNEY or build.records.has("feed")]
    if last.variables == _asked_of_notes(build) and all(_at_hand(build, game) for game in games):
        yield from _catch_up(build, ["feed" if game is AFK_JOURNEY else "ro_tables" for game in games])
        if _notes_are_old(build) and not {*build.settings.given} & {*FILTERS}:
            yield wait_for("diff")
    if _notes_are_old(build):
        _hide(build, "diff")
        build.warn(f"`{reader}` leaves out another build's patch notes. Run `gamelode diff {reader}`.")


def _catch_up(build: Build, names: Iterable[str]) -> Tasks:
    """Run each built stage again as it was last run, if its source is at hand and the variables agree."""
    for name in () if build.listing else (name for name in names if build.records.has(name)):
        last, game = recall(build.records, name) or Provenance("", ""), build.game_of(name)
        same = last.variables == build.words_for(name) and name != "ro_dress"  # which needs its character
        if game and same and not _would_drop_server(build, name) and _at_hand(build, game):
            built = build.records.names(name)
            yield (
                wait_for(name) if last.whole or built == [""] else wait_for(*(f"{name}:{it}" for it in built))
            )


def _would_drop_server(build: Build, name: str) -> bool:
    return name in _SERVED and bool(server_of(build, "ro_tables").source) and not build.settings.server


def _hide(build: Build, name: str) -> None:
    """The feed's working files stay in sight, since they say what is unreleased."""
    build.hide(place for part in build.stages.within(name) for place in part.outputs if place != "build/feed")


def _asked_of_notes(build: Build) -> tuple[str, ...]:
    return tuple(word for word in build.words_for("diff") if word.startswith(("language=", "against=")))


def _notes_are_old(build: Build) -> bool:
    if last := recall(build.records, "diff"):
        return last.build != _told(build, last.source)
    return bool(build.written("feed", "ro_tables_data"))  # notes in a copied folder pass for current


def _told(build: Build, titles: str) -> str:
    """A fingerprint of what the notes are made from: these games' builds, and who is held back."""
    games = [game for game in GAMES if game.title in titles]
    stages = ["feed", "feed_roster", "feed_release"] if AFK_JOURNEY in games else []
    stages += ["ro_tables_data"] if any(game is not AFK_JOURNEY for game in games) else []
    builds = [last.build for name in stages if (last := recall(build.records, name))]
    return digest_value([builds, build.written(*stages)])


def _behind(build: Build, names: Sequence[str], read: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each of `names` that is behind the newest of the stages `read`, with the command that mends it."""
    known = {name: last for name in read if (last := _provenance(build, name))}
    for name in (name for name in names if name in known):
        game, last = build.game_of(name), known[name]
        assert game
        peers = [each for other, each in known.items() if build.game_of(other) is game]
        latest = recall(build.records, game.title)
        newest = next((each for each in peers if latest and each.build == latest.build), peers[0])
        source, identity = _at_hand(build, game) or (newest.source, newest.build)
        lagging = name in _PICTURES and last.one_source and last.source == source
        server = _newest_server(build) if name in _SERVED else None
        is_current = lagging or (last.exact and last.build == identity)
        if not is_current or (server and not _is_of(server, build, name)):
            words = [name, *last.variables, f"{game.variables.split()[0]}={source or 'PATH'}"]
            if server and server.source:
                words = [*(it for it in words if not it.startswith("server=")), f"server={server.source}"]
            yield name, f"gamelode {_as_typed(words)}"


def _as_typed(words: list[str]) -> str:
    """To cmd.exe, a single quote is part of the word."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _newest_server(build: Build) -> Provenance:
    """The server that the settings name, if it opens, or else the one in the joined data."""
    last = server_of(build, "ro_tables")
    try:
        named = identify_server(build)
    except GamelodeError as error:
        _warn_once(build, error)
        return last
    return named if named.source == last.source or (named.source and not holds_demo(build.out)) else last


def _is_of(server: Provenance, build: Build, name: str) -> bool:
    last = server_of(build, name)
    return (name in _PICTURES and last.source == server.source) or (last.exact and last.build == server.build)


def _warn_once(build: Build, error: GamelodeError) -> None:
    if str(error) not in build.console.warnings and str(error) not in build.console.errors:
        build.warn(str(error))


def _provenance(build: Build, name: str) -> Provenance | None:
    """None if the stage has no outputs. It is exact only if all of them are known to be of one build."""
    built = (
        part.name for part in build.stages.within(name) if part.outputs and build.records.size(part.name)
    )
    parts = [recall(build.records, part) or Provenance("", "", exact=False) for part in built]
    if not parts:
        return None
    return parts[0]._replace(exact=all(it.exact and it.build == parts[0].build for it in parts))


def _at_hand(build: Build, game: Game) -> tuple[str, str] | None:
    """The source and its build, if the settings name one that opens, or the last one is found again."""
    variable = game.variables.split()[0]
    named = getattr(build.settings, variable) is not None
    try:
        source, identity = game.identify(build)
    except NoSource:
        return None
    except GamelodeError as error:
        if variable in build.settings.given:  # that of config.json may just be on another machine
            raise
        _warn_once(build, error)
        return None
    last = recall(build.records, game.title)
    found_again = last is not None and last.source == source
    return (source, identity) if found_again or (named and not holds_demo(build.out)) else None
