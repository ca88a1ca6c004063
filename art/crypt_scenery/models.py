"""The finishes, and the models that more than one picture shows."""
from random import Random

import numpy as np

from cavern.land.pixels import Field
from pen import Point

from .flat import BLOOD, BONE, FIRE, GOLD, INK, IRON, OAK, SILVER, STONE, ramp
from .solids import Solid, ball, blend, block, bough, column, gem, hoop, lathe, lumps, rod, slab
from .studio import Finish, Part, posed


def fibres(p: Field) -> Field:
    return 0.1 * lumps(p * column((1, 0.13, 1)), 0.9)


ROCK = Finish(STONE, 0.05, grain=lambda p: 0.05 * lumps(p, 2.6) + 0.05 * lumps(p * column((1, 0.3, 1)), 4))
IVORY = Finish(BONE, 0.2, grain=lambda p: 0.07 + 0.04 * lumps(p, 2))
WOOD = Finish(OAK, 0.14, grain=fibres)
WALNUT = Finish(ramp("1c0a0c 4a1c14 80381c b46430 f0c088"), 0.35, grain=lambda p: fibres(p[[0, 2, 1]]) * 0.6)
THORN = Finish(ramp("140a0e 361e18 5c3822 8c6038 c8a068"), 0.1, grain=lambda p: 1.4 * fibres(p))
BARK = Finish(ramp("14101a 352a2e 5c4c48 8a7c70 b8b8b0"), grain=fibres)
BLACK_IRON = Finish(IRON, 0.4, 0.4)
STEEL = Finish(SILVER, 0.4, 0.85)
BRASS = Finish(GOLD, 0.45, 0.7)
RUBY = Finish(BLOOD, 0.9, 0.3, grain=lambda p: 0.12)
EMBER = Finish(FIRE, 0.6, 0.9, 0.4, lambda p: -0.06 - 0.018 * np.abs(p[1] + 2))
HOLLOW = Finish([INK], glow=1)
CORD = Finish(BLOOD, 0.15)


def skull(finish: Finish = IVORY) -> list[Part]:
    """16 wide and 20 tall, about its middle."""
    head = blend(0.7, ball(0, 2.6, 0, 7.4, 7, 7), block((0, -5, 3), (3.9, 3, 3), 1.6), ball(4.9, -2.4, 3.6, 2))
    sockets = ball(3.2, 0.2, 6.6, 2.4, 2.3, 3.6) | ball(0.3, -3.3, 7, 1, 1.6, 3)
    teeth = head.dented(lambda p: 0.5 * np.cos(p[0] * 2.7) * (p[1] < -5.4))
    dark = ball(3.1, 0.2, 3.2, 2.4, 2.3, 1.6) | ball(0, -3.3, 4.4, 1.2, 1.6, 1.2)
    return [Part((teeth - sockets).mirrored(), finish), Part(dark.mirrored(), HOLLOW)]


def bone(half: float, thick: float = 1.6) -> list[Part]:
    """Along X."""
    knobs = [ball(half, side * thick * 0.8, 0, thick * 1.25) for side in (-1, 1)]
    return [Part(blend(0.4, rod((0, 0, 0, thick * 0.85), (half, 0, 0, thick)), *knobs).mirrored(), IVORY)]


def sword() -> list[Part]:
    """Held at the origin, with the blade up."""
    def edge(p: Field) -> Field:
        wide = np.interp(p[1], (22, 34, 38, 42, 128, 156), (9.5, 8.5, 11.5, 9.5, 7.5, 0))
        groove = np.clip(2.6 - np.abs(p[0]), 0, 9) * 0.75 * np.clip((112 - p[1]) / 20, 0, 1)
        return np.asarray(np.maximum((np.abs(p[0]) - wide) * 0.36 + np.abs(p[2]) * 0.9 + groove,
                                     np.abs(p[1] - 89) - 67))

    def sheen(p: Field) -> Field:
        groove = (np.abs(p[0]) < 2.4) & (p[1] < 106)
        runes = groove & (np.sin(p[1] * 1.1 + np.abs(p[0]) * 1.6) > 0.3) & (np.sin(p[1] * 0.37) > -0.5)
        return np.asarray(0.12 * np.sin((p[1] + p[0] * 1.6) / 10) + np.where(p[0] < 0, 0.1, -0.1)
                          - 0.22 * groove + 0.4 * runes + 0.3 * (np.abs(p[2]) < 0.6))

    polish = Finish(SILVER, 0.05, 0.3, grain=sheen)
    guard = bough((0, 24, 0, 5), (13, 23.5, 0, 3.4), (24, 26, 0, 2.8), (31, 33, 0, 2)) | ball(31, 34, 0, 3.9)
    return [Part(Solid(edge, column((-12, 22, -5)), column((12, 156, 5))), polish), Part(guard.mirrored(), BRASS),
            Part(slab(6, 2.5, (0, 14), (10, 25), (0, 39), (-10, 25)), BRASS), Part(ball(0, 26, 5, 3.8, 5.4, 3), RUBY),
            Part(rod((0, -22, 0, 5.5), (0, 20, 0, 5.5)).dented(lambda p: 0.5 * np.sin(p[1] * 1.6 + p[0] * 0.4)), CORD),
            Part(ball(0, -27, 0, 8, 7, 7), BRASS)]


