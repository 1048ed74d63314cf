"""For the stages that read `out`: catch up on what is behind the game, or else leave it out or refuse."""

import shlex
from collections.abc import Iterable, Iterator, Sequence

from gamelode.afkj.game import AFK_JOURNEY
from gamelode.demo.folder import holds_demo
from gamelode.engine.context import Build
from gamelode.engine.fingerprint import digest_value
from gamelode.engine.game import Game
from gamelode.engine.provenance import Provenance, recall, remember
from gamelode.errors import GamelodeError, NoSource

from . import GAMES

_PICTURES = ("ro_sprites", "ro_dress", "ro_effects", "ro_models", "ro_images")
"""They may lag behind a patch, as long as they are of the same client."""


def catching_up(build: Build, names: Iterable[str]) -> list[str]:
    """The tasks that bring these stages up to date, as far as they have been built and the source is at hand.

    A stage that was built with other variables than today's is not touched.
    """
    tasks = []
    for name in (name for name in names if build.records.has(name) and not build.asked_for(name)):
        last = recall(build.records, name) or Provenance("", "")
        if name != "ro_dress" and {*last.variables} <= _given(build) and _at_hand(build, build.game_of(name)):
            tasks.append(name if last.whole else f"{name}:")
    return tasks


def leave_out_behind(build: Build, reader: str, names: Sequence[str]) -> None:
    """Hide the outputs of each of these stages that is of another build than the newest."""
    for name, command in () if build.listing else _behind(build, names, names):
        if build.stopped_by(name) or (name == "feed" and build.last_run_failed(name)):
            raise GamelodeError(
                f"`{name}` failed on this build of the game, so `{reader}` is left as it was.",
                f"Fix what it reported, and run `{command} {reader}`.",
            )
        build.hide(place for part in build.parts_of(name) for place in part.targets if place != "build/feed")
        build.warn(f"`{reader}` leaves out `{name}`, which is of another build. Run `{command} {reader}`.")


def leave_out_newer_art(build: Build) -> None:
    """Raw art may lag. But if it is ahead of the feed, nobody knows yet which of its heroes are released."""
    latest = recall(build.records, AFK_JOURNEY.title)
    known = [last.build for name in ("feed", "wiki") if (last := _provenance(build, name))]
    for name in ("textures", "bundles"):
        last = _provenance(build, name)
        if known and last and latest and last.build == latest.build and last.build not in known:
            build.hide(place for part in build.parts_of(name) for place in part.targets)
            build.warn(f"`site` leaves out `{name}`, which is ahead of the feed. Run `gamelode feed site`.")


def catching_up_data(build: Build) -> list[str]:
    """For `diff` and `accept`, which read each game's published data."""
    given = build.settings.given
    if build.settings.undo:
        return []
    feed = [] if "client" in given and "source" not in given else ["feed"]
    return catching_up(build, [*feed, "ro_tables"])


def refuse_old_data(build: Build, reader: str, game: Game) -> None:
    name, *beside = ("feed", "tables", "locales") if game is AFK_JOURNEY else ("ro_tables",)
    for _, command in _behind(build, [name], [name, *beside]):
        raise GamelodeError(
            f"`{name}` is of another build of the game, so `{reader}` was not run.", f"Run `{command}` first."
        )


def note_what_notes_tell(build: Build, games: Iterable[Game]) -> None:
    """Remember the builds that the patch notes were written from."""
    variables = tuple(word for word in _given(build) if word.startswith(("language=", "against=")))
    titles = ",".join(game.title for game in games)
    remember(build.records, "diff", Provenance(titles, _told(build, titles), variables=variables))


def renewing_notes(build: Build) -> list[str]:
    """`diff`, if the patch notes are of an earlier build and can be written again."""
    last = recall(build.records, "diff") or Provenance(AFK_JOURNEY.title, "")
    renewable = (
        (build.out / "build/diff.json").exists()
        and not build.asked_for("diff")
        and {*last.variables} <= _given(build)
    )
    games = [game for game in GAMES if game.title in last.source]
    found = [_at_hand(build, game) for game in games] if renewable else [None]
    if not all(found):
        return []
    stages = [_provenance(build, "feed" if game is AFK_JOURNEY else "ro_tables") for game in games]
    moved = any(stage and now and stage.build != now[1] for stage, now in zip(stages, found, strict=True))
    return ["diff"] if moved or _notes_are_old(build) else []


def leave_out_old_notes(build: Build, reader: str) -> None:
    if not build.listing and build.shows("build/diff.json") and _notes_are_old(build):
        build.hide(place for part in build.parts_of("diff") for place in part.targets)
        build.warn(f"`{reader}` leaves out another build's patch notes. Run `gamelode diff {reader}`.")


def _notes_are_old(build: Build) -> bool:
    if not (build.out / "build/diff.json").exists():
        return False
    if last := recall(build.records, "diff"):
        return last.build != _told(build, last.source)
    return bool(build.written("feed", "ro_tables_data"))  # or else nothing is known of any of them


def _told(build: Build, titles: str) -> str:
    """Changes with each game's build, and with who is held back."""
    games = [game for game in GAMES if game.title in titles]
    stages = ["feed", "feed_roster"] if AFK_JOURNEY in games else []
    stages += ["ro_tables_data"] if any(game is not AFK_JOURNEY for game in games) else []
    builds = [last.build for name in stages if (last := recall(build.records, name))]
    return digest_value([builds, build.written(*stages)])


def _behind(build: Build, names: Sequence[str], read: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each of `names` that is behind the newest of the stages `read`, with the command that mends it."""
    known = {name: last for name in read if (last := _provenance(build, name))}
    for name in (name for name in names if name in known):
        game, last = build.game_of(name), known[name]
        peers = [each for other, each in known.items() if build.game_of(other) is game]
        latest = recall(build.records, game.title)
        newest = next((each for each in peers if latest and each.build == latest.build), peers[0])
        source, identity = _at_hand(build, game) or (newest.source, newest.build)
        lagging = name in _PICTURES and last.one_source and last.source == source
        if not (lagging or (last.exact and last.build == identity)):
            words = [name, *last.variables, f"{game.variables.split()[0]}={source}"]
            yield name, f"gamelode {shlex.join(words)}"


def _provenance(build: Build, name: str) -> Provenance | None:
    """It is exact only if the stage's inner stages agree with it."""
    built = (part.name for part in build.parts_of(name) if build.records.size(part.name))
    parts = [last for part in built if (last := recall(build.records, part))]
    if not parts:
        return None
    return parts[0]._replace(exact=all(it.exact and it.build == parts[0].build for it in parts))


def _at_hand(build: Build, game: Game) -> tuple[str, str] | None:
    """The source and its build, if the settings name one that opens, or the last one is found again."""
    named = getattr(build.settings, game.variables.split()[0]) is not None
    try:
        source, identity = game.identify(build)
    except NoSource:
        return None
    except GamelodeError as error:
        if str(error) not in build.console.warnings and str(error) not in build.console.errors:
            build.warn(str(error))
        return None
    last = recall(build.records, game.title)
    found_again = last is not None and last.source == source
    return (source, identity) if found_again or (named and not holds_demo(build.out)) else None


def _given(build: Build) -> set[str]:
    return {f"{name}={value}" for name, value in build.settings.given.items()}
