"""Walls and doors."""
from random import Random
from typing import Sequence

import numpy as np

from cavern.land.pixels import Field, Ramp

from .flat import (BLOOD, BONE, BRICK, GOLD, ICE, INK, IRON, MOSS, OAK, PURPLE, STONE, Flat, noise, ramp, rolled,
                   slope)
from .models import BLACK_IRON, WOOD, bone, skull
from .solids import hoop, lathe, rod
from .studio import Part, posed, render

Courses = Sequence[tuple[int, Sequence[int]]]  # The height of each, and where its joints are.
BLOCKS: Courses = ((14, (0, 26, 45)), (12, (12, 36, 55)), (14, (2, 23, 47)), (11, (13, 33, 56)), (13, (4, 40)))
BRICKS: Courses = [(8, range(course % 2 * 8, 64, 16)) for course in range(8)]
RUBBLE: Courses = ((9, (0, 32)), (11, (6, 20, 38, 51)), (9, (0, 13, 30, 45)), (12, (7, 25, 39, 56)),
                   (10, (1, 16, 33, 48)), (13, (9, 29, 52)))
IVY = ramp("0c1c1c 18402e 2c6c3c 5ca050 b0d880", 9)


def masonry(courses: Courses, colours: Ramp, seed: int, wear: float = 0.4, variety: float = 0.08,
            relief: float = 1, level: float = 0.52) -> tuple[Flat, Field]:
    """The picture, and each pixel's distance from a joint."""
    c, chance, top = Flat(), Random(seed), 0
    inset, tone, warmth = np.full((64, 64), -1.0), np.zeros((64, 64)), np.zeros((64, 64))
    for tall, joints in courses:
        for left, right in zip(joints, [*joints[1:], joints[0] + 64]):
            u, v = (c.x - left) % 64 - (right - left) / 2, c.y - top - tall / 2
            dx, dy = (right - left) / 2 - np.abs(u + 0.5), tall / 2 - np.abs(v + 0.5)
            mine = (np.abs(u) < (right - left) / 2) & (np.abs(v) < tall / 2)
            inset[mine] = np.minimum(np.minimum(dx, dy), (dx + dy) * 0.7 - chance.uniform(0.3, 1 + wear * 2))[mine]
            tone[mine] = (chance.uniform(-1, 1) * variety - relief * (v / tall * 0.1 + u / (right - left) * 0.04))[mine]
            warmth[mine] = chance.uniform(-0.05, 0.13)
        top += tall
    inset -= wear * np.clip(noise(seed, 4), 0, 3)
    # Terraced noise looks like flaked stone, where smooth noise looks like putty.
    flakes = np.clip(noise(seed + 1, 9, 6) * 3 + noise(seed + 2, 3), -3, -1.5) * 0.4 + noise(seed + 3, 4) * 0.12
    light = level + tone + relief * 0.36 * slope(np.clip(inset, 0, 2.2) + flakes) + 0.022 * noise(seed + 4, 5, 16)
    c.paint(c.all, colours, np.where(inset < 0.35, level - 0.14 - 0.25 * relief, light + flakes * 0.04 + 0.03))
    c.tint(np.round(warmth * 16) / 16, "#ff8000")
    return c, inset


def crack(c: Flat, seed: int, x: float, y: float, steps: int, depth: float = 0.55) -> None:
    chance, knots = Random(seed), [(x, y, 0.7)]
    for step in range(steps):
        x, y = x + chance.uniform(1, 4) * chance.choice((-1, 1)), y + chance.uniform(2, 5)
        knots.append((x, y, 0.7 - 0.3 * step / steps))
    gap = c.line(*knots) < 0
    c.tint(np.where(gap, -depth, rolled(gap, 1, 0) * depth * 0.35))


def grime(c: Flat) -> Flat:
    """Damp at the foot and soot at the top seat a wall between floor and ceiling."""
    dirt = np.clip((c.y - 52 + noise(3, 5, 20) * 2.5) / 12, 0, 1) + np.clip((6 - c.y) / 10, 0, 1)
    c.tint(-np.round(dirt * 3) * 0.09)
    return c


