"""Three made-up maps, in three generations of the formats: a harbour town, its downs, and a flooded mine."""

from random import Random

import numpy as np

from gamelode.demo.ragnarok import effects
from gamelode.demo.ragnarok import map_models as props
from gamelode.demo.ragnarok import map_textures as art
from gamelode.demo.ragnarok.map_editor import Editor
from gamelode.demo.ragnarok.map_textures import noise
from gamelode.ragnarok.formats.mapfile import Water
from gamelode.ragnarok.formats.rsw import Effect, Light, Placement, Sound, Sun
from gamelode.ragnarok.maps.space import Mask

_GROUNDS = (art.GRASS, art.SAND, art.EARTH, art.PAVING, art.ROCK, art.MASONRY)
GRASS, SAND, EARTH, PAVING, ROCK, MASONRY = range(6)
_TORCH, _SMOKE, _FIREFLY = 47, 44, 45
"""The game's effect ids."""
_FLAME, _FROST = (1.0, 0.62, 0.22), (0.25, 0.6, 1.0)
_DAYLIGHT = Sun(45, 45, (1.0, 0.97, 0.88), (0.42, 0.44, 0.5))


def files(patched: bool = False) -> dict[str, bytes]:
    """The maps with their models, textures and an effect, by name in the client."""
    return {
        **town().files((1, 2), (1, 7), (2, 1)),
        **downs().files((1, 3), (1, 9), (2, 6), build=197),
        **mine().files((1, 3), (1, 8), (2, 7), build=248),
        **{f"data/model/{name}": data for name, data in props.models().items()},
        **{f"data/texture/{name}": data for name, data in art.textures(patched).items()},
        **effects.files(),
    }


def town() -> Editor:
    side = 56
    north, east = np.mgrid[: side + 1, : side + 1]
    shore = 11 + 2.5 * np.sin(east / 6) + 3 * noise("shore", side + 1, 6)
    beyond_walls = np.clip(np.maximum(abs(east - 28) - 20, north - 48) / 6, 0, 1)
    hills = 22 * beyond_walls * noise("hills", side + 1, 7) * np.clip((north - 16) / 10, 0, 1)
    slopes = np.clip((north - shore) * 1.6, -16, 3) + hills
    steps = np.zeros((side, side))
    paint = np.where(slopes[:-1, :-1] < 2.9, SAND, GRASS)
    paint[18:47, 26:30] = paint[31:34, 10:46] = paint[27:38, 22:34] = paint[16:19, 14:42] = PAVING
    paint[47:, 27:29] = paint[31:33, :10] = EARTH
    for wall in (np.s_[47, 9:26], np.s_[47, 30:47], np.s_[19:31, 9], np.s_[34:47, 9], np.s_[19:47, 46]):
        steps[wall], paint[wall] = 20, MASONRY
    steps[31:34, 27:29] = steps[32, 26:30] = -6  # the fountain's basin reaches the water table

    editor = Editor("lodehaven", slopes, steps, _GROUNDS, paint, Water(0, art.SEA), _DAYLIGHT)
    editor.blocked |= (steps > 0).repeat(2, axis=0).repeat(2, axis=1)
    luck = Random(1)
    lots = [(x, y) for x in (13, 18.5, 37.5, 43) for y in (22.5, 28, 37, 43.5)]
    for x, y in lots:
        house = luck.choice((props.RED_HOUSE, props.RED_HOUSE, props.BLUE_HOUSE))
        editor.place(house, x, y, (2, 1.4), turn=luck.choice((0, 180)) + luck.uniform(-4, 4))
    for x, y in ((9.5, 47.5), (46.5, 47.5), (9.5, 19), (46.5, 19), (24.5, 47.5), (31.5, 47.5)):
        editor.place(props.TOWER, x, y, (1.2, 1.2))
    avenue = ((23.4, 24), (23.6, 20.6), (32.6, 40.4), (33.4, 44), (23.4, 42), (32.6, 22))
    for x, y in (*avenue, (23.2, 36.6), (32.8, 28.4)):
        editor.place(props.CHERRY, x, y, (0.5, 0.5), turn=luck.uniform(0, 360))
    for x, y in ((20, 17.6), (20.8, 17.3), (20.3, 16.7), (35, 17.5), (35.8, 17.7)):
        editor.place(props.CRATE, x, y, (0.3, 0.3), turn=luck.uniform(0, 90))
    for x, y in [(28, y) for y in range(5, 17, 2)] + [(26.2, 5), (29.8, 5), (38, 11), (38, 13), (38, 15)]:
        over_water = ((x - side / 2) * 10, -2.0, (y - side / 2) * 10)
        editor.models.append(Placement(f"pier#{x}-{y}", props.PIER, over_water, (0, 0, 0), (1, 1, 1)))
    _scatter(editor, (beyond_walls[:-1, :-1] > 0.2) & (paint == GRASS), 60, props.OAK, props.PINE)
    for x, y in ((22.5, 27.5), (33.5, 37.5), (26, 17), (30, 17)):
        editor.lights.append(Light("street lamp", editor.point(x, y, 14), _FLAME, 24))
    editor.sounds.append(Sound("surf", "lode_surf.wav", editor.point(28, 9), 0.8, 10, 10, 160))
    editor.sounds.append(Sound("fountain", "lode_brook.wav", editor.point(28, 32.5), 0.5, 10, 10, 50))
    editor.effects += (
        Effect("chimney", editor.point(x + 1, y, 34), _SMOKE, 1, (0, 0, 0, 0)) for x, y in lots[::5]
    )
    return editor


