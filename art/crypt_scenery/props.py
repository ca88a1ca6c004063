"""Props, pickups and the HUD's icons. A model stands on its origin."""
from random import Random
from typing import Sequence

import numpy as np

from cavern.land.pixels import Field
from pen import Point, spline

from . import models
from .flat import BLOOD, FIRE, GOLD, INK, IRON, SILVER, Flat, ramp
from .models import BLACK_IRON, BRASS, CORD, EMBER, IVORY, ROCK, RUBY, STEEL, WOOD, bone, skull
from .solids import ball, blend, block, bough, gem, hoop, lathe, lumps, rod, slab
from .studio import Finish, Lamp, Part, posed, render


def glaze(p: Field) -> Field:
    """A dark band with a zigzag."""
    zigzag = np.abs(p[1] - 22 - 2 * np.sin(np.arctan2(p[0], p[2]) * 9)) < 1
    return np.asarray(0.06 + 0.03 * lumps(p, 2) - 0.3 * ((np.abs(p[1] - 22) < 4.5) & ~zigzag))


CLAY = Finish(ramp("241014 5c2c1c a05830 d08c50 f8d8a0"), 0.25, grain=glaze)


def stood(parts: Sequence[Part], size: tuple[int, int], lamps: Sequence[Lamp] = ()) -> Flat:
    return render(parts, size, (size[0] / 2, size[1] - 1), lamps=lamps).ink()


def brazier(frame: int) -> Flat:
    leg = bough((9, 32, 0, 2), (5, 21, 0, 2), (11, 9, 0, 1.9), (16, 2, 0, 1.8), (19, 5, 0, 1.2))
    prong = rod((16, 38, 0, 1.7), (19.5, 46, 0, 0.7))
    parts = [Part(lathe(*spline(((4, 27), (12, 31), (16, 39)), 3)), BLACK_IRON), Part(hoop(39, 16, 1.7), BRASS),
             Part(hoop(20, 5.5, 1.6), BRASS), *posed(skull(), (0, 33, 14), scale=0.55)]
    for yaw in (15, 165, 270):
        parts += posed([Part(leg, BLACK_IRON)], turn=(yaw, 0, 0))
    for yaw in (0, 180, 235, 305):
        parts += posed([Part(prong, BLACK_IRON)], turn=(yaw, 0, 0))
    c = Flat((48, 80))
    c.flame(24, 37, 15, 35, frame / 6)
    c.ink(FIRE[0])
    lamp = Lamp((0, 52, 22), "#ff8030", 24, 1.2 + 0.3 * np.sin(frame * np.pi / 1.5))
    c.image.alpha_composite(stood(parts, (48, 80), [lamp]).image)
    return c


def pillar() -> Flat:
    shaft = lathe((14, 14), (13.6, 60), (12.5, 112)).dented(lambda p: 0.6 * np.cos(np.arctan2(p[0], p[2]) * 14))
    for y in (44, 78):
        shaft -= hoop(y, 14, 1.1)
    parts = [Part(shaft - ball(11, 46, 9, 4.5).rough(1, 1.5), ROCK), Part(block((0, 3, 0), (22, 5, 18), 1.5), ROCK),
             Part(block((0, 124, 0), (22, 5, 18), 1.5), ROCK), Part(lathe((13, 104), (15, 112), (20, 119)), ROCK),
             Part(hoop(11, 16, 3.4) | hoop(16.5, 14, 2) | hoop(101, 13, 2), ROCK),
             *posed(skull(), (0, 111, 15), scale=0.75)]
    return stood(parts, (48, 128))


def bones() -> Flat:
    ribs = [Part(bough((x, 1, 5, 0.8), (x + 1, 8 - abs(x - 8) / 3, 3, 1.1), (x + 3, 12 - abs(x - 8) / 2, -2, 1),
                       (x + 3, 2, -6, 1)), IVORY) for x in (1, 5, 9, 13)]
    return stood([*ribs, *posed(skull(), (-11, 8, 4), (18, 0, 14), 0.88), *posed(bone(9, 1.4), (14, 3, 9), (0, 0, 7)),
                  *posed(bone(8, 1.3), (-16, 3, -2), (0, 0, -8))], (56, 20))


