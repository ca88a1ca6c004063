"""Projectiles, bursts and particles. Each function draws one frame about its pivot."""
from functools import partial
from math import cos, pi, sin, tau
from random import Random

import numpy as np

from pen import FLAT, Canvas, Shape, join, melt, shifted, strip, within
from sheets import SHADOW_ALPHA

FIRE = (0xB82818, 0xFF6A1C, 0xFFB428, 0xFFF4A0)  # From the outline to the core.
VENOM, VENOM_INK = (0x48C828, 0xA8F040, 0xECFF98), 0x143820
SMOKE, SMOKE_INK = (0x544458, 0x78687C, 0x9C8C98), 0x382C40
DUST, DUST_INK = (0xC0A480, 0xE8D4AC, 0xFFF4D8), 0x7C6048
FLIGHT = 24  # How far above its strip's pivot a projectile is drawn.
LOOP = 6  # Frames of a projectile.
BLAST_RADIUS, SHOCK_RADIUS = 70, 150


def burn(c: Canvas, shape: Shape, band: float) -> None:
    for inset, colour in zip((-1.3, 0, band, 2.2 * band), FIRE):
        c.fill(shape + inset, colour)


def fireball(c: Canvas, frame: int) -> None:
    phase = frame / LOOP
    tongues = [c.curve(*[(4 - length * t, -FLIGHT + side * (5 + 5 * sin(2.4 * t)) + 3.5 * t * sin(
        5 * t - tau * phase + 2 * side), girth * (1 - t)) for t in (0, 0.35, 0.7, 1)])
        for side, length, girth in ((0, 39 + 3 * sin(tau * phase), 11), (-1, 28 + 4 * cos(tau * phase), 6),
                                    (1, 28 - 4 * cos(tau * phase), 6))]
    for i in range(3):
        age = (phase + i / 3) % 1
        burn(c, c.disc(-20 - 22 * age, -FLIGHT + (12, -13, 6)[i], 2.8 * (1 - age)), 1)
    burn(c, melt(1, c.disc(0, -FLIGHT, 11.5), *tongues), 2.6)
    c.fill(c.disc(3, -FLIGHT, 4.5), 0xFFFFF4)


def venom(c: Canvas, frame: int) -> None:
    phase = frame / LOOP
    wobble = sin(tau * phase)
    drops = [c.disc(-6 - 24 * age, -FLIGHT + 5 * age * sin(2.5 * i + 1), 5 * (1 - age) + 0.4)
             for i in range(3) for age in [(phase + i / 3) % 1]]
    glob = melt(1.2, c.disc(0, -FLIGHT, 9.5 + 0.7 * wobble, 0.92 - 0.13 * wobble), *drops)
    c.toon(glob, VENOM, 2.6, 1.8, VENOM_INK)
    c.fill(c.disc(1, -FLIGHT - 3, 2.6, 0.8), 0xFFFFFF)


def shadow(c: Canvas, frame: int) -> None:
    c.fill(c.disc(0, -FLIGHT, 11 + 0.7 * sin(tau * frame / LOOP), FLAT), 0x103434, SHADOW_ALPHA / 255)


def splat(c: Canvas, frame: int) -> None:
    random, spread = Random(2), (0.45, 0.8, 0.95, 1, 1, 0.95, 0.85, 0.7)[frame]
    blobs, drops = [c.disc(0, 0, 18 * spread, FLAT)], []
    for i in range(9):
        angle, out, height = tau * (i + 0.7 * random.random()) / 9, random.uniform(16, 31), random.uniform(16, 34)
        blobs.append(c.disc(out * spread * cos(angle), out * spread * sin(angle) * FLAT, spread * (13 - out / 3), FLAT))
        t = (frame + 1) / 6
        drops.append(c.disc(1.15 * out * t * cos(angle), out * t * sin(angle) * FLAT - 4 * height * t * (1 - t),
                            4.4 - 3 * t))
    c.toon(melt(1.5, *blobs), VENOM, 1.8, 1.5, VENOM_INK)
    for x, y, start in ((-7, -1, 2), (8, 2, 3), (1, -4, 4)):
        if 0 <= frame - start < 3:
            c.toon(c.disc(x, y, 2 + frame - start), VENOM, 1, 0.8, 0x2C8C28)
    if frame < 5:
        c.toon(melt(1.2, *drops), VENOM, 1.4, 1.2, VENOM_INK)


