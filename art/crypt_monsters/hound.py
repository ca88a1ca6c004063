"""The grave hound: flayed, starved, and mostly jaw."""
from dataclasses import dataclass
from math import cos, pi, sin, tau

import numpy as np

from .anatomy import Kind
from .paint import PAINT
from .solids import (SIDES, WORLD, Array, Ints, Part, Point, ball, bend, mix, moved, place, spike, spot, squeeze, tube,
                     vec)


@dataclass(frozen=True)
class Pose:
    at: Point = (0, 0, 35)
    pitch: float = 0
    head: Point = (26, 0, 8)  # From the middle of the body.
    nod: float = 0.1
    shake: float = 0
    gape: float = 0.45
    fore: tuple[Point, Point] = ((17, -18, 0), (12, 18, 0))
    hind: tuple[Point, Point] = ((-27, -10, 0), (-20, 10, 0))
    beat: float = 0
    tail: float = 1  # How high it is carried.
    alive: bool = True


def pair(x: float, y: float, z: float) -> tuple[Point, Point]:
    return (x + 2, -y, z), (x - 2, y, z)


def idle(frame: int) -> list[Part]:
    return build(Pose((0, 0, 34), head=(26, 0, 7), gape=0.7, beat=2) if frame else Pose())


def walk(frame: int) -> list[Part]:
    """A gallop: the legs gather under the belly, then fling apart."""
    beat = tau * frame / 6

    def paw(x: float, y: float, phase: float) -> Point:
        return x + 16 * cos(beat + phase), y, 13 * max(0, 0.25 - sin(beat + phase))

    return build(Pose((0, 0, 35 + 3 * cos(beat + 0.5)), 0.13 * sin(beat), (27, 0, 6 + 2 * sin(beat)), 0.1,
                      0.08 * sin(beat), 0.6 + 0.25 * cos(beat), (paw(15, -16, 0.4), paw(15, 16, -0.5)),
                      (paw(-22, -10, pi + 0.3), paw(-22, 10, pi - 0.4)), beat, 0.6))


def attack(frame: int) -> list[Part]:
    return build((
        Pose((-4, 0, 29), 0.14, (25, 0, 5), 0.1, 0, 0.3, pair(14, 17, 0)),
        Pose((-7, 0, 33), -0.2, (23, 0, 10), -0.1, 0.1, 0.9, pair(13, 17, 3), beat=1),
        Pose((-3, 0, 43), -0.5, (25, 0, 5), 0, 0, 1.45, pair(25, 20, 33), pair(-25, 10, 0), 2, 1.2),
        Pose((5, 0, 39), -0.05, (28, 0, 4), 0.2, 0.15, 1.1, pair(39, 19, 16), pair(-29, 10, 4), 3, 0.6),
        Pose((5, 0, 32), 0.14, (27, 0, 6), 0.3, -0.35, 0, pair(25, 16, 0), pair(-21, 10, 2), 4),
        Pose((2, 0, 34), 0.05, (26, 0, 7), 0.15, 0.2, 0.25, pair(18, 14, 0), beat=5),
    )[frame])


def hurt(frame: int) -> list[Part]:
    if frame:
        return build(Pose((-3, 0, 33), -0.08, (23, 2, 10), -0.1, -0.25, 0.7, beat=3))
    return build(Pose((-6, 0, 35), -0.25, (21, 3, 12), -0.4, -0.5, 1, ((15, -17, 10), (10, 15, 0)), beat=2))


def die(frame: int) -> list[Part]:
    """It rears with a howl, and wheels as it falls so that the corpse lies across the view."""
    if frame == 0:
        return hurt(0)
    rear, fall = (1, 0.8, 0.4, 0.1, 0, 0, 0)[frame - 1], (0, 0.15, 0.45, 0.8, 1, 0.95, 1)[frame - 1]
    kick = (0, 0, 2, 5, 0, 5, 0)[frame - 1]
    pose = Pose((-4, 0, 35 + 6 * rear), -0.55 * rear, (24, -2 * fall, 8 - 6 * fall), -0.55 * rear + 0.2 * fall,
                0.9 * fall, 0.6 + 0.7 * rear, pair(17 + kick, 14 - 9 * fall, 27 * rear + 6 * fall),
                pair(-24 - kick, 10 - 5 * fall, 5 * fall), min(frame, 5), 1 - fall, frame < 6)
    topple = place((-8 * fall, 0, 35 - 26 * fall ** 1.5), 1.45 * fall, 0, -1.5 * fall) @ place((0, 0, -35))
    parts = moved(topple, build(pose))
    if frame >= 5:
        spread = 0.6 + 0.2 * (frame - 5)
        parts += ball(WORLD, "gore", (0, 6, 0), 20 * spread, 48 * spread, 1.2)
    return parts


def muscle(along: Array, around: Array) -> Ints:
    """Dark seams part the bundles, which pale into tendon."""
    seam = (np.sin(around * 4 + 0.5) > 0.75) & (along > 0.25)
    return np.where(along > 0.66, PAINT["sinew"], np.where(seam, PAINT["gore"], PAINT["flesh"]))


