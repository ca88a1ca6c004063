"""The burrowing spider."""
from dataclasses import dataclass
from math import cos, pi, sin

from mathutils import Matrix, Vector

from models import debris
from shapes import Moment, Part, ball, place, stretch, tube, unlined

PAINT = {"shell": 0x686084, "leg": 0x4C4460, "back": 0xE8382C, "knee": 0xFF9C30, "mark": 0xFFE8B0,
         "fang": 0xFFF8E4, "goo": 0xD8F03C, **debris.PAINT}
UNLIT = {"eye": 0xFFE050, "glow": 0xFF6040, "ink": 0x1A1020, **debris.UNLIT}

HEIGHT = 0.55  # Of the waist, standing.
LEGS = ((0.72, 1.75), (1.35, 1.6), (1.92, 1.6), (2.45, 1.85))  # Yaw and length, front to back.


@dataclass(frozen=True)
class Pose:
    beat: float = 0  # Angle that drives the breathing and the fidgeting.
    lift: float = 0  # Of the whole spider; negative is underground.
    pitch: float = 0
    roll: float = 0
    squash: float = 0  # Bends the legs, with the feet planted.
    claw: float = 0  # Throws the legs up and forward, to dig.
    curl: float = 0  # Folds the legs under the belly.
    flail: float = 0
    dead: bool = False


def idle(now: Moment) -> list[Part]:
    return build(Pose(beat=now.angle))


def rise(now: Moment) -> list[Part]:
    """The ground swells, legs claw through it, and the spider hops out into the first frame of idle."""
    pose = Pose(lift=now.keyed({1: -2.6, 2: -1.75, 3: -1.3, 4: -1, 5: -0.65, 6: -0.1, 7: 0.45, 8: 0.4, 9: 0}),
                pitch=now.keyed({4: -0.95, 6: -0.6, 8: -0.05, 9: 0.08, 11: 0}),
                squash=now.keyed({8: 0, 9: 0.2, 10: 0.1, 11: 0}),
                claw=now.keyed({4: 1, 6: 0.6, 8: 0.15, 9: 0}),
                flail=now.keyed({6: 1, 9: 0}), beat=now.frame * 2 if now.frame < 9 else 0)
    burrow = debris.burrow(size=now.keyed({0: 0.35, 1: 0.6, 3: 1, 7: 1, 9: 0.8, 10: 0.5, 11: 0}),
                           opening=now.keyed({1: 0, 3: 1}))
    return build(pose) + burrow + debris.spray("soil", now.keyed({1: 0, 11: 1}), count=12, radius=0.15)


def die(now: Moment) -> list[Part]:
    """Knocked into the air, the spider lands on its back and its legs curl up."""
    pose = Pose(beat=now.frame * 2.2, dead=True,
                lift=now.keyed({0: 0, 1: 0.55, 2: 1.0, 3: 1.05, 4: 0.65, 5: 0, 6: 0.18, 7: 0}),
                roll=now.keyed({0: 0, 1: 0.35, 4: 2.7, 5: pi, 6: pi + 0.15, 7: pi}),
                pitch=now.keyed({0: 0, 2: -0.35, 5: -0.15}), squash=now.keyed({0: 0.25, 1: 0}),
                curl=now.keyed({1: 0, 5: 0.45, 8: 1}), flail=now.keyed({0: 0, 1: 1, 6: 0.8, 9: 0}))
    splash = debris.spray("goo", now.keyed({-1: 0, 7: 1}), count=9, radius=0.14)
    return build(pose) + splash + debris.puddle("goo", now.keyed({4: 0, 5: 0.7, 8: 1}))


def build(pose: Pose) -> list[Part]:
    root = place((0, 0, HEIGHT + pose.lift), pitch=pose.pitch, roll=pose.roll)
    body = root @ place((0, 0, 0.05 * sin(pose.beat) - pose.squash))
    parts = head(body @ place((0.5, 0, 0.14), pitch=-0.2) @ Matrix.Scale(1.2, 4), pose)
    parts += abdomen(body @ place((-0.05, 0, 0.05), 0.05 * sin(pose.beat), 0.35 + 0.06 * cos(pose.beat)))
    for side in (-1, 1):
        for index in range(len(LEGS)):
            parts += leg(root, body, pose, side, index)
    return parts


