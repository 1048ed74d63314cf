"""Heroes and Phantimals, at the 180x248 of the game's portraits."""

from random import Random

from gamelode.demo.afkj.painting.canvas import (
    GOLD,
    INK,
    STEEL,
    WHITE,
    Canvas,
    Paint,
    hsv,
    oval,
    path,
    star,
    theme,
    tone,
)
from gamelode.pictures.png import Pixels

_SKINS = (
    ((255, 226, 200), (244, 192, 164)),
    ((238, 190, 146), (212, 150, 112)),
    ((255, 234, 220), (246, 204, 190)),
    ((176, 120, 88), (142, 90, 68)),
    ((214, 214, 244), (170, 170, 218)),
)
_HAIR_COLOURS = (
    (0.12, 0.5, 1),
    (0.03, 0.7, 0.88),
    (0.66, 0.1, 1),
    (0.68, 0.42, 0.42),
    (0.93, 0.38, 1),
    (0.07, 0.6, 0.58),
    (0.5, 0.5, 0.86),
)
_HAIR_BEHIND = (
    "0,48 26,50 50,72 56,104 52,150 70,190 58,226! 50,204 40,222! 24,190 0,180",
    "0,48 26,50 50,72 54,100 56,140 46,166! 38,156 26,166! 0,150",
    "0,50 22,44! 28,54 44,58! 44,68 62,80! 50,88 60,114! 46,112 44,138! 0,130",
    "0,48 26,50 48,70 52,94 66,118 54,144 76,172 52,204 30,184 0,176",
)
_FRINGES = (
    "0,50 24,52 42,68 48,94 46,130 38,152! 37,116 28,92 0,76! "
    "-28,92 -37,116 -38,152! -46,130 -48,94 -42,68 -24,52",
    "0,50 24,52 43,68 48,94 40,136! 36,106 22,82! 8,100 -20,108! "
    "-10,98 -8,92! -22,104 -35,110! -38,140! -50,94 -43,68 -24,52",
    "0,50 24,52 43,68 48,94 41,126! 32,94! 24,106! 14,86! "
    "2,110! -12,86! -22,106! -31,94! -41,126! -48,94 -43,68 -24,52",
)
_ANTLER = "22,66! 34,48 30,18! 40,40! 52,30 54,8! 60,30! 76,22! 60,42 42,54 32,72!"


def hero(seed: int, outfit: int = 0) -> Pixels:
    """`outfit` changes the clothes, headgear and light, and keeps the face."""
    hue = theme(seed, outfit)
    canvas = _backdrop(hue, Random(seed))
    skin, hair = _SKINS[seed % len(_SKINS)], tone(*_HAIR_COLOURS[seed % len(_HAIR_COLOURS)])
    cloth = tone(hue + 0.08, 0.66, 0.72)
    headgear = (seed + outfit * 3) % 8
    if headgear == 0:  # a hood
        canvas.whole(path("0,26! 40,46 68,110 64,166 30,196 0,200"), cloth, lift=3)
        canvas.whole(path("0,44! 34,56 58,112 52,160 26,184 0,186"), INK, opacity=0.7)
    canvas.whole(path(_HAIR_BEHIND[seed % len(_HAIR_BEHIND) if headgear else 1]), (hair[1], hair[0]), lift=2)
    _shoulders(canvas, skin, cloth, hue, armoured=headgear in (2, 5, 7))
    canvas.pair(
        path("34,112 46,108 62,98! 50,122 34,132" if seed % 3 == 0 else "34,112 46,108 45,126 34,134"), skin
    )
    canvas.whole(path("0,68 36,70 40,112 35,142 12,162 0,164"), skin, lift=4)
    _eyes(canvas, 17, 122, tone(hue + 0.05, 0.75, 0.9))
    canvas.pair(path("9,109! 18,105 28,108! 18,108"), hair[1])
    canvas.pair(oval(23, 137, 7, 0.55), (255, 110, 110), opacity=0.3, blur=2)
    canvas.fill(path("1,130! 3,137 -2,138! 1,136"), INK, opacity=0.3)
    canvas.whole(path(("0,147 8,144! 4,153 0,153", "0,148 7,145! 3,150 0,150")[seed % 2]), (164, 62, 76))
    canvas.fill(path(_FRINGES[seed % len(_FRINGES)]), hair, lift=2.5)
    canvas.pair(path("6,66! 22,66 34,80! 20,72"), WHITE, opacity=0.45, blur=0.6)
    _headgear(canvas, headgear, cloth, tone(hue + 0.5, 0.65, 1))
    return canvas.pixels()


