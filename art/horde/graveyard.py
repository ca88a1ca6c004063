"""The ground, the solid tiles and the decor. All are duller than anything that moves."""
from functools import partial
from math import cos, sin, tau
from random import Random
from typing import Callable

import numpy as np
from PIL import Image

from floors import Tile, blend, ramp
from ground import noise, scatter
from pen import Canvas, Shape, join, strip, within

from .paint import HOLY, LAMPLIGHT
from .puppet import Puppet, box, glow, tongue

SIDE = 32
STONE, CARVED = (0x48506C, 0x707C98, 0xA0B0C8), 0x343854
MOSS, TUFT = (0x28504C, 0x3C6C58, 0x54886C), (0x2C504C, 0x386054, 0x487464)
OLD_BONE, SHADOW = (0x586468, 0x7C8884, 0x98A098), 0x14202C
AROUND = [(x, y) for y in (-SIDE, 0, SIDE) for x in (-SIDE, 0, SIDE)]


def ground() -> Image.Image:
    random, bare = Random(8), 0.8 * noise(11, 150) + 0.45 * noise(12, 60) + 0.15 * noise(15, 14) - 0.95
    base = ramp((28, 46, 56), (44, 72, 70), 0.5 + 0.09 * noise(13, 120) + 0.06 * noise(14, 40))
    tile = Tile(blend(base, np.array((45.0, 52.0, 62.0)), 0.8 * np.clip(2.5 * bare + 0.4, 0, 1)))
    for x, y in scatter(random, 8):
        tint = random.choice((-3, -2, 3, 4))
        if bare[int(y), int(x)] < 0:
            tile.blade(x, y, random.uniform(4, 8), random.uniform(-2, 3), (0.7 * tint, 1.2 * tint, tint))
        elif random.random() < 0.12:
            tile.pebble(x, y, random.uniform(1, 2.4))
    for x, y in scatter(random, 32):
        tint = random.choice((-6, 7, 9))
        for side in (-1, 0, 1) if bare[int(y), int(x)] < 0 else ():
            tile.blade(x + 2.4 * side, y, 8 - 2 * abs(side), 3 * side, (0.7 * tint, 1.3 * tint, tint))
    return tile.finish()


def seamless(draw: Callable[[Canvas], None]) -> Image.Image:
    """The middle of a drawing three tiles wide, so that the shading wraps too."""
    c = Canvas((3 * SIDE, 3 * SIDE), (SIDE, SIDE))
    draw(c)
    return c.finish().crop((SIDE, SIDE, 2 * SIDE, 2 * SIDE))


def repeated(c: Canvas, x: float, y: float, half_width: float, half_height: float, corner: float) -> Shape:
    return join(*[box(c, x + dx, y + dy, half_width, half_height, corner) for dx, dy in AROUND])


def wall(c: Canvas) -> None:
    c.fill(c.disc(0, 0, 200), 0x242440)
    stones = (9, 0, 9, 0), (25, 0, 7, 1), (0, 1, 8, 2), (16, 1, 8, 0), (7, 2, 6, 1), (23, 2, 10, 2)
    for x, y, half, lighter in stones:
        shade, middle, light = (tone + 0x050505 * (lighter - 2) for tone in STONE)
        c.toon(repeated(c, x, (y + 0.5) * SIDE / 3, half - 0.7, SIDE / 6 - 0.7, 2), (shade, middle, light), 1.6, 0)
    c.fill(c.line((15, 12, 0.4), (17, 15, 0.45), (15.5, 18, 0.2)), CARVED)
    c.toon(join(c.disc(23, 23, 2.6, 0.6), c.disc(26, 23.6, 2), c.disc(5, 2.4, 2.2, 0.6)), MOSS, 0.7, 0)


