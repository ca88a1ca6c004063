"""Shots, spells and particles. Each function draws one frame about its pivot."""
from functools import partial
from math import cos, pi, sin, tau
from random import Random

import numpy as np

from effects import star
from pen import Canvas, Point, join, melt, strip

from .paint import CREAM, GHOSTLY, HEX, HOLY, LAMPLIGHT, WHITE, blaze
from .puppet import glow, tongue, twinkle, wash

TOLL_RADII = (60, 96, 126, 150, 168, 180)
FLASH_RADIUS, POOL_RADIUS = 44, 56


def bolt(c: Canvas, frame: int) -> None:
    phase = tau * frame / 4
    tails = [c.curve(*[(7 - length * t, side * 4 * t ** 0.6 + 1.4 * t * sin(6 * t - phase + side), girth * (1 - t))
                       for t in (0, 0.35, 0.7, 1)])
             for side, length, girth in ((0, 20, 4), (-1, 13, 2.4), (1, 13, 2.4))]
    blaze(c, melt(0.4, c.line((7, 0, 4.2), (12.6, 0, 0.4)), *tails), 0.9)
    c.fill(twinkle(c, 7, 0, 5 + frame % 2), WHITE)


def hex_shot(c: Canvas, frame: int) -> None:
    barbs = [c.curve(*[(out * cos(a + bend), out * sin(a + bend), girth)
                       for out, bend, girth in ((4, 0, 2.6), (7.4, -0.3, 1.4), (9, -0.8, 0.2))])
             for a in (np.arange(4) + frame / 4) * tau / 4]
    shape = join(c.disc(0, 0, 6), *barbs)
    c.fill(shape - 1.7, HEX[3])
    blaze(c, shape + 0.2, 1.4 - 0.2 * (frame % 2), HEX)


def wisp(c: Canvas, frame: int) -> None:
    phase = tau * frame / 6
    glow(c, 0, 1, 14.5, LAMPLIGHT, 0.8)
    blaze(c, melt(0.5, c.disc(0, 3.5, 6.8), tongue(c, 0, 2, 5.5, 14 + cos(phase), 3 * sin(phase)),
                  *[tongue(c, 4.4 * s, 3, 2.6, 8 + 2 * s * cos(phase), 2.6 * s) for s in (-1, 1)]), 1.3)
    c.fill(join(*[c.disc(x, 3.4, 1.05, 1.5) for x in (-2.4, 2.4)]), 0x882C10)


def toll(c: Canvas, frame: int) -> None:
    out, width = TOLL_RADII[frame], (7, 7, 6, 5, 3.6, 2.4)[frame]
    edge = c.disc(0, 0, out)
    wash(c, np.round(6 * np.clip(1 + edge / (5 * width), 0, 1)) * 0.055 * (edge < 0), LAMPLIGHT)
    c.fill(abs(edge + 0.2 * out) - 0.14 * width, HOLY[2], 0.6)
    blaze(c, abs(edge + width / 2) - width / 2, width / 6)
    c.fill(join(*[twinkle(c, (out - width / 2) * cos(a), (out - width / 2) * sin(a), 5 + width)
                  for a in np.arange(12) * tau / 12 + 0.05 * frame]), CREAM)


