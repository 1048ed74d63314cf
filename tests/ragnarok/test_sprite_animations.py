import gc
import math
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.act import RGBA, Layer
from gamelode.ragnarok.sprites.export import Export
from gamelode.ragnarok.sprites.timing import schedule
from tests.ragnarok.sprite_kit import Exported, action, real_sprite, sprite


def walk(count, **options):
    return action(*([Layer(5 * step, -step, 0)] for step in range(count)), **options)


@pytest.mark.parametrize("animation", ["gif", "apng", "webp"])
def test_each_frame_shows_only_itself(animation):
    exported = Exported(
        sprite(action([], [Layer(0, 0, 0)], [Layer(9, 4, 0, True)], [], [Layer(1, 0, 0)])), animation
    )
    played = exported.played()
    assert len(played) == 5
    for number, (shown, _) in enumerate(played):
        assert np.array_equal(shown, exported.frame(0, number))
    assert sum(ms for _, ms in played) == 5 * 96


def test_a_sprites_pixels_go_without_waiting_for_the_collector():
    gc.disable()
    try:
        export = Export(sprite(walk(3)))
        assert any(name.endswith(".gif") for name, _ in list(export.files()))
        drawing = weakref.ref(export.sheet.drawing)
        del export
        assert drawing() is None
    finally:
        gc.enable()


def test_a_real_monsters_gifs_have_the_colours_of_its_sheet(shared):
    exported = Exported(real_sprite(shared, "monsters/side_winder"))
    for number, each in enumerate(exported.actions):
        played = exported.played(number)
        assert len(played) == len(each["frames"])
        for frame, (shown, _) in enumerate(played):
            solid, alpha = exported.frame(number, frame), exported.frame(number, frame)[..., 3]
            assert np.array_equal(shown[alpha == 255], solid[alpha == 255])
            assert not shown[alpha == 0].any()


@pytest.mark.parametrize(
    ("delay", "lengths"),
    [
        (4, [100, 90, 100, 90, 100]),
        (1, [20, 30, 20, 30, 20]),
        (0.5, [20, 20, 20]),
        *((unusable, [100, 90, 100, 90, 100]) for unusable in (0, -1, math.nan, 1e30)),
    ],
)
def test_gif_rounding_is_carried_forward(delay, lengths):
    assert [ms for _, ms in Exported(sprite(walk(5, delay=delay))).played()] == lengths


@given(st.integers(1, 60), st.floats(0.024, 60_000), st.sampled_from([1, 10]))
def test_no_frame_drifts_or_is_too_short_for_a_browser(count, ms, unit):
    elapsed = 0
    for frame, length in schedule(count, ms, unit):
        assert abs(elapsed - frame * ms) <= unit / 2 + 1e-6
        assert 20 <= length < 65_536
        elapsed += length
    assert abs(elapsed - max(count * ms, 20)) <= unit / 2 + 1e-6


@pytest.mark.parametrize("colours", [1, 255, 256, 4000])
def test_a_gif_keeps_up_to_255_colours_and_comes_close_to_more(colours):
    numbers = np.arange(4096).reshape(64, 64) % colours
    image = np.dstack([numbers % 64 * 4, numbers // 64 * 4, numbers * 0, numbers * 0 + 255]).astype(np.uint8)
    image[-1, 1:] = 0
    ((shown, _),) = Exported(sprite(action([Layer(0, 0, 0, image_type=RGBA)]), rgba=[image])).played()
    assert np.array_equal(shown[..., 3], image[..., 3])
    assert abs(shown - image.astype(int)).max() <= (0 if colours <= 255 else 40)


@pytest.mark.parametrize(
    ("animation", "alphas"), [("gif", [255, 255, 0]), ("apng", [100, 60, 30]), ("webp", [100, 60, 30])]
)
def test_a_ghost_stays_visible_in_a_gif_and_keeps_its_alpha_elsewhere(animation, alphas):
    ghost = np.array([[[200, 10, 20, alpha] for alpha in (100, 60, 30)]], np.uint8)
    exported = Exported(sprite(action([Layer(0, 0, 0, image_type=RGBA)]), rgba=[ghost]), animation)
    ((shown, _),) = exported.played()
    assert (shown[0, :, 3].tolist(), shown[0, 0, :3].tolist()) == (alphas, [200, 10, 20])


def test_an_animation_too_large_for_webp_can_still_be_a_gif():
    leaping = sprite(action(*([Layer(side * 1000, side * 1000, 0)] for side in (1, -1) * 4)))
    with pytest.raises(FormatError, match="animation=gif"):
        Exported(leaping, "webp")
    assert Exported(leaping).actions[0]["animation"] == "000-action0.gif"


@pytest.mark.parametrize(
    ("actions", "frames", "message"), [(1, 1000, "one gif"), (100, 100, "its animations")]
)
def test_one_large_frame_repeated_without_end_is_refused(actions, frames, message):
    repeating = action(*[[Layer(0, 0, 0, scale_x=100, scale_y=100)]] * frames)
    with pytest.raises(FormatError, match=message):
        Exported(sprite(*[repeating] * actions))
