"""The skeleton that every spider shares. A breed gives it proportions, a head and an abdomen."""
from dataclasses import dataclass
from math import cos, pi, sin
from typing import Callable

from mathutils import Matrix, Vector

from shapes import Part, Point, ball, place, shadowless, tube, unlined

GLOW = {"rage": (0xFF3820, 0xFF8060, 0xFFFFFF)}  # The eyes, before an attack.


@dataclass(frozen=True)
class Pose:
    beat: float = 0  # Angle that drives the breathing, the fidgeting and the steps.
    lift: float = 0  # Of the whole spider; negative is underground.
    leap: float = 0  # Moves the whole spider forward.
    pitch: float = 0
    roll: float = 0
    squash: float = 0  # Bends the legs, with the feet planted.
    shove: float = 0  # Moves the body forward, with the feet planted.
    rear: float = 0  # Tips the body back, with the feet planted.
    walk: float = 0
    arms: float = 0  # Raises the forelegs.
    strike: float = 0  # Stabs them into the ground ahead.
    claw: float = 0  # Throws the legs up and forward, to dig.
    curl: float = 0  # Folds the legs under the belly.
    flail: float = 0
    gape: float = 0  # Spreads the fangs.
    arch: float = 0  # Lifts the abdomen.
    swell: float = 0  # Of the abdomen.
    rage: bool = False  # The eyes flare: the warning of an attack.
    dead: bool = False  # The eyes go blank.


@dataclass(frozen=True)
class Breed:
    """Lengths are before `scale`. The paint must include "leg" and "knee"."""
    head: Callable[[Matrix, Pose], list[Part]]
    abdomen: Callable[[Matrix, Pose], list[Part]]
    legs: tuple[tuple[float, float], ...]  # Yaw and length, front to back.
    height: float = 0.55  # Of the waist, standing.
    knee: float = 0.5  # Above the waist.
    girth: float = 1  # Of the legs.
    stride: float = 0.3  # How far a foot swings either way.
    reach: float = 2.1  # Where the forelegs strike.
    scale: float = 1
    armour: Callable[[Matrix, Vector, Vector, Vector, int], list[Part]] | None = None  # On knee, shin and foot.
    leg_shadows: bool = True


def build(breed: Breed, pose: Pose) -> list[Part]:
    root = Matrix.Scale(breed.scale, 4) @ place((pose.leap, 0, breed.height + pose.lift), 0, pose.pitch, pose.roll)
    bob = 0.05 * sin(pose.beat) * (1 - pose.walk) + 0.035 * cos(2 * pose.beat) * pose.walk
    body = root @ place((pose.shove, 0, bob - pose.squash + 0.3 * pose.rear), 0.06 * pose.walk * cos(pose.beat),
                        -0.6 * pose.rear)
    parts = breed.head(body @ place((0.5, 0, 0.14), pitch=-0.2) @ Matrix.Scale(1.2, 4), pose)
    parts += breed.abdomen(body @ place((-0.05, 0, 0.05), 0.05 * sin(pose.beat),
                                        0.35 + 0.06 * cos(pose.beat) + 0.5 * pose.rear), pose)
    for side in (-1, 1):
        for index in range(len(breed.legs)):
            limb = leg(breed, root, body, pose, side, index)
            parts += limb if breed.leg_shadows else shadowless(limb)
    return parts


def face(m: Matrix, pose: Pose, fangs: float = 1) -> list[Part]:
    """A round head with a scowl. It uses the paints "shell", "eye", "glow" and "fang"."""
    parts = tube(m, "shell", (-0.25, 0, -0.03, 0.3), (0.08, 0, 0.03, 0.38), wide=1.12)
    pinch = 0.05 * sin(2 * pose.beat)
    for s in (-1, 1):
        parts += ball(m, "rage" if pose.rage else "eye", (0.33, s * 0.17, 0.17), 0.18 if pose.rage else 0.16)
        if not pose.dead and not pose.rage:
            parts += unlined(ball(m, "ink", (0.44, s * 0.18, 0.19), 0.07))
        parts += unlined(tube(m, "ink", (0.42, s * 0.03, 0.27, 0.035), (0.28, s * 0.3, 0.36, 0.035)))  # Scowl.
        parts += unlined(ball(m, "glow", (0.14, s * 0.38, 0.2), 0.075) + ball(m, "glow", (0.12, s * 0.13, 0.39), 0.06))
        jaw = m @ place((0.38, s * 0.17, -0.1), s * 0.6 * pose.gape, -0.45 * pose.gape) @ Matrix.Scale(fangs, 4)
        parts += tube(jaw, "fang", (0, 0, 0, 0.09), (0.19, s * (0.03 + pinch), -0.1, 0.07),
                      (0.25, s * (pinch - 0.08), -0.3, 0.01))
    return parts


