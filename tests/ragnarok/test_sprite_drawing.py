import io
import json
import math
import tracemalloc
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gamelode.errors import FormatError
from gamelode.ragnarok.characters.dress import wear
from gamelode.ragnarok.characters.look import Look
from gamelode.ragnarok.characters.wardrobe import Wardrobe
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.act import RGBA, Anchor, Frame, Layer
from gamelode.ragnarok.sprites import collage, sheet
from gamelode.ragnarok.sprites.model import SpriteManifest
from gamelode.ragnarok.sprites.sprite import read_sprite
from tests.ragnarok.sprite_kit import (
    ARROW,
    Exported,
    act_file,
    action,
    colour,
    cut,
    pixels,
    real_sprite,
    spr_file,
    sprite,
)

PLAIN = Layer(0, 0, 0)


def test_frames_match_those_that_zrenderer_draws(shared):
    @cache
    def read(*names):
        body, *parts = names
        if not parts:
            return real_sprite(shared, body)
        look = Look(body=body, head=parts[0], headgears=tuple(parts[1:]))
        return wear(Wardrobe(Client.open(folder), {}.get).outfit(look))

    folder = shared / "ragnarok/sprites"
    references = json.loads((folder / "expected.json").read_bytes())["reference_frames"]
    assert len(references) == 19
    for reference in references:
        whole, frame = read(*reference["parts"]), reference["frame"]
        exported = Exported(replace(whole, actions=(whole.actions[reference["action"]],)))
        SpriteManifest.model_validate_json(exported.files["sprite.json"], strict=True)
        box = exported.actions[0]["frames"][frame]
        ours = Image.new("RGBA", (300, 300))
        ours.paste(Image.fromarray(exported.frame(0, frame)), (150 - box["originX"], 220 - box["originY"]))
        difference = abs(np.int16(ours) - pixels(Image.open(folder / reference["png"]))).max(axis=2)

        if all((layer["scaleX"], layer["scaleY"], layer["angle"]) == (1, 1, 0) for layer in box["layers"]):
            assert not difference.any(), reference["png"]
        assert (difference > 3).sum() <= reference["pixels_differing_from_spec_rule"], reference["png"]


scales = st.sampled_from([1, 1, 2, 0.5, -1, 1.25, -2.75, 0.125])


