"""The lich: a crowned, floating, skeletal king in tattered robes, with a staff."""
from dataclasses import dataclass
from math import cos, sin, tau

import numpy as np

from .anatomy import Kind, hand, ribs, skull
from .paint import HOLE, PAINT
from .robes import hemmed, sleeve
from .solids import (SIDES, WORLD, Array, Ints, Part, Point, aim, ball, cloth, dropped, flame, lathe, mix, moved,
                     place, spike, spot, squeeze, tube, vec)


@dataclass(frozen=True)
class Pose:
    at: Point = (0, 0, 58)  # The waist.
    lean: float = 0.06
    twist: float = 0
    nod: float = 0.08
    gape: float = 0.2
    grip: Point = (17, -35, 62)
    staff: Point = (0.16, -0.16, 1)
    claw: Point = (15, 30, 66)
    orb: float = 4  # The radius of the staff's flame.
    spell: float = 0  # That of the flame in the free hand.
    trail: float = 3  # How far the hems stream behind.
    beat: float = 0
    slump: float = 0  # 1 when the robes lie empty.


def idle(frame: int) -> list[Part]:
    return build(Pose((0, 0, 60), gape=0.45, grip=(17, -35, 63), claw=(15, 31, 69), beat=2) if frame else Pose())


def walk(frame: int) -> list[Part]:
    beat = tau * frame / 6
    bob = 2 * sin(beat)
    return build(Pose((2, 0, 59 + bob), 0.2, 0.08 * cos(beat), 0.08, 0.35 + 0.2 * cos(beat), (24, -34, 63 + bob),
                      (0.26, -0.18, 1), (22 + 3 * cos(beat), 27, 67 + bob), trail=15 + 3 * cos(beat), beat=beat))


def attack(frame: int) -> list[Part]:
    return build((
        Pose((-1, 0, 59), 0, 0.2, 0, 0.4, (19, -32, 64), (0.18, -0.15, 1), (9, 34, 79), 4, 4, 1, 0),
        Pose((-3, 0, 60), -0.1, 0.4, -0.05, 0.8, (18, -28, 68), (0.15, -0.25, 1), (-2, 35, 91), 4.5, 7, -2, 1),
        Pose((-5, 0, 61), -0.18, 0.55, -0.15, 1.1, (18, -27, 68), (0.2, -0.3, 1), (-10, 31, 96), 5, 9, -5, 2),
        Pose((7, 0, 56), 0.35, -0.5, 0.05, 1.3, (2, -35, 66), (-0.15, -0.35, 1), (46, 12, 58), 5, 11, 17, 3),
        Pose((7, 0, 56), 0.36, -0.5, 0.1, 0.8, (2, -35, 65), (-0.1, -0.3, 1), (42, 4, 61), 3, 0, 13, 4),
        Pose((3, 0, 57), 0.18, -0.2, 0.08, 0.4, (10, -32, 67), (0, -0.15, 1), (27, 22, 64), 3.5, 0, 7, 5),
    )[frame])


def summon(frame: int) -> list[Part]:
    """It sinks as it thrusts the staff up and out, since the ceiling leaves no room over the crown."""
    lift = (0.45, 0.85, 1, 1)[frame]
    parts = build(Pose((0, 0, 58 - 9 * lift), -0.12 * lift, 0, -0.3 * lift, 1.3 * lift, (19, -35, 62 + 15.5 * lift),
                       (0.16 + 0.3 * lift, -0.16 - 0.3 * lift, 1), (9, 38, 68 + 20 * lift), 4 + 2.5 * lift,
                       3 + 1.5 * frame, -2, frame * 1.5))
    for i in range(7):
        turn = tau * (i + frame / 4) / 7
        parts += flame((40 * cos(turn), 40 * sin(turn), 6), "frost", 1.5 + 3 * lift, frame * 1.5 + i, 1 + lift)
    return parts


