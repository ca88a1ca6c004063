"""The weapons in the player's hand. The origin is the aim point, and the eye looks at it."""
from dataclasses import dataclass
from typing import Sequence

import numpy as np

from cavern.land.pixels import Field
from pen import Point

from . import models
from .effects import burst, smoke
from .flat import FIRE, ICE, Flat, ramp
from .models import BRASS, STEEL
from .solids import ball, blend, block, column, hoop, lathe, length, lumps, rod
from .studio import Finish, Lamp, Part, posed, render, turning

SIZE, AIM, EYE = (240, 160), (120, 25), 280
HIDE = ramp("100a10 2e2022 523c38 866858 d0b498", 14)
GLOVE = Finish(HIDE, 0.3, grain=lambda p: 0.025 * lumps(p, 1.8))
BRACER = Finish(ramp("1c0a0c 4a1c14 80381c b46430 f0c088"), 0.2,
                grain=lambda p: -0.08 - 0.2 * (np.cos(np.arctan2(p[0], p[2]) * 12) < -0.85))
PLATE = Finish(ramp("10121e 2c3450 5c6c90 a8bcd8 ffffff"), 0.5, 0.7)
SLEEVE = Finish(ramp("0a1420 14343e 225c60 489088"), 0.05)
WRIST = (8, -7, 25)


@dataclass(frozen=True)
class Hold:
    at: Point  # Of the fist.
    turn: Point
    forearm: Point  # The way from the wrist to the elbow.

    def find(self, point: Point) -> Point:
        return tuple((turning(*self.turn) @ column(point) + column(self.at))[:, 0])

    def pixel(self, point: Point) -> tuple[float, float]:
        x, y, z = self.find(point)
        return AIM[0] + x * EYE / (EYE - z), AIM[1] - y * EYE / (EYE - z)


def seams(p: Field) -> Field:
    """Stitches round the root of the thumb, and creases at its joint."""
    root, joint = length(p - column((-11, 14, 4))) - 18, length(p - column((-14, 10, -4))) - 11
    stitches = (np.abs(root - 1.6) < 0.6) & (np.sin((p[0] + p[1]) * 1.7) > 0)
    return np.asarray(0.025 * lumps(p, 1.8) + 0.3 * stitches - 0.2 * (np.abs(root) < 0.6)
                      - 0.15 * (np.abs(np.abs(joint) - 1.3) < 0.45))


def fist(trigger: bool) -> list[Part]:
    """A right hand round the Y axis."""
    parts = []
    for index, (y, size) in enumerate(((11, 4.9), (2, 5), (-7, 4.8), (-15.4, 4.2))):
        reach = 13 * (trigger and not index)
        joints = ((12, y, -7, size + 0.9), (2, y, -13 - reach, size + 0.3), (-9, y - 0.6, -8 - reach, size),
                  (-10.5, y - 1.4, 2 - reach, size - 0.6))
        parts += [Part(rod(*joints), GLOVE), Part(ball(16, y, -9.5, 2.6), STEEL)]
    palm = blend(2, block((12, -2, 5), (6, 17, 14), 6), rod((8, -4, 14, 11), (*WRIST, 11)),
                 rod((3, 0, 18, 8.5), (-5, 11, 14, 6.6)))
    thumb = rod((-4, 10, 15, 6.6), (-11, 14, 6, 5.6), (-14, 10.5, -4, 4.5))
    glove = blend(0.8, palm, thumb).rough(0.25, 2.6)
    return [*parts, Part(glove, Finish(HIDE, GLOVE.gloss, grain=seams))]


def forearm() -> list[Part]:
    """From the wrist, up Y."""
    cuff = lathe((11.5, 0), (13, 10), (18, 30), (19, 33)).dented(lambda p: 0.5 * lumps(p * column((1, 2, 1)), 5))
    sleeve = rod((0, 34, 0, 15), (0, 130, 0, 21)).dented(lambda p: 1.3 * lumps(p * column((0.5, 1.4, 0.5)), 4))
    rivets = [Part(ball(16.2 * np.cos(a), 24, 16.2 * np.sin(a), 1.9), BRASS) for a in np.arange(12) * np.pi / 6]
    return [Part(cuff, BRACER), Part(lathe((12.6, 1), (14.4, 9)), PLATE),
            Part(hoop(33, 18.4, 1.7) | hoop(10, 13.6, 1.3), BRASS),
            Part(sleeve, SLEEVE), *rivets]


def held(weapon: Sequence[Part], hold: Hold, lamps: Sequence[Lamp] = (), trigger: bool = False) -> Flat:
    x, y, z = hold.forearm
    turn = 0, -np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(-x, y))
    parts = [*posed([*weapon, *fist(trigger)], hold.at, hold.turn), *posed(forearm(), hold.find(WRIST), turn)]
    return render(parts, SIZE, AIM, EYE, lamps).ink()


