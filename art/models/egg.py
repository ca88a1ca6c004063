"""A clutch of the queen's eggs, tied down with silk."""
from math import cos, sin, tau
from random import Random

from mathutils import Matrix

from models import debris
from models.arachnid import marking
from shapes import Moment, Part, ball, globe, place, spike, stretch, tube, unlined

PAINT = {"shell": 0xFFF0D4, "silk": 0xD8D4EC, "small": 0xFFC8C0, "goo": 0xD8F03C}
UNLIT = {"ink": 0x2C1428}
GLOW = {"yolk": (0xC81C54, 0xFF4870, 0xFFB090)}
SPOTS = ((0.1, 0.65, 0.27), (1.3, 0.85, 0.3), (-1.15, 0.8, 0.31), (-0.6, 1.4, 0.26), (-0.5, 0.05, 0.24),
         (0.65, 0.1, 0.2), (1.5, 0.2, 0.24), (-1.45, 0.25, 0.22))  # Arc across, arc towards the camera, and radius.
CRACK = ((0.1, -0.1), (-0.15, 0.3), (0.3, 0.5), (-0.25, 0.85), (0.5, 1.05), (-0.2, 1.35))


def cradle(size: float) -> list[Part]:
    """Coils of silk and the small eggs in them."""
    m = Matrix.Scale(size, 4)
    parts = []
    for out, z, phase in ((0.9, 0.08, 0), (0.84, 0.27, 2)):
        parts += tube(m, "silk", *[(out * cos(tau * i / 12), out * sin(tau * i / 12),
                                    z + 0.07 * sin(tau * i / 4 + phase), 0.13) for i in range(13)])
    for i in range(7):
        parts += tube(m @ place(yaw=tau * (i + 0.5) / 7), "silk", (0.85, 0, 0.25, 0.1), (1.15, 0, 0.06, 0.05),
                      (1.6 + 0.15 * (i % 2), 0, 0, 0.015))
    for x, y, radius in ((-0.95, -0.5, 0.34), (1, -0.3, 0.38), (0.55, -0.95, 0.25), (-0.9, 0.5, 0.28)):
        parts += ball(m, "small", (x, y, radius), radius, tall=1.2)
        parts += unlined(ball(m, "yolk", (x, y - 0.55 * radius, 1.45 * radius), 0.48 * radius))
    return parts


def sac(plump: float, lean: float, cracked: bool = False) -> list[Part]:
    m = place(pitch=lean) @ stretch(0.84 * plump, 0.84 * plump, 1.15 / plump ** 0.5) @ place((0, 0, 0.95))
    parts = globe(m, "shell")
    for arc, out, radius in SPOTS:
        parts += unlined(ball(m @ place(pitch=arc, roll=out), "yolk", (0, 0, 0.95), radius, tall=0.4))
    if cracked:
        for (arc, out), (next_arc, next_out) in zip(CRACK, CRACK[1:]):
            parts += marking(m @ Matrix.Scale(1.13, 4), "ink", (arc, -out, 0.04), (next_arc, -next_out, 0.04))
    return parts


def idle(now: Moment) -> list[Part]:
    return cradle(1) + sac(1 + 0.06 * sin(now.angle), 0.06 * sin(now.angle + 1.5))


def hurt(now: Moment) -> list[Part]:
    return cradle(1) + sac(now.keyed({0: 1.2, 1: 0.9, 2: 1.05}), now.keyed({0: 0.22, 1: -0.18, 2: 0.07}), True)


def die(now: Moment) -> list[Part]:
    """It swells, and bursts on frame 2, leaving a jagged cup."""
    if now.frame < 2:
        return cradle(1) + sac(now.keyed({0: 0.9, 1: 1.3}), 0, True)
    random, flight = Random(4), now.keyed({1: 0, 8: 1})
    parts = cradle(now.keyed({2: 1.1, 4: 1})) + debris.puddle("goo", now.keyed({2: 0.7, 5: 1.15}))
    parts += unlined(ball(Matrix(), "goo", (0, 0, 0.3), 0.72, tall=now.keyed({2: 1.3, 3: 0.6, 4: 0.15})))
    for i in range(9):
        m = place(yaw=tau * i / 9) @ stretch(1, 2.2, 1)
        parts += spike(m, "shell", (0.7, 0, 0.35), (0.95, 0, random.uniform(0.75, 1.15)), 0.13)
        at = (0.6 + 1.6 * flight, 0, 1.3 * (1 - flight) + random.uniform(2, 6) * flight * (1 - flight))
        shard = place(yaw=tau * (i + 0.4) / 9) @ place(at, i, 7 * flight + i) @ stretch(1, 1, 0.3)
        parts += spike(shard, "shell", (-0.1, 0, 0), (0.3, 0, 0), 0.2)
    return parts + debris.spray("goo", now.keyed({0: 0, 8: 1}), count=12, radius=0.17)
