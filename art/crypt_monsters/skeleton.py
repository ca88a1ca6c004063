"""The skeleton: a warrior with a rusty sword, a round shield and a dented helm."""
from dataclasses import dataclass, replace
from math import cos, pi, sin, tau

import numpy as np

from .anatomy import Kind, bone, hand, ribs, skull
from .paint import HOLE, PAINT
from .solids import (SIDES, WORLD, Array, Ints, Part, Point, aim, ball, bend, cloth, dropped, lathe, mix, place, spike,
                     spot, squeeze, surface, tube, unit, vec)


@dataclass(frozen=True)
class Pose:
    hips: Point = (0, 0, 47)
    lean: float = 0.16
    twist: float = 0
    nod: float = 0
    gape: float = 0.15
    grip: Point = (16, -25, 55)  # The sword hand.
    blade: Point = (0.3, -0.6, 1)
    guard: Point = (15, 17, 56)  # The shield hand.
    ward: float = 0.25  # How far the shield is turned aside.
    feet: tuple[Point, Point] = ((-8, -11, 0), (8, 10, 0))
    beat: float = 0
    alive: bool = True


def idle(frame: int) -> list[Part]:
    return build(Pose(hips=(0, 0, 45.5), gape=0.5, grip=(16, -25, 53), guard=(15, 17, 55), beat=2) if frame else Pose())


def walk(frame: int) -> list[Part]:
    beat = tau * frame / 6
    right, left = ((s * 15 * cos(beat), s * 8, 9 * max(0, -s * sin(beat))) for s in SIDES)
    bob = 1.2 - 2 * cos(2 * beat)
    return build(Pose((0, -2 * sin(beat), 45.5 + bob), 0.22, -0.2 * cos(beat), 0, 0.35 + 0.25 * sin(beat),
                      (16 + 5 * cos(beat), -25, 56 + bob + 2 * cos(beat)), (0.3 + 0.12 * sin(beat), -0.6, 1),
                      (16 - 4 * cos(beat), 17, 55 + bob), feet=(right, left), beat=beat))


def attack(frame: int) -> list[Part]:
    back, lunge = ((-12, -12, 0), (10, 10, 0)), ((-14, -13, 0), (19, 12, 0))
    return build((
        Pose((-1, 0, 46), 0.05, -0.25, 0, 0.4, (6, -26, 74), (-0.1, -0.3, 1), feet=back),
        Pose((-3, 0, 47), -0.08, -0.5, -0.1, 0.7, (-5, -25, 91), (-0.8, 0.35, 0.65), (16, 14, 60), feet=back),
        Pose((-4, 0, 47), -0.18, -0.65, -0.15, 1, (-9, -24, 101), (-0.6, 0.85, 0.42), (15, 13, 63), feet=back),
        Pose((5, 0, 41), 0.42, 0.45, 0, 1.1, (32, 1, 52), (0.5, 0.8, -0.4), (2, 26, 54), 0.9, lunge, 2),
        Pose((5, 0, 40), 0.5, 0.65, 0.1, 0.7, (27, 8, 43), (0.3, 0.7, -0.7), (-2, 26, 55), 1.1, lunge, 3),
        Pose((2, 0, 45), 0.28, 0.15, 0, 0.3, (21, -15, 51), (0.6, -0.35, 0.7), (11, 20, 55), 0.5, beat=4),
    )[frame]) + (swish() if frame == 3 else [])


def swish() -> list[Part]:
    """The blade's trail, from over the right shoulder to where it lands."""
    share = np.linspace(0, 1, 20)[:, None, None]
    out = unit(vec(0.2, -0.85, 0.8) * (1 - share) ** 2 + vec(1.1, -1, -0.35) * 2 * share * (1 - share)
               + vec(0.75, 0.55, -0.5) * share ** 2)
    return surface(WORLD, "swish", vec(10, 0, 62) + out * 49
                   + vec(0, 4, 9) * np.linspace(0, 1, 3)[:, None] * np.sin(share ** 1.5 * 2.6))


STRUCK = Pose((-5, 0, 46), -0.3, -0.3, -0.45, 1.1, (3, -29, 64), (0.1, -0.55, 1), (6, 26, 66), 0.8,
              ((-12, -11, 0), (9, 10, 3)), 2)


def hurt(frame: int) -> list[Part]:
    return build(Pose((-3, 0, 45), -0.06, -0.15, -0.2, 0.7, (8, -26, 58), (0.3, -0.4, 1), (11, 21, 60), 0.5, beat=3)
                 if frame else STRUCK)