def lightning(c: Canvas, frame: int) -> None:
    """A thin leader, the stroke, and its afterglow."""
    random, girth = Random(4 + frame // 2), (1.2, 6, 4, 1.8, 0)[frame]
    if frame:
        out = FLASH_RADIUS * (0, 1, 1, 0.95, 0.9)[frame]
        wash(c, np.clip(-c.disc(0, 0, out, 0.85) / 22, 0, 1) * 0.7 / frame, GHOSTLY[1])
        c.fill(abs(c.disc(0, 0, out - 2, 0.85)) - 2 / frame, GHOSTLY[2], 0.9)
        if frame < 3:
            blaze(c, star(c, 10, 13 / frame, 40 / frame ** 0.6, tall=0.8, turn=frame), 2, GHOSTLY)
        c.fill(join(*[twinkle(c, (16 + 5 * frame) * cos(a), (12 + 4 * frame) * sin(a) - 2 * frame, 7 - frame)
                      for a in np.arange(6) * tau / 6 + 0.4]), WHITE)
    if girth:
        knots: list[Point] = [((-1) ** i * random.uniform(3, 15), -208 + 23 * i + random.uniform(-3, 6),
                               girth * min(1, 0.1 + i / 3) * random.uniform(0.7, 1)) for i in range(9)]
        forks = [c.line((x, y, girth / 2), (x + 16 * s, y + 12, girth / 3), (x + 12 * s, y + 23, girth / 4),
                        (x + 23 * s, y + 38, 0)) for s, (x, y, _) in ((-1, knots[3]), (1, knots[4]))]
        stroke = join(c.line(*knots, (0, 0, 0.7 * girth)), *forks) if frame else c.line(*knots[:7])
        c.fill(stroke - 3.5, GHOSTLY[1], 0.3)
        blaze(c, stroke, girth / 6, GHOSTLY)


def flame(c: Canvas, frame: int) -> None:
    """A ring of fire round a pool that is thin enough to show what stands in it."""
    random, phase = Random(5), tau * frame / 6
    pool = c.disc(0, 0, POOL_RADIUS - 2)
    wash(c, np.clip(-pool, 0, 1) * (0.48 + 0.4 * np.clip(1 + pool / 26, 0, 1) ** 2), 0xFF8418)
    glow(c, 0, 0, 46, 0xFFE048, 0.95)
    c.fill(abs(c.disc(0, 0, 10 + 6 * frame)) - 1.0, HOLY[3], 0.6 * sin(pi * (frame + 0.5) / 6))
    fires = [abs(pool + 2) - 2.2]
    for angle in np.arange(24) * tau / 24:
        x, y, beat = 50 * cos(angle), 50 * sin(angle) + 1, phase + random.uniform(0, tau)
        fires.append(tongue(c, x, y, 4.6, min(15 + 6 * sin(beat), 61 + y), 3 * cos(beat) - x / 14))
    blaze(c, melt(0.9, *fires), 1.3)
    for i in range(8):
        age, out = (frame / 6 + 3 * i / 8) % 1, random.uniform(10, 33)
        c.fill(twinkle(c, out * cos(tau * i / 8), out * sin(tau * i / 8) + 8 - 18 * age, 6 * sin(pi * age)), HOLY[3])


def beam(c: Canvas, frame: int) -> None:
    random, girth = Random(7), (9, 38, 30, 13)[frame]
    along = np.clip(c.x - 3, 0, None)
    half = girth * (1 - np.exp(-along / 22)) ** 0.6 * (1 + 0.025 * np.sin(along / 13 - 2 * frame))
    for share, reach, colour, opacity in ((1.12, 637, 0xFF8418, 0.45), (0.95, 630, 0xFFC030, 0.75),
                                          (0.68, 618, 0xFFF090, 0.85), (0.36, 600, WHITE, 1)):
        tip = np.sqrt(1 - np.clip(1 - (reach - c.x) / 70, 0, 1) ** 2)
        wash(c, np.clip(share * half * tip - abs(c.y), 0, 1) * opacity, colour)
    for _ in range(14):
        x, y = random.uniform(50, 540) + 18 * frame, random.uniform(-1, 1) * (18 + 6 * frame)
        c.fill(twinkle(c, x, y, random.uniform(4, 8)), WHITE)
    c.fill(twinkle(c, 17, 0, (10, 15, 13, 7)[frame]), WHITE)


def spark(c: Canvas, frame: int) -> None:
    shape = twinkle(c, 0, 0, (4.6, 5.9, 4.4, 2.6)[frame])
    c.fill(shape - 1, LAMPLIGHT)
    c.fill(shape - 0.1, WHITE)


def puff(c: Canvas, frame: int) -> None:
    out, size = (2, 4, 5.6, 7)[frame], (3.6, 4.8, 3.8, 2.2)[frame]
    cloud = join(*[c.disc(out * cos(a), 0.85 * out * sin(a), size * (1 - a / 16)) for a in (0.2, 1.5, 2.7, 4, 5.2)])
    c.toon(cloud, (0x9088B8, 0xCCC8E8, 0xF4F0FF), 1.4, 0)


PICTURES = {
    "bolt": partial(strip, bolt, (32, 16), (16, 8), 4),
    "hex": partial(strip, hex_shot, (24, 24), (12, 12), 4),
    "wisp": partial(strip, wisp, (32, 32), (16, 16), 6),
    "toll": partial(strip, toll, (384, 384), (192, 192), 6, (0.8, 0.45)),
    "lightning": partial(strip, lightning, (96, 256), (48, 216), 5, (0.85, 0.5)),
    "flame": partial(strip, flame, (128, 128), (64, 64), 6),
    "beam": partial(strip, beam, (640, 96), (0, 48), 4, (0.85, 0.45)),
    "spark": partial(strip, spark, (16, 16), (8, 8), 4),
    "puff": partial(strip, puff, (24, 24), (12, 12), 4, (0.75, 0.45)),
}