def hurt(frame: int) -> list[Part]:
    if frame:
        return build(Pose((-3, 0, 58), -0.08, -0.15, -0.1, 0.8, (10, -33, 69), (0, -0.2, 1), (11, 32, 72), 3, 0, -3, 3))
    return build(Pose((-7, 0, 60), -0.3, -0.3, -0.4, 1.3, (4, -35, 71), (-0.2, -0.4, 1), (3, 36, 82), 2, 0, -10, 2))


def die(frame: int) -> list[Part]:
    """Cold fire bursts from the ribs, the robes fall, and the skull and the crown land on the heap."""
    if frame == 0:
        return hurt(0)
    slump, blaze = (0, 0, 0.25, 0.55, 0.85, 1, 1)[frame - 1], (6, 10, 12, 10, 7, 3.5, 0)[frame - 1]
    reach = (92, 96, 72, 42, 14, 5, 5)[frame - 1]
    pose = Pose((-5, 0, 60 - 54 * slump), -0.2 + 0.3 * slump, grip=(5 + 6 * slump, -35, reach),
                claw=(5 + 8 * slump, 35, reach), trail=0, beat=min(frame, 6), slump=slump)
    head = place((-6, 0, 101), 0, -0.45, size=1.3)
    parts = body(pose)
    parts += dropped(skull(head, "pale", "stare" if frame < 7 else None, 1.3 - 0.7 * slump), (frame - 2) / 4,
                     (19, -3, 4), (0.1, 0.35, 0.2))
    parts += dropped(crown(head), (frame - 2.2) / 4.6, (20, 24, 0), (0, 0.6, -0.35))
    parts += dropped(staff(aim((8, -37, 70), (0, -0.3, 1)), 0, 0), (frame - 0.6) / 4.4, (11, -14, 0), (0, 0, 1.25))
    for i, (x, y, z) in enumerate(((5, 0, 66), (4, -17, 48), (4, 18, 54), (8, 3, 26))):
        parts += flame((x, y, 8 + z * (1 - slump)), "frost", blaze * (1 - 0.13 * i), frame + i, 1.3)
    for i in range(10 * (2 <= frame <= 4)):
        way, far = vec(0.2, cos(i * 0.63 + 0.3), 0.75 * sin(i * 0.63 + 0.3)), 13 * frame + 6 * (i % 2)
        parts += spike(place((10, 0, 66)), "frost", way * far, way * (far + 22 - 4 * frame), 1.8)
    return parts


def build(pose: Pose) -> list[Part]:
    head = place(spot(trunk(pose), (4, 0, 40)), pose.twist * 0.25, pose.nod, size=1.3)
    return (body(pose) + skull(head, "pale", "stare", pose.gape) + crown(head)
            + staff(aim(pose.grip, pose.staff, (0.8, 0.6, 0)), pose.orb, pose.beat))


def trunk(pose: Pose) -> Array:
    return place(pose.at, pitch=pose.lean) @ place(yaw=pose.twist) @ squeeze(1, 1, 1 - 0.72 * pose.slump)


def gown(along: Array, around: Array) -> Ints:
    off = np.abs(around)
    return np.where(off < 0.27, PAINT["black"], np.where(off < 0.4, PAINT["pale"], PAINT["ice"]))


def cloak(along: Array, around: Array) -> Ints:
    off = np.abs(around)
    trim = (off < 1.45) | (along > 0.9) | (off > 2.85)
    return np.where(off < 1.3, HOLE, np.where(trim, PAINT["ice"], PAINT["black"]))


def coat(along: Array, around: Array) -> Ints:
    return np.where(np.abs(around) < 0.95 - 0.5 * along, HOLE, PAINT["ice"])


def collar(along: Array, around: Array) -> Ints:
    return np.where(np.abs(around) < 1.3, HOLE, np.where(along > 0.85, PAINT["ice"], PAINT["black"]))


