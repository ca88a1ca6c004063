"""The three-headed hydra."""
from dataclasses import dataclass
from math import cos, pi, sin

from mathutils import Matrix, Vector

from shapes import Moment, Part, Point, ball, place, sections, tube, unlined

PAINT = {"skin": 0x9C5CDC, "band": 0x7440B8, "belly": 0xFFE2A0, "seam": 0xE0A868, "bone": 0xFFF8E4,
         "fin": 0xFF7A3C, "mouth": 0xC22850}
UNLIT = {"eye": 0xFFF23C, "ink": 0x1E1030}
GLOW = {"fire": (0xFF6A1C, 0xFFB428, 0xFFF4A0)}

BITE = 11  # The game deals its damage on this frame of the attack.
REACH = {0: 0, 2: -0.5, 4: -0.85, 7: -1, 8: -0.8, 9: 0.1, 10: 0.62, BITE: 1, 12: 0.92, 13: 0.62, 14: 0.32, 15: 0.1}
GAPE = {0: 0.4, 3: 0.7, 7: 1.15, 10: 1.25, BITE: 0, 13: 0, 15: 0.3}
STRIDE = 0.55  # How far a foot swings either way.


@dataclass(frozen=True)
class Pose:
    beat: float  # Angle that drives every sway and step.
    side_on: bool
    walk: float = 0
    rear: float = 0
    lunge: float = 0
    gape: float | None = None  # None lets each head pant in its own time.
    thrust: float = 0  # Levels the heads forward, to breathe.
    ember: float = 0  # Fire gathering in the jaws.
    flame: float = 0  # Fire leaving them.
    flinch: float = 0
    slump: float = 0  # Drops the belly to the ground.
    droop: tuple[float, float, float] = (0, 0, 0)  # Lays each head on the ground.
    eyes_shut: bool = False


def idle(now: Moment) -> list[Part]:
    return build(Pose(now.angle, now.side_on))


def walk(now: Moment) -> list[Part]:
    return build(Pose(now.angle, now.side_on, walk=1))


def attack(now: Moment) -> list[Part]:
    reach = now.keyed(REACH)
    return build(Pose(now.angle, now.side_on, rear=max(-reach, 0), lunge=max(reach, 0), gape=now.keyed(GAPE)))


def hurt(now: Moment) -> list[Part]:
    flinch = now.keyed({0: 1, 1: 0.75, 2: 0.3})
    return build(Pose(now.frame * 1.5, now.side_on, rear=0.6 * flinch, flinch=flinch, gape=0.3 + 0.7 * flinch,
                      eyes_shut=flinch > 0.5))


def breathe(now: Moment) -> list[Part]:
    """The heads rear while fire gathers in their jaws, and spit it on frame 4."""
    return build(Pose(now.angle, now.side_on, rear=now.keyed({0: 0.35, 1: 0.8, 2: 1.1, 3: 1.2, 4: 0}),
                      thrust=now.keyed({3: 0, 4: 1, 5: 0.9, 6: 0.45}),
                      gape=now.keyed({0: 0.5, 3: 0.9, 4: 1.2, 5: 1.15, 6: 0.65}),
                      ember=now.keyed({0: 0.3, 3: 1, 4: 0}), flame=now.keyed({3: 0, 4: 1, 5: 0.8, 6: 0.3})))


def die(now: Moment) -> list[Part]:
    """A last scream; the legs give way, and the heads fall one after another."""
    droop = (now.keyed({2: 0, 3: 0.2, 4: 0.6, 5: 1, 6: 0.92, 7: 1}),
             now.keyed({4: 0, 5: 0.1, 6: 0.45, 7: 1, 8: 0.93, 9: 1}),
             now.keyed({3: 0, 4: 0.2, 5: 0.6, 6: 1, 7: 0.92, 8: 1}))
    return build(Pose(min(now.frame, 6) * 1.3, now.side_on, rear=now.keyed({0: 0.6, 1: 1.15, 2: 0.9, 4: 0}),
                      flinch=now.keyed({0: 1, 2: 0.7, 4: 0}), slump=now.keyed({2: 0, 3: 0.5, 4: 1}), droop=droop,
                      gape=now.keyed({0: 1, 1: 1.3, 4: 0.8, 7: 0.2}), eyes_shut=True))


