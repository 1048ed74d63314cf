"""The rules of dressing, on parts of one dot each. A dot's colour says which part it is."""

import numpy as np
import pytest

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.actions import folder_name
from gamelode.ragnarok.characters.dress import wear
from gamelode.ragnarok.characters.facts import ITEM_RESOURCES, ITEM_VIEWS, LANGTYPE
from gamelode.ragnarok.characters.look import Item, Look
from gamelode.ragnarok.characters.wardrobe import Wardrobe
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.act import Anchor, Frame, Layer
from gamelode.ragnarok.sprites.catalogue import list_sprites
from tests.ragnarok.map_kit import write_folder
from tests.ragnarok.sprite_kit import PALETTE, Exported, act_file, action, colour, imf_file, spr_file

BODY, HEAD, HAT = "인간족/몸통/남/기사_남", "인간족/머리통/남/13_남", "악세사리/남/남_hat"
WING, SWORD, GUARD = "로브/wing/남/기사_남", "인간족/기사/기사_남_검", "방패/기사/기사_남_가드"
TABLES = {
    "AccNameTable": {"7": "_hat"},
    "RobeNameTable": ["wing"],
    "WeaponNameTable": {"2": "_검", "40": "_special"},
    "Expansion_Weapon_IDs": {"40": 2},
    ITEM_VIEWS: {"2220": 7, "20727": 1, "1101": 2, "1173": 2, "2101": 1},
}


def dot(x, *anchors, image=0):
    return Frame((Layer(x + 1, 1, image),), anchors=tuple(Anchor(*anchor) for anchor in anchors))


def part(name, *frames, index=1, actions=16):
    """The same frames in every action."""
    return {
        f"data/sprite/{name}.spr": spr_file([np.array([[index]], np.uint8)]),
        f"data/sprite/{name}.act": act_file(*[action(*frames or [dot(0)])] * actions),
    }


def parts(*names):
    return {path: data for name in names for path, data in part(name).items()}


@pytest.fixture
def fit(tmp_path):
    def fit(files, tables=(), **look):
        client = Client.open(write_folder(tmp_path, files))
        look = Look(**{"job": 7, "gender": "male", "head": 13} | look)
        return Wardrobe(client, (TABLES | dict(tables)).get).outfit(look)

    return fit


def names(outfit):
    return [it.files.namesake.name.removeprefix("data/sprite/")[:-4] for it in outfit.parts]


def order(outfit, number, frame=0):
    """Back to front. Each part has one image."""
    return [outfit.parts[layer.image].role for layer in wear(outfit).actions[number].frames[frame].layers]


def test_only_the_head_and_headgears_hang_on_the_first_anchor_of_the_body(fit):
    files = (
        part(BODY, dot(0, (0, -30), (99, 99)))
        | part(HEAD, dot(0, (2, -5)), index=2)
        | part(HAT, dot(0, (0, 7)), index=3)
        | part("loose", dot(8), index=4)
        | part("missing", dot(50, image=1))  # must not show the next part's image
        | part(SWORD, dot(20, (5, 5)), index=5)
    )
    assert Exported(wear(fit(files, headgears=("missing", 7, "loose"), weapon=2))).points() == {
        (0, 0): colour(1),
        (-2, -25): colour(2),
        (0, -37): colour(3),
        (8, 0): colour(4),
        (20, 0): colour(5),
    }


def test_the_part_with_most_frames_sets_the_length_and_the_others_start_over(fit):
    files = part(BODY, dot(0), dot(1)) | part(HEAD, *map(dot, range(10, 15))) | part(HAT, actions=0)
    exported = Exported(wear(fit(files, headgears=(7,))))
    assert [sorted(x for x, _ in exported.points(8, frame)) for frame in range(5)] == [
        [frame % 2, 10 + frame] for frame in range(5)
    ]


@pytest.mark.parametrize(
    ("headdir", "shown", "played"),
    [
        (None, [[0, 10], [0, 11], [0, 12], [1, 13], [1, 14], [1, 15], [2, 16], [2, 17], [2, 18]], 3),
        ("left", [[2, 16], [2, 17], [2, 18]], 3),
    ],
)
def test_an_animated_headgear_plays_within_a_turn_of_the_head(fit, headdir, shown, played):
    files = part(BODY, *map(dot, range(3))) | part(HAT, *map(dot, range(10, 19)))
    exported = Exported(wear(fit(files, headgears=(7,), headdir=headdir)))
    idle = exported.actions[0]
    assert [sorted(x for x, _ in exported.points(0, n)) for n in range(len(idle["frames"]))] == shown
    assert (idle["headTurns"], len(exported.played(0))) == (headdir is None, played)
    assert (exported.actions[8]["headTurns"], len(exported.played(8))) == (False, 9)


