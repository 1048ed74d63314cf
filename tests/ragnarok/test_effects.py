"""STR effects: their keys and their blending."""

import io
import json
import struct

import numpy as np
import pytest
from PIL import Image, ImageSequence

from gamelode.demo.ragnarok.effects import moving, state, write_str
from gamelode.errors import FormatError
from gamelode.pictures.quantise import quantise
from gamelode.ragnarok.effects import film, painter
from gamelode.ragnarok.effects.export import effect_files
from gamelode.ragnarok.effects.timeline import Quad, play
from gamelode.ragnarok.formats.effect import HOLD, ONCE, REPEAT, REVERSE, Layer, Str, read_str
from gamelode.ragnarok.maps.assets import Assets
from tests.ragnarok.map_kit import BLUE, GREEN, RED, WHITE, MemoryClient, picture

BLACK = (0, 0, 0)
TEXTURES = {
    "white.bmp": picture([[WHITE]]),
    "quarters.bmp": picture([[RED, GREEN], [BLUE, BLACK]], zoom=16),
    "speck.bmp": picture([[BLACK] * 4, [BLACK, BLACK, RED, BLACK], [BLACK] * 4, [BLACK] * 4], zoom=8),
    "black.tga": picture([[(*BLACK, 255)]], "TGA"),
}


def still(texture="white.bmp", **fields):
    return Layer((texture,), state(0, **fields))


def export(*layers, last_frame=0, format="apng"):
    """The manifest, and the frames as RGBA."""
    client = MemoryClient({"x.str": write_str(Str(60, last_frame, layers)), **TEXTURES})
    files = dict(effect_files(client.find("x.str"), Assets(client, ""), format))
    manifest = json.loads(files["effect.json"])
    if not manifest["animation"]:
        return manifest, []
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(files[manifest["animation"]])))
    return manifest, [np.array(frame.convert("RGBA")) for frame in frames]


def corners(frame):
    return [tuple(frame[y, x, :3].tolist()) for y, x in ((1, 1), (1, -2), (-2, 1), (-2, -2))]


def test_a_key_is_read_from_its_124_bytes():
    key = struct.pack(
        "<2i19fi6f3i",
        7,
        0,
        330,
        280,
        *[0, 0, 1, 1] * 2,
        -1,
        2,
        3,
        -4,
        -5,
        -6,
        7,
        8,
        0,
        3,
        0.5,
        0,
        1,
        2,
        3,
        4,
        5,
        6,
        0,
    )
    data = struct.pack("<4s4i16xi128si", b"STRM", 0x94, 60, 9, 1, 1, "불.bmp\0junk".encode("cp949"), 1) + key
    [[quad]] = play(read_str(data, "x.str"), range(7, 8))
    assert quad == ("불.bmp", (9 - 15j, 12 - 16j, 13 - 3j, 6 - 2j), (0, 0, 1, 1), (1, 2, 3, 4), (5, 6))


def test_a_layer_changes_evenly_and_shows_only_from_its_first_key_to_its_last():
    layer = moving(["a"], state(2, 0, colour=255), state(4, 20j, colour=(255, 255, 255, 55)))
    frames = play(Str(60, 5, (layer,)), range(6))
    shown = [[(sum(quad.corners) / 4, quad.colour[3]) for quad in quads] for quads in frames]
    assert shown == [[], [], [(0, 255)], [(10j, 155)], [(20j, 55)], []]


@pytest.mark.parametrize(
    ("cycle", "expected"), [(HOLD, "bbbbbbb"), (ONCE, "bbccccc"), (REPEAT, "bbccaab"), (REVERSE, "baaccbb")]
)
def test_textures_cycle_as_the_key_says(cycle, expected):
    layer = moving("abc", state(0, texture=1, cycle=cycle, cycle_speed=0.5), state(9))
    assert "".join(quad.texture for [quad] in play(Str(60, 9, (layer,)), range(7))) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, [RED, GREEN, BLUE, BLACK]),
        ({"angle": 256}, [BLUE, RED, BLACK, GREEN]),
        ({"x": (4, -4, -4, 4)}, [GREEN, RED, BLACK, BLUE]),
        ({"uv": (0, 0, 1, 0.5)}, [RED, GREEN, RED, GREEN]),
    ],
)
def test_a_texture_is_upright_turns_clockwise_and_can_be_mirrored_or_cut(fields, expected):
    manifest, [frame] = export(still("quarters.bmp", at=10 - 20j, **fields))
    assert corners(frame) == expected
    assert manifest["canvas"] == {"width": 8, "height": 8, "originX": -6, "originY": 24, "scale": 1}


@pytest.mark.parametrize("fields", [{}, {"angle": 100}, {"x": (30, -30, -30, 30)}, {"x": (-9, 9, 9, -9)}])
def test_leaving_out_a_textures_black_margins_changes_nothing(monkeypatch, fields):
    layer = still("speck.bmp", at=0.3 + 0.6j, size=(61, 47), **fields)
    manifest, frames = export(layer)
    monkeypatch.setattr(painter, "_REACH", 99)
    whole_manifest, whole_frames = export(layer)
    assert manifest == whole_manifest
    assert np.abs(frames[0][..., 3].astype(int) - whole_frames[0][..., 3]).max() <= 1


