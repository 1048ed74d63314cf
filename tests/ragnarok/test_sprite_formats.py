import hashlib
import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gamelode.demo.ragnarok.sprite_writers import write_act, write_spr
from gamelode.errors import FormatError
from gamelode.ragnarok.formats.act import Act, Action, Anchor, Frame, Layer, read_act
from gamelode.ragnarok.formats.pal import Palette, read_pal
from gamelode.ragnarok.formats.spr import Spr, read_spr
from gamelode.ragnarok.sprites.sprite import read_sprite
from gamelode.ragnarok.sprites.timing import frame_ms
from tests.ragnarok.sprite_kit import PALETTE, Exported, act_file, action, colour, cut, spr_file


def sha256(arrays):
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()


def spr_facts(data):
    spr = read_spr(data, "x.spr")
    exported = Exported(read_sprite(data))
    packed = exported.png("images.png")
    images = [cut(packed, box) for box in exported.json["images"]]
    return {
        "version": "{}.{}".format(*spr.version),
        "trailing_bytes": spr.trailing_bytes,
        "has_palette": spr.palette is not None,
        "palette_offset": spr.palette and data.rfind(spr.palette.entries),
        "palette_entry_0": spr.palette and list(spr.palette.entries[:4]),
        "indexed": len(spr.indexed),
        "rgba": len(spr.rgba),
        "sizes": [[box["width"], box["height"]] for box in exported.json["images"]],
        "indices_sha256": sha256(spr.indexed),
        "indices_crc32": [zlib.crc32(image) for image in spr.indexed],
        "rgba_sha256_all": sha256(images),
        "rgba_sha256_first": sha256(images[:1]),
        "rgba_sha256_last": sha256(images[-1:]),
    }


def act_facts(data, sample):
    act = read_act(data, "x.act")
    frames = [frame for action in act.actions for frame in action.frames]
    layers = [layer for frame in frames for layer in frame.layers]
    layer = act.actions[sample[0]].frames[sample[1]].layers[sample[2]]
    scales = round(layer.scale_x, 4), round(layer.scale_y, 4)
    return {
        "version": "{}.{}".format(*act.version),
        "trailing_bytes": act.trailing_bytes,
        "actions": len(act.actions),
        "frames_per_action": [len(action.frames) for action in act.actions],
        "layers": len(layers),
        "anchors": sum(len(frame.anchors) for frame in frames),
        "mirrored_layers": sum(layer.mirror for layer in layers),
        "sum_x_y_index_angle": np.sum([(*layer[:3], layer.angle) for layer in layers], axis=0).tolist(),
        "events": list(act.events),
        "frames_with_event": sum(frame.event >= 0 for frame in frames),
        "delays": [action.delay and round(action.delay, 4) for action in act.actions],
        "sample_layer": [*sample[:3], *layer[:4], *layer.tint, *scales, layer.angle, layer.image_type],
        "frame_ms_at_24": frame_ms(act.actions[0].delay),
        "stored_size": list(layer.stored_size or ()),
    }


def test_every_real_file_gives_the_values_that_other_programs_read(shared):
    folder = shared / "ragnarok/sprites"
    expected = json.loads((folder / "expected.json").read_bytes())["files"]
    assert len(expected) == sum(path.suffix in (".spr", ".act", ".pal") for path in folder.rglob("*"))
    for name, about in expected.items():
        data = (folder / name).read_bytes()
        if name.endswith(".spr"):
            facts = spr_facts(data)
        elif name.endswith(".act"):
            facts = act_facts(data, about["robrowser"]["sample_layer"])
        else:
            entries = read_pal(data, name).entries
            facts = {"entry_0": list(entries[:4]), "entry_1": list(entries[4:8])}
        for reader in {"own", "robrowser", "zrenderer", "raglite_tests"} & about.keys():
            assert {key: facts[key] for key in about[reader]} == about[reader], (name, reader)