def head(m: Matrix, pose: Pose) -> list[Part]:
    parts = tube(m, "shell", (-0.25, 0, -0.03, 0.3), (0.08, 0, 0.03, 0.38), wide=1.12)
    pinch = 0.05 * sin(2 * pose.beat)
    for s in (-1, 1):
        parts += ball(m, "eye", (0.33, s * 0.17, 0.17), 0.16)
        if not pose.dead:
            parts += unlined(ball(m, "ink", (0.44, s * 0.18, 0.19), 0.07))
        parts += unlined(tube(m, "ink", (0.42, s * 0.03, 0.27, 0.035), (0.28, s * 0.3, 0.36, 0.035)))  # Scowl.
        parts += unlined(ball(m, "glow", (0.14, s * 0.38, 0.2), 0.075) + ball(m, "glow", (0.12, s * 0.13, 0.39), 0.06))
        parts += tube(m, "fang", (0.38, s * 0.17, -0.1, 0.09), (0.57, s * (0.2 + pinch), -0.2, 0.07),
                      (0.63, s * (0.09 + pinch), -0.4, 0.01))
    return parts


def abdomen(m: Matrix) -> list[Part]:
    shell = m @ place((-0.62, 0, 0)) @ stretch(0.7, 0.6, 0.55)
    parts = ball(shell, "back", (0, 0, 0), 1) + tube(shell, "shell", (-0.9, 0, 0, 0.22), (-1.2, 0, -0.05, 0.05))
    for along, width in ((0.35, 0.5), (-0.25, 0.62), (-0.85, 0.45)):  # Chevrons, drawn on the unit sphere.
        for s in (-1, 1):
            knots = []
            for t in (0, 0.5, 1):
                arc, out = along - 0.18 + 0.4 * t, s * width * t
                on_shell = Vector((sin(arc) * cos(out), sin(out), cos(arc) * cos(out))) * 0.93
                knots.append((*on_shell, 0.16 - 0.06 * t))
            parts += unlined(tube(shell, "mark", *knots))
    return parts + unlined(ball(shell, "mark", (0, 0, -0.8), 0.48, tall=0.5))


def leg(root: Matrix, body: Matrix, pose: Pose, side: int, index: int) -> list[Part]:
    yaw, length = LEGS[index]
    beat = pose.beat + pi * (index + (side > 0))
    tap = 0.28 * max(sin(beat), 0) if index == 0 else 0
    kick = 0.25 * pose.flail * sin(beat + index)
    knee = Vector((0.52 * length, 0, 0.5 - pose.squash / 2 + tap / 2 + 0.03 * sin(pose.beat)))
    foot = Vector((length, 0, tap - HEIGHT))
    knee = knee.lerp((0.75, 0, 0.45), pose.claw).lerp((0.85, 0, -0.55), pose.curl)
    foot = foot.lerp((1.55, 0, 0.3), pose.claw).lerp((0.25, 0, -1.05), pose.curl) + Vector((kick, 0, kick))
    shin = knee.lerp(foot, 0.5) + Vector((0.14, 0, 0.1 - 0.25 * pose.curl))
    socket = (0.3 - 0.09 * index, 0, 0)
    m = root @ place(socket, side * (yaw * (1 - 0.35 * pose.claw) + 0.4 * kick))
    hip = m.inverted() @ body @ place(socket, side * yaw) @ Vector((0.25, 0, -0.05))
    parts = tube(m, "leg", (*hip, 0.085), (*knee, 0.09))
    parts += tube(m, lambda ring, _: "knee" if ring == 3 else "leg", (*knee, 0.09), (*shin, 0.07), (*foot, 0.02))
    return parts + unlined(ball(m, "knee", knee, 0.115))