def stone() -> Flat:
    c = masonry(BLOCKS, STONE, 1)[0]
    crack(c, 2, 36, 26, 3, 0.4)
    return grime(c)


def moss() -> Flat:
    c, inset = masonry(BLOCKS, STONE, 1, 0.7)
    crack(c, 5, 16, 0, 9)
    crack(c, 8, 48, 24, 8)
    growth = (noise(12, 11, 12) * 0.5 + noise(8, 3, 5) * 0.35 + ((c.y - 28) / 32) ** 2 - np.clip(inset, 0, 4) * 0.16
              + 0.15)
    c.tint(-0.25 * (growth > -0.2), "#c040ff")
    c.shadow(growth > 0.35, 1)
    c.paint(growth > 0.35, MOSS, 0.5 - 0.14 * (inset < 0.4)
            + 0.4 * slope(np.clip(growth, 0.3, 1.1) * 3 + noise(9, 3.4) * 0.9))
    return grime(c)


def ivy() -> Flat:
    c = masonry(RUBBLE, ramp("1c1a24 44424c 706e6e a09c90 d8d4bc", 14), 4, 0.7)[0]
    c.tint(-0.35 * ((c.y > 9) & (c.y < 12)))
    chance, leaves = Random(3), []
    for x, end in ((9, 52), (21, 26), (41, 14), (52, 40)):
        knots = [(x + 3.5 * np.sin(y / 6 + x), y, 0.7) for y in range(0, end + 8, 4)]
        c.emboss(c.line(*knots), OAK, 0.3)
        leaves += [(u + side * chance.uniform(1, 6.5 - 4 * v / end), v + chance.uniform(-2, 2))
                   for u, v, _ in knots[:-1] for side in (-1, 1)]
    for u, v in sorted(leaves, key=lambda leaf: -leaf[1]):
        leaf = c.polygon((29, v - 2), (32, v - 2.6), (35, v - 2), (34.6, v + 1), (32, v + 4), (29.4, v + 1))
        c.emboss(rolled(leaf, round(u) - 32, 0), IVY, chance.uniform(0.35, 0.68))
    return grime(c)


def bones() -> Flat:
    c, chance, parts = Flat(), Random(2), []
    c.paint(c.all, BONE, 0.04 + 0.03 * noise(1, 4))
    for y, first in ((13, 8), (45, 16)):
        for x in range(first, first + 64, 16):
            turn = chance.uniform(-16, 16), chance.uniform(-8, 4), chance.uniform(-9, 9)
            for copy in (x, x - 64):
                parts += posed(skull(), (copy, -y, 0), turn, 1.06)
    for y, first in ((26, 16), (58, 0)):
        for x in range(first - 32, 97, 32):
            parts += posed(bone(12.5, 1.7), (x, -y, 4), (0, 0, 3))
        for x in range(-4, 72, 8):
            parts += posed(bone(2, 1.7), (x, -y - 5.5, 0), (70, 0, 70))
    # Drawn wider than the tile, so that shadows cross the seam.
    c.image.alpha_composite(render(parts, (96, 64), (16, 0)).image.crop((16, 0, 80, 64)))
    c.tint(-0.14 * (noise(6, 14) > 0.3), "#c0d0ff")
    return grime(c)


def niche() -> Flat:
    c = stone()
    arch = np.minimum(c.disc(32, 28, 17), c.box(15, 28, 49, 60))
    wedge = np.where(c.y < 28, np.arctan2(28 - c.y, c.x - 32) * 7 / np.pi, (c.y - 28) / 8)
    frame = np.maximum(np.maximum(arch - 6, c.y - 52), 0.7 - np.abs((wedge + 0.5) % 1 - 0.5) * 8)
    c.paint((arch < 6.8) & (c.y < 52), STONE, 0.1)
    c.emboss(frame, STONE, 0.64 + 0.03 * noise(2, 4))
    hollow = (arch < 0) & (c.y < 51)
    back = 0.2 + 0.02 * noise(5, 5) - 0.07 * (c.y % 8 < 1)
    c.paint(hollow, STONE, np.where(rolled(arch, 5, 6) < 0, back, 0.02))
    c.paint(hollow & (rolled(arch, -3, 0) > 0) & (c.y > 20), STONE, 0.34)
    remains = [*posed(bone(11), (29, -47, 2), (0, 0, 8)), *posed(bone(10), (31, -47, 0), (0, 0, -14)),
               *posed(skull(), (28, -37, 4), (12, 0, 6))]
    c.mount(render(remains, (64, 64), (0, 0)).image)
    c.emboss(c.box(41, 39, 45, 51), BONE, 0.8)
    c.paint(c.box(42, 37, 43, 39) < 0, [INK])
    c.emboss(c.box(7, 50, 57, 55), STONE, 0.62 + 0.03 * noise(2, 4))
    return c