def build(pose: Pose) -> list[Part]:
    bob = 0.04 * sin(pose.beat) + 0.07 * pose.walk * sin(2 * pose.beat)
    shove = 0.3 * pose.lunge - 0.3 * pose.rear - 0.15 * pose.flinch
    body = place((shove, 0, bob + 0.08 * pose.rear - 0.4 * pose.slump),
                 0.08 * pose.walk * sin(pose.beat), 0.1 * pose.lunge - 0.17 * pose.rear)
    wag = [sin(pose.beat + i) * (0.25 + 0.15 * pose.walk) for i in range(3)]
    curl = 0.5 * pose.rear + 0.1 * pose.slump  # Keeps the tail off the ground.
    tip = 1.15 + 2 * curl - 0.8 * pose.slump
    parts = crested(body, 0.5, (-3, 0.75 + wag[0], tip, 0.04), (-2.6, 0.15 + wag[1], 0.6 + curl, 0.2),
                    (-1.75, wag[2] * 0.4, 0.65 + curl / 3, 0.4), (-0.8, 0, 0.95, 0.7), (0.2, 0, 1.1, 0.78))
    for side in (-1, 0, 1):
        parts += neck(body, pose, side)
    for x, side, offset in ((0.3, 1, 0), (0.3, -1, pi), (-0.95, 1, pi), (-0.95, -1, 0)):
        parts += leg(body, x, side, pose.beat + offset, pose.walk, pose.slump)
    return parts


def hide(ring: int, turn: float) -> str:
    if turn < 0.35:
        return "belly" if ring % 3 else "seam"
    return "band" if turn > 0.55 and ring % 5 == 0 else "skin"


def crested(m: Matrix, crest: float, *knots: Point) -> list[Part]:
    """A tube of hide with fins down its spine."""
    parts = tube(m, hide, *knots, steps=9)
    for ring in sections(knots, 9)[2::5]:
        root, height = ring.centre + ring.up * ring.radius * 0.9, crest * (0.5 + ring.radius)
        tip = root + (ring.up - ring.ahead * 0.45) * height
        parts += tube(m, "fin", (*root, height * 0.42), (*tip, 0.015), wide=0.6)
    return parts


def neck(body: Matrix, pose: Pose, side: int) -> list[Part]:
    """A neck and its head; `side` is 0 for the middle one. Side-on, the heads are restaggered so that none merge."""
    if side:
        rest = Vector((1.75, side * 1.25, 2.45) if pose.side_on else (1.1, side * 2, 2.6))
        reared = rest + Vector((-0.6, side * 0.15, 0.3))
        struck = Vector((1.65, side * (1.6 if pose.side_on else 1.3), 0.95))
        root, throat = (0.25, side * 0.25, 1.1, 0.5), Vector((0.75, side, 1.45))
        slack = Vector((-0.65, -side * 0.35, -0.35)).lerp((-0.65, side * 0.25, 0.4), pose.lunge)
    else:
        rest = Vector((0.35, 0, 4.5) if pose.side_on else (0.7, 0, 4.35))
        reared, struck = rest + Vector((-0.6, 0, -0.05)), Vector((1.85, 0, 1.1 if pose.side_on else 1.35))
        root, throat = (0.25, 0, 1.1, 0.68), Vector((0.7, 0, 2.4)).lerp((0.55, 0, 1.9), pose.lunge)
        slack = Vector((-0.65, 0, -0.5)).lerp((-0.65, 0, 0.65), pose.lunge)
    beat = pose.beat
    sway = Vector((0.1 * sin(beat + side * 2) + 0.08 * pose.walk * sin(2 * beat + side),
                   (0.1 + 0.06 * pose.walk) * cos(beat + side), 0.12 * sin(beat + side * 2.5)))
    at = (rest + sway).lerp(reared, pose.rear).lerp(struck, pose.lunge)
    droop = pose.droop[side + 1]
    spitting = (1.5, side * (1.45 if pose.side_on else 1.6), 1.9) if side else (1.4, 0, 3.75)
    fallen = (1.35, side * 2, 0.85) if side else (2.55, 0, 0.85)
    at = at.lerp(spitting, pose.thrust).lerp(fallen, droop) + Vector((-0.3, side * 0.3, -0.15)) * pose.flinch
    throat = throat.lerp((0.7, side, 1.15) if side else (1.1, 0, 1.35), droop)
    slack = slack.lerp((-0.65, -side * 0.2, -0.1), pose.thrust).lerp((-0.4, -side * 0.4, 0.1) if side else
                                                                     (-0.65, 0, 0.2), droop)
    gape = 0.4 + 0.2 * sin(beat + side * 2.2) if pose.gape is None else pose.gape
    dive = (0.1 if side else 0.2) * pose.lunge + 0.1 * pose.thrust - 0.35 * pose.flinch
    look = place(at, side * (0.5 - 0.8 * pose.lunge - 0.55 * pose.thrust + 0.3 * pose.flinch),
                 0.1 + dive - 0.15 * pose.rear - 0.35 * gape, (0.4 * side or -0.35) * droop)
    parts = crested(body, 0.36, root, (*throat, 0.35 if side else 0.39), (*(at + slack), 0.28), (*at, 0.25))
    skull = body @ look @ Matrix.Scale(1.2, 4)
    return parts + head(skull, gape, pose.eyes_shut) + fire(skull @ place((0, 0, -0.14), pitch=0.38 * gape), pose)