def pistol(cocked: bool = True) -> list[Part]:
    """Held at the origin. The muzzle is at (0, 30, -132), and the lock is on the left, where the player sees it."""
    stock = blend(2, bough((0, -24, 12, 8), (0, -4, 3, 6.5), (0, 14, -6, 7.5), (0, 21, -26, 8.5)),
                  rod((0, 21, -26, 8), (0, 23, -100, 6)))
    barrel = lathe((6.6, 0), (7.8, 2), (7.8, 6), (6.8, 7), (6.4, 38), (7.4, 39), (7.4, 42), (5.8, 43), (5.6, 92),
                   (6.6, 102), (9.5, 111), (9.5, 114))
    blued = Finish(ramp("0a0c16 1c2238 3a4668 7488ac f0f8ff"), 0.45, 0.75)
    fittings = [Part(hoop(112, 9, 1.6) | hoop(4, 7.2, 1.5) | ball(0, 103, 8.5, 1.3, 4, 3.4), BRASS),
                *[Part(lathe((8.6, at), (8.6, at + 5)).at(0, 0, -3), BRASS) for at in (50, 76)]]
    jaws = bough((0, 0, 0, 4), (0, 7, 3, 2.4), (0, 14, 3, 2), (0, 20, -1, 2.4)) | rod((0, 19, 0, 1.6), (0, 27, 7, 1.8))
    cock = [Part(jaws | block((0, 20, -3), (2.2, 2.6, 4)), STEEL), Part(block((0, 20, -9), (2, 1.2, 3), 0.4), IVORY)]
    frizzen = [Part(block((0, 6, 0), (2.4, 7, 1.1)), BLACK_IRON)]
    return [Part(stock, WALNUT), *posed([Part(barrel, blued), *fittings], (0, 30, -18), (0, 90, 0)),
            Part(ball(0, -27, 13, 10, 7, 11), BRASS), Part(ball(-7.4, 21, -27, 2.2, 4.6, 16), BRASS),
            Part(rod((0, 29, -17, 2.6), (0, 22, -4, 1.8), (0, 14, 0, 1.2)), BRASS),
            Part(ball(-9.5, 29, -38, 4.5, 2.4, 5), BRASS), Part(rod((0, 15, -60, 1.7), (0, 17, -116, 2)), STEEL),
            Part(bough((0, 14, -38, 1.5), (0, 2, -33, 1.6), (0, -1, -18, 1.6), (0, 2, -4, 1.5)), BRASS),
            *posed(cock, (-10.5, 24, -19), (0, -14 if cocked else 42, 0)),
            *posed(frizzen, (-9.5, 30, -42), (0, -10 if cocked else 45, 0))]


def staff(foot: float, heat: float = 0) -> list[Part]:
    """Held at the origin. Roots cage the crystal at (0, 68, 0)."""
    shaft = bough((0, -foot, 0, 4.5), (1.5, -foot / 2, 0, 5.5), (0, 0, 0, 6), (-2, 26, 0, 6), (0, 42, 0, 8))
    twisted = shaft.dented(lambda p: 0.8 * np.sin(3 * np.arctan2(p[0], p[2]) + p[1] * 0.22))
    crystal = Finish(FIRE, 0.6, 0.9, 0.4, lambda p: 0.04 + heat * 0.26 - 0.017 * np.abs(p[1] + 2))
    parts = [Part(twisted, THORN), *posed([Part(gem(9.5, 23), crystal)], (0, 69, 0), (12, 0, 0)),
             Part((hoop(36, 7.6, 2) | hoop(40, 8.6, 1.7)).at(-0.6, 0), BRASS),
             *[Part(hoop(y, 6.2, 1.5).at(-1.6, 0), CORD) for y in (24, 27, 30)]]
    for yaw, top in ((8, 90), (172, 82), (85, 72)):
        reach = 12 + (top - 50) * 0.22
        root = bough((2, 40, 0, 5.5), (reach * 0.7, 50, 2, 4.2), (reach, 26 + top / 2, 0, 3.4),
                     (reach * 0.85, top - 7, -2, 2.4), (reach * 0.5, top, -2, 0.8))
        thorn = rod((reach * 0.8, 54, 1, 2.6), (reach + 6, 57, 1, 0.5))
        parts += posed([Part((root | thorn).rough(0.6, 2.2), THORN)], turn=(yaw, 0, 0))
    return parts


