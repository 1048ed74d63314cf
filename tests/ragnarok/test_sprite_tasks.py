from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from gamelode.demo.ragnarok import sprites as demo
from gamelode.demo.ragnarok.archives import write_client, write_grf
from gamelode.demo.ragnarok.sprite_writers import write_act
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.act import Layer, read_act
from gamelode.ragnarok.sprites import forecast
from gamelode.ragnarok.sprites.catalogue import find_part, list_sprites
from gamelode.ragnarok.sprites.export import Export
from gamelode.ragnarok.sprites.loading import load_sprite
from gamelode.ragnarok.sprites.model import SpriteManifest
from gamelode.ragnarok.sprites.motions import ALL, DIRECTIONS, Motions
from gamelode.ragnarok.sprites.twins import sprite_files
from tests.ragnarok.map_kit import write_folder
from tests.ragnarok.sprite_kit import ARROW, PALETTE, act_file, action, spr_file

SPR, ACT = spr_file(), act_file(action([Layer(0, 0, 0)], [Layer(3, 0, 0)]))


def pairs(*names):
    return {
        f"data/sprite/{name}.{kind}": data for name in names for kind, data in (("spr", SPR), ("act", ACT))
    }


def names(project, folder):
    return sorted(path.name for path in (project.out / "ragnarok" / folder).iterdir())


def test_a_patch_rebuilds_only_the_sprites_that_it_touches(project, tmp_path):
    client = tmp_path / "client"
    files = pairs("몬스터/changed", "몬스터/gone", "몬스터/same", "npc/damaged")
    write_client(client, files)
    assert len(project.doit("ro_sprites", client=client).executed) == 4
    assert project.doit("ro_sprites", client=client).executed == []

    files = {name: data for name, data in files.items() if "gone" not in name}
    write_client(client, files | {"data/sprite/몬스터/changed.spr": spr_file([ARROW.T])})
    (project.out / "ragnarok/sprites/npc/damaged/sheet.png").write_bytes(b"scribble")
    run = project.doit("ro_sprites", client=client)

    assert run.executed == ["ro_sprites:npc/damaged", "ro_sprites:몬스터/changed"]
    assert names(project, "sprites/몬스터") == ["changed", "same"]
    assert project.files() == project.clean_build("ro_sprites", client=client)


def test_odd_and_bad_files_are_named_and_the_rest_are_built(project, tmp_path):
    files = {
        "Upper.Spr": SPR,
        "upper.ACT": ACT,
        "alone.spr": SPR,
        "orphan.act": ACT,
        "cut.spr": SPR,
        "cut.act": ACT[:40],
        "로브/wing/wing.spr": SPR,
        "로브/wing/남/기사_남.act": ACT,
    }
    (tmp_path / "odd.grf").write_bytes(write_grf(files))
    run = project.doit("ro_sprites", client=tmp_path / "odd.grf", ok=False)

    assert "odd.grf > cut.act, byte 16" in run.output
    assert "orphan.act has no SPR" in run.output
    assert names(project, "sprites") == ["alone", "upper", "로브"]
    assert names(project, "sprites/alone") == ["images.png", "sprite.json", "thumbnail.png"]
    assert "000-action0.gif" in names(project, "sprites/upper")
    assert (
        project.json("ragnarok/sprites/로브/wing/남/기사_남/sprite.json")["sources"][0]
        == "로브/wing/wing.spr"
    )


def test_spr_pal_and_animation_change_only_the_chosen_sprite(project, tmp_path):
    client = write_folder(tmp_path / "client", pairs("a", "b") | {"data/sprite/lone.act": ACT})
    dye = write_folder(tmp_path, {"my dye.pal": bytes([200, 100, 50, 0]) * 256}) / "my dye.pal"
    project.doit("ro_sprites", client=client, spr="a")
    assert project.json("ragnarok/sprites/lone/sprite.json")["sources"][0] == "data/sprite/a.spr"

    run = project.doit("ro_sprites", client=client, only="B", pal=dye, animation="webp")

    assert run.executed == ["ro_sprites:b"]
    assert names(project, "sprites") == ["a", "b", "lone"]
    assert [name for name in names(project, "sprites/b") if name[0] == "0"] == ["000-action0.webp"]
    assert Image.open(project.out / "ragnarok/sprites/b/images.png").convert("RGBA").getpixel((0, 0)) == (
        200,
        100,
        50,
        255,
    )


def test_motions_chooses_the_animations_and_can_stand_in_the_settings_file(project, tmp_path):
    walking = {"data/sprite/몬스터/a.act": act_file(*[action([Layer(0, 0, 0)])] * 16)}
    client = write_folder(tmp_path / "client", pairs("몬스터/a") | walking)

    def animations():
        listed = [it["animation"] for it in project.json("ragnarok/sprites/몬스터/a/sprite.json")["actions"]]
        assert [name for name in names(project, "sprites/몬스터/a") if name[0] == "0"] == [
            *filter(None, listed)
        ]
        return [name[4:-4] for name in listed if name]

    project.doit("ro_sprites", client=client, motions="all")
    assert len(animations()) == 16
    project.doit("ro_sprites", client=client)
    assert animations() == ["idle-s"]
    project.doit("ro_sprites", client=client, motions="Idle-S, walk")
    assert animations() == ["idle-s", *(f"walk-{way}" for way in DIRECTIONS)]
    project.configure(motions=["none"])
    project.doit("ro_sprites", client=client)
    assert animations() == []
    assert "Did you mean 'walk'" in project.doit("ro_sprites", client=client, motions="wlak", ok=False).output


