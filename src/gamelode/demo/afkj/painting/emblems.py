"""Artifacts: a relic on a gilded medallion, on a clear ground."""

from gamelode.demo.afkj.painting.canvas import GOLD, STEEL, WHITE, Canvas, hsv, oval, path, star, theme, tone
from gamelode.pictures.png import Pixels

SIZE = 160


def artifact(seed: int, outfit: int = 0) -> Pixels:
    hue = theme(seed, outfit)
    light, jewel = hsv(hue - 0.05, 0.35, 1), tone(hue - 0.04, 0.6, 1)
    canvas = Canvas(SIZE, SIZE)
    canvas.fill(star(0, 80, 78, (8, 12, 4)[seed % 3], 0.72), GOLD)
    canvas.fill(oval(0, 80, 66), GOLD, lift=1)
    canvas.fill(oval(0, 80, 60), (hsv(hue + 0.05, 0.8, 0.22), hsv(hue, 0.75, 0.6)))
    canvas.fill(star(0, 80, 58, 12, 0.25), light, opacity=0.22)
    canvas.fill(oval(0, 80, 28), light, opacity=0.7, blur=9)
    match seed % 6:
        case 0:  # a crystal
            canvas.pair(path("6,116! 14,78! 38,64! 36,94!"), jewel, lift=2)
            canvas.whole(path("0,30! 20,58! 14,108! 0,128!"), jewel, lift=2)
            canvas.fill(path("0,30! 0,128! -14,108! -20,58!"), WHITE, opacity=0.35)
            canvas.whole(path("0,30! 20,58! 0,68!"), WHITE, opacity=0.4)
        case 1:  # a sword
            canvas.whole(path("0,22! 10,38! 8,102! 0,102!"), STEEL, lift=2)
            canvas.fill(path("0,22! 0,102! -8,102! -10,38!"), WHITE, opacity=0.7)
            canvas.whole(path("0,100! 4,100! 4,126! 9,131 0,138!"), GOLD, lift=2)
            canvas.whole(path("0,94! 16,100 32,90! 22,108 0,112!"), GOLD, lift=2)
            canvas.fill(oval(0, 103, 5), jewel)
        case 2:  # a flame
            canvas.fill(
                path("4,28! 8,54 22,70! 28,54! 40,92 24,124 -24,124 -40,92 -22,62! -16,74! -16,48"),
                jewel,
                lift=2,
            )
            canvas.fill(path("0,70! 6,88 22,102 12,122 -12,122 -20,100 -6,88"), (light, WHITE))
        case 3:  # a shield
            canvas.whole(path("0,34! 16,46 36,46! 38,96 0,128!"), STEEL, lift=2)
            canvas.whole(path("0,42! 14,52 30,52! 31,93 0,120!"), jewel)
            canvas.fill(star(0, 79, 25, 4, 0.35), GOLD, lift=1.5)
        case 4:  # a flask
            canvas.whole(path("0,44! 10,44! 8,68 34,80 34,120 0,126"), (WHITE, light), opacity=0.85, lift=2)
            canvas.whole(path("0,88 28,86! 30,116 0,121"), jewel)
            canvas.whole(path("0,36 14,36 14,50 0,50"), GOLD, lift=1.5)
        case 5:  # a winged orb
            canvas.pair(
                path("14,84! 26,58 54,48! 48,66 38,72! 52,72! 44,86 34,88! 42,94! 26,102"),
                (WHITE, light),
                lift=2,
            )
            canvas.fill(oval(0, 84, 25), GOLD, lift=2)
            canvas.fill(oval(0, 84, 21), jewel)
            canvas.fill(oval(-6, 75, 8, 0.7), WHITE, opacity=0.8, blur=1)
    for x, y, radius in ((-34, 48, 7), (38, 108, 5), (28, 40, 4)):
        canvas.fill(star(x, y, radius), WHITE)
    return canvas.pixels()
