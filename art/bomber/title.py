"""The logo, and the picture behind the title screen."""
from random import Random

import numpy as np
from PIL import Image

from cavern.cell import moved
from cavern.particles import twinkle
from cavern.title import falloff, shine
from pen import Shape, join

from . import portraits
from .pixels import Pixels

SIZE = 384, 216
SKY = ("#0e0c24", "#12102e", "#171538", "#1d1a44")
MOONLIGHT = ("#1d1a44", "#262458", "#32306c", "#444484")
LAMPLIGHT = ("#ffb84010", "#ffb84020", "#ffb84034", "#ffc86050", "#ffe09080")
NIGHT = "#0a0a1c"


def letter(c: Pixels, name: str, left: float, top: float) -> Shape:
    """Fat round strokes, about 29 by 36."""
    def bar(*points: tuple[float, float], radius: float = 5) -> Shape:
        return c.line(*[(left + x, top + y, radius) for x, y in points])

    stem = bar((5, 5), (5, 31))
    if name == "M":
        return join(stem, bar((6, 5), (17, 21), (28, 5)), bar((29, 5), (29, 31)))
    if name == "E":
        return join(stem, bar((5, 4.5), (21, 4.5), radius=4.5), bar((5, 18), (17, 18), radius=4),
                    bar((5, 31.5), (21, 31.5), radius=4.5))
    if name == "B":
        whole = join(stem, bar((5, 5), (14, 5)), bar((5, 31), (14, 31)), bar((11, 10), (16, 10), radius=10),
                     bar((11, 25.5), (17.5, 25.5), radius=10.5))
        return np.maximum(whole, -join(bar((12.5, 10.5), (15, 10.5), radius=2.6),
                                       bar((12.5, 25.5), (16, 25.5), radius=2.6)))
    whole = join(stem, bar((5, 5), (14, 5)), bar((11, 11.5), (15.5, 11.5), radius=11.5), bar((15, 20), (23, 31)))
    return np.maximum(whole, -bar((12.5, 11.5), (15, 11.5), radius=2.8))


def logo() -> Image.Image:
    c = Pixels((200, 56))
    for name, left, top in (("R", 168, 13), ("E", 140, 11), ("B", 109, 13), ("M", 72, 11), ("B", 4, 12)):
        one = Pixels(c.image.size)
        face = letter(one, name, left, top) < 0
        for drop, colour in ((4, "m"), (3, "m"), (2, "r"), (1, "r")):
            one.paint(moved(face, 0, drop), colour)
        wave = one.y - top + 1.3 * np.sin(one.x / 2.2)
        for level, colour in ((-9, "Y"), (11, "y"), (25, "o")):
            one.paint(face & (wave > level), colour)
        one.paint(face & ~moved(face, -1, -1) & (wave < 25), "o")
        one.paint(face & ~moved(face, 1, 2) & (wave < 11), "w")
        c.add(one.ink())
    c.add(portraits.bomb(18), 52, 33)
    c.ink().ink("V")
    portraits.fizz(c, 67, 6)
    return twinkle(twinkle(c, 10, 14, 4), 189, 15, 3).image


def manor(c: Pixels) -> None:
    walls = c.box(312, 84, 72, 70) | c.box(350, 58, 18, 40) | c.box(322, 64, 5, 16)
    roofs = join(c.polygon((306, 86), (320, 70), (384, 70), (384, 86)), c.polygon((346, 60), (359, 30), (372, 60)))
    c.paint(walls, "#14112e")
    c.flat(roofs, "#100c28")
    for x, y, lit in ((356, 63, "y"), (320, 92, "o"), (338, 92, "K"), (356, 92, "K"), (372, 92, "y")):
        c.stamp(".zzz. zz0zz zz0zz 00000 zz0zz zz0zz".replace("z", lit), x, y)


def tree(c: Pixels) -> None:
    boughs = (((2, 170, 11), (6, 110, 7), (2, 60, 6), (12, 24, 4), (40, 8, 2), (72, 10, 0.6)),
              ((4, 56, 3), (22, 42, 2), (40, 40, 1.3), (50, 30, 0.5)), ((10, 26, 3), (8, 8, 2), (16, -4, 1)),
              ((34, 10, 1.5), (46, 18, 1), (58, 19, 0.5)), ((22, 42, 1.3), (28, 30, 0.5)))
    c.flat(join(*[c.curve(*knots) for knots in boughs]), NIGHT)


