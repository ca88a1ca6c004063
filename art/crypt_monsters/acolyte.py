"""The acolyte: a hooded cultist in purple and gold, who throws green fire."""
from dataclasses import dataclass
from math import cos, pi, sin, tau

import numpy as np

from .anatomy import Kind, hand
from .paint import PAINT
from .robes import hemmed, sleeve
from .solids import (SIDES, WORLD, Array, Ints, Part, Point, ball, cloth, flame, lathe, place, spike, spot,
                     squeeze, surface, tube, vec)


@dataclass(frozen=True)
class Pose:
    waist: Point = (0, 0, 52)
    lean: float = 0.1
    twist: float = 0
    nod: float = 0.05
    right: Point = (16, -22, 60)
    left: Point = (14, 19, 52)
    fire: float = 4  # The radius of the flame in the right hand.
    gape: float = 0.2
    stride: float = 0  # How far the left foot is ahead.
    beat: float = 0
    slump: float = 0  # 1 when the robe lies empty.
    tilt: float = 0
    lift: float = 0  # Of the right foot, or if negative the left.


def idle(frame: int) -> list[Part]:
    return build(Pose((0, 0, 51), right=(16, -22, 61), left=(14, 19, 51), fire=4.6, beat=1.5) if frame else Pose())


def walk(frame: int) -> list[Part]:
    beat = tau * frame / 6
    return build(Pose((1, -2 * sin(beat), 51.5 - 1.3 * cos(2 * beat)), 0.17, -0.16 * cos(beat),
                      right=(18 + 3 * cos(beat), -21, 60 + sin(beat)), left=(11 - 9 * cos(beat), 19, 50),
                      stride=13 * cos(beat), beat=beat, tilt=0.04 * sin(beat), lift=6 * sin(beat)))


def attack(frame: int) -> list[Part]:
    return build((
        Pose((-1, 0, 52), 0, -0.2, 0, (10, -27, 73), (18, 12, 62), 5.5, 0.4, 4, 0),
        Pose((-3, 0, 53), -0.1, -0.45, -0.1, (-3, -28, 87), (22, 12, 70), 7.5, 0.7, 8, 1),
        Pose((-4, 0, 53), -0.2, -0.6, -0.15, (-11, -24, 91), (22, 14, 75), 9, 1, 10, 2),
        Pose((5, 0, 48), 0.35, 0.5, 0.05, (39, -11, 52), (-3, 25, 56), 10, 1, -12, 3),
        Pose((5, 0, 48), 0.38, 0.55, 0.1, (36, -1, 54), (-4, 24, 54), 0, 0.6, -12, 4),
        Pose((2, 0, 51), 0.2, 0.2, 0.05, (23, -16, 56), (8, 21, 52), 2, 0.3, -5, 5),
    )[frame])


def hurt(frame: int) -> list[Part]:
    if frame:
        return build(Pose((-3, 0, 50), -0.05, 0.15, -0.1, (11, -25, 62), (11, 6, 63), 2.5, 0.7, 4, 3, tilt=-0.06))
    return build(Pose((-5, 0, 51), -0.3, 0.3, -0.4, (5, -30, 73), (6, 26, 70), 0, 1.2, 8, 2, tilt=-0.14))


def die(frame: int) -> list[Part]:
    """Its own fire eats it, and the robe sinks empty."""
    if frame == 0:
        return hurt(0)
    slump, blaze = (0, 0.12, 0.35, 0.62, 0.86, 1, 1)[frame - 1], (4, 7, 9, 8, 6, 3, 0)[frame - 1]
    reach = (90, 86, 66, 38, 14, 5, 5)[frame - 1]
    pose = Pose((-4, 0, 52 - 45 * slump), -0.3 + 0.9 * slump, 0, -0.55 + 0.75 * slump,
                (3 + 10 * slump, -26 - 4 * slump, reach), (5 + 8 * slump, 25 + 3 * slump, reach * 0.9), 0,
                1.3 - slump, 0, min(frame, 6), slump, 0.12 * slump)
    parts = build(pose)
    for i, (x, y, z) in enumerate(((9, 1, 68), (5, -14, 46), (7, 14, 54), (-8, 5, 84))):
        parts += flame((x + 6 * slump, y, 6 + z * (1 - slump)), "hex", blaze * (1 - 0.1 * i), frame + i, 1.35)
    return parts


def vestment(along: Array, around: Array) -> Ints:
    """A dark panel down the front between gold bands, and a gold hem."""
    off = np.abs(around)
    gold = ((along > 0.86) & (along < 0.95)) | ((off > 0.27) & (off < 0.5))
    gold |= np.abs((pi - off) * 1.6 + np.abs(along - 0.42) * 4 - 0.75) < 0.17  # A lozenge on the back.
    return np.where(gold, PAINT["gold"], np.where(off < 0.3, PAINT["plum"], PAINT["purple"]))


