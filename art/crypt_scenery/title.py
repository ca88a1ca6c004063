"""The sky, the logo, and the picture behind the title screen."""
from random import Random

import numpy as np

from cavern.land.pixels import BAYER, Field, moved, repeated
from pen import Point

from . import models
from .flat import BLOOD, BONE, STONE, Flat, noise, ramp, slope
from .models import BLACK_IRON, ROCK, skull
from .solids import ball, block, hoop, lathe, lumps, rod, slab
from .studio import Finish, Lamp, Part, posed, render
from .walls import crack, sconce

NIGHT = ramp("0a0a20 161a3c 26305c 40547c 7890ac d0e0e4", 28)
SKY = 1024, 128
Outline = tuple[Point, ...]
STEM: Outline = ((-2, 0), (15, 0), (15, 43), (20, 50), (9, 47), (-1, 50), (4, 43), (4, 28), (0, 25), (4, 22), (4, 6))
# Each letter: its left edge, and its strokes. They are 50 high.
LETTERS: tuple[tuple[int, tuple[Outline, ...]], ...] = (
    (7, (((15, -3), (31, -1), (41, -6), (39, 17), (32, 9), (21, 6), (14, 13), (14, 37), (22, 45), (32, 42), (42, 34),
          (37, 49), (20, 57), (3, 43), (3, 29), (-3, 25), (3, 21), (3, 9)),)),
    (54, (STEM, ((13, 0), (28, -1), (38, 8), (38, 19), (29, 27), (37, 42), (47, 57), (29, 47), (19, 30), (13, 29),
                 (13, 23), (22, 22), (27, 17), (27, 11), (22, 6), (13, 7)))),
    (97, (((-2, 0), (19, 0), (15, 5), (23, 20), (31, 5), (27, 0), (46, 0), (40, 6), (28, 29), (28, 45), (33, 49),
           (27, 51), (22.5, 58), (18, 51), (12, 49), (17, 45), (17, 29), (4, 6)),)),
    (147, (STEM, ((13, 0), (29, -1), (39, 8), (39, 22), (26, 33), (13, 31), (13, 25), (23, 26), (28, 20), (28, 11),
                  (23, 6), (13, 7)))),
    (189, (((0, -5), (8, 0), (36, 0), (44, -5), (43, 17), (36, 8), (27.5, 8), (27.5, 22), (31, 25), (27.5, 28),
            (27.5, 43), (34, 51), (22, 48), (10, 51), (16.5, 43), (16.5, 28), (13, 25), (16.5, 22), (16.5, 8), (8, 8),
            (1, 17)),)))