def brick() -> Flat:
    c = masonry(BRICKS, BRICK, 6, 0.35, 0.15, 0.9, 0.48)[0]
    c.tint(-np.round(np.clip(noise(4, 10, 26), 0, 1.5) * 2) * 0.1)
    return grime(c)


def banner() -> Flat:
    c = brick()
    cloth = c.polygon((16, 6), (48, 6), (48, 59), (40, 54), (32, 60), (24, 54), (16, 59))
    folds = 0.13 * np.sin(c.x * 0.62 + np.sin(c.y / 14)) * (0.4 + c.y / 70)
    c.shadow(cloth < 0, 4)
    c.paint(cloth < 0, PURPLE, 0.52 + folds - 0.25 * (c.y < 10))
    c.paint((np.abs(cloth + 2.5) < 0.6) & (c.y > 10), GOLD, 0.55 + folds * 1.6)
    moon = np.maximum(c.disc(32, 27, 10), -c.disc(32, 22.5, 8.4))
    dagger = np.minimum(c.polygon((32, 13), (34, 24), (33.4, 42), (32, 49), (30.6, 42), (30, 24)),
                        c.box(27, 21, 37, 23))
    c.emboss(moon, GOLD, 0.62 + folds)
    c.emboss(dagger, BONE, 0.8 + folds)
    c.emboss(np.minimum(c.line((12, 6, 1.5), (52, 6, 1.5)), np.minimum(c.disc(11, 6, 2.7), c.disc(53, 6, 2.7))), GOLD)
    return c


def sconce() -> list[Part]:
    """The fire stands on the origin."""
    cup = lathe((2, -7), (4.6, -3), (5, 0))
    return [Part(rod((0, -23, 0, 1.4), (0, -5, 0, 2.6)), WOOD), Part(cup | hoop(-15, 2.4, 1.2), BLACK_IRON)]


def with_torch(c: Flat, frame: int) -> Flat:
    c.emboss(c.polygon((32, 35), (38, 44), (32, 55), (26, 44)), IRON, 0.3)
    c.mount(render(sconce(), (64, 64), (32, 29)).image)
    near = np.clip(-c.disc(32, 22, (31, 29.5, 31.5, 30)[frame], 1.2) / 30, 0, 1)
    c.tint(np.round(near * 9) / 9 * 1.25, "#ff5800")
    c.tint(-np.round(near * 9) / 9 * 0.6, "#0020ff")
    c.tint(-0.35 * np.clip(-c.disc(32, 17, 11, 1.4) / 5, 0, 1).round(1))
    c.flame(32, 27, 7, 25, frame / 4)
    return c


def torch(frame: int) -> Flat:
    return with_torch(stone(), frame)


def brick_torch(frame: int) -> Flat:
    return with_torch(brick(), frame)


def rune(frame: int) -> Flat:
    c, pulse = brick(), (0.2, 0.6, 1, 0.6)[frame]
    c.emboss(c.disc(32, 31, 23), IRON, 0.26 + 0.03 * noise(3, 5), 2)
    strokes = (((32, 15), (32, 24)), ((32, 38), (32, 47)), ((18, 31), (32, 24), (46, 31), (32, 38), (18, 31)),
               ((32, 29), (32, 33)), ((23, 20), (26, 23)), ((41, 20), (38, 23)), ((23, 42), (26, 39)),
               ((41, 42), (38, 39)))
    glyph = np.min([np.abs(c.disc(32, 31, 18.5)) - 0.6,
                    *[c.line(*[(x, y, 1) for x, y in stroke]) for stroke in strokes]], 0)
    c.paint(c.all, ICE, 0.35, np.round(np.clip(1 - glyph / (4 + 6 * pulse), 0, 1) ** 2 * 6) / 6 * (0.25 + 0.3 * pulse))
    c.paint(glyph < 0, ICE, 0.35 + 0.4 * pulse - glyph * 0.35)
    return c