# Where each piece comes to rest, how it turns on the way, and the frame on which it starts to fall.
HEAP = {"leg-1": ((0, -20, 0), (0.3, 0, 1.5), 1), "leg1": ((-4, 20, 0), (-0.3, 0, -1.5), 1),
        "hips": ((-5, 6, 0), (0, 1.3, 0.3), 1.3), "chest": ((-3, -7, 0), (0.3, -0.7, 1.2), 1.7),
        "arm-1": ((10, -20, 0), (1, 0, 1.2), 1.4), "arm1": ((9, 18, 0), (-1, 0, -1.3), 1.6),
        "sword": ((15, -22, 1), (0.4, 0, 0.98), 0.6), "shield": ((-2, 29, 1), (-0.8, -1.15, 0), 0.9),
        "skull": ((13, 5, 0), (0.1, 0.25, -0.25), 2.6), "helm": ((3, -37, 0), (0.2, 0.5, 0.7), 2.9)}


def die(frame: int) -> list[Part]:
    """The spell that binds it breaks: the bones fly apart and clatter down, the skull last."""
    pose = replace(STRUCK, gape=1.3, nod=-0.6, hips=(-5, 0, 42), alive=frame < 7) if frame else STRUCK
    parts = []
    for name, piece in pieces(pose).items():
        to, turn, start = HEAP[name]
        parts += dropped(piece, (frame - start + 0.4) / 3.8, to, turn) if frame else piece
    return parts


def build(pose: Pose) -> list[Part]:
    return [part for piece in pieces(pose).values() for part in piece]


def pieces(pose: Pose) -> dict[str, list[Part]]:
    hips = place(pose.hips, pose.twist * 0.3)
    chest = place(pose.hips, pitch=pose.lean) @ place((0, 0, 30), pose.twist)
    head = place(spot(chest, (3, 0, 12)), pose.twist * 0.2, pose.nod + 0.06, 0.07 * sin(pose.beat), 1.2)
    found = {"skull": skull(head, "bone", "red" if pose.alive else None, pose.gape), "helm": helm(head),
             "hips": girdle(hips, pose.beat), "chest": ribs(chest @ place(size=1.08), "bone"),
             "sword": sword(aim(pose.grip, pose.blade, (-0.35, -1, 0))),
             "shield": shield(place(pose.guard, pose.ward, 0.05) @ place((4, 0, 0), pitch=pi / 2))}
    for z in (-28, -24.5, -21, 2, 5):
        found["chest"] += ball(chest, "bone", (-2, 0, z), 2.5, 2.5, 1.6)
    for s, wrist, foot in zip(SIDES, (vec(*pose.grip), vec(*pose.guard)), pose.feet):
        shoulder, hip, ankle = spot(chest, (0, s * 13.5, -1.5)), spot(hips, (0, s * 6, -2)), vec(*foot) + (0, 0, 4)
        elbow, knee = bend(shoulder, wrist, 15.5, (-0.6, s, -0.7)), bend(hip, ankle, 22.3, (1, s * 0.35, 0))
        found["chest"] += tube(chest, "bone", (5, 0, 0, 1.2), (1, s * 12, 0.5, 1.4))
        found["chest"] += ball(chest, "bone", (-5.5, s * 7, -4.5), 1.4, 3.6, 4.6)
        arm = bone("bone", shoulder, elbow, 1.9) + bone("bone", elbow, wrist, 1.6)
        found[f"arm{s}"] = arm + hand("bone", wrist - unit(wrist - elbow) * 2, wrist - elbow, 0, 1.15)
        leg = bone("bone", hip, knee, 2.2) + bone("bone", knee, ankle, 1.9)
        for toe in (-1, 0, 1):
            leg += tube(place(ankle, s * 0.3 + toe * 0.33), "bone", (-1.5, 0, -1.5, 2), (5, 0, -1.8, 1.3),
                        (9.5, 0, -3, 0.8))
        found[f"leg{s}"] = leg
        plate = chest @ place((0, s * 13.5, -1.5), roll=-s * 0.5)
        found["chest"] += lathe(plate, corroded, (0.1, 4.6), (3, 4), (5.2, 2), (6, -0.5), (6.4, -1.5))
        found["chest"] += spike(plate, "steel", (0, 0, 4), (0, s, 10), 1.6)
    return found