def test_a_copy_of_a_sprite_gets_the_files_that_it_would_get_alone(tmp_path):
    moved = act_file(action([Layer(0, 0, 0, True)], [Layer(0, 9, 0)]))
    stray = act_file(action([Layer(9000, 0, 0)]))
    files = pairs("npc/a", "npc/b", "몬스터/c", "npc/d", "npc/e", "npc/f", "npc/g", "npc/h", "npc/i")
    files |= {"data/sprite/npc/d.act": moved, "data/sprite/npc/e.spr": spr_file([ARROW + 1])}
    files |= {"data/sprite/npc/f.act": stray, "data/sprite/npc/g.act": stray}
    for name, tint in ("h", (9, 9, 9, 99)), ("i", (255, 0, 0, 255)):
        files[f"data/sprite/npc/{name}.act"] = act_file(action([Layer(0, 0, 0), Layer(1, 0, 0, tint=tint)]))
    sprites, _ = list_sprites(Client.open(write_folder(tmp_path, files)), None, None)
    for files in sorted(sprites, key=lambda files: files.content):
        folder, alone = sprite_files(files, "gif", ALL), Export(load_sprite(files))
        assert (dict(folder.files), folder.warnings) == (dict(alone.files()), alone.warnings)


def test_a_large_run_is_announced_and_one_that_cannot_fit_is_refused(tmp_path, monkeypatch):
    files = pairs(*map(str, range(200)))
    files |= {name: act_file(*[action([Layer(0, 0, 0)])] * 16) for name in files if name.endswith(".act")}
    sprites, _ = list_sprites(Client.open(write_folder(tmp_path / "client", files)), None, None)
    assert forecast.announce(sprites, tmp_path, "gif", ALL) is None

    monkeypatch.setattr(forecast, "MANY_FILES", 1000)
    said = forecast.announce(sprites, tmp_path, "gif", ALL)
    assert said.startswith("200 sprites will add about 4,000 files")
    assert "motions=none" in said
    assert forecast.announce(sprites, tmp_path, "gif", Motions(("none",))) is None
    monkeypatch.setattr(forecast, "MANY_FILES", 500)
    assert forecast.announce(sprites, tmp_path, "gif", Motions(("none",))).count("motions=none") == 1

    monkeypatch.setattr(forecast.shutil, "disk_usage", lambda _: SimpleNamespace(free=4000 * 1000))
    with pytest.raises(GamelodeError, match=r"but the disk of .* has 0\.0 GB free"):
        forecast.announce(sprites, tmp_path, "gif", ALL)


def test_one_command_dresses_the_demo_character(project, tmp_path):
    files = demo.files()
    for name in [name for name in files if name.endswith(".act")]:  # idle and walk are enough
        act = read_act(files[name], name)
        files[name] = write_act(replace(act, actions=act.actions[:16]))
    client = write_folder(tmp_path / "client", files)
    outfit = {
        "client": client,
        "body": "초보자_남",
        "head": "1_남",
        "headgears": "악세사리/남/남_밀짚모자.spr",
    }
    project.afresh("ro_dress", **outfit)
    project.doit("ro_dress", **outfit, bodydye="몸/초보자_남_1", hairdye="머리1_남_2.pal")
    assert project.doit("ro_dress", **outfit).executed == []

    plain, dyed = sorted((project.out / "ragnarok/dressed").iterdir())
    assert dyed.name == "초보자_남+1_남+남_밀짚모자+초보자_남_1+머리1_남_2"
    manifest = SpriteManifest.model_validate_json((dyed / "sprite.json").read_bytes())
    assert (len(manifest.actions), len(manifest.actions[9].frames[0].layers)) == (16, 3)
    before, after = (np.array(Image.open(folder / "thumbnail.png")) for folder in (plain, dyed))
    changed = (before != after).any(axis=(1, 2))
    hat, hair, coat = changed[:10].any(), changed[10:35].any(), changed[45:].any()
    assert (hat, hair, coat) == (False, True, True)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("knigt", "Did you mean 'knight'"), ("knight", "fits 2 files"), ("../../x", "no such .act file")],
)
def test_a_part_that_is_not_one_file_is_explained(tmp_path, typed, message):
    client = Client.open(
        write_folder(tmp_path, pairs("남/knight", "여/knight") | {"data/dye.pal": PALETTE.entries})
    )
    with pytest.raises(GamelodeError, match=message):
        find_part(client, "body", typed)