def marking(shell: Matrix, paint: str, *knots: Point) -> list[Part]:
    """A stroke on the unit sphere through (arc forward from the top, arc to the side, radius) knots."""
    return unlined(tube(shell, paint, *[(*on_sphere(arc, out) * 0.93, radius) for arc, out, radius in knots]))


def on_sphere(arc: float, out: float) -> Vector:
    return Vector((sin(arc) * cos(out), sin(out), cos(arc) * cos(out)))


def leg(breed: Breed, root: Matrix, body: Matrix, pose: Pose, side: int, index: int) -> list[Part]:
    yaw, length = breed.legs[index]
    beat = pose.beat + pi * (index + (side > 0))
    tap = 0.28 * max(sin(beat), 0) * (1 - pose.walk) / breed.scale ** 0.5 if index == 0 else 0
    kick = 0.25 * pose.flail * sin(beat + index)
    socket = (0.3 - 0.09 * index, 0, 0)
    m = root @ place(socket, side * (yaw * (1 - 0.35 * pose.claw) + 0.4 * kick))
    local = m.inverted() @ root  # From the spider's axes to the leg's.
    step = pose.walk * Vector((-breed.stride * cos(beat + 0.5 * index), 0, 0.3 * max(sin(beat + 0.5 * index), 0)))
    sway = Vector((pose.shove, 0, 0.15 * pose.rear * (3 - index)))
    knee = Vector((0.52 * length, 0, breed.knee - pose.squash / 2 + tap / 2 + 0.03 * sin(pose.beat)))
    knee += local.to_3x3() @ (step + sway) * 0.55
    foot = Vector((length, 0, tap - breed.height)) + local.to_3x3() @ step
    if index == 0:
        knee = knee.lerp(local @ Vector((0.5 + pose.shove, side * 1.0, 0.8)), pose.arms)
        foot = foot.lerp(local @ Vector((0.75 + pose.shove, side * 0.85, 2.1)), pose.arms)
        knee = knee.lerp(local @ Vector((0.62 * breed.reach, side * 0.65, 0.4)), pose.strike)
        foot = foot.lerp(local @ Vector((breed.reach, side * 0.35, -breed.height)), pose.strike)
    elif index == 1:
        foot.z += 0.7 * pose.arms
    knee = knee.lerp((0.75, 0, 0.45), pose.claw).lerp((0.85, 0, -0.55), pose.curl)
    foot = foot.lerp((1.55, 0, 0.3), pose.claw).lerp((0.25, 0, -1.05), pose.curl) + Vector((kick, 0, kick))
    bow = Vector((0.14, 0, 0.1 - 0.25 * pose.curl)).lerp((-0.14, 0, 0.12), pose.arms * (index == 0))
    shin, girth = knee.lerp(foot, 0.5) + bow, breed.girth
    hip = m.inverted() @ body @ place(socket, side * yaw) @ Vector((0.25, 0, -0.05))
    parts = tube(m, "leg", (*hip, 0.085 * girth), (*knee, 0.09 * girth))
    parts += tube(m, lambda ring, _: "knee" if ring == 3 else "leg", (*knee, 0.09 * girth), (*shin, 0.07 * girth),
                  (*foot, 0.02))
    parts += unlined(ball(m, "knee", knee, 0.115 * girth))
    return parts + (breed.armour(m, knee, shin, foot, index) if breed.armour else [])