def tree(seed: int) -> list[Part]:
    """Dead, about 150 tall and 104 wide."""
    chance = Random(seed)
    limbs: tuple[tuple[Point, ...], ...] = (
        ((0, -4, 0, 12), (-2, 22, 0, 8.5), (4, 50, 0, 8), (-3, 78, 0, 6.5), (3, 104, 0, 4), (-5, 126, 0, 2.5),
         (0, 150, 0, 0.8)),
        ((3, 54, 0, 6), (20, 70, 3, 4.4), (26, 93, 3, 3.2), (39, 108, 0, 2.2), (40, 132, 0, 0.8)),
        ((-1, 68, 0, 5.5), (-19, 82, 2, 4), (-25, 102, 0, 3), (-37, 115, 0, 2), (-35, 138, 0, 0.8)),
        ((0, 42, 0, 4.5), (-18, 54, 5, 3), (-32, 54, 5, 2.2), (-43, 70, 5, 0.8)),
        ((2, 98, 0, 3.4), (14, 113, 0, 2.4), (15, 128, 0, 1.7), (23, 143, 0, 0.8)),
        ((19, 69, 3, 3), (34, 69, 3, 2), (44, 80, 3, 0.8)))
    roots = [bough((0, 18, 0, 6), (x * 0.5, 5, z / 2, 5), (x, 0, z, 1.6)) for x, z in ((-27, 3), (25, 4), (7, 18))]
    trunk = blend(1.5, bough(*limbs[0]), *roots) - ball(3, 38, 9, 3.4, 7, 6)
    parts = [Part(trunk.rough(0.6, 3), BARK), Part(ball(3, 38, 3.4, 3.4, 7, 1), HOLLOW)]
    parts += [Part(bough(*limb).rough(0.4, 3), BARK) for limb in limbs[1:]]
    for limb in limbs:
        for index, (x, y, z, radius) in enumerate(limb[-3:-1]):
            dx, dy = chance.uniform(8, 13) * (1 if index else -1) * (1 if x > 0 else -1), chance.uniform(10, 17)
            parts.append(Part(rod((x, y, z, radius * 0.6), (x + dx * 0.8, y + dy * 0.4, z, 1),
                                  (x + dx, y + dy, z, 0.6)), BARK))
    return parts


def tombstone() -> list[Part]:
    """42 wide and 52 tall."""
    arch = [(15 * np.cos(a), 36 + 16 * np.sin(a)) for a in np.linspace(0, np.pi, 9)]
    cuts = (block((0, 35, 5), (1.8, 10, 2.6), 0.3) | block((0, 38, 5), (7, 1.8, 2.6), 0.3) | ball(14, 48, 2, 5)
            | block((0, 19, 5), (9, 0.9, 2.2), 0.3) | block((0, 14, 5), (6, 0.9, 2.2), 0.3)
            | rod((12, 45, 4, 1), (9, 33, 4, 0.8), (13, 26, 4, 0.6)))
    stone = slab(4, 2, (-17, 2), (17, 2), (17, 34), *arch, (-17, 34)) - cuts
    carved = Finish(STONE, grain=lambda p: 0.05 * lumps(p, 2.6) + 0.1 - 0.3 * (cuts.distance(p) < 0.3))
    turf = Finish(ramp("101e1c 22422a 426e32 7a9e44"), grain=lambda p: 0.15 * lumps(p, 1.2))
    return [*posed([Part(stone, carved)], turn=(-14, 0, 3)), Part(block((0, 3, 0), (20, 4.5, 7), 1.5), ROCK),
            Part((ball(-13, 3, 6, 8, 7, 5) | ball(14, 0, 7, 7, 4, 3)).rough(1, 1.5), turf)]
