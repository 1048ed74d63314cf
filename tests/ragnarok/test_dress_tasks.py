"""`ro_dress` and `Client.character`, with the client's own scripts."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from gamelode.api import Client, GamelodeError
from tests.ragnarok.map_kit import write_folder
from tests.ragnarok.sprite_kit import pixels
from tests.ragnarok.test_characters import BODY, HAT, HEAD, dot, part

LUA = "data/luafiles514/lua files"
ITEMS = b"""tbl = {[2220] = {identifiedDisplayName = "Hat", identifiedResourceName = "hat", ClassNum = 7}}"""
FILES = (
    part(BODY, dot(0), dot(1), dot(2))
    | part(HEAD, dot(5), index=2)
    | part(HAT, dot(9), index=3)
    | {f"{LUA}/datainfo/accname.lub": b'AccNameTable = {[7] = "_hat"}', "System/itemInfo.lub": ITEMS}
)


def test_all_of_zrenderers_pictures_are_matched(shared):
    folder = shared / "ragnarok/characters"
    client, cases = Client(folder / "client"), json.loads((folder / "expected.json").read_bytes())["cases"]
    assert len(cases) == 26
    for case in cases:
        request = case["request"]
        place = request.pop("action"), request.pop("frame")
        character = client.character(**request)
        x, y = character.origin(*place)
        ours = Image.new("RGBA", (256, 256))
        ours.paste(character.frame(*place), (128 - x, 190 - y))
        theirs = pixels(Image.open(folder / case["reference"]))
        differing = (abs(np.int16(ours) - theirs).max(axis=2) > 3).sum()
        assert differing <= (0 if case.get("exact", True) else 0.05 * theirs.any(axis=2).sum()), case["name"]


def test_a_character_draws_piecemeal_what_its_files_hold(shared):
    client = Client(shared / "ragnarok/characters/client")
    character = client.character(job=7, gender="male", head=8, weapon=1173, garment=3, headdir="left")
    sheet = Image.open(io.BytesIO(character.files["sheet.png"])).convert("RGBA")
    assert character.manifest == json.loads(character.files["sprite.json"])
    for action in 0, 9, 81:
        described = character.manifest["actions"][action]
        assert character.gif(action) == character.files[described["animation"]]
        for number, (frame, box) in enumerate(
            zip(character.frames(action), described["frames"], strict=True)
        ):
            x, y = box["x"], box["y"]
            assert np.array_equal(frame, sheet.crop((x, y, x + box["width"], y + box["height"])))
            assert character.origin(action, number) == (box["originX"], box["originY"])


def test_the_api_takes_ids_and_no_files(tmp_path):
    client = Client(write_folder(tmp_path, FILES))
    assert client.character(job=7, gender="m", head=13, headgears=["item:2220"]).frame(8, 0).width == 10
    with pytest.raises(GamelodeError, match="headgears is '남_hat', which is no id"):
        client.character(job=7, gender="m", headgears=["남_hat"])


def test_a_headgear_named_by_its_file_has_its_offset_on_a_doram(shared, project):
    client = shared / "ragnarok/reports/doram-offset/client"
    project.doit("ro_dress", client=client, body="summoner_남", head="1_남", headgears="남_halo")
    actions = project.json("ragnarok/dressed/summoner_남+1_남+남_halo/sprite.json")["actions"]
    halos = [action["frames"][0]["layers"][2] for action in actions[:8]]
    assert [(halo["x"], halo["y"]) for halo in halos] == [(0, -28)] + [(0, -16)] * 7


def reported(project, shared, case):
    """Run the command of a public bug report. It must pass without a warning about any part."""
    folder = shared / "ragnarok/reports" / case
    words = json.loads((folder / "case.json").read_bytes())["command"]
    variables = dict(word.split("=") for word in words if "=" in word)
    paths = {name: folder / variables[name] for name in variables.keys() & {"client", "characters"}}
    run = project.doit(*(word for word in words if "=" not in word), **variables | paths)
    assert "Drawn without" not in run.output


@pytest.mark.parametrize(
    ("case", "worn"),
    [
        ("dual-wield", ["인간족/어세신/어세신_남_단검_단검"]),
        ("classnum-zero", ["악세사리/남/남_C이끼모자", "로브/C_Moth_Wing/남/초보자_남"]),
        ("garment-nested", ["로브/c_fern_tail/c_fern_tail/남/검사_남"]),
    ],
)
def test_reported_equipment_is_worn(project, shared, case, worn):
    reported(project, shared, case)
    (manifest,) = project.out.glob("ragnarok/dressed/*/sprite.json")
    assert json.loads(manifest.read_bytes())["sources"][5::2] == [f"data/sprite/{it}.act" for it in worn]


RED, GREEN, BLUE, GOLD = (200, 30, 30, 255), (10, 200, 10, 255), (20, 40, 220, 255), (250, 210, 0, 255)


@pytest.mark.parametrize(
    ("case", "bodies"),
    [
        ("body-of-other-job", {"Orrin": GREEN, "Pell": BLUE, "Quill": RED}),
        ("sex-unset", {"Bram": RED, "Cora": GREEN}),
    ],
)
def test_reported_rows_of_servers_get_their_bodies(project, shared, case, bodies):
    reported(project, shared, case)
    for name, colour in bodies.items():
        still = pixels(Image.open(project.out / f"ragnarok/characters/{name}.png"))
        assert {RED, GREEN, BLUE} & {*map(tuple, still.reshape(-1, 4).tolist())} == {colour}


def test_a_reported_halo_is_behind_one_who_faces_the_viewer(shared):
    client = Client(shared / "ragnarok/reports/headgear-behind/client")
    character = client.character(job=0, gender="male", headgears=[2601])
    feet = [character.origin(action, 0) for action in range(8)]
    shown = [character.frame(action, 0).getpixel((x, y - 10)) for action, (x, y) in enumerate(feet)]
    assert shown == [RED, RED, *[GOLD] * 5, RED]


def test_a_nested_garment_has_its_sprite_in_the_joined_data(tmp_path):
    nested = "로브/tail/tail/남/초보자_남"
    files = part(nested) | {f"{LUA}/datainfo/spriterobename.lub": b'RobeNameTable = {[140] = "tail"}'}
    (garment,) = Client(write_folder(tmp_path, files)).records("garments")
    assert garment["sprite"]["entry"] == f"data/sprite/{nested}.spr"


def test_a_reported_mercenary_has_its_sprite(project, shared):
    reported(project, shared, "mercenary")
    (job,) = (job for job in project.json("ragnarok/data/jobs.json") if job["id"] == 6017)
    assert (job["kind"], job["sprite"]["entry"]) == ("mercenary", "data/sprite/인간족/몸통/여/활용병.spr")


def test_one_character_by_ids(project, tmp_path):
    look = {"client": write_folder(tmp_path / "client", FILES), "job": 7, "gender": "male", "head": 13}
    run = project.doit("ro_dress", **look, headgears="item:2220", weapon=2, shadow=1, motions="walk-s")

    folder = "ragnarok/dressed/7+male+head13+headgearsitem2220+weapon2+shadow"
    assert "Drawn without weapon 2" in run.output
    assert len(project.json(f"{folder}/sprite.json")["actions"][8]["frames"][0]["layers"]) == 3
    assert [name for name in project.files(folder) if name.endswith(".gif")] == [f"{folder}/008-walk-s.gif"]
    assert "Job 7 has no female body" in project.doit("ro_dress", **look | {"gender": "f"}, ok=False).output


def test_a_list_redraws_only_the_characters_that_changed(project, tmp_path):
    client, table = write_folder(tmp_path / "client", FILES), tmp_path / "char.csv"
    header, variables = "name,class,sex,hair,head_top\n", {"client": client, "characters": table}
    table.write_text(f"{header}a=b,7,M,13,7\nBare,7,M,13,0\nGone,7,M,13,0\nSame,7,M,13,0\n")
    assert len(project.doit("ro_dress", **variables).executed) == 4
    assert project.doit("ro_dress", **variables).executed == []

    table.write_text(f"{header}Same,7,M,13,0\nOdd,x,M,1,0\na=b,7,M,13,7\nLost,8,M,1,0\nBare,7,M,13,7\n")
    run = project.doit("ro_dress", **variables, ok=False)
    assert run.executed == ["ro_dress_list:Bare"]
    assert "char.csv, line 3 ('Odd'): job is 'x'" in run.output
    assert "char.csv, line 5 ('Lost'): Job 8 has no male body" in run.output
    folder = project.out / "ragnarok/characters"
    assert sorted(path.name for path in folder.iterdir()) == [
        f"{name}.{kind}" for name in ("Bare", "Gone", "Same", "a=b") for kind in ("gif", "png")
    ]
    assert (Image.open(folder / "Bare.png").width, Image.open(folder / "Bare.gif").n_frames) == (10, 3)

    table.write_text(f"{header}Same,7,M,13,0\nBare,7,M,13,7\n")
    write_folder(client, {f"{LUA}/datainfo/accname.lub": b'AccNameTable = {[7] = "_other"}'})
    assert project.doit("ro_dress", **variables).executed == ["ro_dress_list:Bare"]
    assert project.files() == project.clean_build("ro_dress", **variables)


def test_a_list_that_fails_deletes_no_picture(project, tmp_path):
    client, table = write_folder(tmp_path / "client", FILES), tmp_path / "char.csv"

    def draw(*rows, ok=False):
        table.write_text("\n".join(["name,class,sex,hair,note", *rows, ""]))
        return project.doit("ro_dress", client=client, characters=table, ok=ok).output

    draw('a,7,M,13,"two\nlines, quoted"', '"b" ,7,M,13', "c,7,M,13", ok=True)
    pictures = project.files("ragnarok/characters")
    assert len(pictures) == 6
    for rows, message in [
        (("a,7,M,13", '"b,7,M,13', "c,7,M,13"), "char.csv, line 3: "),
        (('a,7,M,13,"x', "b,7,M,13", "c,7,M,13"), "char.csv, line 2: "),
        (('a,7,M,13,"x', "b,7,M,13,", 'c,7,M,13,6"'), "line 2: a quoted cell takes in the rows up to line 4"),
        (("a,7,M,13", "b,x,M,13", "c,8,M,13"), "line 4 ('c'): Job 8 has no male body"),
    ]:
        assert message in draw(*rows)
        assert project.files("ragnarok/characters") == pictures

    write_folder(client, {name: b"damaged" for name in part(BODY, dot(0)) if name.endswith(".spr")})
    assert ".spr" in draw("a,7,M,13", "b,7,M,13", "c,7,M,13")
    assert project.files("ragnarok/characters") == pictures