def corroded(along: Array, around: Array) -> Ints:
    return np.where(np.sin(along * 9 + around * 2) + np.sin(around * 3 - along * 5) > 0.9,
                    PAINT["rust"], PAINT["steel"])


def helm(m: Array) -> list[Part]:
    """Tipped back clear of the eyes, with a dent and one horn snapped."""
    m = m @ place((-0.6, 0, 4.4), pitch=-0.2, roll=0.08)
    dome, = lathe(WORLD, corroded, *[(8 * sin(arc), 7 * cos(arc)) for arc in np.linspace(0.02, pi / 2, 9)], sides=20)
    dent = np.exp(-((dome.points - (4.5, 4, 4.5)) ** 2).sum(axis=-1, keepdims=True) / 9)
    parts = surface(m, corroded, dome.points * (1 - 0.3 * dent))
    parts += lathe(m, "steel", (7.9, 1.4), (8.7, 1), (8.7, -0.2), (8, -0.6))
    parts += tube(m, "steel", (8.3, 0, 0, 0.9), (6, 0, 5, 0.9), (0, 0, 7.3, 1), (-7, 0, 4, 0.8))
    parts += tube(m, "bone", (0, -7, 2.5, 2.2), (1, -11.5, 4, 1.7), (3, -13, 8, 1.1), (4, -11.5, 11.5, 0.25))
    return parts + tube(m, "bone", (0, 7, 2.5, 2.2), (1, 11, 3.8, 1.7), (1.6, 12, 5.6, 1.3))


def girdle(m: Array, beat: float) -> list[Part]:
    def flaps(along: Array, around: Array) -> Ints:
        return np.where(np.abs(np.sin(around)) > 1.25 - 0.75 * along, HOLE, PAINT["rag"])

    parts = cloth(m, flaps, (0, 0, 1, 6, 8.5), (0.5, 0, -8, 8, 10), (-1, 1.5 * sin(beat), -23, 9, 9.5),
                  tatters=0.35, wave=beat)
    parts += lathe(m @ squeeze(0.76, 1, 1), "wood", (8, 3), (9.4, 2.4), (9.6, -0.6), (8.5, -1))
    for s in SIDES:
        parts += ball(m, "bone", (-1, s * 5.5, 3), 3.6, 3.4, 3)
    return parts + ball(m, "gold", (7.2, 0, 0.8), 1.2, 2.3, 2.3)


def sword(m: Array) -> list[Part]:
    def stained(along: Array, around: Array) -> Ints:
        blotches = np.sin(along * 23) * np.cos(around * 2 + along * 9) + 0.5 * np.cos(around + along * 5)
        return np.where(blotches > 1.7 * along - 0.6, PAINT["rust"], PAINT["blade"])

    notched = [(3.7 - 1.2 * (z in (18, 28)), z) for z in range(4, 34, 2)]
    parts = lathe(m @ squeeze(1, 0.4, 1), stained, *notched, (2.6, 35), (0.1, 41), sides=8)
    parts += tube(m, "wood", (0, 0, -4, 1.3), (0, 0, 4, 1.3)) + ball(m, "gold", (0, 0, -5), 2)
    return parts + tube(m, "gold", (-7, 0, 5.5, 1), (-3, 0, 3.8, 1.4), (3, 0, 3.8, 1.4), (7, 0, 5.5, 1))


def shield(m: Array) -> list[Part]:
    def quartered(along: Array, around: Array) -> Ints:
        return np.where(np.sin(4 * around + 2 * along) > 0, PAINT["rag"], PAINT["wood"])

    parts = lathe(m, quartered, *[(r, 3 - r * r / 60) for r in np.linspace(0.1, 13, 6)], sides=48)
    parts += lathe(m, "wood", (0.1, -0.4), (13, -0.4))
    parts += lathe(m, corroded, (12, 0.4), (12.4, 1.7), (13.8, 1.5), (14.4, 0), (13, -1), sides=24)
    parts += ball(m, "steel", (0, 0, 2.6), 4.2, 4.2, 3) + spike(m, "steel", (0, 0, 5), (0, 0, 10), 1.6)
    for i in range(8):
        parts += ball(m, "gold", mix((0, 0, 2), (cos(i * pi / 4), sin(i * pi / 4), 2), 13), 1)
    return parts


KIND = Kind((128, 128), (64, 122), (idle, walk, attack, hurt, die))