def fire(m: Matrix, pose: Pose) -> list[Part]:
    parts = ball(m, "fire", (0.68, 0, 0), 0.3 * pose.ember) if pose.ember else []
    if pose.flame:
        m = m @ place((0.4, 0, 0), roll=3 * pose.beat) @ Matrix.Scale(pose.flame, 4)
        parts += tube(m, "fire", (0, 0, 0, 0.1), (0.55, 0, 0, 0.24), (1, 0, 0, 0.38), (1.65, 0, 0, 0.02))
        for i in range(5):
            parts += tube(m @ place(roll=i * 1.26), "fire", (0.6, 0, 0.1, 0.1), (0.95, 0, 0.3, 0.16),
                          (1.3 + 0.1 * (i % 2), 0, 0.56, 0.01))
    return unlined(parts)


def head(m: Matrix, gape: float, eyes_shut: bool = False) -> list[Part]:
    jaw = m @ place((0, 0, -0.16), pitch=gape * 0.8)
    parts = tube(m, "skin", (0, 0, 0.04, 0.33), (0.42, 0, 0.03, 0.21), (0.76, 0, 0, 0.16), wide=1.2)
    parts += tube(jaw, "belly", (0, 0, -0.02, 0.19), (0.4, 0, -0.03, 0.12), (0.72, 0, 0, 0.08), wide=1.6)
    parts += tube(jaw, "mouth", (0.1, 0, 0.07, 0.16), (0.62, 0, 0.06, 0.055), wide=1.6)
    for s in (-1, 1):
        parts += tube(m, "skin" if eyes_shut else "eye", (0.18, s * 0.26, 0.19, 0.12), (0.31, s * 0.21, 0.15, 0.09))
        if eyes_shut:
            parts += tube(m, "ink", (0.14, s * 0.37, 0.19, 0.02), (0.37, s * 0.27, 0.14, 0.02))
        else:
            parts += tube(m, "ink", (0.28, s * 0.315, 0.15, 0.03), (0.27, s * 0.3, 0.23, 0.03))  # Pupil.
        parts += tube(m, "band", (0.02, s * 0.3, 0.33, 0.07), (0.38, s * 0.1, 0.23, 0.05))  # Brow.
        parts += tube(m, "ink", (0.78, s * 0.1, 0.125, 0.02), (0.83, s * 0.08, 0.11, 0.02))  # Nostril.
        parts += tube(m, "bone", (-0.1, s * 0.2, 0.2, 0.12), (-0.4, s * 0.4, 0.4, 0.09), (-0.6, s * 0.36, 0.7, 0.01))
        parts += tube(m, "fin", (-0.05, s * 0.3, -0.05, 0.12), (-0.36, s * 0.6, -0.02, 0.01))
        parts += tube(m, "bone", (0.74, s * 0.14, -0.1, 0.06), (0.74, s * 0.16, -0.36, 0.008))  # Fangs.
        parts += tube(jaw, "bone", (0.64, s * 0.09, 0.04, 0.04), (0.65, s * 0.09, 0.19, 0.008))
    return parts


def leg(body: Matrix, x: float, side: int, beat: float, walking: float, slump: float) -> list[Part]:
    hip, lift = body @ Vector((x, side * 0.55, 0.9)), 0.36 * walking * max(sin(beat), 0)
    foot = Vector((x + 0.15 - STRIDE * walking * cos(beat), side * (1 + 0.45 * slump), 0.2 + lift))
    knee = hip.lerp(foot, 0.55) + Vector((-0.25 * x - 0.05, side * 0.18, 0.05))
    parts = tube(Matrix(), "skin", (*hip, 0.43), (*knee, 0.29), (*foot, 0.24))
    for yaw in (-0.6, 0.1, 0.8):
        parts += tube(place(foot, yaw * side), "bone", (0.2, 0, -0.06, 0.1), (0.48, 0, -0.17, 0.015))
    return parts