def phantimal(seed: int, outfit: int = 0) -> Pixels:
    hue = theme(seed, outfit)
    canvas = _backdrop(hue, Random(seed))
    fur, pale = tone(hue + 0.08, 0.38, 1), (WHITE, hsv(hue + 0.1, 0.2, 0.96))
    ear, lining = (
        ("14,92! 34,58 62,36! 68,80 54,116!", "28,92! 40,70 57,54! 59,82 50,104!"),
        ("10,94! 12,40 34,6 52,40 38,102!", "20,90! 21,46 33,24 42,48 32,92!"),
        ("20,92 30,60 68,60 72,100 50,112", "32,92 38,72 60,72 62,96 48,102"),
        ("40,100 62,84 86,88! 72,114 46,122", "48,104 62,94 76,93! 66,109 50,115"),
    )[seed % 4]
    canvas.whole(path("0,150 40,156 60,200 66,260! 0,260!"), fur, lift=2)
    canvas.whole(path("0,160 36,166 40,204! 28,200 24,226! 12,216 0,242!"), pale, lift=2)
    if seed % 4 == 3:
        canvas.pair([(x, y + 22) for x, y in path(_ANTLER)], GOLD, lift=2)
    canvas.pair(path(ear), fur, lift=2)
    canvas.pair(path(lining), pale, opacity=0.8)
    canvas.whole(path("0,76 44,80 58,120 72,140! 60,144 66,158! 36,176 0,182"), fur, lift=4)
    canvas.whole(path("0,136 14,146 40,138 60,146 66,158! 36,176 0,182"), pale)
    _eyes(canvas, 26, 128, tone(hue + 0.55, 0.7, 0.95), 1.3)
    canvas.whole(path("0,146 9,146 3,156 0,156"), INK)
    canvas.pair(path("0,155! 4,164 12,159! 4,167 0,160!"), INK)
    _gem(canvas, 100, 11, tone(hue + 0.55, 0.55, 1))
    return canvas.pixels()


def _backdrop(hue: float, random: Random) -> Canvas:
    canvas = Canvas(180, 248)
    canvas.whole(path("0,0! 90,0! 90,248! 0,248!"), (hsv(hue + 0.05, 0.72, 0.34), hsv(hue, 0.6, 0.82)))
    light = hsv(hue - 0.06, 0.3, 1)
    canvas.fill(star(0, 112, 190, 14, 0.2), light, opacity=0.14)
    canvas.fill(oval(0, 112, 64), light, opacity=0.6, blur=16)
    canvas.fill(oval(0, 112, 78), light, opacity=0.2)
    for _ in range(10):
        x = random.choice((-1, 1)) * random.uniform(52, 84)
        canvas.fill(star(x, random.uniform(8, 180), random.uniform(2, 7)), WHITE, opacity=0.85)
    return canvas


def _shoulders(canvas: Canvas, skin: Paint, cloth: Paint, hue: float, armoured: bool) -> None:
    canvas.whole(path("0,172 24,176 66,190 78,226 80,260! 0,260!"), cloth, lift=2)
    canvas.whole(path("0,176! 24,178! 14,260! 0,260!"), (WHITE, hsv(hue, 0.25, 0.8)))
    canvas.whole(path("0,140! 13,140! 13,172 20,180! 0,202!"), skin)
    canvas.pair(path("15,166! 38,170! 34,196 16,218 12,260! 2,260! 2,210! 16,188"), GOLD, lift=2)
    canvas.pair(path("19,170! 35,173! 31,195 13,215 7,212! 19,190"), cloth)
    if armoured:
        canvas.pair(path("50,214! 70,204 92,226 90,250! 66,238"), STEEL, lift=2)
        canvas.pair(path("38,200! 50,178 80,184 94,224! 62,222"), GOLD, lift=2)
        canvas.pair(path("42,199! 52,182 78,187 89,219! 63,218"), STEEL)
    _gem(canvas, 212, 10, tone(hue + 0.5, 0.65, 1))