def downs(side: int = 64) -> Editor:
    north, east = np.mgrid[: side + 1, : side + 1]
    river = abs(east - side * (0.42 + 0.16 * np.sin(north / side * 6.5)) - 3 * noise("river", side + 1, 8))
    road = abs(north - side * (0.45 + 0.08 * np.cos(east / side * 5)))
    hills = 46 * noise("downs", side + 1, side // 10) ** 2 + 5 * noise("knolls", side + 1, side // 4)
    hills = hills * np.clip((river - 4) / 10, 0, 1) * np.clip(road / 6, 0.3, 1)
    slopes = np.minimum(river * 3.2 - 11, 3) + hills
    slopes = np.where(road < 2, np.maximum(slopes, -2), slopes)  # the ford
    level = slopes[:-1, :-1]
    paint = np.select([level < 2.5, road[:-1, :-1] < 1.2], [SAND, EARTH], GRASS)
    steps = np.zeros((side, side))
    editor = Editor("lode_fild01", slopes, steps, _GROUNDS, paint, Water(0, art.SEA), _DAYLIGHT)
    editor.place(props.RED_HOUSE, side * 0.8, side * 0.47, (2, 1.4), turn=12)
    editor.place(props.WINDMILL, side * 0.14, side * 0.6, (1.2, 1.2))
    woods = noise("woods", side, side // 9)
    _scatter(editor, (paint == GRASS) & (woods > 0.58), side**2 // 30, props.OAK, props.OAK, props.PINE)
    _scatter(editor, (paint == GRASS) & (woods < 0.3), side**2 // 500, props.CHERRY)
    _scatter(editor, (paint == SAND) & (road[:-1, :-1] > 3), side**2 // 300, props.BOULDER)
    editor.lights.append(Light("porch", editor.point(side * 0.8, side * 0.44, 10), _FLAME, 26))
    editor.sounds.append(
        Sound("brook", "lode_brook.wav", editor.point(side / 2, side * 0.38), 0.7, 10, 10, 120)
    )
    editor.effects.append(
        Effect("fireflies", editor.point(side * 0.3, side * 0.2, 8), _FIREFLY, 2, (0, 0, 0, 0))
    )
    return editor


def mine() -> Editor:
    side = 40
    north, east = np.mgrid[: side + 1, : side + 1]
    chambers = ((9, 9, 5.5), (28, 11, 7.5), (11, 29, 6.5), (30, 30, 5))
    nearness = np.min([np.hypot(east - x, north - y) / radius for x, y, radius in chambers], axis=0)
    hollow = (nearness + 0.4 * noise("mine", side + 1, 12) < 1.25)[:-1, :-1]
    hollow[8:11, 9:28] = hollow[9:29, 9:12] = hollow[28:31, 11:30] = hollow[11:30, 29:31] = True  # tunnels
    hollow[:9, 8:10] = True  # the way in
    slopes = (
        4 + 3 * noise("floor", side + 1, 10) - 18 * np.maximum(1 - np.hypot(east - 28, north - 11) / 7.5, 0)
    )
    gloom = Sun(30, 30, (0.3, 0.3, 0.42), (0.2, 0.2, 0.3))
    paint, steps = np.where(hollow, EARTH, ROCK), np.where(hollow, 0.0, 26.0)
    editor = Editor("lode_dun01", slopes, steps, _GROUNDS[:-1], paint, Water(0, art.POOL), gloom)
    editor.blocked |= ~hollow.repeat(2, axis=0).repeat(2, axis=1)
    for x, y in ((9, 9), (10.5, 19), (19, 9.5), (20, 29.5), (30, 21), (9, 2)):
        editor.lights.append(Light("torch", editor.point(x, y, 12), _FLAME, 52))
        editor.effects.append(Effect("torch", editor.point(x, y, 12), _TORCH, 1, (0, 0, 0, 0)))
    for x, y in ((8, 31), (13, 32), (14, 26.5), (31, 32), (32, 28.6), (27, 12)):
        editor.place(props.CRYSTAL, x, y, (0.4, 0.4), turn=x * 40, size=1.4)
        editor.lights.append(Light("crystal", editor.point(x, y, 8), _FROST, 42))
    _scatter(editor, hollow & (nearness[:-1, :-1] < 0.9), 14, props.BOULDER, props.BOULDER, props.CRATE)
    editor.darken(~hollow)
    editor.sounds.append(Sound("drips", "lode_drip.wav", editor.point(28, 11), 0.6, 10, 10, 90, 2.5))
    return editor


def _scatter(editor: Editor, where: Mask, count: int, *files: str) -> None:
    """Stand models at random on the cubes that are chosen, clear of what is there."""
    luck = Random(count)
    for north, east in luck.sample(np.argwhere(where).tolist(), count):
        near = editor.blocked[max(2 * north - 2, 0) : 2 * north + 4, max(2 * east - 2, 0) : 2 * east + 4]
        if not near.any():
            x, y = east + luck.uniform(0.2, 0.8), north + luck.uniform(0.2, 0.8)
            editor.place(
                luck.choice(files), x, y, (0.45, 0.45), luck.uniform(0, 360), luck.uniform(0.85, 1.3)
            )