def star(c: Canvas, points: int, inner: float, outer: float, y: float = 0, tall: float = 1, turn: float = 0) -> Shape:
    reaches = [(outer, inner, 0.75 * outer, inner)[i % 4] for i in range(2 * points)]
    return c.polygon(*[(out * cos(pi * i / points + turn), y + tall * out * sin(pi * i / points + turn))
                       for i, out in enumerate(reaches)])


def blast(c: Canvas, frame: int) -> None:
    """A flash, then a heap of fire that burns down into rising smoke."""
    grown = (0.4, 0.7, 0.92, 1, 1.03, 1.06, 1.08, 1.1, 1.11)[frame]
    if frame > 1:
        c.fill(star(c, 14, 44, 60, tall=FLAT), 0x281820, 0.35)
    if frame < 5:
        ground = c.disc(0, 0, BLAST_RADIUS * min(grown, 1), FLAT)
        burn(c, within(ground, -ground - (30, 30, 16, 9, 3)[frame]), 2.5)
    if frame == 0:
        burn(c, star(c, 10, 19, 44, -14, turn=0.2), 3)
        return
    random, age = Random(6), (frame - 1) / 7
    puffs = [(44 * cos(a), 44 * sin(a), 8, random.uniform(16, 21)) for a in np.arange(9) * tau / 9 + 0.3]
    puffs += [(22 * cos(a), 22 * sin(a), 30, random.uniform(21, 26)) for a in np.arange(5) * tau / 5] + [(0, 0, 50, 26)]
    for x, y, z, radius in sorted(puffs, key=lambda puff: puff[1] + 0.5 * puff[2]):
        cold = 1.7 * age + random.uniform(-0.15, 0.15) - z / 300
        radius *= min(grown, 1) * (1 - 0.8 * age ** 3)
        x, y = x * grown, (y * FLAT - z) * grown - age ** 2 * (14 + 0.4 * z)
        puff = join(c.disc(x, y, 0.85 * radius), *[c.disc(x + 0.55 * radius * cos(a), y + 0.55 * radius * sin(a),
                                                          0.5 * radius) for a in np.arange(5) * tau / 5 + x])
        if cold < 0.5:
            c.toon(puff, (FIRE[1], FIRE[2], FIRE[2]), 4 + 12 * max(cold, 0), 1.3, FIRE[0])
            c.fill(c.disc(x - 0.15 * radius, y - 0.2 * radius, radius * (0.62 - cold)), FIRE[3])
        else:
            c.toon(puff, SMOKE, 0.25 * radius, 1.3, SMOKE_INK)
            for heat, colour in ((1.3, FIRE[1]), (0.95, FIRE[2])):
                if cold < heat:
                    c.fill(within(puff, c.disc(x, y + 0.4 * radius, 1.3 * radius * (heat - cold))), colour)
    for i in range(11):
        angle, out = -pi * (i + random.random()) / 11, random.uniform(62, 82) * (0.65 + 0.5 * age)
        if frame < 7:
            burn(c, c.disc(0.9 * out * cos(angle), -20 + out * sin(angle) + 20 * age ** 2, 3.5 * (1 - age)), 1)