@given(st.integers(1, 6), st.integers(1, 6), st.booleans(), scales, scales, st.integers(-400, 800))
def test_a_layer_is_mirrored_then_scaled_then_turned_then_moved(width, height, mirror, sx, sy, angle):
    image = np.arange(width * height, dtype=np.uint8).reshape(height, width)
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    drawn = Exported(
        sprite(action([Layer(5, -7, 0, mirror, (255,) * 4, sx, sy, angle)]), indexed=[image])
    ).points()

    for dx, dy in np.ndindex(41, 41):
        dx, dy = dx - 20, dy - 20
        u, v = (dx * cos + dy * sin) / sx, (dy * cos - dx * sin) / sy
        column = (width // 2 - u if mirror else math.ceil(width / 2) + u) + 0.5
        row = math.ceil(height / 2) + v + 0.5
        if min(abs(column - round(column)), abs(row - round(row))) > 1e-9:  # a tie may go either way
            index = int(image[int(row), int(column)]) if 0 < column < width and 0 < row < height else 0
            assert drawn.get((5 + dx, dy - 7)) == (colour(index) if index else None)


def test_layers_are_tinted_and_blended_back_to_front():
    white = np.full((1, 1, 4), 255, np.uint8)
    red, glass = (Layer(1, 1, 0, tint=tint, image_type=RGBA) for tint in ((255, 0, 0, 255), (0, 0, 255, 102)))
    exported = Exported(sprite(action([red, glass], [glass, red], [glass]), rgba=[white]))
    assert [exported.points(0, frame)[0, 0] for frame in range(3)] == [
        [153, 0, 102, 255],
        [255, 0, 0, 255],
        [0, 0, 255, 102],
    ]


@pytest.mark.parametrize(
    "change",
    [{"image": -1}, {"image": 3}, {"image_type": RGBA}, {"image_type": 7}, {"image": 1}, {"image": 2},
     {"tint": (255, 255, 255, 0)}, {"scale_x": 0}, {"scale_y": 0}],
    ids=str,
)  # fmt: skip
def test_an_invisible_layer_leaves_no_margin(change):
    images = [ARROW, np.zeros((0, 0), np.uint8), np.zeros((4, 4), np.uint8)]
    exported = Exported(sprite(action([PLAIN, Layer(900, 900, 0)._replace(**change)]), indexed=images))
    assert exported.frame().shape == (2, 3, 4)
    assert len(exported.actions[0]["frames"][0]["layers"]) == 2


def test_a_layer_far_off_the_screen_is_left_out_with_a_warning():
    exported = Exported(sprite(action([PLAIN, Layer(2**31 - 1, -(2**31), 0)])))
    assert exported.frame().shape == (2, 3, 4)
    assert exported.warnings == ["x.act has layers over 1,024 pixels from the origin, which are not drawn."]


@pytest.mark.parametrize("name", ["far_offset", "zero_scale", "index_out_of_range"])
def test_real_quirks_build_with_frames_of_ordinary_size(shared, name):
    exported = Exported(real_sprite(shared, f"quirks/{name}"))
    assert len(exported.actions) == 104
    assert 20 < max(frame["height"] for each in exported.actions for frame in each["frames"]) < 200


def test_an_action_has_one_canvas_and_equal_frames_are_stored_once():
    step = [Layer(10, -20, 0)]
    exported = Exported(
        sprite(action([PLAIN], step, [], [PLAIN]), action(step, [PLAIN]), action(), action([]))
    )
    first, second, none, blank = (each["frames"] for each in exported.actions)
    assert {(frame["width"], frame["height"], frame["originX"], frame["originY"]) for frame in first} == {
        (13, 22, 2, 21)
    }
    assert first[0] == first[3] == second[1] != first[1] == second[0]
    assert (none, len(blank), exported.points(0, 2), exported.points(3)) == ([], 1, {}, {})
    assert [each["animation"] for each in exported.actions] == [
        "000-action0.gif",
        "001-action1.gif",
        None,
        None,
    ]


def test_a_very_large_sheet_drops_its_margins_and_shows_the_same(monkeypatch):
    jumping = sprite(action([PLAIN], [Layer(40, -90, 0)]))
    roomy = Exported(jumping)
    monkeypatch.setattr(sheet, "ROOMY_SHEET_PIXELS", 100)
    cropped = Exported(jumping)
    assert cropped.frame().shape == (2, 3, 4)
    assert [cropped.points(0, frame) for frame in (0, 1)] == [roomy.points(0, frame) for frame in (0, 1)]
    assert cropped.files["000-action0.gif"] == roomy.files["000-action0.gif"]


def test_a_large_image_drawn_small_many_times_is_refused():
    specks = [
        Layer(0, 0, 0, scale_x=0.01, scale_y=0.01, angle=angle, image_type=RGBA) for angle in range(500)
    ]
    with pytest.raises(FormatError, match="drawing its layers"):
        Exported(sprite(action(specks), rgba=[np.ones((1000, 1000, 4), np.uint8)]))


def test_a_speck_that_scaling_throws_far_from_its_layer_is_left_out():
    thread = np.zeros((1, 60_000), np.uint8)
    thread[0, 0] = 1
    exported = Exported(sprite(action([PLAIN, Layer(0, 0, 1, scale_x=50)]), indexed=[ARROW, thread]))
    assert exported.frame().shape == (2, 3, 4)


HUGE = PLAIN._replace(scale_x=600, scale_y=900)


@pytest.mark.parametrize(
    ("frames", "message"),
    [
        *(
            ([[PLAIN._replace(scale_x=scale)]], "limit for a layer")
            for scale in (1e5, -3e38, math.inf, math.nan)
        ),
        ([[HUGE._replace(x=x)] for x in range(50)], "its images and sheet"),
        ([[HUGE] * 500], "drawing its layers"),
        ([[HUGE._replace(x=side * 900, y=side * 900) for side in (1, -1)]], "the canvas of one action"),
    ],
)
def test_wild_sizes_are_refused_before_memory_is_taken(frames, message):
    wild = sprite(action(*frames))
    tracemalloc.start()
    with pytest.raises(FormatError, match=f"x.act: .*{message}"):
        Exported(wild)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_sprite_json_has_sounds_anchors_layers_and_a_thumbnail():
    layer = Layer(3, -4, 0, True, (1, 2, 3, 255), 1.2, 1, -30)
    frames = Frame((), 5), Frame((layer,), 1, (Anchor(1, 2), Anchor(3, 4)))
    exported = Exported(sprite(action(*frames, delay=2.5), events=("atk", "hit.wav")))
    beyond, frame = exported.actions[0]["frames"]
    assert (beyond["sound"], frame["sound"]) == (None, "hit.wav")
    assert frame["anchors"] == [{"x": 1, "y": 2}, {"x": 3, "y": 4}]
    assert frame["layers"] == [
        dict(image=0, x=3, y=-4, mirror=True, scaleX=1.2, scaleY=1, angle=-30, tint=[1, 2, 3, 255])  # noqa: C408
    ]
    assert np.array_equal(exported.png("thumbnail.png"), cut(exported.sheet, exported.json["thumbnail"]))
    assert exported.png("thumbnail.png").any()


@pytest.mark.parametrize(
    ("name", "count", "last"),
    [
        ("data/sprite/몬스터/x.act", 40, "die-se"),
        ("data/sprite/몬스터/x.act", 72, "performance3-se"),
        ("data/sprite/몬스터/x.act", 104, "motion12-se"),
        ("data/sprite/homun/x.act", 48, "attack2-se"),
        ("data/sprite/NPC/x.act", 8, "idle-se"),
        ("data/sprite/인간족/몸통/남/x.act", 24, "sit-se"),
        ("data/sprite/이팩트/x.act", 8, "motion0-se"),
        ("data/sprite/몬스터/x.act", 14, "action13"),
        ("loose.act", 104, "cast-se"),
    ],
)
def test_actions_are_named_by_folder_and_count(name, count, last):
    assert Exported(sprite(*[action()] * count, name=name)).actions[-1]["name"] == last


@pytest.mark.parametrize(("colours", "mode"), [(255, "P"), (256, "RGBA")])
def test_a_sheet_is_indexed_where_that_loses_nothing(colours, mode):
    tints = [(255, 255, 255, alpha) for alpha in range(1, 256)] + [(0, 0, 0, 255)]
    frames = ([Layer(0, 0, 0, tint=tint)] for tint in tints[:colours])
    exported = Exported(read_sprite(spr_file([np.ones((2, 2), np.uint8)]), act_file(action(*frames))))
    assert Image.open(io.BytesIO(exported.files["sheet.png"])).mode == mode
    assert [exported.frame(0, n)[0, 0, 3] for n in range(colours)] == [tint[3] for tint in tints[:colours]]


@pytest.mark.parametrize("colours", [3, 300])
def test_a_sheet_written_in_bands_is_the_same_as_one_written_at_once(monkeypatch, colours):
    frames = [
        [Layer(n % 7, n % 5, 0, scale_y=1 + n % 4, tint=(255, 255 - n // 255, 255, 1 + n % 255))]
        for n in range(colours)
    ]
    drawn = sprite(action(*frames), action([]), action(*frames[::2]))
    whole = Exported(drawn).sheet
    monkeypatch.setattr(collage, "_BAND_PIXELS", 1)
    assert np.array_equal(Exported(drawn).sheet, whole)