def heavens(size: tuple[int, int], moon: Point, radius: float, horizon: float) -> Flat:
    c, chance = Flat(size), Random(2)
    far = np.hypot((c.x - moon[0] + SKY[0] / 2) % SKY[0] - SKY[0] / 2, c.y - moon[1])
    glow = np.exp(-far / radius / 2.4)
    air = 0.17 + 0.42 * np.clip(c.y / horizon, 0, 1) ** 1.7 + 0.55 * glow + 0.02 * repeated(BAYER, c.x.shape)
    c.paint(c.all, NIGHT, air)
    for _ in range(size[0] // 6):
        star = chance.randrange(size[0]), chance.randrange(int(horizon * 0.7))
        c.image.putpixel(star, chance.choice(((200, 212, 232, 255), (110, 126, 170, 255), (84, 98, 144, 255))))
    seas = noise(5, radius * 0.6, size=size) + 0.4 * noise(6, 4, size=size)
    c.paint(far < radius, ramp("8c9cb0 ccd8d4 fffce4", 7), 0.9 - 0.2 * (seas > 0.4) - 0.14 * (seas > 1.1)
            - 0.25 * (c.disc(moon[0] - 3, moon[1] - 2, radius) > 0))
    for seed, height in ((3, 0.22), (8, 0.56)):
        cloud = (noise(seed, 110, 15, size) + 0.36 * noise(seed + 1, 24, 8, size) + 0.14 * noise(seed + 2, 8, 4, size)
                 - ((c.y / horizon - height) / 0.2) ** 2 + 0.25 - 2.8 * np.clip(1.2 - far / radius / 1.3, 0, 1))
        lining = np.clip(cloud - moved(cloud, 0, 2), 0, 0.6) * np.clip(1.3 - cloud, 0, 1)
        c.paint(cloud > 0, NIGHT, air * 0.72 + 0.07 + lining * (0.55 + glow) - 0.03 * cloud,
                np.ceil(np.clip(cloud * 4, 0, 1) * 2) / 2)
    return c


def ridge(c: Flat, seed: int, base: float, swing: float) -> Field:
    size = c.image.width, 1
    return np.asarray(base + swing * (noise(seed, 110, size=size) + 0.13 * noise(seed + 1, 16, size=size))[0])


def sky() -> Flat:
    c, chance = heavens(SKY, (300, 36), 21, 112), Random(6)
    c.paint(c.y > ridge(c, 1, 97, 5), NIGHT, 0.3 + (c.y - 92) / 260)
    ground = ridge(c, 4, 109, 3.6)
    shapes = Flat(SKY)
    for index, x in enumerate((40, 72, 170, 246, 410, 436, 545, 640, 668, 790, 880, 975)):
        parts = posed(models.tree(index), turn=(index % 2 * 180, 0, chance.uniform(-8, 8)),
                      scale=chance.uniform(0.17, 0.26))
        shapes.image.alpha_composite(render(parts, (40, 44), (20, 43)).image, (x - 20, int(ground[x]) - 41))
    dark = (c.y > ground) | (np.array(shapes.image)[..., 3] > 0)
    for x in (110, 121, 208, 478, 490, 590, 730, 742, 835, 930):
        dark |= np.minimum(c.box(x, ground[x] - 7, x + 2, 128), c.box(x - 2, ground[x] - 5, x + 4, ground[x] - 3)) < 0
    dark |= c.polygon((340, 128), (340, 84), (338, 84), (342, 79), (346.5, 56), (351, 79), (355, 84), (353, 84),
                      (353, 92), (376, 92), (383, 101), (381, 101), (381, 128)) < 0
    dark |= np.minimum(c.box(346, 50, 347, 60), c.box(344, 52, 349, 53)) < 0
    c.paint(dark, NIGHT, 0.04 + 0.1 * (~moved(dark, 0, 1) & (c.y > ground)) + np.clip(c.y - 116, 0, 12) / 130)
    for x, y in ((345, 86), (360, 99), (370, 99)):
        c.paint(c.box(x, y, x + 2, y + 4) < 0, ["#f0a040"])
    return c


def logo() -> Flat:
    c = Flat((240, 72), (0, 8))
    face = np.min([c.polygon(*[(left + x, y) for x, y in stroke]) for left, strokes in LETTERS for stroke in strokes],
                  0)
    for drop in (3, 2, 1):
        c.paint(moved(face, drop // 2, drop) < 0.5, BLOOD, 0.26 - drop * 0.05)
    light = 0.42 * slope(np.clip(-face, -1, 4) * 1.3) + 0.03 * noise(1, 4, size=(240, 72))
    c.paint(face < 0.3, BONE, 0.8 - c.y / 260 + light)
    for seed, (x, y) in enumerate(((16, 8), (86, 2), (108, 2), (156, 6), (180, 10), (212, 2))):
        crack(c, seed, x, y, 3, 0.45)
    gore = c.y > 35 + 3.5 * noise(2, 5, 40, (240, 72))
    c.paint(gore & (face < 0.3), BLOOD, 0.56 + light)
    for x, top, end in ((16, 47, 58), (39, 50, 57), (62, 47, 59), (86, 47, 54), (155, 47, 55), (162, 47, 59),
                        (205, 48, 54), (216, 48, 59)):
        drip = c.line((x, top, 1.5), (x, end - 4, 0.7), (x, end, 1.7))
        c.paint(drip < 0, BLOOD, 0.52 + 0.5 * slope(np.clip(-drip, -1, 2)))
    return c.ink().ink()


def joints(p: Field) -> Field:
    course = p[1] // 15
    along = p[0] + course * 17
    return np.asarray(0.05 * lumps(p, 3.4) + 0.06 * np.sin(course * 5 + along // 32 * 2.3) - 0.06
                      - 0.26 * ((p[1] % 15 < 1.3) | (along % 32 < 1.3)) + 0.1 * (p[1] % 15 > 13.7))


def mausoleum() -> list[Part]:
    """The door's sill is at the origin."""
    ashlar = Finish(STONE, 0, grain=joints)
    opening = rod((0, -80, 0, 76), (0, 66, 0, 76))
    parts = [Part(block((0, 78, -14), (142, 80, 10)) - opening, ashlar),
             Part(slab(8, 0, (-150, 166), (150, 166), (0, 206)), ashlar),
             Part(block((0, 160, 4), (154, 7, 16), 2), ROCK), *posed(skull(), (0, 184, 14), scale=1.35)]
    for side in (-1, 1):
        parts += posed([Part(block((0, 0, 0), (84, 4, 18), 1.5), ROCK)], (side * 79, 188, 6), (0, 0, -side * 15))
        shaft = lathe((14, 8), (12, 144)).dented(lambda p: 0.6 * np.cos(np.arctan2(p[0], p[2]) * 14))
        ends = block((0, 4, 0), (19, 6, 17), 1.5) | block((0, 149, 0), (18, 4, 16), 1.5)
        parts += posed([Part(shaft, ROCK), Part(ends | hoop(13, 14, 3) | hoop(142, 13, 3), ROCK),
                        *posed(sconce(), (0, 88, 22), scale=1.6)], (side * 122, 0, 10))
        parts += [Part(block((side * 84, y, -4), (8, 7.6, 7), 2), ROCK) for y in range(7, 66, 15)]
    for angle in range(-84, 85, 12):
        wedge = slab(7, 2, (-7.7, 76), (7.7, 76), (9.4, 92), (-9.4, 92))
        parts += posed([Part(wedge, ROCK)], (0, 66, -4), (0, 0, angle))
    parts += [Part(rod((x, 0, -26, 1.5), (x, 150, -26, 1.5)), BLACK_IRON) for x in range(-72, 73, 12)]
    parts += [Part(block((0, y, -24), (80, 2, 2)), BLACK_IRON) for y in (12, 72)]
    parts += [Part(block((0, -6 - 9 * step, 20 + 12 * step), (152 + 9 * step, 4.5, 20), 2), ROCK) for step in range(3)]
    return parts


def title() -> Flat:
    c = heavens((480, 270), (412, 44), 29, 210)
    c.paint(c.y > ridge(c, 2, 186, 6), NIGHT, 0.22)
    c.paint(c.y > ridge(c, 5, 208, 3), NIGHT, 0.08)
    c.paint(c.box(150, 60, 330, 222) < 0, NIGHT, 0)
    turf = Finish(ramp("0c1418 1c3430 345440"), grain=lambda p: 0.1 * lumps(p, 2))
    parts = [*mausoleum(), *posed(models.tree(1), (-204, -8, -30), scale=1.3),
             *posed(models.tree(2), (216, -6, -40), (180, 0, 0), 1.1),
             *posed(models.tombstone(), (-192, -16, 30), (20, 0, -6)),
             *posed(models.tombstone(), (188, -14, 30), (-10, 0, 5), 0.85),
             Part(ball(215, -26, 10, 70, 20, 40).mirrored().rough(1.5, 3), turf)]
    lamps = [Lamp((side * 119, 102, 44), "#ff7420", 34, 3.2) for side in (-1, 1)]
    c.image.alpha_composite(render(parts, (480, 270), (240, 216), lamps=lamps, daylight=0.62).image)
    # Words go over the middle and the foot.
    calm = np.clip(1.5 - np.hypot((c.x - 240) / 92, (c.y - 138) / 100), 0, 1)
    c.tint(-np.round(calm * 16) / 16 * 0.66)
    c.paint(c.all, NIGHT, 0, np.round(np.clip((c.y - 206) / 34, 0, 0.92) * 12) / 12)
    for x, phase in ((118, 0.1), (362, 0.6)):
        c.halo(x, 114, 40, "#ff8428", 0.35)
        c.flame(x, 125, 10, 38, phase)
    return c
