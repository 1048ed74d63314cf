"""wiki/, images/ and site/ hold nothing of an unreleased hero, or of a hidden level."""

import re

import numpy as np
import pytest

from gamelode.afkj.rules.release import Unreleased
from gamelode.demo.afkj import art
from gamelode.demo.afkj.content import made_up_game, patch, skill
from gamelode.demo.afkj.install import write_install
from gamelode.demo.afkj.textures import write_texture
from gamelode.site.content.released import released_bundles, released_textures

WREN = rb"(?i)(?<![a-z])wren(?![a-z])|herohead_901|hero_show_901"
SECRET = "Trapdoor"
SORREL = rb"(?i)sorrel|herohead_900"


@pytest.fixture
def patched(project, tmp_path, monkeypatch):
    """The install after the patch that releases Wren. The build before it is the baseline."""

    def swatch(painter, seed, outfit):
        return write_texture(np.full((24, 18, 4), (seed % 251, 160 + outfit, 200, 255), np.uint8))

    monkeypatch.setattr(art, "_texture", swatch)
    game = made_up_game(heroes=3, languages=("en",))
    art.add_art(game)
    project.doit("feed", "images", "accept", source=write_install(game, tmp_path / "game"))
    patch(game)
    game.tables["SkillKeywords"].add(Keyword="singers", DisplayTips=game.say("唱", en="Wren sings."))
    skill(game, 1, 1002)["Description"] = game.say("秘密", en=f"{SECRET} opens.")
    art.add_art(game)
    art.add_pack(game)
    return write_install(game, tmp_path / "game")


def holding(project, pattern, *folders):
    """The files whose path or text matches. Pictures within scripts are known by their names."""
    files = {name: data for folder in folders for name, data in project.files(folder).items()}
    texts = {name: data for name, data in files.items() if not name.endswith((".png", ".webp"))}
    return [
        name
        for name in files
        if re.search(pattern, name.encode() + b" " + re.sub(rb"iVBOR[\w+/=]+", b"", texts.get(name, b"")))
    ]


def test_a_hero_who_is_held_back_is_in_no_public_folder(project, patched):
    project.configure(holdBackHeroes=["wren"])

    project.doit("feed", "images", "textures", "diff", "wiki", "site", source=patched)

    assert holding(project, WREN, "wiki", "images", "site") == []
    assert "901" not in project.json("wiki/data/en/events.json")
    assert holding(project, WREN, "raw/textures")
    assert b"80%" in project.files("site")["site/index.html"]
    assert holding(project, b"80%", "wiki/pages/notes")


def test_a_hero_who_was_never_enabled_has_no_sigil_and_no_portrait(project, patched):
    project.doit("feed", "textures", "bundles", "wiki", "site", source=patched)

    assert holding(project, SORREL, "wiki", "site") == []
    assert holding(project, SORREL, "raw/textures")
    assert holding(project, b"sactx", "raw/bundles")
    assert holding(project, b"sactx", "site") == []
    assert holding(project, b"Wren's Sigil", "wiki/data")
    for shown in (b"herohead_901", b"spui_badge_1"):
        assert holding(project, shown, "site/thumbnails")


def test_holding_a_hero_back_after_a_build_takes_her_off_the_site(project, patched):
    project.doit("feed", "images", "textures", "diff", "wiki", "site", "accept", source=patched)
    assert holding(project, WREN, "site")
    project.configure(holdBackHeroes=["wren"])

    project.doit("feed", "site", source=patched)
    assert holding(project, WREN, "site") == []
    assert holding(project, b"Marigold", "site")

    project.doit("wiki", source=patched)
    assert holding(project, WREN, "wiki") == []


def test_a_level_that_is_blocklisted_after_a_build_leaves_the_site(project, patched):
    project.doit("feed", "diff", "wiki", "site", source=patched)
    assert holding(project, SECRET.encode(), "site/data/wiki")
    assert "site/index.html" in holding(project, SECRET.encode(), "site")
    project.configure(awakeningLv2Blocklist=["marigold"])

    project.doit("feed", "site", source=patched)
    assert holding(project, SECRET.encode(), "site") == []

    project.doit("wiki", source=patched)
    assert holding(project, SECRET.encode(), "wiki") == []


def test_raw_art_stays_off_the_site_until_the_heroes_are_known(project, patched, tmp_path):
    project.doit("textures", "site", source=patched, out=tmp_path / "alone")

    site = project.files("site", out=tmp_path / "alone")
    assert "site/index.html" in site
    assert not [name for name in site if "herohead_900" in name]


def test_raw_art_that_no_table_names_is_hidden_by_a_codename_anywhere_in_its_path():
    unreleased = Unreleased(
        slugs=frozenset({"sorrel"}),
        codenames=frozenset({"vulture"}),
        public_pictures=frozenset({"ui/icon/item/vulture_feather"}),
    )
    hidden = ["icon/activity/tab_bg_up_Vulture.png", "tab_bg_vulture2.png", "vulture/a.png", "bg-sorrel.png"]
    shown = ["icon/item/vulture_feather.png", "icon/vultures.png"]
    targets = [f"raw/textures/{name}" for name in (*hidden, *shown)]
    assert released_textures(targets, unreleased) == targets[len(hidden) :]
    assert released_bundles(["raw/bundles/spine/vulture/page~2.png"], unreleased) == []
