"""The logo, and the picture behind the title screen."""
from random import Random

import numpy as np
from PIL import Image, ImageOps

from pen import Point, Shape

from . import critters, golem, hero, props, vermin
from .cell import Cell, Mask, moved
from .gait import WIDE
from .particles import twinkle

Outline = tuple[Point, ...]
# Each letter: its left edge, its outline, and its holes. They are 30 high, and chiselled.
LETTERS: tuple[tuple[int, Outline, tuple[Outline, ...]], ...] = (
    (6, ((7, -2), (21, -2), (25, 2), (25, 10), (17, 10), (16, 6), (11, 6), (9, 8), (9, 22), (11, 24), (16, 24),
         (17, 20), (25, 20), (25, 28), (21, 32), (7, 32), (0, 25), (0, 5)), ()),
    (33, ((8, 0), (19, 0), (28, 30), (19, 30), (17, 24), (10, 24), (8, 30), (0, 30)),
     (((13.5, 8), (16, 18), (11, 18)),)),
    (59, ((0, 0), (9, 0), (14, 19), (19, 0), (28, 0), (18, 31), (14, 36), (10, 31)), ()),
    (90, ((0, 0), (23, 0), (22, 7), (8, 7), (8, 12), (18, 12), (17, 18), (8, 18), (8, 23), (23, 23), (22, 30),
          (0, 30)), ()),
    (116, ((0, 0), (18, 0), (24, 5), (24, 14), (19, 18), (26, 30), (16, 30), (11, 20), (8, 20), (8, 30), (0, 30)),
     (((8, 6), (14, 6), (16, 8), (16, 12), (14, 14), (8, 14)),)),
    (145, ((0, 0), (9, 0), (19, 15), (19, -2), (27, -2), (27, 32), (20, 32), (8, 14), (8, 30), (0, 30)), ()),
)
GLOOM = ("#0c0a1c", "#100e26", "#141432", "#181c3e", "#1c2648")
TEAL = ("#122038", "#143044", "#184450", "#1e5c60")
EMBER = ("#22122e", "#381634", "#581c38", "#842838")
BEAM = ("#fff0a00c", "#fff0a018", "#fff0a028", "#fff0a040", "#fff0a070")
GROWTHS = ((7, 128, -95, 30, "vvVU"), (14, 128, -72, 20, "vvVU"), (21, 128, -55, 11, "ccCi"),
           (315, 134, -92, 28, "mroy"), (310, 134, -112, 13, "mroy"))
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def logo() -> Image.Image:
    c = Cell((180, 48), (0, 7))
    face = np.zeros(c.x.shape, dtype=bool)
    for left, outline, holes in LETTERS:
        for corners in (outline, *holes):
            face ^= c.polygon(*[(left + 1 + x, y) for x, y in corners]) < 0
    for drop, colour in ((3, "m"), (2, "m"), (1, "r")):
        c.paint(moved(face, 0, drop), colour)
    checks = (np.floor(c.x) + np.floor(c.y)) % 2
    for top, colour in ((-9, "Y"), (9, "y"), (22, "o")):
        c.paint(face & (c.y + 2 * checks > top), colour)
    c.paint(face & ~moved(face, -1, 0), "o")
    c.paint(face & ~moved(face, 0, 1), "w")
    c.paint(face & ~moved(face, 1, 0) & (c.y < 20), "w")
    for x, y in ((8, 14), (53, 19), (93, 20), (134, 2), (167, 9), (77, 13)):
        c.paint(face & (c.line((x, y, 0.5), (x + 3, y + 2, 0.5), (x + 2, y + 5, 0.4)) < 0), "r" if y > 15 else "o")
    c.ink().ink()
    for x, y, angle, length, ramp in ((31, 36, -125, 9, "cCiw"), (36, 36, -55, 8, "cCiw"), (33, 37, -92, 12, "cCiw"),
                                      (141, 36, -125, 8, "vVUw"), (144, 37, -80, 11, "vVUw")):
        gem = Cell(c.image.size, c.origin)
        golem.crystal(gem, (x, y), angle, length, ramp[0] + ramp[:2] + ramp[3], 2.3)
        c.add(gem.ink())
    return twinkle(twinkle(c, 13, -1, 4), 171, -2, 3).image


def falloff(c: Cell, x: int, y: int, reach: int, wide: float = 1) -> Shape:
    return np.asarray(1 - np.hypot((c.x - x) / wide, c.y - y) / reach)