sides = st.integers(0, 24)
indexed_images = arrays(np.uint8, st.tuples(sides, sides), fill=st.just(0))
rgba_images = arrays(np.uint8, st.tuples(sides, sides, st.just(4)))


@pytest.mark.parametrize("version", [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 2)])
@settings(max_examples=10)
@given(st.lists(indexed_images, max_size=2), st.lists(rgba_images, max_size=1))
def test_an_spr_reads_back_as_written(version, indexed, rgba):
    rgba = rgba if version >= (2, 0) else []
    palette = PALETTE if version >= (1, 1) else None

    spr = read_spr(write_spr(Spr(version, indexed, rgba, palette)), "x.spr")

    assert (spr.version, spr.palette, spr.trailing_bytes, len(spr.rgba)) == (version, palette, 0, len(rgba))
    for read, written in zip([*spr.indexed, *spr.rgba], indexed + rgba, strict=True):
        assert np.array_equal(read, written)


i32 = st.integers(-(2**31), 2**31 - 1)
f32 = st.floats(width=32, allow_nan=False)
tints = st.tuples(*[st.integers(0, 255)] * 4)
layers = st.builds(Layer, i32, i32, i32, st.booleans(), tints, f32, f32, i32, i32, st.tuples(i32, i32))
frames = st.builds(
    Frame, st.lists(layers, max_size=2).map(tuple), i32, st.tuples(st.builds(Anchor, i32, i32, i32))
)


@given(st.lists(st.builds(Action, st.lists(frames, max_size=2).map(tuple), f32), max_size=2))
def test_an_act_reads_back_as_written(actions):
    act = Act((2, 5), tuple(actions), ("atk", "소리.wav"))
    assert read_act(write_act(act), "x.act") == act


@pytest.mark.parametrize("version", [(1, 1), (2, 0), (2, 1), (2, 2), (2, 3), (2, 4)])
def test_an_older_act_has_the_fields_of_its_version(version):
    layer = Layer(1, 2, 3, True, (4, 5, 6, 7), 1.5, 2.5, 8, 1, (9, 10))
    written = Act(version, (action(Frame((layer,), 0, (Anchor(1, 2),)), delay=3),), ("atk",))

    act = read_act(write_act(written), "x.act")

    (frame,) = act.actions[0].frames
    kept = layer._replace(scale_y=2.5 if version >= (2, 4) else 1.5, stored_size=None)
    assert frame.layers == (kept if version >= (2, 0) else Layer(1, 2, 3, True),)
    assert act.events == (("atk",) if version >= (2, 1) else ())
    assert act.actions[0].delay == (3 if version >= (2, 2) else None)
    assert len(frame.anchors) == (version >= (2, 3))
    assert act.trailing_bytes == 0


@pytest.mark.parametrize(
    ("coded", "expected"),
    [
        (b"\1\0\3\2\3", [1, 0, 0, 0, 2, 3]),
        (b"\1\2", [1, 2, 0, 0, 0, 0]),
        (b"\1\0\xff\2", [1, 0, 0, 0, 0, 0]),
        (b"\1\0\0\2\0\0\0\1\3\4\5", [1, 2, 0, 3, 4, 5]),
        (b"\1\2\0", [1, 2, 0, 0, 0, 0]),
    ],
    ids=["across rows", "short", "long", "empty runs", "run with no count"],
)
def test_runs_of_any_length_fill_their_image_and_leave_the_next_alone(coded, expected):
    data = b"SP\1\2" + struct.pack("<5H", 2, 0, 3, 2, len(coded)) + coded + struct.pack("<3HB", 1, 1, 1, 9)
    first, second = read_spr(data, "x.spr").indexed
    assert (first.ravel().tolist(), second.tolist()) == (expected, [[9]])


@pytest.mark.parametrize("fourth", [0, 255])
def test_only_index_0_is_clear_whatever_the_palette_says(fourth):
    magenta = Palette(bytes([255, 0, 255, fourth]) * 256)
    image = Exported(read_sprite(spr_file(palette=magenta))).png("images.png")
    assert image[1].tolist() == [[255, 0, 255, 255], [0] * 4, [0] * 4]


