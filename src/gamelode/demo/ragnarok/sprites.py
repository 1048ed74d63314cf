"""The sprites of the made-up client: three monsters, an NPC, two items and a character to dress."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gamelode.demo.ragnarok import sprite_art as art
from gamelode.demo.ragnarok.sprite_art import MOODS, Art, Colour, Mood, Paint
from gamelode.demo.ragnarok.sprite_writers import write_act, write_spr
from gamelode.ragnarok.formats.act import RGBA, UNTINTED, Act, Action, Anchor, Frame, Layer
from gamelode.ragnarok.formats.pal import Palette
from gamelode.ragnarok.formats.spr import Spr

_VIEWS = range(5)  # front to back by the left side; the right side mirrors it
_FORWARD = ((0, 0.5), (-0.7, 0.4), (-1, 0), (-0.7, -0.4), (0, -0.5))
_SOUNDS = ("move", "attack", "damage", "die")
_MOVE, _ATTACK, _DAMAGE, _DIE, _BLOW = range(5)


class Pose(NamedTuple):
    """One frame of a motion, whichever way the sprite faces."""

    lift: int = 0
    lunge: int = 0
    squash: float = 1.0
    lean: int = 0
    mood: Mood = "calm"
    tint: tuple[int, int, int, int] = UNTINTED
    event: int = -1
    stride: int = 0
    turn: int = 0


Motion = tuple[float, Sequence[Pose]]
"""A delay and the frames."""

_RED = (255, 195, 195, 255)
_MONSTER: list[Motion] = [
    (6, [Pose(squash=squash) for squash in (1, 0.96, 0.92, 0.96, 1, 1.04)]),
    (3, [Pose(squash=0.84, event=_MOVE), Pose(4, 0, 1.1), Pose(10, 0, 1.06), Pose(12), Pose(8), Pose(2)]),
    (3.5, [Pose(0, -4, 0.9, -8, "fierce"), Pose(0, -7, 0.8, -14, "fierce", event=_ATTACK),
           Pose(10, 8, 1.12, 12, "fierce"), Pose(3, 20, 1, 24, "fierce", event=_BLOW),
           Pose(0, 10, 0.9, 8), Pose()]),
    (4, [Pose(3, -6, 1.1, -16, "dazed", _RED, _DAMAGE), Pose(1, -9, 1, -10, "dazed", _RED),
         Pose(0, -4, 0.9, 0, "dazed"), Pose()]),
    (5, [Pose(4, 0, 1.15, 0, "dazed", _RED, _DIE),
         *(Pose(0, 0, 1 - step / 8, 0, "dazed", (255, 255, 255, 255 - step * 30)) for step in range(1, 6))]),
]  # fmt: skip

_TURNS = [Pose(turn=turn) for turn in (0, 1, -1)]
_SWING: Motion = (
    4,
    [Pose(lunge=-2, stride=-1), Pose(2, 4, mood="fierce", event=0), Pose(0, 8, stride=1), Pose()],
)
_PLAYER: list[Motion] = [
    (4, _TURNS),
    (5, [Pose(lift=1 - abs(stride), stride=stride) for stride in (-1, 0, 1, 0)]),
    (4, [pose._replace(squash=0.7) for pose in _TURNS]),
    (4, [Pose(squash=squash) for squash in (0.9, 0.75, 0.9)]),
    (8, [Pose(squash=squash, mood="fierce", stride=1) for squash in (1, 0.94)]),
    _SWING,
    (4, [Pose(lunge=lunge, mood="dazed", tint=_RED) for lunge in (-3, -5, -2)]),
    (4, [Pose(tint=(150, 200, 255, 255))]),
    (4, [Pose(squash=0.5, mood="dazed")]),
    (4, [Pose(tint=(170, 170, 170, 255))]),
    _SWING,
    _SWING,
    (6, [Pose(lift=lift, mood="fierce") for lift in (0, 2, 4, 2)]),
]


def files(patched: bool = False) -> dict[str, bytes]:
    """The client's sprites and dyes by name. The patch recolours one monster and adds another."""
    made = {
        **monster("dewdrop", art.dewdrop, art.palette({Paint.WATER: (96, 220, 190)} if patched else None)),
        **monster("capling", art.capling, art.palette()),
        **monster("emberwisp", art.emberwisp, art.palette(), aura=(255, 190, 90)),
        **_lantern_keeper(),
        **_item("이슬물약", art.potion()),
        **_item("밀짚모자", art.straw_hat(0)),
        **_character(),
        "data/palette/몸/초보자_남_1.pal": art.palette({Paint.CLOTH: (70, 160, 110)}).entries,
        "data/palette/머리/머리1_남_2.pal": art.palette({Paint.HAIR: (226, 120, 170)}).entries,
    }
    if patched:
        frost = art.palette({Paint.WATER: (208, 216, 255), Paint.LEAF: (150, 224, 240)})
        made |= monster("frostdrop", art.dewdrop, frost, aura=(170, 220, 255))
    return made