def shine(c: Cell, light: Shape, ramp: tuple[str, ...], where: Mask) -> None:
    """Bands of light from 0 to 1, dithered where they meet."""
    dither = BAYER[c.y.astype(int) % 4, c.x.astype(int) % 4]
    for index, colour in enumerate(ramp):
        c.paint(where & (light * len(ramp) + 0.3 * dither > index + 0.6), colour)


def teeth(c: Cell, seed: int, base: float, way: int, length: float) -> Mask:
    """Stalactites or stalagmites, short in the middle of the picture, where the words go."""
    random = Random(seed)
    edge = np.zeros(c.x.shape[1])
    for x in range(-4, 330, 9):
        middle, width = x + random.uniform(-4, 4), random.uniform(5, 12)
        size = length * random.uniform(0.25, 1) * (0.2 + (abs(x - 160) / 160) ** 2)
        edge = np.maximum(edge, size * np.maximum(0, 1 - np.abs(c.x[0] - middle) / width) ** 1.4)
    return np.asarray((c.y - base) * way < edge + length * 0.4 * ((c.x - 160) / 160) ** 2)


def ledge(c: Cell, corners: Outline, rim: tuple[str, str]) -> None:
    rock = c.polygon(*corners) + 1.2 * np.sin(c.y / 2.3) * np.sin(c.x / 3.1) * (c.y > corners[0][1] + 3) < 0
    c.paint(rock, "#0a0816")
    random = Random(corners[0][0])
    for _ in range(26):
        x, y = corners[0][0] + random.uniform(0, 76), corners[0][1] + random.uniform(4, 30)
        stone = (c.disc(x, y, random.uniform(4, 8), 0.6) < 0) & rock
        c.paint(stone, "#141026")
        c.paint(stone & ~moved(stone, 1, 1), "#241e3c")
    top = rock & (c.y < corners[0][1] + 2.5 + 2 * np.sin(c.x / 1.7) * np.sin(c.x / 4.3))
    c.paint(top, rim[0])
    c.paint(top & ~moved(rock, 0, 1), rim[1])


def title() -> Image.Image:
    c = Cell((320, 180), (0, 0))
    everywhere = c.x > 0
    c.paint(everywhere, GLOOM[0])
    shine(c, falloff(c, 160, 70, 120, wide=1.75), GLOOM, everywhere)
    cold, hot = falloff(c, 22, 100, 88), falloff(c, 304, 104, 92)
    shine(c, cold, TEAL, everywhere)
    shine(c, hot, EMBER, everywhere)
    distant = teeth(c, 1, 10, 1, 70) | teeth(c, 2, 164, -1, 70)
    c.paint(distant, "#120f28")
    shine(c, cold / 2, TEAL, distant)
    shine(c, hot / 2, EMBER, distant)
    close = teeth(c, 3, 3, 1, 52) | teeth(c, 4, 176, -1, 44)
    c.paint(close, "#1c1834")
    c.paint(close & (moved(close, 2, 0) | (c.x < 2)), "#0a0816")
    beam = Cell((320, 180), (0, 0))
    shine(beam, falloff(c, 50, 108, 66), BEAM, beam.polygon((48, 109), (140, 82), (140, 130)) < 0)
    c.add(beam)
    for x, y, angle, length, ramp in GROWTHS:
        golem.crystal(c, (x, y), angle, length, ramp, 2 + length / 10)
    ledge(c, ((-4, 126), (64, 126), (68, 130), (56, 140), (40, 148), (30, 164), (-4, 186)), ("#2c7448", "#74bc58"))
    ledge(c, ((248, 132), (324, 132), (324, 186), (292, 166), (280, 152), (258, 144)), ("#782438", "#f07830"))
    c.add(hero.draw(hero.Pose(WIDE, hand=(4, -8), sword=0, scarf=185, wave=0.3)), 44, 127)
    foes = ((golem.draw(golem.Pose(0, 0, 4, (-17, -16), (19, -26), heat=3, roar=True)), 280, 133),
            (vermin.flier(vermin.WINGS[0]).ink(), 268, 72), (vermin.flier(vermin.WINGS[2]).ink(), 296, 56),
            (critters.blob(6, 9).ink(), 255, 133))
    for foe, x, y in foes:
        foe.image = ImageOps.mirror(foe.image)
        c.add(foe, x, y)
    for x, y, view in ((24, 84, 0), (37, 76, 1), (50, 72, 0)):
        c.add(props.coin()["idle"].frames[view].cell, x, y)
    random = Random(5)
    for left, colours in ((2, "cCc"), (250, "royr")):
        for _ in range(14):
            c.stroke([(left + random.randrange(68), random.randrange(45, 120))], random.choice(colours))
    return c.image