def test_a_dye_replaces_the_palette_and_leaves_rgba_images_alone():
    glass = np.array([[[10, 20, 30, 40], [255, 255, 255, 0]]], np.uint8)
    exported = Exported(read_sprite(spr_file(rgba=[glass], palette=Palette(bytes(1024))), dye=PALETTE))
    arrow, rgba = (cut(exported.png("images.png"), box) for box in exported.json["images"])
    assert arrow[0, 1].tolist() == colour(2)
    assert rgba.tolist() == [[[10, 20, 30, 40], [0, 0, 0, 0]]]  # no white is left to make a fringe


def test_without_a_palette_it_is_drawn_in_greys_and_a_pal_is_asked_for():
    exported = Exported(read_sprite(spr_file(palette=None), spr_name="bare.spr"))
    assert exported.png("images.png")[0, 2].tolist() == [3, 3, 3, 255]
    assert exported.warnings == ["bare.spr has no palette, so it is drawn in greys. Give it one with pal=."]
    assert Exported(read_sprite(spr_file(palette=None), dye=PALETTE)).warnings == []


def test_extra_bytes_at_the_end_are_a_warning():
    exported = Exported(read_sprite(spr_file() + b"\1" * 9, act_file(action([Layer(0, 0, 0)])) + bytes(5000)))
    assert exported.frame()[0, 0].tolist() == colour(1)
    assert [text.split(" bytes")[0] for text in exported.warnings] == [
        "the SPR ends with 9",
        "the ACT ends with 5,000",
    ]


def test_a_delay_table_cut_short_is_a_warning():
    exported = Exported(read_sprite(spr_file(), act_file(action(delay=2), action(delay=9))[:-2]))
    assert [(each["delay"], each["frameMs"]) for each in exported.actions] == [(2, 48), (None, 96)]
    assert "ends within its delays" in exported.warnings[0]


def test_an_event_name_ends_at_its_nul():
    assert read_act(act_file(events=("hit.wav\0junk",)), "x.act").events == ("hit.wav",)


PACKED = write_spr(Spr((3, 2), (), (np.zeros((2, 2, 4), np.uint8),), None))
ONE_ACTION = b"AC\5\2\1\0" + bytes(10)


@pytest.mark.parametrize(
    ("read", "data", "message"),
    [
        (read_spr, b"", "expected the SPR signature"),
        (read_spr, b"BM" + bytes(50), "found b'BM'"),
        (read_spr, b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (read_act, b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (read_spr, b"SP\7\2" + bytes(50), "SPR version 2.7 is unknown"),
        (read_spr, spr_file()[:-1], "the palette"),
        (read_spr, b"SP\1\2" + struct.pack("<5H", 1, 0, 65535, 65535, 0), "65,535×65,535"),
        (read_spr, b"SP\1\2\xff\xff\0\0" + struct.pack("<3H", 2000, 2000, 0) * 65535, "image 6 is"),
        (read_spr, PACKED[:16] + zlib.compress(bytes(9999))[: len(PACKED) - 16], "does not inflate"),
        (read_spr, PACKED[:16] + bytes(len(PACKED) - 16), "does not inflate"),
        (read_act, b"AC\6\2" + bytes(50), "ACT version 2.6 is unknown"),
        (read_act, b"AC\5\2\xff\xff" + bytes(300_000), "65,535 actions"),
        (read_act, ONE_ACTION + b"\xff\xff\xff\x7f", "frames cannot fit"),
        (read_act, ONE_ACTION + struct.pack("<I", 200_001) + bytes(44 * 200_002), "limit of 200,000"),
        (read_pal, bytes(768), "has 768"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name(read, data, message):
    with pytest.raises(FormatError, match=message) as raised:
        read(data, "bad file")
    assert raised.value.source == "bad file"
