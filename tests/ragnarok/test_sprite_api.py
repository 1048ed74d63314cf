"""What a web app needs of `Sprite` and `Character`, and the manual's example of one."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageSequence

from bench.example_server import example, serving
from gamelode.api import Client, GamelodeError
from gamelode.demo.ragnarok.archives import write_client
from gamelode.ragnarok.formats.act import ActFile, Layer
from gamelode.ragnarok.sprites import loading, sheet
from tests.ragnarok.map_kit import write_folder
from tests.ragnarok.sprite_kit import act_file, action, colour, pixels, spr_file
from tests.ragnarok.test_characters import HAT, dot, part
from tests.ragnarok.test_dress_tasks import FILES

KNIGHT = {"job": 7, "gender": "male", "head": 13}


def decoded(file):
    return [pixels(frame) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(file)))]


def arrow(tmp_path, *actions):
    files = {"data/sprite/a.spr": spr_file(), "data/sprite/a.act": act_file(*actions)}
    return Client(write_folder(tmp_path, files)).sprite("A")


@pytest.mark.parametrize("roomy", [sheet.ROOMY_SHEET_PIXELS, 100])
def test_a_sprite_draws_piecemeal_what_its_files_hold(tmp_path, monkeypatch, roomy):
    monkeypatch.setattr(sheet, "ROOMY_SHEET_PIXELS", roomy)
    sprite = arrow(tmp_path, action([Layer(0, 0, 0)], [Layer(9, -9, 0, True)]), action([]))
    frames, gif = sprite.frames(0), sprite.gif(0)
    (whole,) = decoded(sprite.files["sheet.png"])
    for number, box in enumerate(sprite.manifest["actions"][0]["frames"]):
        assert np.array_equal(frames[number], whole[box["y"] :, box["x"] :][: box["height"], : box["width"]])
        assert sprite.origin(0, number) == (box["originX"], box["originY"])
    assert (gif, sprite.gif(1)) == (sprite.files["000-action0.gif"], None)
    assert [decoded(sprite.png(number))[0].shape for number in (0, 1)] == [(2, 3, 4), (1, 1, 4)]
    for lacking in (lambda: sprite.png(2), lambda: sprite.png(0, 2), lambda: sprite.gif(2)):
        with pytest.raises(IndexError):
            lacking()


def test_a_fixed_canvas_keeps_the_feet_in_place_and_cuts_off_the_rest(tmp_path):
    sprite = arrow(tmp_path, action([Layer(0, 0, 0)], [Layer(-2, 0, 0)], [Layer(50, 0, 0)]), action())
    canvas = 6, 4, 2, 3
    stills = [decoded(sprite.png(0, frame, canvas=canvas))[0] for frame in range(3)]
    assert np.array_equal(decoded(sprite.gif(0, canvas=canvas)), stills)
    assert [np.argwhere(still[..., 3]).tolist() for still in stills] == [
        [[2, 0], [2, 1], [2, 2], [3, 0]],
        [[2, 0]],
        [],
    ]
    assert stills[1][2, 0].tolist() == colour(3)
    assert np.array_equal(decoded(sprite.gif(1, canvas=canvas)), stills[2:])


@pytest.mark.parametrize("canvas", [(0, 9, 0, 0), (9, 10**6, 0, 0), (9, 9), (9, 9, 0.5, 0), "9x9"])
def test_a_bad_canvas_is_refused(tmp_path, canvas):
    with pytest.raises(GamelodeError, match="The canvas is"):
        arrow(tmp_path, action([Layer(0, 0, 0)])).png(canvas=canvas)


def test_the_key_changes_with_the_picture_and_not_with_the_rest_of_the_client(tmp_path):
    def key(name, files, **look):
        write_client(tmp_path / name, FILES | files)
        return Client(tmp_path / name).character(**KNIGHT | {"headgears": [7]} | look).key

    first = key("a", {})
    assert key("b", part("npc/other"), headgears=["item:2220"]) == first
    others = key("c", part(HAT, dot(8), index=3)), key("d", {}, headgears=[]), key("e", {}, headdir="left")
    assert len({first, *others}) == 4


def test_threads_that_share_a_new_client_draw_what_one_does_while_its_cache_overflows(shared, monkeypatch):
    looks = [
        {"job": job, "gender": "male", "head": 8, "headgears": [hat], "garment": 3, "weapon": 13412}
        for job, hat in product((7, 13), (65, 404, 146, "item:2220"))
    ]

    def draw(client, look):
        character = client.character(**look)
        return character.key, character.png(9, 1), character.gif(10)

    alone, together = (Client(shared / "ragnarok/characters/client") for _ in range(2))
    expected = [draw(alone, look) for look in looks]
    kept = loading._cache
    kept.clear()
    monkeypatch.setattr(kept, "_Cache__maxsize", 1 << 20)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert [*pool.map(draw, [together] * 32, looks * 4)] == expected * 4
    finally:
        sys.setswitchinterval(interval)
    assert 0 < kept.currsize <= 1 << 20


def test_a_part_is_checked_once_and_only_the_action_drawn_is_decoded(tmp_path, monkeypatch):
    client, decoded_actions, decode = Client(write_folder(tmp_path, FILES)), [], ActFile.action
    monkeypatch.setattr(ActFile, "action", lambda *given: decoded_actions.append(given[1]) or decode(*given))
    loading._cache.clear()
    first = client.character(**KNIGHT).png(1)
    assert set(decoded_actions) == {0, 1}  # the first shows whether the head turns
    decoded_actions.clear()
    (tmp_path / "data").rename(tmp_path / "gone")
    assert (client.character(**KNIGHT).png(1), decoded_actions) == (first, [])


def test_the_manuals_website_answers_with_pictures_and_refuses_bad_ids(tmp_path):
    assert len(example().splitlines()) < 40
    character = Client(write_folder(tmp_path, FILES)).character(**KNIGHT, headgears=[7])
    with serving(tmp_path) as (connection, _):

        def get(query, **headers):
            connection.request("GET", f"/character.png?{query}", headers=headers)
            response = connection.getresponse()
            return response.status, response.getheader("ETag"), response.read()

        knight = "job=7&gender=male&head=13"
        status, etag, body = get(f"{knight}&headgears=7&action=1")
        assert (status, body) == (200, character.png(1, canvas=(240, 240, 120, 190)))
        assert get(f"{knight}&headgears=7&action=1", **{"If-None-Match": etag}) == (304, etag, b"")
        bad = ["headgears=8", "garment=../x", "weapon=-1", "hairdye=9", "action=104", "action=x", "job=1002"]
        bad += "action=-1", "headgears=" + "7," * 21
        answers = [get(query) for query in ("", "job=7", *(f"{knight}&{it}" for it in bad))]
        assert {status for status, _, _ in answers} == {400}
        assert b"headgear 8" in answers[2][2]
        assert answers[-1][2] == b"21 headgears pass the limit of 20."