def bushes(c: Pixels, random: Random) -> None:
    for base, ramp in ((146, ("#0e1828", "#122434", "#183440")), (162, ("#102430", "#173c3c", "#1f5644"))):
        for x in sorted(range(-4, 392, 11), key=lambda _: random.random()):
            out = abs(x - 192) / 192
            if out < 0.4:
                continue
            leaves = c.disc(x, base + 34 * (1 - out) + random.uniform(-4, 4), random.uniform(10, 14))
            mask = leaves + 0.9 * np.sin(c.x * 0.9) * np.sin(c.y * 0.9) < 0
            c.paint(mask, ramp[0])
            c.paint(mask & moved(mask, -2, -7), ramp[1])
            c.paint(mask & ~moved(mask, 1, 2), ramp[2])


def lamp(c: Pixels, x: int, y: int) -> None:
    glow, iron = Pixels(SIZE), Pixels(SIZE)
    shine(glow, falloff(c, x, y, 50), LAMPLIGHT, c.x < 128)
    iron.solid(join(iron.line((x, y + 10, 2), (x, 172, 2)), iron.line((x, 160, 3), (x, 174, 5)),
                    iron.line((x - 7, y + 16, 1), (x + 7, y + 16, 1)), iron.disc(x, y - 17, 2),
                    iron.polygon((x - 11, y - 7), (x, y - 16), (x + 11, y - 7), (x + 9, y - 7), (x + 6, y + 11),
                                 (x - 6, y + 11), (x - 9, y - 7))), "0xX")
    glass = iron.polygon((x - 7, y - 6), (x + 7, y - 6), (x + 4.5, y + 9), (x - 4.5, y + 9)) < 0
    iron.bands(np.where(glass, -iron.disc(x, y + 2, 9, 1.4), -9), "yYw", (-5, 3.5, 6.2))
    c.add(glow).add(iron.ink())


def title() -> Image.Image:
    c, random = Pixels(SIZE), Random(4)
    everywhere = c.x > 0
    c.paint(everywhere, SKY[0])
    shine(c, ((c.x - 192) / 230) ** 2 + (c.y + 30) / 330, SKY, everywhere)
    shine(c, falloff(c, 342, 38, 84), MOONLIGHT, everywhere)
    for _ in range(110):
        x, y = random.randrange(384), random.randrange(130)
        c.stamp(random.choice("K2" if 100 < x < 284 else "N4O6"), x, y)
    c.solid(c.disc(342, 38, 25), "TYw", 3)
    for left, top, radius in ((332, 30, 4), (343, 48, 5), (349, 25, 2.6), (327.5, 44.5, 2.6)):
        c.flat(c.disc(left, top, radius), "#f0d890")
    manor(c)
    c.paint(c.y > 160 - 34 * ((c.x - 192) / 192) ** 2, "#0e1226")
    railing = (c.x % 7 < 1 + ((c.y > 119) & (c.y < 122))) | (abs(c.y - 127) < 1)
    c.paint(railing & (c.y > 117) & (c.y < 160) & (abs(c.x - 192) > 86), NIGHT)
    bushes(c, random)
    tree(c)
    lawn = c.y > 170 + 6 * (1 - ((c.x - 192) / 192) ** 2) + 1.5 * np.sin(c.x * 1.9) * np.sin(c.x / 3)
    c.paint(lawn, NIGHT)
    for x, ramp in ((62, ("#101c28", "#173c3c", "#1f5644", "#2c7448")), (328, ("#101828", "#14283a", "#1a3c48"))):
        shine(c, falloff(c, x, 173, 15, wide=4.6), ramp, lawn & (c.y < 186))
    lamp(c, 26, 84)
    c.add(portraits.hero(), 70, 178).add(portraits.bomb(9), 24, 173)
    portraits.fizz(c, 32, 159)
    c.add(portraits.drifter(), 292, 92).add(portraits.ghost(), 356, 128).add(portraits.stalker(), 304, 146)
    for x, y in ((48, 66), (104, 100), (112, 152), (10, 140), (272, 160), (374, 166), (84, 78), (340, 164)):
        c.stamp(".g. gLg .g.", x, y)  # Fireflies.
    return c.image
