"""The logo: the witch holds up her lantern before the moon, and the crowd closes in over the word."""
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from logo import Stroke
from pen import INK, Canvas, join, shifted, within

from .acting import CLIPS, Creature, Pose
from .elites import GHOUL, HEXER
from .fodder import BAT, RATTLER, SHADE
from .puppet import glow
from .witch import WITCH

SIZE, BASELINE = (640, 260), 234
LETTERS: tuple[tuple[float, tuple[Stroke, ...]], ...] = (
    (84, (((-12, -102, 1), (0, -86, 11), (2, -45, 11), (0, -12, 12), (-11, 7, 1)),
          ((72, -102, 1), (60, -86, 11), (58, -45, 11), (60, -12, 12), (70, 7, 1)), ((2, -44, 8), (58, -49, 8)))),
    (222, (((0, -83, 8), (24, -73, 10), (34, -45, 12), (24, -17, 10), (0, -7, 8), (-24, -17, 10), (-34, -45, 12),
            (-24, -73, 10), (0, -83, 8)),)),
    (298, (((-11, -98, 1), (0, -82, 11), (2, -45, 11), (0, -12, 12), (-10, 7, 1)),
           ((2, -81, 8), (32, -82, 9), (49, -66, 11), (35, -47, 8), (4, -43, 7)),
           ((22, -43, 8), (40, -28, 10), (51, -9, 9), (69, 6, 1)))),
    (394, (((-11, -98, 1), (0, -82, 11), (2, -45, 11), (0, -12, 12), (-10, 7, 1)),
           ((2, -82, 8), (34, -78, 9), (57, -47, 12), (36, -14, 9), (2, -9, 8)))),
    (494, (((-11, -98, 1), (0, -82, 11), (2, -45, 11), (0, -12, 12), (-10, 7, 1)),
           ((2, -81, 9), (44, -83, 9), (66, -96, 1)), ((2, -46, 8), (34, -47, 8), (52, -43, 1)),
           ((2, -10, 9), (48, -9, 10), (72, -22, 1)))),
)
FACE = ((-200, 0xFFF4B0), (-62, 0xFFD848), (-40, 0xFFAC2C), (-18, 0xFF7430))  # From this height down, this colour.
# From back to front: who, the frame of its walk, where it stands and its scale. Those on the right face left.
CROWD = ((BAT, 0, 200, 84, 1.8), (BAT, 2, 446, 78, 1.7), (BAT, 4, 54, 96, 1.5), (BAT, 1, 592, 100, 1.5),
         (GHOUL, 1, 120, 146, 2.1), (HEXER, 1, 526, 142, 2.4), (RATTLER, 4, 458, 142, 2.1), (RATTLER, 1, 186, 146, 2.1),
         (SHADE, 0, 50, 160, 2.1), (SHADE, 2, 586, 160, 2.1), (SHADE, 3, 240, 143, 1.9), (SHADE, 5, 404, 142, 1.9),
         (RATTLER, 2, 32, 222, 2.1), (SHADE, 4, 608, 208, 2.1))
FRONT = ((SHADE, 1, 46, 254, 1.8), (SHADE, 3, 592, 255, 1.8))


def moon() -> Image.Image:
    c = Canvas(SIZE, (SIZE[0] / 2, 88))
    glow(c, 0, 14, 102, 0x8898E8, 0.9)
    c.toon(c.disc(0, 0, 78), (0x8894D0, 0xB8C4F0, 0xE0E8FF), 7, 0)
    craters = (-48, -22, 11), (-56, 8, 6), (44, -42, 8), (22, -60, 5), (56, 20, 9)
    c.fill(join(*[c.disc(*crater) for crater in craters]), 0x9CA8DC)
    return c.finish()


def lettering() -> Image.Image:
    c = Canvas(SIZE, (0, BASELINE))
    shape = join(*[c.curve(*[(left + x, y, radius) for x, y, radius in stroke])
                   for left, strokes in LETTERS for stroke in strokes])
    block = join(*[shifted(shape, 0, drop) for drop in range(8)])
    for part, colour in ((block - 8.5, INK), (block - 6, 0x781830), (shape - 6, 0xD03838), (shape - 2.5, INK)):
        c.fill(part, colour)
    drips = c.y - 7 * np.sin(c.x / 5.3) ** 4 * (1 + 0.6 * np.sin(c.x / 13))  # As wax runs down a candle.
    for top, colour in FACE:
        c.fill(within(shape, top - drips), colour)
    c.fill(within(shape, -shifted(shape, -2, -3)), 0xD84420)
    c.fill(within(shape, -shifted(shape, 1.5, 2)), 0xFFFFF0)
    return c.finish()


def stand(picture: Image.Image, creature: Creature, pose: Pose, x: int, y: int, scale: float) -> None:
    half, ground = round(creature.side * scale / 2), round(creature.ground * scale)
    c = Canvas((2 * half, 2 * half), (half, ground))
    creature.draw(c, pose, scale)
    figure = c.finish()
    picture.alpha_composite(ImageOps.mirror(figure) if x > SIZE[0] / 2 else figure, (x - half, y - ground))


def logo() -> Image.Image:
    picture = moon()
    for creature, frame, x, y, scale in CROWD:
        stand(picture, creature, CLIPS["walk"][frame], x, y, scale)
    picture.alpha_composite(lettering())
    for creature, frame, x, y, scale in FRONT:
        stand(picture, creature, CLIPS["walk"][frame], x, y, scale)
    stand(picture, WITCH, replace(CLIPS["idle"][0], arm=0.5), 314, 141, 2.8)
    return picture