def shockwave(c: Canvas, frame: int) -> None:
    """A ring races out from cracked ground, throwing up dust."""
    random, out = Random(3), SHOCK_RADIUS * (0.3, 0.58, 0.81, 0.95, 1)[frame]
    for i in range(9):
        angle = tau * (i + 0.6 * random.random()) / 9
        bends = [(min(out, 105) * t, angle + random.uniform(-0.16, 0.16), 3 - 3 * t) for t in (0.1, 0.35, 0.6, 0.8, 1)]
        c.fill(c.line(*[(far * cos(a), far * sin(a) * FLAT, width) for far, a, width in bends]), 0x281820, 0.6)
    edge, width = c.disc(0, 0, out, FLAT), (16, 20, 17, 11, 5)[frame]
    c.fill(within(edge, -edge - 2.2 * width), 0xFFC878, 0.3)
    c.fill(within(edge - 2, -edge - width - 2), 0xE85C30)
    c.fill(within(edge, -edge - width), 0xFFC030)
    c.fill(within(edge + 0.15 * width, -edge - 0.65 * width), 0xFFFCE8)
    puffs, stones = [], []
    for i in range(22):
        angle, size = tau * (i + random.random()) / 22, random.uniform(0.6, 1.1) * (5, 8, 10, 9, 6)[frame]
        x, y = (out - 0.9 * width - 6) * cos(angle), (out - 0.9 * width - 6) * sin(angle) * FLAT - 1.5 * frame - 3
        puffs += [c.disc(x, y, size), c.disc(x + size, y + 0.3 * size, 0.65 * size)]
        if i % 2:
            stones.append(c.disc(0.8 * x, 0.8 * y - random.uniform(14, 30) * sin(pi * (frame + 1) / 6), 1 + size / 4))
    c.toon(join(*puffs), DUST, 2.5, 1.1, DUST_INK)
    c.toon(join(*stones), (0x84552F, 0xA87444, 0xC89860), 1.2, 1)


def spark(c: Canvas, frame: int) -> None:
    size = (7, 9.5, 6.5, 3.5)[frame]
    shape = star(c, 4, 0.3 * size, size, turn=pi / 2 + 0.2 * frame)
    for inset, colour in ((-1.1, FIRE[1]), (-0.2, 0xFFE050), (0.9, 0xFFFFFF)):
        c.fill(shape + inset, colour)


def goo(c: Canvas, frame: int) -> None:
    size = (4.8, 4.2, 3.2, 2)[frame]
    c.toon(c.disc(0, 0, size, (1.15, 0.85, 1.1, 1)[frame]), (0x98C020, 0xD8F03C, 0xF4FF98), size / 3, 1, 0x385018)


def dust(c: Canvas, frame: int) -> None:
    out, size = (2.5, 5, 7, 8.5)[frame], (4, 6, 5.2, 3.2)[frame]
    cloud = join(*[c.disc(out * cos(a), 0.7 * out * sin(a), size * scale)
                   for a, scale in ((0.3, 0.85), (1.7, 0.7), (3, 0.9), (4.6, 1.1))])
    c.toon(shifted(cloud, 0, 1 - frame), DUST, 1.8, 0)


PICTURES = {
    "fireball": partial(strip, fireball, (96, 64), (48, 52), LOOP),
    "fireball_shadow": partial(strip, shadow, (96, 64), (48, 52), LOOP),
    "venom": partial(strip, venom, (96, 64), (48, 52), LOOP),
    "venom_shadow": partial(strip, shadow, (96, 64), (48, 52), LOOP),
    "splat": partial(strip, splat, (96, 96), (48, 60), 8, (0.7, 0.35)),
    "blast": partial(strip, blast, (192, 192), (96, 128), 9, (0.8, 0.45)),
    "shockwave": partial(strip, shockwave, (320, 208), (160, 108), 5, (0.9, 0.5)),
    "spark": partial(strip, spark, (28, 28), (14, 14), 4),
    "goo": partial(strip, goo, (16, 16), (8, 8), 4),
    "dust": partial(strip, dust, (32, 32), (16, 16), 4, (0.75, 0.45)),
}