def hedge(c: Canvas) -> None:
    random = Random(3)
    c.fill(c.disc(0, 0, 200), 0x102828)
    clumps = [(8 * column + 4 * (row % 2) + random.uniform(-1.5, 1.5), 8 * row + random.uniform(-1.5, 1.5),
               random.randrange(3)) for row in range(4) for column in range(4)]
    for y, x, lighter in sorted((y + dy, x + dx, lighter) for x, y, lighter in clumps for dx, dy in AROUND):
        if -8 < min(x, y) and max(x, y) < SIDE + 8:
            leaves = join(c.disc(x, y, 4), *[c.disc(x + 3.6 * cos(a), y + 3.4 * sin(a), 2.1)
                                             for a in np.arange(6) * tau / 6 + lighter])
            shade, middle, light = (tone + 0x030803 * lighter for tone in (0x143430, 0x285C44, 0x508C5C))
            c.toon(leaves, (shade, middle, light), 2.4, 0.9, 0x0C1C24)
    c.fill(join(c.disc(9, 12, 1), c.disc(11, 13.4, 0.9), c.disc(24, 26, 1)), 0xA04860)


def path(c: Canvas) -> None:
    c.fill(c.disc(0, 0, 200), 0x2C3644)
    for i, (x, y, half_width, half_height) in enumerate((
            (6, 5, 6, 5), (17, 4, 5, 5.4), (27, 6, 5, 5), (1, 16, 5, 5.6), (12, 15.6, 6, 5.4), (23, 16.4, 5, 5.2),
            (7, 26.6, 5, 5.2), (18, 26, 6, 4.6), (29, 27, 5, 5.4))):
        shade, middle, light = (tone + 0x020202 * (i * 5 % 4) for tone in (0x343E4E, 0x3C4658, 0x465064))
        c.toon(repeated(c, x, y, half_width - 0.6, half_height - 0.6, 3.4), (shade, middle, light), 1.1, 0)


def plinth(c: Puppet) -> None:
    c.toon(box(c, 0, 10, 13.4, 3.4, 1.2), STONE, 1.6)
    c.toon(join(c.disc(-9.5, 11.6, 3.4, 0.55), c.disc(-6, 12.4, 2, 0.6), c.disc(10.5, 12.2, 2.4, 0.55)), MOSS, 0.7, 0)


def grave_a(c: Puppet) -> None:
    """A round headstone."""
    c.toon(within(c.line((0, -2.4, 11), (0, 9, 11)), c.y - 9), STONE, 2.2)
    c.fill(join(box(c, 0, -5, 1, 4.6), box(c, 0, -6.4, 3.4, 1), box(c, 0, 2, 6, 0.55), box(c, 0, 4.4, 4, 0.55),
                c.line((6.5, -11.4, 0.6), (5.4, -8, 0.45), (7.4, -6, 0.1))), CARVED)
    plinth(c)


def grave_b(c: Puppet) -> None:
    """A ringed cross."""
    c.toon(abs(c.disc(0, -3, 7.6)) - 1.7, STONE, 1)
    c.toon(join(box(c, 0, -2.5, 3.8, 11, 0.8), box(c, 0, -3, 12.4, 3.4, 0.8), box(c, 0, 6.5, 8.5, 2, 0.8)), STONE, 1.6)
    c.fill(abs(c.disc(0, -3, 1.8)) - 0.5, CARVED)
    plinth(c)


def grave_c(c: Puppet) -> None:
    """A small crypt."""
    c.toon(box(c, 0, 2, 11, 8), STONE, 2)
    c.toon(c.polygon((-13, -4), (0, -13), (13, -4)) - 0.5, STONE, 1.6)
    door = c.line((0, 3, 4.4), (0, 8, 4.4))
    c.fill(join(door, c.disc(0, -7.4, 1.6)), 0x20203C)
    c.fill(within(door, abs(abs(c.x) - 1.5) - 0.4), STONE[0])
    plinth(c)


def solid(figure: Callable[[Puppet], None]) -> Image.Image:
    c = Canvas((SIDE, SIDE), (SIDE / 2, SIDE / 2))
    puppet = Puppet(c)
    figure(puppet)
    puppet.onto(c)
    return c.finish()