def body(pose: Pose) -> list[Part]:
    m, (x, y, z), heap = trunk(pose), pose.at, pose.slump
    hem, sway = 5 * (1 - heap) + max(z - 58, 0) + max(pose.trail, 0) / 4, 2.5 * sin(pose.beat)
    parts = cloth(WORLD, gown, (x, y, z + 3, 7, 9), (x - pose.trail * 0.3, 0, z * 0.6, 12, 15 + 10 * heap),
                  (x - pose.trail, sway, hem, 12 + 8 * heap, 16 + 15 * heap), folds=0.13, tatters=0.36 * (1 - heap),
                  wave=pose.beat)
    nape = spot(m, (-2, 0, 27))
    parts += cloth(WORLD, cloak, (*nape, 7, 16), (x - 4 - pose.trail * 0.4, 0, z * 0.9, 14, 25 + 5 * heap),
                   (x - 6 - pose.trail * 1.4, -sway, hem * 1.6, 18, 32 + 7 * heap), folds=0.1, tatters=0.3 * (1 - heap),
                   wave=pose.beat + 1)
    parts += cloth(m, coat, (0, 0, 28, 6, 12), (0, 0, 17, 8.5, 13), (0, 0, 0, 7, 9), folds=0.05)
    parts += cloth(m, collar, (-1, 0, 26, 7, 9), (-3, 0, 36, 9, 14), (-5, 0, 52, 11, 23), folds=0.02, tatters=0.3)
    parts += ribs(m @ place((1, 0, 26), size=1.1), "pale") + ball(m, "void", (0, 0, 5), 5, 7, 6)
    parts += tube(m, "pale", (0, 0, 26, 2.2), (2, 0, 34, 2))
    parts += lathe(m @ squeeze(0.8, 1, 1), "gold", (9, 3.5), (10.6, 2.5), (10.6, 0), (9, -1))
    if heap < 0.9:
        parts += ball(m, "frost", (8.4, 0, 17), 2, 2.6, 3.2) + ball(m, "frost", (9, 0, 1), 1.4, 2, 2.6)
    for s, wrist in zip(SIDES, (vec(*pose.grip), vec(*pose.claw))):
        plate = m @ place((0, s * 16, 25), roll=-s * 0.4)
        parts += ball(plate, hemmed("steel", "gold", 0.45), (0, 0, 0), 7, 8, 4.6)
        for out, tall in ((-1, 10), (4.5, 12)):
            parts += spike(plate, "ice", (0, s * out, 3), (-1, s * (out * 1.8 + 1), 3 + tall), 2.1)
        arm, way = sleeve(spot(m, (0, s * 16, 22)), wrist, s, "black", "ice", 15 * (1 - heap))
        parts += arm + hand("pale", wrist - way * 2, way, max(s, 0), 1.4)
        if s > 0:
            parts += flame(mix(wrist, wrist + way, 6) + (0, 0, 2), "frost", pose.spell, pose.beat, 0.85)
    return parts


def crown(head: Array) -> list[Part]:
    m = head @ place((-0.4, 0, 5.6), pitch=-0.08)
    parts = lathe(m, "gold", (6.8, -0.6), (7.6, -0.3), (7.7, 1.8), (7, 2.2))
    for i in range(8):
        out = vec(cos(i * tau / 8), sin(i * tau / 8), 0)
        parts += spike(m, "gold", out * 6.9 + (0, 0, 1.5), out * 9 + (0, 0, 7 if i % 2 else 9.5), 1.45)
    return parts + ball(m, "red", (7.8, 0, 1.2), 1, 1.2, 1.5)


def staff(m: Array, orb: float, beat: float) -> list[Part]:
    parts = tube(WORLD, "steel", (0, 0, -54, 0.7), (0, 0, -44, 1.5), (0, 0, 28, 1.8))
    for z in (-40, 9, 24, 28):
        parts += ball(WORLD, "gold", (0, 0, z), 2.8, 2.8, 1.8)
    for s in SIDES:
        parts += tube(WORLD, "gold", (0, 0, 28, 1.8), (0, s * 7, 32, 1.7), (0, s * 8.5, 39, 1.2), (0, s * 5.5, 46, 0.3))
    return moved(m, parts) + flame(spot(m, (0, 0, 37)), "frost", orb, beat, min(1, 3.8 / max(orb, 1)))


KIND = Kind((160, 136), (80, 130), (idle, walk, attack, hurt, die, summon))
