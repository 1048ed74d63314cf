"""The `name=value` variables. A variable overrides `config.json`, which overrides the default."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypeVar

T = TypeVar("T")


def _stored(default: T, meaning: str) -> T:
    """A setting that `config.json` may hold too."""
    return field(default=default, metadata={"meaning": meaning, "stored": True})


def _passing(default: T, meaning: str) -> T:
    """A setting that belongs to one command."""
    return field(default=default, metadata={"meaning": meaning, "stored": False})


@dataclass(frozen=True)
class Settings:
    out: Path = _stored(Path("out"), "the folder for all outputs")
    config: Path = _passing(Path("config.json"), "the settings file")

    only: tuple[str, ...] = _passing((), "build only the names that match these globs")
    limit: int | None = _passing(None, "build at most this many targets")
    hero: str | None = _passing(None, "work on one hero, named by slug")

    source: str | None = _stored(
        None, "AFK Journey: an install or a copy, an AFKJourneyData checkout, `cdn`, or a CDN base URL"
    )
    locales: Literal["source", "cdn"] = _stored("source", "where the text comes from: `source` or `cdn`")
    cdn: str | None = _stored(None, "a CDN base URL to use in place of the game's own list")
    platform: str = _stored("iOS", "which platform's build to read from the CDN")
    version: str | None = _passing(None, "the game's version, for a source that states none")
    build: int | None = _passing(None, "the game's data build, for a source that states none")
    packs: bool = _stored(False, "let a CDN source download Unity packs")
    linear: bool = _stored(False, "skip the sRGB conversion of textures")
    webp: bool = _stored(False, "write WebP images as well as PNG")
    engine: str = _stored("2021.3.30f1", "the Unity version assumed for bundles that name none")
    reference: Path | None = _passing(
        None, "existing art for `images`, or text for `verify`, to compare with"
    )
    against: Path | None = _passing(None, "an earlier out folder for `diff` to use as the baseline")
    text: str | None = _passing(None, "the text or number that `trace` or `search` looks for")
    language: str | None = _passing(None, "the language to show, by the game's code; English by default")
    templates: Path | None = _stored(None, "a folder of your own templates for the wiki's pages")
    wiki: str | None = _stored(None, "the URL of a wiki's api.php")
    apply: bool = _passing(False, "let `wiki_push` write to the wiki")
    takeover: bool = _passing(False, "let `wiki_push` replace editors' values on the pages named")

    client: Path | None = _stored(None, "Ragnarok: a client folder, one archive, or a folder of loose files")
    patches: tuple[Path, ...] = _stored((), "patch files to lay over the client, oldest first")
    loose: bool = _stored(True, "loose files under data/ win over the archives")
    server: Path | None = _stored(None, "Ragnarok: an rAthena or eAthena folder, to join to the client")
    renewal: bool = _stored(True, "the server's mode, if it has no src/config/renewal.hpp that says")
    encoding: str | None = _stored(None, "the code page of Ragnarok's display text, if not each file's own")
    iteminfo: str | None = _stored(None, "which itemInfo file gives the items, or `text` for the text tables")
    prefer: tuple[str, ...] = _stored((), "globs for the scripts that win where several set one table")
    lua: bool = _stored(False, "write each client table as readable Lua too")
    animation: Literal["gif", "apng", "webp"] = _stored("gif", "the format of sprite animations")
    motions: tuple[str, ...] = _stored(
        ("usual",), "the animations to write: usual, all, none, or such as idle-s,walk"
    )
    spr: str | None = _passing(None, "the SPR to draw with, for ACT files that have none of their own")
    pal: str | None = _passing(None, "a PAL dye to draw with")
    job: int | None = _passing(None, "a character's job id; a mount is a job of its own")
    gender: str | None = _passing(None, "male or female")
    body: str | None = _passing(None, "a body sprite in place of job=; every part is then a file")
    outfit: int | None = _passing(None, "which of the job's other outfits to wear")
    head: str | None = _passing(None, "the hair style (1 by default), or a head sprite")
    headgears: tuple[str, ...] = _passing((), "headgears, back to front")
    garment: str | None = _passing(None, "a garment, such as wings")
    weapon: str | None = _passing(None, "a weapon")
    shield: str | None = _passing(None, "a shield")
    bodydye: str | None = _passing(None, "a dye for the body")
    hairdye: str | None = _passing(None, "a dye for the head")
    headdir: str | None = _passing(None, "where the head is turned at rest: straight, right or left")
    shadow: bool = _passing(False, "draw the shadow")
    avatar: bool = _passing(False, "draw only the head and its headgears")
    suit: bool = _passing(False, "draw a madogear as the suit, and not the robot")
    characters: Path | None = _passing(None, "a CSV or JSON file of characters to draw")

    force: bool = _passing(False, "go on when a source looks mistaken, or `accept` or `wiki_push` refuses")
    undo: bool = _passing(False, "make `accept` bring the last baseline back")

    given: dict[str, str] = field(default_factory=dict)
    """The variables on the command line, as typed, less the login of any URL."""
    feed: dict[str, Any] = field(default_factory=dict)
    """The rest of `config.json`, validated, as JSON. It stays plain so that planning needs no pydantic."""


VARIABLES = {each.name: each for each in fields(Settings) if each.metadata}