def bones(c: Canvas, _: int) -> None:
    for x, y, next_x, next_y in ((-10, 7, 1, 3), (4, 9, 11, 4)):
        knobs = [c.disc(a, b + s, 1.3) for a, b in ((x, y), (next_x, next_y)) for s in (-1, 1)]
        c.toon(join(c.line((x, y, 1), (next_x, next_y, 1)), *knobs), OLD_BONE, 0.7, 0.8, SHADOW)
    c.toon(join(c.disc(0, -5, 4.8, 0.85), box(c, 0.6, -1.6, 2.8, 1.8, 0.8)), OLD_BONE, 1.2, 0.8, SHADOW)
    c.fill(join(c.disc(-1.4, -4.4, 1.3), c.disc(2.4, -4.6, 1.2)), SHADOW)


def candles(c: Canvas, frame: int) -> None:
    glow(c, 0, 0, 15, LAMPLIGHT, 0.34 + 0.03 * sin(tau * frame / 4))
    for i, (x, y, height) in enumerate(((0.5, 5, 9), (-5.5, 7, 5.5), (6, 8, 4))):
        c.toon(join(box(c, x, y - height / 2, 1.9, height / 2, 0.7), c.disc(x, y, 3, 0.45)),
               (0x988870, 0xC8B894, 0xE4D8B0), 0.9, 0.7, SHADOW)
        phase = tau * frame / 4 + 2 * i
        fire = tongue(c, x, y - height - 2.2, 1.5, 4 + 0.8 * cos(phase), sin(phase))
        c.fill(fire, HOLY[1])
        c.fill(fire + 0.6, HOLY[3])


def toadstools(c: Canvas, _: int) -> None:
    for x, y, size in ((-2, 5, 5.6), (6.5, 8, 3.8), (-8, 9, 2.8)):
        c.toon(c.line((x, y, 0.3 * size), (x + 0.4, y - size, 0.22 * size)), OLD_BONE, 0.6, 0.7, SHADOW)
        cap = within(c.disc(x, y - size, size, 0.9), c.y - y + 0.9 * size)
        c.toon(cap - 0.3, (0x34507C, 0x48709C, 0x6C98BC), 1, 0.7, SHADOW)
        c.fill(join(c.disc(x - 0.4 * size, y - 1.35 * size, 0.16 * size),
                    c.disc(x + 0.3 * size, y - 1.5 * size, 0.13 * size)), 0xA0C4D8)


def grass(c: Canvas, _: int) -> None:
    for x, lean, height in ((-1, -2, 16), (2, 4, 14), (-4, -6, 11), (5, 6, 9), (0, 1, 9)):
        c.toon(c.curve((x, 8, 1.4), (x + 0.3 * lean, 8 - 0.6 * height, 1.1), (x + lean, 8 - height, 0.1)),
               TUFT, 0.8, 0.6, 0x1C3038)


def pumpkin(c: Canvas, _: int) -> None:
    c.fill(c.disc(0, 8, 11, 0.35), SHADOW, 0.6)
    c.toon(c.curve((0, -4, 1.5), (0.6, -7.5, 1.1), (3, -9, 0.8)), MOSS, 0.6, 0.8, SHADOW)
    c.toon(join(c.disc(-4.2, 2, 5.2, 1.2), c.disc(4.2, 2, 5.2, 1.2)), (0x683828, 0x94542C, 0xB0703C), 1.4, 0.9, SHADOW)
    c.toon(c.disc(0, 2.2, 4.6, 1.45), (0x804828, 0xA05C30, 0xB0703C), 1, 0.5, 0x683828)
    grin = c.polygon((-5, 3.4), (-2, 4.6), (0, 3.6), (2, 4.6), (5, 3.4), (2.6, 6.8), (0, 6), (-2.6, 6.8))
    c.fill(join(grin, *[c.polygon((5.4 * s, 1.5), (1.6 * s, 1.5), (3.6 * s, -1.6)) for s in (-1, 1)]), 0x301C20)


PICTURES: dict[str, Callable[[], Image.Image]] = {
    "ground": ground,
    **{draw.__name__: partial(seamless, draw) for draw in (wall, hedge, path)},
    **{figure.__name__: partial(solid, figure) for figure in (grave_a, grave_b, grave_c)},
    **{draw.__name__: partial(strip, draw, (SIDE, SIDE), (SIDE / 2, SIDE / 2), frames)
       for draw, frames in ((bones, 1), (candles, 4), (toadstools, 1), (grass, 1), (pumpkin, 1))},
}