def studs(c: Flat, places: Sequence[tuple[float, float]], colours: Ramp) -> None:
    for x, y in places:
        c.emboss(c.disc(x, y, 1.5), colours, 0.65)


def planks(metal: Ramp, level: float, timber: Ramp) -> Flat:
    c = Flat()
    across, board = (c.x - 2) % 10, ((c.x - 2) // 10).astype(int)
    grain = noise(2, 1.8, 26)[(c.y.astype(int) + board * 23) % 64, c.x.astype(int)]
    tone = np.array([0, 0.06, -0.04, 0.04, -0.06, 0.03, 0])[board]
    c.paint(c.all, timber, np.where(across < 1, 0.06, 0.5 + tone + 0.06 * grain + 0.14 * (across < 2)
                                    - 0.12 * (across > 9)))
    for y in (9, 49):
        c.emboss(c.box(0, y, 64, y + 6), metal, level + 0.04 * noise(y, 5))
        studs(c, [(x, y + 3) for x in range(7, 64, 10)], metal)
    c.emboss(np.maximum(c.box(0, 0, 64, 64), -c.box(3, 3, 61, 61)), metal, level - 0.06)
    return c


def door() -> Flat:
    c = planks(IRON, 0.45, OAK)
    for y in (23, 41):
        c.emboss(c.polygon((3, y - 2), (18, y - 1.5), (21, y - 4), (28, y), (21, y + 4), (18, y + 1.5), (3, y + 2)),
                 IRON, 0.42)
        studs(c, [(7, y), (22, y)], IRON)
    c.emboss(c.polygon((47, 21), (53, 28), (47, 35), (41, 28)), IRON, 0.35)
    c.emboss(np.abs(c.disc(47, 35, 6)) - 1.4, IRON, 0.68)
    studs(c, [(47, 28)], IRON)
    return grime(c)


def locked(metal: Ramp, golden: bool) -> Flat:
    """The plates differ in shape too, as the keys do."""
    c = planks(metal, 0.52, [*BLOOD[:6], BRICK[8], BRICK[9]][:7] if golden else IRON[:8])
    if golden:
        plate = c.disc(32, 32, 16.5) - 1.5 * np.cos(12 * np.arctan2(c.y - 32, c.x - 32))
    else:
        plate = c.polygon((17, 17), (25, 18), (32, 14), (39, 18), (47, 17), (47, 37), (42, 45), (32, 52), (22, 45),
                          (17, 37))
    c.paint(plate < 1.2, [INK])
    c.emboss(plate, metal, 0.66 + 0.1 * np.sin((c.x + c.y) / 4.5 + 1), 2)
    c.paint(np.abs((c.disc(32, 32, 16) if golden else plate) + 4) < 0.5, metal, 0.38)
    hole = np.minimum(c.disc(32, 28, 4.3), c.polygon((31, 28), (33, 28), (35.5, 41), (28.5, 41))) < 0
    c.paint(rolled(hole, 1, 1), metal, 1)
    c.paint(hole, [INK])
    return c


def bars() -> Flat:
    c = Flat()
    across = c.x % 16 - 8
    rust = noise(4, 4, 7) > 1.3
    rings = np.abs(np.hypot(np.abs(across) - 8, c.y - 10) - 5) - 1
    rails = np.min([np.abs(c.y - y) - 2 for y in (2, 18, 52, 62)], 0)
    for shape in (rings, np.abs(across) - 2, np.abs(across) + np.abs(c.y - 35) * 0.7 - 4.2, rails):
        level = 0.48 + 0.55 * slope(np.clip(-shape, -0.5, 2))
        c.shadow(shape < 0, 1)
        c.paint(shape < 0, IRON, level)
        c.paint((shape < 0) & rust, OAK, level - 0.1, 0.6)
    studs(c, [(x, y) for x in range(8, 64, 16) for y in (18, 52)], IRON)
    return c