def test_the_order_is_decided_for_each_frame(fit):
    files = parts(HEAD, HAT, WING, SWORD, f"{SWORD}_검광", GUARD, "shadow") | part(BODY, dot(0), dot(0))
    files["data/imf/기사_남.imf"] = imf_file({(11, 1)})
    tables = {
        "LAYER_ALL_TABLE_LIST": {"4030": 7},
        "_New_BigLayerDir_M": {"7": {"8": [1], "11": [1]}},
        "RobeTopLayer": [1],
    }
    outfit = fit(files, tables, job=4030, headgears=(7,), garment=1, weapon=2, shield=1, shadow=True)
    assert " ".join(order(outfit, 8)) == "shadow body head headgear weapon slash garment shield"
    assert " ".join(order(outfit, 8, 1)) == "shadow garment body head headgear weapon slash shield"
    assert " ".join(order(outfit, 11)) == "shadow shield body head headgear garment weapon slash"
    assert " ".join(order(outfit, 11, 1)) == "shadow garment shield head body headgear weapon slash"


@pytest.mark.parametrize(
    ("tables", "behind"),
    [
        ({}, [0, 1, 7]),
        ({"_New_BigLayerDir_M": {"9": {"0": [0]}}}, []),
        ({"BigLayerDir_M": {"1": [[0], [0]]}, "SPRITE_INHERIT_LIST": {"7": 1}}, [1, 2]),
        ({"_New_SmallLayerDir_M": {"7": {"4": [0]}}, "LayerSizeTypeList": [1]}, [4]),
    ],
)
def test_a_garments_side_comes_from_the_tables_that_the_client_has(fit, tables, behind):
    outfit = fit(parts(BODY, WING), tables, garment=1)
    assert [number for number in range(8) if order(outfit, number)[0] == "garment"] == behind


@pytest.mark.parametrize(
    ("look", "present", "worn"),
    [
        ({"head": 3}, ["인간족/머리통/남/3_남", "인간족/머리통/남/7_남"], ["인간족/머리통/남/7_남"]),
        ({"weapon": 40}, [SWORD, f"{SWORD}_검광"], [SWORD, f"{SWORD}_검광"]),
        ({"weapon": 1101}, [SWORD], [SWORD]),
        ({"weapon": Item(1173)}, [SWORD, "인간족/기사/기사_남_1173"], ["인간족/기사/기사_남_1173"]),
        (
            {"headgears": (2220,), "garment": Item(20727), "shield": 2101},
            [HAT, WING, GUARD],
            [HAT, WING, GUARD],
        ),
        ({"job": 4008, "shield": 1}, ["인간족/몸통/남/로드나이트_남", GUARD], [GUARD]),
        (
            {"job": 4086, "weapon": 2, "garment": 1},
            [
                "인간족/몸통/남/마도기어_남",
                "인간족/마도기어/마도기어_남_검",
                "인간족/마도기어/마도기어_남_검광",
            ],
            ["인간족/마도기어/마도기어_남_검광"],
        ),
        ({"job": 4356, "headgears": (7,)}, ["인간족/몸통/남/werewolf_남", HEAD, HAT], []),
    ],
)
def test_ids_find_their_files(fit, look, present, worn):
    assert names(fit(parts(BODY, *present), **look))[1:] == worn


ASSASSIN = "인간족/어세신/어세신_남"
ARMS = {
    "WeaponNameTable": {"1": "_단검", "2": "_검", "16": "_katar", "25": "_단검_단검", "28": "_단검_검"},
    "Expansion_Weapon_IDs": {"31": 1},
    ITEM_VIEWS: {"1207": 31, "1101": 2, "1250": 16, "2101": 1, "35000": 1, "510001": 1},
}