def build(pose: Pose) -> list[Part]:
    body = place(pose.at, pitch=pose.pitch)
    head = place(spot(body, pose.head), -0.3 * pose.shake, pose.nod - 0.42 * pose.gape, pose.shake, 1.17)
    head = head @ squeeze(1, 1.25, 1.05)  # It is mostly seen head-on, where the jaw must fill the view.
    parts = tube(body, "flesh", (-23, 0, 3, 6), (-14, 0, 5, 4), (-3, 0, 5, 6.5), (9, 0, 6, 9.5), sides=12)
    parts += ball(body, "gore", (3, 0, -1), 13, 8.2, 11) + ball(body, "flesh", (14, 0, -1), 6, 7.5, 9)
    parts += tube(body, muscle, (12, 0, 7, 8), (*mix((12, 0, 8), pose.head, 0.55), 6.5), (*pose.head, 6), sides=12)
    for x, z, tall in ((-23, 8, 4), (-17, 8, 5), (-11, 8.5, 6), (-5, 10.5, 8), (1, 12.5, 10), (7, 14.5, 11),
                       (13, 14, 9)):
        parts += spike(body, "bone", (x, 0, z), (x - tall * 0.55, 0, z + tall), 2)
    wag, high = sin(pose.beat), pose.tail
    parts += tube(body, "sinew", (-26, 0, 5, 2.6), (-35, 2 * wag, 5 + 2 * high, 1.7),
                  (-42, -3 * wag, 3 + 9 * high, 1.3), (-44 - 3 * (1 - high), -7 * wag, 1 + 19 * high, 0.5))
    for s, fore, hind in zip(SIDES, pose.fore, pose.hind):
        for x, deep in ((-8, 4), (-4, 8), (0, 10.5), (4, 12)):
            parts += tube(body, "bone", (x + 1, s * 4, 9, 1), (x - 0.5, s * (6.5 + deep / 5), 3, 1.15),
                          (x - 0.5, s * (5 + deep / 4), -deep * 0.55, 1.05), (x + 2, s * 2.5, -deep, 0.7), sides=6)
        parts += spike(body, "bone", (10, s * 12, 8), (5, s * 23, 17), 2.2)
        parts += leg(spot(body, (12, s * 11, 4)), vec(*fore), vec(-2, 0, 8), 16.5, (-1, s * 0.9, 0), 6)
        parts += leg(spot(body, (-22, s * 5.5, 2)), vec(*hind), vec(-6, 0, 12), 15, (1, s * 0.3, 0), 6.2)
    return parts + jaws(head, pose)


def leg(top: Array, foot: Array, hock: Array, length: float, knee_way: Point, girth: float) -> list[Part]:
    ankle = foot + hock
    knee = bend(top, ankle, length, knee_way)
    parts = tube(WORLD, muscle, (*top, girth * 0.9), (*mix(top, knee, 0.35), girth * 0.9), (*knee, 2.6), sides=16)
    parts += tube(WORLD, "flesh", (*knee, 2.8), (*mix(knee, ankle, 0.35), 2.8), (*ankle, 1.7))
    parts += tube(WORLD, "sinew", (*ankle, 2.1), (*(foot + (0, 0, 3)), 1.7)) + ball(WORLD, "bone", knee, 2.9)
    parts += ball(place(foot), "flesh", (1, 0, 2.4), 3.8, 3.5, 2.4)
    for yaw in (-0.7, 0, 0.7):
        parts += tube(place(foot, yaw), "tooth", (3, 0, 2.8, 1.2), (6.5, 0, 2.5, 0.9), (8.6, 0, 0.3, 0.25), sides=6)
    return parts


def jaws(m: Array, pose: Pose) -> list[Part]:
    jaw = m @ place((-1, 0, -3.5), pitch=0.1 + 0.85 * pose.gape)
    parts = ball(m, "flesh", (0, 0, 1.5), 8, 8.6, 6.6) + ball(m, "flesh", (11, 0, 0), 9.5, 6.2, 3.4)
    parts += tube(m, "bone", (1, 0, 7, 1.6), (8, 0, 3.6, 1.2), (17, 0, 1.6, 1.3))
    parts += ball(m, "void", (19.2, 0, 1), 1.6, 2.3, 1.3) + ball(m, "void", (3.5, 0, -4.5), 5, 6, 4.5)
    parts += ball(m, "gore", (11, 0, -1.7), 8.4, 5.4, 2) + ball(jaw, "void", (10, 0, -0.8), 9, 5.4, 1.5)
    parts += ball(jaw, "flesh", (9.5, 0, -2.4), 11, 6.4, 2.6)
    parts += tube(jaw, "rag", (4, 0, 0.5, 2), (10, 0, 1.3, 1.9), (15, sin(pose.beat), 0.8, 1.2))
    for s in SIDES:
        parts += ball(m, "void", (5.4, s * 5, 3.8), 2.8, 2.9, 2.3)
        if pose.alive:
            parts += tube(m, "amber", (8.2, s * 3.8, 3.9, 1), (6.2, s * 6.6, 4.8, 1.4))
        parts += tube(m, "gore", (8.2, s * 1.8, 4.8, 0.9), (5.5, s * 5.6, 7.2, 1.2), (1, s * 8, 7.3, 0.9))
        parts += tube(m, "flesh", (-2, s * 6, 5, 2.8), (-5, s * 9, 10, 2), (-9, s * 10.5, 15.5, 0.3))
        parts += tube(WORLD, "sinew", (*spot(m, (2, s * 7.6, 0)), 2), (*spot(jaw, (5, s * 6, -1.5)), 1.5))
        for x, y, long in ((7.5, 5.6, 3), (11.5, 5.5, 3.6), (16, 4.6, 7.5), (19, 1.6, 3.2)):
            parts += spike(m, "tooth", (x, s * y, -1.6), (x + 0.3, s * y, -2 - long), 0.75 + long / 10)
        for x, y, long in ((9.5, 5.7, 2.6), (13.5, 5.4, 3.2), (18, 3.3, 5.5)):
            parts += spike(jaw, "tooth", (x, s * y, -1.2), (x + 0.8, s * y * 1.05, long), 0.7 + long / 10)
    return parts


KIND = Kind((128, 96), (64, 90), (idle, walk, attack, hurt, die))
