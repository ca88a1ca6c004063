"""What the hydra can pick up."""
from math import cos, sin, tau

from shapes import Moment, Part, ball, place, stretch, tube, unlined

PAINT = {"flesh": 0xFF3860, "leaf": 0x58D048}
UNLIT = {"seed": 0xFFF0A0, "shine": 0xFFFFFF, "ink": 0x381028}


def berry(now: Moment) -> list[Part]:
    """A heart-shaped strawberry that bobs and rocks."""
    m = place((0, 0, 0.32 + 0.13 * sin(now.angle)), 0, 0.16 * cos(now.angle), -0.4) @ stretch(1.1, 1.1, 1.1)
    parts = []
    for s in (-1, 1):
        parts += tube(m, "flesh", (0, 0, 0.08, 0.1), (s * 0.12, 0, 0.35, 0.25), (s * 0.2, 0, 0.62, 0.31))
    for x, y, z in ((0, -0.17, 0.18), (-0.14, -0.25, 0.38), (0.14, -0.25, 0.38), (0, -0.25, 0.55), (0.29, -0.3, 0.6)):
        parts += unlined(ball(m, "seed", (x, y, z), 0.036, tall=1.4))
    parts += unlined(ball(m, "shine", (-0.29, -0.24, 0.7), 0.075))
    for i in range(5):
        parts += tube(m @ place((0, 0, 0.93), tau * (i + 0.25) / 5), "leaf", (0, 0, 0, 0.04), (0.17, 0, 0.05, 0.075),
                      (0.38, 0, 0.03, 0.01), wide=1.4)
    return parts + tube(m, "leaf", (0, 0, 0.95, 0.04), (0.06, 0, 1.17, 0.04))