@pytest.mark.parametrize(
    ("weapon", "shield", "held", "warned"),
    [
        (Item(1207), Item(510001), "_단검_단검", False),
        (2, 1207, "_단검_검", False),
        (1207, Item(1101), "_단검_검", False),
        (1, 35000, "_단검_단검", False),
        (25, 1207, "_단검_단검", False),
        (0, 1101, "_검", False),
        (1250, 1250, "_katar", False),
        (1101, 1101, "_검", True),
    ],
)
def test_a_weapon_in_the_shields_place_makes_a_pair(fit, weapon, shield, held, warned):
    files = parts(*(ASSASSIN + it for it in ARMS["WeaponNameTable"].values()), "방패/어세신/어세신_남_가드")
    outfit = fit(files | parts("인간족/몸통/남/어세신_남", HEAD), ARMS, job=12, weapon=weapon, shield=shield)
    assert (names(outfit)[2:], bool(outfit.warnings)) == ([ASSASSIN + held], warned)


@pytest.mark.parametrize(("shield", "shown"), [(1, True), (2101, True), (35000, True), (1207, False)])
def test_a_knight_may_hold_a_servers_own_shield_but_a_dagger_is_none(fit, shield, shown):
    assert fit(parts(BODY, SWORD, GUARD), ARMS, weapon=2, shield=shield).has("shield") == shown


@pytest.mark.parametrize(
    "look",
    [
        {"headgears": (Item(31500),), "garment": Item(480500)},
        {"headgears": (31500,), "garment": 480500},
        {"headgears": (Item(480500),), "garment": Item(31500)},
    ],
)
def test_a_costume_without_a_view_is_found_by_its_resource_name(fit, look):
    tables = {ITEM_VIEWS: {"31500": 0}, ITEM_RESOURCES: {"31500": "Hat", "480500": "WING"}}
    assert sorted(names(fit(parts(BODY, HAT, WING), tables, **look))) == sorted([BODY, HAT, WING])


@pytest.mark.parametrize(
    ("depths", "behind"),
    [
        ({"Default": 304, "Direction": {"0": -100, "7": -1}}, [0, 7]),
        ({"Default": -1, "Direction": [5, 5, 0]}, [0, 4, 5, 6, 7]),
        ({"isIgnoreRiding": True}, []),
    ],
)
def test_a_headgear_of_negative_depth_is_behind_the_body(fit, depths, behind):
    outfit = fit(parts(BODY, HEAD, HAT), {"TB_Layer_Priority": {"Items_List": {"7": depths}}}, headgears=(7,))
    assert [number for number in range(8) if order(outfit, number)[0] == "headgear"] == behind


def test_a_garments_layouts_are_tried_in_order(tmp_path):
    root, nested = "로브/wing/wing", "로브/wing/wing/남/기사_남"
    files, found = parts(BODY, WING, nested, root), []
    for step, gone in enumerate(["", f"{WING}.spr", f"{WING}.act", f"{nested}.spr", f"{nested}.act"]):
        files.pop(f"data/sprite/{gone}", None)
        client = Client.open(write_folder(tmp_path / str(step), files))
        garment = Wardrobe(client, TABLES.get).outfit(Look(7, "male", garment=1)).parts[-1].files
        assert garment in list_sprites(client, None, None)[0]
        found.append(tuple(name.removeprefix("data/sprite/")[:-4] for name in garment.sources))
    assert found == [(WING, WING), (root, WING), (nested, nested), (root, nested), (root, root)]


def test_a_headgears_effect_and_an_animated_garment_play_whole_at_rest(fit):
    files = part(BODY, *[dot(0)] * 3) | part(HAT, dot(0)) | part(WING, *map(dot, range(20, 24)))
    files |= part("아이템/hat_이펙트", *map(dot, range(10, 13)), actions=1)
    exported = Exported(wear(fit(files, headgears=(7,), garment=1, headdir="left")))
    assert [sorted(exported.points(5, frame))[1:] for frame in range(4)] == [
        [(10 + frame % 3, -50), (20 + frame, 0)] for frame in range(4)
    ]


def test_a_mercenary_has_its_own_body_gender_and_weapon(fit):
    worn = ["인간족/몸통/여/활용병", "인간족/머리통/여/13_여", "인간족/용병/활용병_활"]
    assert names(fit(parts(*worn), job=6026)) == worn


def test_a_madogear_may_be_the_suit(fit):
    suit = ["인간족/몸통/남/마도아머_남", "인간족/마도기어/마도아머_남_검광"]
    assert names(fit(parts("인간족/몸통/남/마도기어_남", *suit), job=4086, suit=True)) == suit