def urn(frame: int) -> Flat:
    pot = lathe(*spline(((7, 0), (6.5, 4), (12, 13), (14.5, 24), (11, 32), (6.5, 36), (9, 41)), 3))
    if frame < 2:
        handle = bough((7, 37, 0, 1.3), (14, 37, 0, 1.4), (16, 32, 0, 1.3), (13, 27, 0, 1.3)).mirrored()
        clay = Finish(CLAY.colours, 0.25, grain=lambda p: glaze(p) - frame * (np.abs(lumps(p, 4.5)) < 0.12))
        return stood(posed([Part(pot | handle, clay), Part(hoop(41, 8.4, 1.4) | hoop(1.4, 7, 1.4), BRASS)],
                           scale=1 + frame * 0.05), (40, 48))
    chance = Random(3)
    stump = (pot - ball(0, 14, 0, 10, 11, 10)).dented(
        lambda p: np.maximum(0, p[1] - (13, 8, 6)[frame - 2] - 2.5 * np.sin(p[0] * 0.9)) * 0.8)
    parts = [Part(stump & block((0, 8, 0), (16, 9, 16)), CLAY)]
    for index in range(11):
        x, y, size = (index * 7 % 11 - 5) * 2.7, 14 + index * 2.6, chance.uniform(3, 5)
        shard = slab(0.9, 0.4, (-size, -2), (size * 0.8, -3), (size, 1), (chance.uniform(-2, 2), size))
        height = (y, y * 0.55 - 2, 2 + index % 2)[frame - 2]
        parts += posed([Part(shard, CLAY)], (x, height, 9 + index * 0.3), (index * 9 - 40, 25, index * 67 + frame * 50))
    return stood(parts, (40, 48))


def portal(frame: int) -> Flat:
    c, turn = Flat((96, 120)), frame * np.pi / 3
    far, angle = np.hypot(c.x - 48, (c.y - 66) * 0.66), np.arctan2((c.y - 66) * 0.66, c.x - 48)
    swirl = np.sin(3 * angle + np.sqrt(far) * 3.2 + turn) + 0.4 * np.sin(5 * angle + far * 0.5 + turn * 2)
    c.paint(np.minimum(c.disc(48, 48, 33), c.box(15, 48, 81, 116)) < 0, GOLD,
            1.06 - far / 52 + 0.15 * swirl * np.clip(far / 12, 0, 1))
    for index in range(7):
        c.glint(25 + index * 19 % 46, 36 + (index * 31 - frame * 3) % 68, (1, 2, 3, 3, 2, 1)[(frame + index) % 6] + 0.5)
    parts = [Part(block((0, 2, 0), (46, 4, 14), 1.5), ROCK)]
    for y, wide, tall in ((11, 8.5, 5), (24, 7, 8), (40, 6.6, 8), (56, 7, 8), (67, 8.5, 3.4)):
        parts.append(Part(block((37, y, 0), (wide, tall, wide), 2).mirrored().rough(0.3, 2.5), ROCK))
    for index in range(9):
        wedge = slab(7, 2, (-5, 29.5), (5, 29.5), (7.6, 43.5), (-7.6, 43.5)).rough(0.3, 2.2 + index / 9)
        mark = rod((-2, 34, 7, 0.7), (index % 3 - 1, 39, 7, 0.7), (2, 35 + index % 2 * 3, 7, 0.7))
        parts += posed([Part(wedge, ROCK), Part(mark, Finish(GOLD, glow=1))], (0, 70, 0), (0, 0, index * 20 - 80))
    lamp = Lamp((0, 52, 14), "#ffb030", 42, 1.3 + 0.15 * np.sin(turn))
    c.image.alpha_composite(render([*parts, *posed(skull(), (0, 107, 9))], (96, 120), (48, 119), lamps=[lamp]).image)
    return c.ink()


def potion() -> list[Part]:
    glass = Finish(ramp("284060 6898b8 b8e0f0 ffffff"), 0.7)
    return [Part(ball(0, 10, 0, 10), RUBY), Part(lathe((6, 17.5), (3.2, 21), (3.2, 25)) | hoop(25, 3.4, 1.3), glass),
            Part(lathe((2.4, 25), (3, 29.5)), WOOD), Part(hoop(20.5, 3.6, 1), BRASS)]


def bullets() -> list[Part]:
    horn = bough((-8, 13, 0, 5.6), (0, 9, 0, 5), (8, 11, 0, 3.2), (12, 18, 0, 1.6))
    cap = posed([Part(lathe((6.2, -1), (6.2, 2), (4, 4.6)), BRASS)], (-8, 13, 0), (0, 0, 62))
    return [Part(horn, IVORY), *cap, Part(ball(12, 19, 0, 2.4), BRASS),
            Part(bough((-7, 18, 2, 0.9), (1, 20.5, 2, 0.9), (10, 16, 2, 0.9)), CORD),
            *[Part(ball(x, 3.2, 8, 3.2), Finish(IRON, 0.9, 0.6)) for x in (-5, 2, 9)]]