def build(pose: Pose) -> list[Part]:
    x, y, z = pose.waist
    flat, step = 1 - 0.72 * pose.slump, abs(pose.stride)
    trunk = place(pose.waist, 0, pose.lean, pose.tilt) @ place(yaw=pose.twist) @ squeeze(1, 1, flat)
    parts = cloth(WORLD, vestment, (x, y, z + 2, 7, 9),
                  (x * 0.6, y / 2, z * 0.55, 10.5 + step / 4, 13 + 8 * pose.slump),
                  (-2, -y, 2.5 * (1 - pose.slump), 14 + step / 3, 17 + 11 * pose.slump),
                  folds=0.14 + 0.03 * pose.slump, wave=pose.beat)
    parts += cloth(trunk, "purple", (0, 0, 26, 4, 6), (0, 0, 18, 8, 11.5), (0, 0, -1, 7, 9), folds=0.06)
    parts += cloth(trunk, hemmed("plum", "gold", 0.85), (0, 0, 30, 4, 5), (0, 0, 25, 8, 14.5), (0, 0, 14, 10, 18),
                   folds=0.03, tatters=0.18)
    parts += lathe(trunk @ squeeze(0.8, 1, 1), "gold", (9, 2.5), (10.4, 1.5), (10.4, -0.5), (9, -1.5))
    parts += ball(trunk, "gold", (9.6, 0, 12), 1.5, 4, 4.4) + ball(trunk, "hex", (10.8, 0, 12), 1.3, 1.8, 2.3)
    for s, wrist in zip(SIDES, (vec(*pose.right), vec(*pose.left))):
        parts += tube(trunk, "gold", (0, s * 12, 24, 3), (0, s * 18, 26, 1.9), (-1, s * 21.5, 32, 0.3))
        arm, way = sleeve(spot(trunk, (0, s * 12.5, 20)), wrist, s, "purple", "gold", 9 * (1 - pose.slump))
        parts += arm + hand("skin", wrist - way * 1.5, way + (0, 0, 0.3 * flat), 1, 1.15)
        if s < 0:
            parts += flame(wrist + way * 5 + (1, 0, 3 + pose.fire * 0.3), "hex", pose.fire, pose.beat, 0.95)
        shoe = place((s * pose.stride, s * 7, max(0, -s * pose.lift)))
        parts += tube(shoe, "wood", (0, 0, 3, 3.2), (7, s, 2.6, 2.8), (13, s, 2, 0.8))
    head = place(spot(trunk, (3 + 5 * pose.slump, 0, 34)), pose.twist * 0.25, pose.nod, 3 * pose.tilt, 1.08)
    return parts + hood(head @ squeeze(1, 1, 1 - 0.25 * pose.slump)) + (face(head, pose.gape) if flat > 0.45 else [])


# From the opening back to the drooping point: x, z, half the width and height, and how far the top rises and juts.
COWL = ((4.5, -1, 6.8, 8, 1, 5), (5.3, -1, 7.8, 9, 2, 5), (4.1, -1, 8.6, 9.7, 3, 4), (1.5, -0.5, 9.2, 10, 3.5, 1),
        (-2.5, 0, 8.8, 9.6, 3, 0), (-6, 0.5, 6.4, 7.4, 3, -1), (-10, 2.5, 3, 4, 2, -1), (-17, -1, 0.1, 0.1, 0, 0))


def hood(m: Array) -> list[Part]:
    around = np.linspace(-pi, pi, 33)
    peak = np.exp(-np.abs(around) * 2.6)
    rings = [np.stack([x + jut * peak + 2 * np.cos(around) ** 2, wide * np.sin(around) * (1 - 0.16 * np.cos(around)),
                       z + tall * np.cos(around) + rise * peak], axis=-1) for x, z, wide, tall, rise, jut in COWL]
    parts = surface(m, lambda along, _: np.where(along < 0.25, PAINT["gold"], PAINT["purple"]), np.array(rings))
    return parts + ball(m, "void", (2, 0, -0.3), 4.2, 7.6, 9)


def face(m: Array, gape: float) -> list[Part]:
    """A beaked mask of bone, with the eyes burning over it and the fangs bared under it."""
    parts = tube(m, "bone", (6, 0, 1, 0.9), (7.6, 0, -2, 1.4), (10.5, 0, -6, 0.3))
    for s in SIDES:
        parts += tube(m, "hex", (7, s * 2.1, 1.1, 0.9), (6, s * 4.5, 2.5, 1.2))
        parts += tube(m, "bone", (6.8, s, -2, 1), (5.8, s * 3.4, -1.6, 0.9), (4.4, s * 5.6, -0.2, 0.6))
        parts += spike(m, "tooth", (6, s * 2.8, -2.5), (6.4, s * 2.3, -6 - 2 * gape), 0.75)
    return parts


KIND = Kind((128, 128), (64, 122), (idle, walk, attack, hurt, die))