def test_a_quad_that_is_kept_from_an_earlier_frame_lies_where_it_did():
    textures = {"noise": np.random.default_rng(1).integers(0, 256, (8, 8, 4), np.uint8)}

    def quad(corner, side):
        corners = corner, corner + side, corner + side * (1 + 1j), corner + side * 1j
        return Quad("noise", corners, (0, 0, 1, 1), (255, 200, 100, 128), (5, 6))

    standing = quad(0.3j, 20 + 7j), quad(5.2, 30)
    keeping = painter.Painter(textures, 1, {*standing})
    for other in (quad(-40 - 9j, 10), quad(50, 10)):
        kept, kept_box = keeping.draw([other, *standing])
        fresh, fresh_box = painter.Painter(textures, 1, set()).draw([other, *standing])
        assert (kept.tolist(), kept_box) == (fresh.tolist(), fresh_box)


def test_a_gif_frame_wipes_what_the_one_before_it_lit():
    layers = (
        moving(["white.bmp"], state(0), state(4, 40)),
        moving(["quarters.bmp"], state(8, 20j), state(9, 20j)),
    )
    (_, gifs), (_, exact) = (export(*layers, last_frame=10, format=it) for it in ("gif", "apng"))
    over_black = np.array(exact)[..., :3] * (np.array(exact)[..., 3:] / 255)
    assert np.abs(np.array(gifs)[..., :3] - over_black).max() < 8


def test_a_quad_that_is_no_parallelogram_is_covered_once_with_no_seam():
    _, [frame] = export(still(size=(40, 40), x=(-10, 10, 20, -20), colour=(100, 100, 100, 255)))
    assert set(np.unique(frame[..., 3])) == {0, 100}
    assert (frame[..., 3] > 0).sum() == pytest.approx(30 * 40, rel=0.01)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (5, 7, (250, 125, 40)),  # adds light
        (2, 2, (255, 200, 40)),
        (5, 6, (200, 100, 30)),  # covers by its alpha
        (12, 12, (200, 100, 30)),
        (2, 1, (200, 100, 0)),
        (1, 6, (150, 75, 30)),
    ],
)
@pytest.mark.parametrize("format", ["gif", "apng", "webp"])
def test_blending_gives_the_games_colours_over_black(format, source, target, expected):
    above = still(colour=(200, 100, 0, 64), source_blend=source, target_blend=target)
    _, [frame] = export(still(colour=(200, 100, 40, 255)), above, format=format)
    *rgb, alpha = frame[4, 4].tolist()
    assert np.array(rgb) * alpha / 255 == pytest.approx(expected, abs=2)


def test_black_is_clear_in_a_bmp_but_not_in_a_tga():
    unblended = {"source_blend": 2, "target_blend": 1}
    assert corners(export(still(), still("quarters.bmp", **unblended))[1][0]) == [RED, GREEN, BLUE, WHITE]
    assert export(still("black.tga", **unblended))[1][0][4, 4].tolist() == [0, 0, 0, 255]


def test_every_second_frame_is_drawn_and_a_gif_is_black_where_nothing_is():
    manifest, frames = export(moving(["white.bmp"], state(2), state(4, 8)), last_frame=4, format="gif")
    assert (manifest["frames"], manifest["frameMs"]) == (3, 33.333)
    assert [frame[4, (4, 12), 0].tolist() for frame in frames] == [[0, 0], [255, 0], [0, 255]]
    assert np.min(np.array(frames)[..., 3]) == 255


def test_a_large_effect_is_cut_to_the_screen_and_drawn_smaller(monkeypatch):
    monkeypatch.setattr(film, "MAX_CLIP_PIXELS", 80 * 70)
    manifest, _ = export(still(size=(1e6, 1e6)))
    assert manifest["canvas"] == {"width": 80, "height": 70, "originX": 40, "originY": 40, "scale": 0.1}


def test_an_effect_with_nothing_to_show_has_only_a_manifest():
    manifest, _ = export(still("gone.bmp"), still(size=(0, 0)), still(position=np.nan, size=(np.inf, 1)))
    assert (manifest["animation"], manifest["canvas"], manifest["missing"]) == (None, None, ["gone.bmp"])


def test_an_effect_that_would_draw_without_end_is_refused():
    endless = moving(["white.bmp"], state(0, size=(800, 800)), state(10_000, size=(900, 900)))
    with pytest.raises(FormatError, match="pixels to draw; the limit is"):
        export(endless, last_frame=10_000)


def test_rubbish_for_the_last_frame_gives_way_to_the_last_key(project, shared):
    project.doit("ro_effects", client=shared / "ragnarok/reports/str-last-frame/client")
    manifest = project.json("ragnarok/effects/hare_glow/hop/effect.json")
    assert (manifest["frames"], manifest["animation"]) == (31, "effect.gif")


def test_a_glow_keeps_its_black_and_stays_close_in_255_colours():
    y, x = np.mgrid[-100:100, -100:100]
    light = (1 - np.hypot(x, y) / 90).clip(0)
    rgb = (np.dstack((light, light**2 * (x + 100) / 200, light**0.5)) * 255).astype(np.uint8)
    indices, colours = quantise(np.dstack((rgb, rgb[..., 0])).view("<u4")[..., 0], 255)
    assert len(colours) <= 255
    assert not colours[indices][light == 0].any()
    assert np.abs(colours[indices].astype(int) - rgb)[light > 0].mean() < 2.5