SWING = (Hold((58, -113, -6), (42, 19, 4), (0.3, -0.75, 0.55)),
         Hold((56, -112, -12), (45, 15, -13), (0.2, -0.85, 0.45)),
         Hold((42, -106, -18), (45, 14, -30), (0, -0.9, 0.4)),
         Hold((50, -84, -14), (36, 12, 59), (0.22, -0.8, 0.5)),
         Hold((16, -104, -12), (34, 24, 88), (0.65, -0.6, 0.45)),
         Hold((22, -128, -10), (35, 26, 64), (0.7, -0.6, 0.4)),
         Hold((48, -122, -8), (40, 22, 24), (0.45, -0.7, 0.5)))


def streak(c: Flat, start: float, end: float, strength: float) -> None:
    """The air that the blade has crossed, between two angles about the elbow, in degrees from the right."""
    u, v = (c.x - 150) / 1.06, 140 - c.y
    age = (np.degrees(np.arctan2(v, u)) - start) / (end - start)
    depth = (135 - np.hypot(u, v)) / (1 + 52 * np.clip(age, 0, 1) ** 1.5)
    opacity = (0.3 + 0.7 * age) * (1 - depth) + 0.1 * np.sin(np.hypot(u, v) * 0.9) + 0.35 * (depth < 0.12)
    c.paint((age > 0) & (age < 1) & (depth > 0) & (depth < 1), ICE, 1.05 - depth * 0.5,
            np.round(opacity * strength * 8) / 8)


def sword(frame: int) -> Flat:
    c = Flat(SIZE)
    if frame in (3, 4):
        streak(c, *((56, 131, 1), (108, 167, 0.55))[frame - 3])
    c.image.alpha_composite(held(posed(models.sword(), turn=(-46, 0, 0), scale=0.92), SWING[frame]).image)
    return c


def pistol(frame: int) -> Flat:
    kick = (0, 0.25, 1, 0.7, 0.35, 0.1)[frame]
    hold = Hold((46 + 3 * kick, -94 + 1 * kick, 56 + 8 * kick), (21 - 2 * kick, -3 - 16 * kick, -5 - 4 * kick),
                (0.1, -0.75, 0.65))
    c, muzzle = Flat(SIZE), (0, 30, -136)
    x, y = hold.pixel(muzzle)
    if frame == 1:
        burst(c, x - 4, y - 10, 42, 3)
    if frame > 1:
        age = (frame - 2) / 3
        for index, (dx, dy, size) in enumerate(((-12, -6, 11), (12, -12, 9), (-2, -17, 13))):
            smoke(c, 128 + dx * (1 + age * 0.6), 62 + dy - age * 20, size * (1 + age * 0.3), 0.8 - age * 0.58, index)
    lamps = [Lamp(hold.find((-8, 58, -100)), "#ffb050", 60, 1.8 if frame == 1 else 0.5)] if frame in (1, 2) else []
    c.image.alpha_composite(held(models.pistol(frame in (0, 5)), hold, lamps, True).image)
    if frame == 1:
        burst(c, *hold.pixel((-12, 36, -38)), 12, 5)
    if frame in (2, 3):
        x, y = hold.pixel((-14, 40, -38))
        smoke(c, x - 2 * frame, y - 3 * frame, 3 + frame * 1.5, 1 - frame * 0.2, 7)
    return c


CAST = ((Hold((54, -116, 8), (48, 12, 3), (0.3, -0.8, 0.5)), 0),
        (Hold((53, -112, 14), (48, 7, -1), (0.25, -0.8, 0.5)), 0.5),
        (Hold((51, -108, 20), (48, 3, -4), (0.2, -0.8, 0.45)), 1),
        (Hold((44, -110, -14), (40, 28, 24), (0.35, -0.7, 0.6)), 1.3),
        (Hold((46, -112, -8), (43, 23, 17), (0.35, -0.7, 0.55)), 0.3),
        (Hold((51, -114, 2), (46, 17, 8), (0.3, -0.75, 0.5)), -0.15))


def staff(frame: int) -> Flat:
    (hold, heat), c = CAST[frame], Flat(SIZE)
    x, y = hold.pixel((0, 79, 0))
    c.halo(x, y, 32 + 11 * heat, "#ff7010", 0.75 + 0.2 * heat)
    if frame == 3:
        burst(c, x - 8, y - 2, 50, 8)
    if frame in (1, 2):
        c.flame(x, y + 8, 20 + 10 * heat, 42 + 12 * heat, frame * 0.4)
    lamp = Lamp(hold.find((-4, 76, 6)), "#ff7020", 22 + 16 * heat, 1.3 + heat * 0.4)
    c.image.alpha_composite(held(posed(models.staff(90, heat), turn=(-48, 0, 0), scale=1.15), hold, [lamp]).image)
    if heat > 0:
        c.halo(x, y, 22, "#ffe080", 0.5 * heat)
        for index in range(9):
            angle, far = index * 2.4 + frame, 20 + index * 2
            c.paint(c.disc(x + far * np.cos(angle), y + far * np.sin(angle), 1.1) < 0, FIRE, 0.5 + index % 3 * 0.15)
    return c