def _eyes(canvas: Canvas, x: float, y: float, iris: Paint, size: float = 1) -> None:
    def placed(text: str) -> list[tuple[float, float]]:
        return [(x + size * across, y + size * down) for across, down in path(text)]

    canvas.pair(placed("-9,1 -5,-8 7,-8 10,0 6,8 -6,8"), WHITE)
    canvas.pair(oval(x - size / 2, y, 6 * size, 1.25), iris)
    canvas.pair(oval(x - size / 2, y - size, 3.4 * size, 1.3), INK)
    canvas.pair(placed("-10,-1! -5,-10 7,-10 14,-5! 10,0! 6,-6 -4,-6"), INK)
    for side in (-x, x):
        canvas.fill(oval(side - 2.4 * size, y - 2.6 * size, 2 * size), WHITE)


def _gem(canvas: Canvas, y: float, radius: float, paint: Paint) -> None:
    canvas.fill(star(0, y, radius * 1.4, 4, 0.6), GOLD, lift=1.5)
    canvas.fill(oval(0, y, radius * 0.55), paint)
    canvas.fill(oval(-radius * 0.18, y - radius * 0.2, radius * 0.16), WHITE)


def _headgear(canvas: Canvas, kind: int, cloth: Paint, jewel: Paint) -> None:
    match kind:
        case 1:  # a wizard's hat
            canvas.whole(path("0,60 50,62 88,84! 50,92 0,82"), cloth, lift=4)
            canvas.fill(path("-42,70! -26,32 6,2 52,20! 22,24 30,44 42,70! 0,76"), cloth, lift=1)
            canvas.whole(path("0,64 37,58! 42,70! 0,77"), GOLD)
            _gem(canvas, 69, 8, jewel)
        case 2:  # a winged helm
            canvas.pair(
                path("40,92! 48,56 74,30! 70,56 60,64! 76,60! 68,80 58,84! 68,86! 56,100"),
                (WHITE, STEEL[1]),
                lift=2,
            )
            canvas.whole(path("0,44! 38,50 50,84 47,104! 30,88 0,96!"), STEEL, lift=3)
            canvas.whole(path("0,88! 30,79 48,96! 47,105! 30,89 0,100!"), GOLD)
            _gem(canvas, 80, 10, jewel)
        case 3:
            canvas.pair(path(_ANTLER), GOLD, lift=2)
            canvas.pair(path("20,72! 32,56 52,62! 40,78"), tone(0.3, 0.6, 0.85), lift=1.5)
        case 4:  # a circlet and a halo
            canvas.whole(path("0,26 44,26 44,44 0,44 0,44! 0,40! 0,40 36,40 36,30 0,30 0,30! 0,26!"), GOLD)
            canvas.whole(path("0,88! 26,82 44,72! 45,77! 26,86 0,93!"), GOLD, lift=1.5)
            _gem(canvas, 90, 6, jewel)
        case 5:  # horns
            canvas.pair(
                path("20,70! 34,54 52,48 50,18! 72,50 56,72 36,84!"), (WHITE, (150, 112, 110)), lift=2
            )
        case 6:  # flowers
            for x, y, radius in ((-42, 90, 11), (-16, 62, 11), (-33, 72, 16)):
                canvas.fill(star(x, y, radius, 6, 0.75), (WHITE, (255, 190, 210)), lift=1.5)
                canvas.fill(oval(x, y, radius * 0.3), GOLD)
        case 7:  # a crown
            canvas.whole(path("0,24! 12,50! 24,34! 29,54! 42,44! 34,72! 0,66"), GOLD, lift=3)
            _gem(canvas, 55, 7, jewel)
