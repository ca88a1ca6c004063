"""Floors and ceilings. They are seen at a slant, so their contrast is low."""
from random import Random

import numpy as np

from .flat import BLOOD, GOLD, IRON, OAK, Flat, noise, ramp, slope
from .walls import crack, masonry, studs


def flags() -> Flat:
    c = masonry(((22, (0, 28)), (20, (12, 34, 54)), (22, (20, 46))), ramp("1a1a22 3c3a44 605e64 8c8884 bcb8a8", 16),
                11, 0.5, 0.05, 0.5, 0.48)[0]
    crack(c, 4, 42, 2, 5, 0.25)
    return c


def grass() -> Flat:
    c, chance = Flat(), Random(1)
    green = ramp("101e22 1e3a30 34583c 5c8050", 10)
    patches = noise(2, 18)
    c.paint(c.all, green, 0.5 + 0.05 * patches + 0.05 * noise(3, 3, 5))
    c.paint(patches + 0.4 * noise(4, 4) < -1.4, ramp("20222a 44403a 645c4c", 6), 0.45 + 0.15 * slope(noise(5, 5)))
    for _ in range(46):
        u, v = (c.x - chance.randrange(64)) % 64 - 32.5, (c.y - chance.randrange(64)) % 64 - 32.5
        c.paint((np.abs(u) < 3) & (v == 1), green, 0.34)
        c.paint((v <= 0) & (v > -4) & ((u == 0) | (np.abs(np.abs(u) - 1 + v * 0.6) < 0.5)), green, 0.58 - v * 0.06)
    return c


def tiles() -> Flat:
    c = Flat()
    pale = (c.x // 32 + c.y // 32) % 2 == 0
    swirl = np.sin((c.x + c.y * 2) * np.pi / 32 + noise(3, 20) * 0.9 + 0.22 * noise(4, 6))
    veins = np.clip(1 - np.abs(np.where(pale, swirl, swirl.T)) * 2.6, 0, 1)
    inset = np.minimum(16 - np.abs(c.x % 32 - 16.5), 16 - np.abs(c.y % 32 - 16.5))
    level = 0.5 + 0.04 * noise(5, 14) + 0.25 * slope(np.clip(inset, 0, 1.5)) - 0.35 * (inset < 0.5)
    c.paint(pale, ramp("24222e 5c5a6c 908ea0"), level - veins * 0.15 + 0.05)
    c.paint(~pale, ramp("100e1a 2a263c 565070"), level + veins * 0.22)
    return c


def carpet() -> Flat:
    c = Flat()
    u, v = np.abs(c.x - 32), np.abs(c.y - 32)
    near = np.minimum(u + v, 64 - u - v)
    u, v = np.minimum(u, 32 - u), np.minimum(v, 32 - v)
    petals = np.hypot(u, v) - 3 * np.cos(4 * np.arctan2(v, u))
    level = 0.33 + 0.014 * noise(2, 9) - 0.09 * (near > 26) - 0.09 * (np.abs(petals - 12) < 1.3)
    c.paint(c.all, ramp("240812 5c1020 901c28 c03838", 14), level + 0.14)
    c.paint((near > 31) | (np.abs(petals - 5) < 1), GOLD, 0.4, 0.55)
    c.paint(near < 2.5, BLOOD, 0.6)
    return c


def slime(frame: int) -> Flat:
    c, turn = Flat(), frame * np.pi / 2
    green = ramp("0c3818 1c7018 48b020 98e838 e8ff98", 10)
    swell = noise(1, 17) + 0.3 * (noise(2, 12) * np.cos(turn) + noise(3, 12) * np.sin(turn))
    c.paint(c.all, green, 0.36 + 0.34 * np.exp(-(swell * 1.7) ** 2) + 0.05 * swell)
    for index, (x, y) in enumerate(((12, 14), (44, 9), (29, 36), (54, 45), (11, 52))):
        age = (frame + index) % 4
        if age == 3:
            c.paint(np.abs(c.disc(x, y, 5.5)) < 0.6, green, 0.75)
        else:
            c.paint(c.disc(x + 0.5, y + 0.8, 2.2 + age) < 0, green, 0.2)
            c.paint(c.disc(x, y, 1.8 + age) < 0, green, 0.5 - c.disc(x - 1, y - 1, 2 + age) * 0.14)
    return c


def vault() -> Flat:
    c = masonry(((32, (0, 32)), (32, (0, 32))), ramp("14121e 2e2c3e 4e4c60 787688", 14), 21, 0.6, 0.04, 0.6, 0.5)[0]
    panel = np.maximum(np.abs(c.x % 32 - 15.5), np.abs(c.y % 32 - 15.5)) - 10.5
    c.tint(np.round(0.35 * slope(np.clip(panel, -2.5, 0)) - 0.14 * (panel < -1), 1))
    return c


def beams() -> Flat:
    c = Flat()
    down = c.y % 32
    c.paint(c.all, OAK, 0.3 + 0.03 * noise(1, 2.5, 20) - 0.15 * (c.x % 8 < 1) + 0.03 * np.sin(c.x // 8 * 2.4)
            - 0.12 * (np.abs(down - 17) < 9))
    beam = np.abs(down - 16) - 6
    c.paint(beam < 0, OAK, 0.44 + 0.04 * noise(2, 24, 2) + 0.25 * slope(np.clip(-beam, 0, 2)))
    for x, y in ((14, 10), (46, 42)):
        c.emboss(c.box(x, y, x + 6, y + 12), IRON, 0.33, 0.8)
        studs(c, [(x + 3, y + 3), (x + 3, y + 9)], IRON[:9])
    return c