def test_a_doram_has_its_own_heads_garments_and_offsets(fit):
    files = parts(
        "도람족/몸통/남/summoner_남", "도람족/머리통/남/3_남", HAT, "로브/wing/wing", "로브/wing/wing_doram"
    )
    files["data/sprite/로브/wing/남/summoner_남.act"] = act_file(action([]))
    rows = [
        {"ClassNum": 7, "Direction": 1, "Offset": {"y": -50}, "Sex": 2},
        {"ClassNum": 7, "Direction": 1, "Offset": {"y": -12}},
        {"ClassNum": 7, "Direction": 1, "Offset": {"x": 9}, "Sex": 1},
    ]
    outfit = fit(files, {"OffsetItemPos": {"Doram": rows}}, job=4218, head=3, headgears=(7,), garment=1)
    assert outfit.parts[-1].files.spr.name.endswith("wing_doram.spr")
    assert [it.frames[0].layers[2][:2] for it in wear(outfit).actions[:3]] == [(1, 1), (1, -11), (1, 1)]


def test_the_clients_own_job_tables_add_and_change_jobs(fit):
    tables = {
        "PCPaths": {"7": "Samurai"},
        "PCPathInheritTbl": {"4500": 7},
        "PCHands": {"4500": "katana\\samurai"},
        "PCPals": {"4500": "any", "LT_12": {"4500": "brazil"}},
        "Shrink_Map": {"4500": "3F000000"},
        LANGTYPE: 12,
    }
    files = parts(BODY, "인간족/몸통/남/samurai_남", "인간족/katana/samurai_남_검")
    files["data/palette/몸/brazil_남_2.pal"] = PALETTE.entries
    outfit = fit(files, tables, job=4500, weapon=2, bodydye=2)
    assert names(outfit) == ["인간족/몸통/남/samurai_남", "인간족/katana/samurai_남_검"]
    assert (outfit.parts[0].files.pal.name, outfit.scale) == ("data/palette/몸/brazil_남_2.pal", 0.5)
    assert names(fit(files, tables)) == ["인간족/몸통/남/samurai_남"]


def test_a_baby_shrinks_about_its_feet_and_a_shadow_has_its_jobs_size(fit):
    files = part(BODY, dot(39), actions=24) | part("shadow", dot(-1))
    sprite = wear(fit(files, {"ShadowFactorTable": {"4030": 2}}, job=4030, shadow=True))
    assert [(it.x, it.scale_x) for it in sprite.actions[0].frames[0].layers] == [(0, 2), (30, 0.75)]
    assert len(sprite.actions[16].frames[0].layers) == 1  # sitting


def test_a_garment_named_by_its_folder_follows_the_bodys_job_and_names_the_output(fit):
    look = {"job": None, "gender": None, "body": "몸통/남/기사_남", "head": None, "garment": "wing"}
    outfit = fit(parts(BODY, WING), {"_New_BigLayerDir_M": {"7": {"4": [0]}}}, **look)
    assert order(outfit, 4) == ["garment", "body"]
    assert folder_name(Look(**look), outfit) == "기사_남+wing"


def test_an_avatar_is_the_head_and_its_headgears(fit):
    outfit = fit(parts(BODY, HEAD, HAT, WING, "shadow"), headgears=(7,), garment=1, shadow=True, avatar=True)
    assert order(outfit, 0) == ["head", "headgear"]


def test_any_part_but_the_body_may_be_missing_or_damaged(fit):
    files = parts(BODY, HAT) | {f"data/sprite/{HAT}.act": b"AC", "data/imf/기사_남.imf": b"cut"}
    look = {"outfit": 1, "bodydye": 3, "headgears": (7, 8, Item(999)), "garment": 1, "weapon": 2, "shield": 5}
    sprite = wear(fit(files, **look))
    assert [warning.split(": ")[0].removeprefix("Drawn without ") for warning in sprite.warnings] == [
        "outfit 1", "bodydye 3", "head 13", "headgear 8", "headgear item:999", "garment 1", "weapon 2",
        "shield 5", "its headgear", "The head is always drawn in front",
    ]  # fmt: skip
    assert Exported(sprite).points() == {(0, 0): colour(1)}


@pytest.mark.parametrize(
    ("look", "message"),
    [
        ({"gender": "female"}, "lacks data/sprite/인간족/몸통/여/기사_여"),
        ({"job": 1002}, "no player's job 1002"),
    ],
)
def test_a_missing_body_is_an_error(fit, look, message):
    with pytest.raises(GamelodeError, match=message):
        fit(parts(BODY), **look)