def embers() -> list[Part]:
    return [*posed([Part(gem(4.6, 14), EMBER)], (0, 15, 0), (10, 0, -4)),
            *posed([Part(gem(2.6, 8), EMBER)], (-6, 9, 4), (30, 0, 26)),
            *posed([Part(gem(2.4, 7), EMBER)], (6, 8, 4), (0, 0, -30)),
            Part(ball(0, 1, 3, 9, 3.6, 7).rough(0.7, 1.4), BLACK_IRON)]


def key(golden: bool) -> list[Part]:
    metal = Finish(GOLD if golden else SILVER, 0.5, 0.5, grain=lambda p: 0.12)
    corners = ([(6.3 * np.sin(a), 25.5 + 6.3 * np.cos(a)) for a in np.linspace(0, 2 * np.pi, 13)] if golden else
               [(0, 18), (6.4, 24), (6.4, 31), (-6.4, 31), (-6.4, 24), (0, 18)])
    bit = block((4.5, 3, 0), (4, 1.6, 1.4)) | block((4.5, 8, 0), (4, 1.6, 1.4)) | block((2.5, 5, 0), (2.5, 3, 1.2))
    jewel = RUBY if golden else Finish(ramp("102060 2860d8 70c0ff ffffff"), 0.9)
    return [Part(rod(*[(x, y, 0, 2) for x, y in corners]) | rod((0, 2, 0, 2), (0, 18, 0, 2)) | hoop(15, 2.4, 1.3) | bit,
                 metal), Part(ball(0, 25.7, 0, 2.8), jewel)]


def treasure() -> list[Part]:
    cup = lathe((8, 0), (7.5, 2), (2.6, 5), (2, 12), *spline(((3, 13), (8, 17), (10, 23), (10.6, 28)), 3))
    coins = [Part(hoop(y, 2, 1.2).at(x, 0, 6), BRASS) for x, y in ((-11, 1), (-10.5, 3.4), (11, 1))]
    return [Part(cup | hoop(9, 2, 1.7) | hoop(28, 10, 1.2), BRASS), Part(ball(0, 21.5, 9, 2.8, 3.2, 2), RUBY),
            Part(ball(7, 22, 6.4, 1.9).mirrored(), Finish(ramp("082c28 10905c 70f0a0 ffffff"), 0.8)), *coins]


def pistol() -> list[Part]:
    # Fatter than life, or it would be a thread from afar.
    parts = posed(models.pistol(), turn=(90, 0, 0))
    return [Part(part.solid, part.finish, np.diag((0.275, 0.33, 0.33)) @ part.matrix,
                 np.diag((0.275, 0.33, 0.33)) @ part.offset + [[15], [10.5], [0]]) for part in parts]


def staff() -> list[Part]:
    return [*posed(models.staff(100, 0.3), (0, 40.5, 0), scale=0.4), Part(ball(0, 2, 0, 2.4), STEEL)]


def pickup(parts: Sequence[Part], size: tuple[int, int], glint: Point, frame: int) -> Flat:
    """A band of light crosses it, and ends in a star."""
    c = render(parts, size, (size[0] / 2, size[1] - 1))
    band = np.abs(c.x + c.y - glint[0] - glint[1] - (99, 8, 0, -99)[frame]) < 2.5
    c.tint(0.12 + 0.35 * band)
    c.ink().glint(glint[0], glint[1], (0, 2.5, 5, 2.5)[frame])
    return c


def heart() -> list[Part]:
    lobe = rod((3.1, 9.6, 0, 3.7), (0, 2, 0, 1.3))
    return [Part(blend(0.3, lobe.mirrored()), Finish(BLOOD, 0.7, grain=lambda p: 0.16))]


def icon(parts: Sequence[Part], scale: float = 1, lift: float = 0, roll: float = 0) -> Flat:
    """`lift` is the height of the model's middle."""
    c = render(posed(posed(parts, (0, -lift, 0)), turn=(0, 0, roll), scale=scale), (16, 16), (8, 8))
    c.tint(c.all * 0.15)
    return c.ink()


def shot() -> list[Part]:
    return [Part(ball(x, y, 0, 3.5), Finish(SILVER, 0.7)) for x, y in ((-3.5, -3), (3.5, -3), (0, 3))]


def crosshair() -> Flat:
    c = Flat((7, 7), (3.5, 3.5))
    c.paint((c.x * c.y == 0) & (np.abs(c.x + c.y) < 3) & (c.x + c.y != 0), ["#f4ecd0"])
    return c.ink(INK)
