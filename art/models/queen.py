"""The spider queen. Her frames are large, so she has few, and only her trunk casts a shadow."""
from dataclasses import replace
from math import cos, pi, sin, tau

from mathutils import Matrix, Vector

from models import arachnid, debris
from models.arachnid import Breed, Pose, build, face, marking, on_sphere
from shapes import Moment, Part, ball, globe, place, shadowless, spike, stretch, tube, unlined

PAINT = {"shell": 0x585078, "leg": 0x40385C, "back": 0xC81C54, "knee": 0xF0507C, "fang": 0xFFF8E4, "mark": 0xFFE8B0,
         "gold": 0xFFD038, "mouth": 0x781030, "goo": 0xD8F03C, **debris.PAINT}
UNLIT = {"eye": 0xFFE050, "glow": 0xFF6040, "ink": 0x1A1020, **debris.UNLIT}
GLOW = {"venom": (0x48C828, 0x98F038, 0xE4FF88), "jewel": (0xD01040, 0xFF3868, 0xFFB0C0), **arachnid.GLOW}


def head(m: Matrix, pose: Pose) -> list[Part]:
    m = m @ place((0.05, 0, 0.06)) @ Matrix.Scale(1.05, 4)
    parts = face(m, pose, fangs=1.15)
    parts += unlined(ball(m, "mouth", (0.34, 0, -0.09), 0.12 + 0.07 * max(pose.gape, 0)))
    if pose.swell > 0:
        parts += ball(m, "venom", (0.45 + pose.swell, 0, -0.1), 1.3 * pose.swell)
    for s in (-1, 1):
        for i in range(3):  # A ruff.
            parts += spike(m @ place(roll=s * (0.9 + 0.45 * i)), "back", (-0.15, 0, 0.28), (-0.35, 0, 0.66), 0.11)
        if pose.curl:  # Crossed-out eyes.
            for tilt in (-0.8, 0.8):
                eye = m @ place((0.33, s * 0.17, 0.17), 0, 0.45, tilt)
                parts += unlined(tube(eye, "ink", (0.11, 0, -0.1, 0.025), (0.15, 0, 0, 0.03), (0.11, 0, 0.1, 0.025)))
    if not pose.curl:
        parts += crown(m @ place((-0.03, 0, 0.38), pitch=-0.1))
    return parts[:1] + shadowless(parts[1:])


def crown(m: Matrix) -> list[Part]:
    parts = tube(m, "gold", *[(0.25 * cos(tau * i / 12), 0.28 * sin(tau * i / 12), 0.03, 0.06) for i in range(13)])
    for i in range(7):
        x, y, tall = cos(tau * i / 7), 1.1 * sin(tau * i / 7), 0.6 if i == 0 else 0.45
        parts += spike(m, "gold", (0.24 * x, 0.24 * y, 0.07), (0.37 * x, 0.37 * y, tall), 0.085)
    return parts + ball(m, "jewel", (0.32, 0, 0.11), 0.065)


def abdomen(m: Matrix, pose: Pose) -> list[Part]:
    shell = m @ place(pitch=pose.arch - 0.1) @ place((-0.7, 0, 0.05)) @ stretch(0.8, 0.76, 0.64)
    shell @= Matrix.Scale(1 + 0.5 * pose.swell + 0.02 * sin(pose.beat), 4)
    parts = spike(shell, "shell", (-0.9, 0, 0), (-1.3, 0, -0.05), 0.2)
    for arc in (0.45, -0.1, -0.65, -1.15):
        parts += marking(shell, "mark", (arc + 0.2, 0, 0.08), (arc, 0, 0.17), (arc - 0.2, 0, 0.08))
        for s in (-1, 1):
            at = on_sphere(arc, s * 0.55)
            parts += unlined(ball(shell, "shell", at * 0.85, 0.25))
            parts += spike(shell, "fang", at, at * 1.42 + Vector((-0.12, 0, 0)), 0.1)
            parts += marking(shell, "mark", (arc * 1.3, s * 0.95, 0.11), (arc * 1.3, s * 1.15, 0.09))
    return globe(shell, "back") + shadowless(parts)


def armour(m: Matrix, knee: Vector, shin: Vector, foot: Vector, index: int) -> list[Part]:
    parts = spike(m, "knee", knee, knee + Vector((0.04, 0, 0.3)), 0.075)
    if index == 0:
        return parts + tube(m, "fang", (*knee.lerp(shin, 0.55), 0.1), (*shin, 0.15), (*foot, 0.015))
    return parts + tube(m, "back", (*shin.lerp(foot, 0.2), 0.078), (*foot, 0.024))