def monster(
    name: str, draw: Callable[[int, Mood], Art], palette: Palette, aura: Colour | None = None
) -> dict[str, bytes]:
    images = [draw(view, mood) for mood in MOODS for view in _VIEWS]

    def frame(pose: Pose, direction: int) -> Frame:
        layer = _stand(pose, direction, MOODS.index(pose.mood), len(images[0]))
        halo = [layer._replace(image=0, image_type=RGBA)] if aura else []
        return Frame((*halo, layer), pose.event)

    events = (*(f"{name}_{sound}.wav" for sound in _SOUNDS), "atk")
    glows = [art.glow(36, aura)] if aura else []
    return _pair(f"몬스터/{name}", images, _actions(_MONSTER, frame), events, palette, glows)


def _character() -> dict[str, bytes]:
    def body(pose: Pose, direction: int) -> Frame:
        layer = _stand(pose, direction, pose.stride + 1, 40)
        neck = Anchor(layer.x, layer.y - round(16 * pose.squash))
        return Frame((layer,), pose.event, (neck,))

    def head(pose: Pose, direction: int) -> Frame:
        layer = _facing((direction + pose.turn) % 8, MOODS.index(pose.mood))
        return Frame((layer._replace(y=-48, tint=pose.tint),), anchors=(Anchor(0, -37),))

    def hat(pose: Pose, direction: int) -> Frame:
        return Frame((_facing((direction + pose.turn) % 8, 0)._replace(y=-60),), anchors=(Anchor(0, -37),))

    bodies = [art.body(view, stride) for stride in (-1, 0, 1) for view in _VIEWS]
    heads = [art.head(view, mood) for mood in MOODS for view in _VIEWS]
    hats = [art.straw_hat(view) for view in _VIEWS]
    return {
        **_pair("인간족/몸통/남/초보자_남", bodies, _actions(_PLAYER, body), ("novice_attack.wav",)),
        **_pair("인간족/머리통/남/1_남", heads, _actions(_PLAYER, head)),
        **_pair("악세사리/남/남_밀짚모자", hats, _actions(_PLAYER, hat)),
        **_pair("악세사리/여/여_밀짚모자", hats, _actions(_PLAYER, hat)),
    }


def _lantern_keeper() -> dict[str, bytes]:
    images = [
        *(art.body(view, 0) for view in _VIEWS),
        *(art.head(view, "calm") for view in _VIEWS),
        art.lantern(),
    ]

    def frame(pose: Pose, direction: int) -> Frame:
        lantern = Layer(14 if direction > 4 else -14, -12, len(images) - 1, angle=pose.lean)
        light = lantern._replace(image=0, image_type=RGBA, angle=0)
        figure = _facing(direction, 0)._replace(y=-20), _facing(direction, 1)._replace(y=-47 - pose.lift)
        return Frame((*figure, lantern, light))

    sway: Motion = (8, [Pose(lift, lean=lean) for lift, lean in ((0, -12), (0, 0), (1, 12), (1, 0))])
    grey = art.palette({Paint.HAIR: (214, 214, 226), Paint.CLOTH: (128, 88, 170)})
    return _pair(
        "npc/4_lantern_keeper", images, _actions([sway], frame), (), grey, [art.glow(16, (255, 230, 140))]
    )


def _item(name: str, image: Art) -> dict[str, bytes]:
    return _pair(f"아이템/{name}", [image], (Action((Frame((Layer(0, -8, 0),)),), 4),))


def _facing(direction: int, row: int) -> Layer:
    """The view for a direction, among images that come in rows of five."""
    return Layer(0, 0, row * len(_VIEWS) + min(direction, 8 - direction), mirror=direction > 4)


def _stand(pose: Pose, direction: int, row: int, height: int) -> Layer:
    """An image of `height` with its foot on the ground, moved and squashed by the pose."""
    x, y = _FORWARD[min(direction, 8 - direction)]
    x = -x if direction > 4 else x
    return _facing(direction, row)._replace(
        x=round(x * pose.lunge),
        y=round(y * pose.lunge - pose.lift - height * pose.squash / 2),
        scale_x=1 + (1 - pose.squash) / 2,
        scale_y=pose.squash,
        angle=round(x * pose.lean),
        tint=pose.tint,
    )


def _actions(motions: Iterable[Motion], frame: Callable[[Pose, int], Frame]) -> tuple[Action, ...]:
    return tuple(
        Action(tuple(frame(pose, direction) for pose in poses), delay)
        for delay, poses in motions
        for direction in range(8)
    )


def _pair(
    name: str,
    indexed: Sequence[Art],
    actions: tuple[Action, ...],
    events: tuple[str, ...] = (),
    palette: Palette | None = None,
    rgba: Sequence[Art] = (),
) -> dict[str, bytes]:
    spr = Spr((2, 1), tuple(indexed), tuple(rgba), palette or art.palette())
    return {
        f"data/sprite/{name}.spr": write_spr(spr),
        f"data/sprite/{name}.act": write_act(Act((2, 5), actions, events)),
    }