QUEEN = Breed(head, abdomen, legs=((0.68, 1.6), (1.35, 1.75), (1.92, 1.75), (2.45, 1.7)), knee=0.45, girth=1.1,
              stride=0.2, reach=1.95, scale=2.3, armour=armour, leg_shadows=False)


def idle(now: Moment) -> list[Part]:
    """Played back and forth."""
    breath = now.frame / (now.frames - 1)
    return build(QUEEN, Pose(squash=0.06 * breath, arch=0.07 * breath, gape=0.3 * breath))


def walk(now: Moment) -> list[Part]:
    return build(QUEEN, Pose(beat=now.angle, walk=1))


def attack(now: Moment) -> list[Part]:
    """Three frames of rearing, then the slam on frame 3."""
    wind, blow = now.keyed({0: 0.35, 1: 0.75, 2: 1, 3: 0}), now.keyed({2: 0, 3: 1, 4: 0.5})
    return build(QUEEN, Pose(rear=wind - 0.2 * blow, arms=wind, strike=blow, shove=0.25 * blow - 0.2 * wind,
                             squash=now.keyed({2: 0, 3: 0.16, 4: 0.05}), gape=wind, rage=0 < now.frame < 4))


def spit(now: Moment) -> list[Part]:
    """Venom wells between the fangs, and leaves on frame 2."""
    return build(QUEEN, Pose(rear=now.keyed({0: 0.25, 1: 0.5, 2: -0.05}), shove=now.keyed({0: -0.1, 1: -0.2, 2: 0.22}),
                             swell=now.keyed({0: 0.1, 1: 0.18, 2: -0.1}), gape=now.keyed({0: 0.6, 2: 1.3}),
                             rage=now.frame == 1))


def roar(now: Moment) -> list[Part]:
    """She crouches, rears, and shakes between frames 2 and 3."""
    up = now.keyed({0: -0.2, 1: 0.55, 2: 1, 3: 0.92, 4: 0.35})
    return build(QUEEN, Pose(rear=0.75 * up, arms=0.8 * max(up, 0), gape=1.5 * up, arch=0.45 * up, rage=up > 0.5,
                             roll=now.keyed({1: 0, 2: 0.04, 3: -0.04, 4: 0}), squash=now.keyed({0: 0.15, 1: 0})))


def hurt(_: Moment) -> list[Part]:
    return build(QUEEN, Pose(shove=-0.18, rear=0.35, squash=0.2, gape=1, swell=-0.1, arms=0.15, dead=True))


def die(now: Moment) -> list[Part]:
    """She rears, throws off her crown and keels over onto her back."""
    up = now.keyed({0: 0.6, 1: 1, 2: 0.4, 3: 0})
    pose = Pose(beat=min(now.frame, 6) * pi * 0.7, rear=0.8 * up, arms=0.8 * up, gape=0.5 + 0.8 * up, dead=True,
                roll=now.keyed({1: 0, 2: 0.7, 3: 2, 4: pi, 5: pi + 0.12, 6: pi}),
                lift=now.keyed({1: 0, 2: 0.5, 3: 0.6, 4: 0, 5: 0.1, 6: -0.05}), arch=now.keyed({2: 0, 4: -0.45}),
                flail=now.keyed({0: 0.5, 2: 0.8, 7: 0}), swell=now.keyed({3: 0, 7: -0.3}),
                pitch=now.keyed({2: 0, 4: -0.2}), curl=now.keyed({1: 0, 4: 0.55, 7: 0.8}))
    m = Matrix.Scale(QUEEN.scale, 4)
    parts = build(QUEEN, pose)
    if pose.curl:
        at = (now.keyed({2: 0.5, 5: 1.3}), now.keyed({2: 0.3, 5: 1.2, 7: 1.35}),
              now.keyed({2: 2.2, 3: 2.4, 4: 1.5, 5: 0.1, 6: 0.3, 7: 0.08}))
        parts += crown(m @ place(at, roll=now.keyed({2: -0.4, 4: -1.2, 5: 0.2, 7: -0.3})) @ Matrix.Scale(1.26, 4))
    goo = debris.spray("goo", now.keyed({3: 0, 7: 1}), count=14, radius=0.12)
    goo += debris.puddle("goo", now.keyed({3: 0, 4: 0.7, 7: 1.05}))
    return parts + shadowless([replace(part, points=[m @ point for point in part.points]) for part in goo])
