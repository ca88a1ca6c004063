"""Soil and splashes that any creature can throw up. Merge PAINT and UNLIT into the creature's own."""
from math import cos, sin, tau
from random import Random

from mathutils import Matrix

from shapes import Part, ball, unlined

PAINT = {"soil": 0xA87444, "loam": 0x84552F}
UNLIT = {"pit": 0x38221A}


def burrow(size: float, opening: float) -> list[Part]:
    """A molehill that opens into a hole ringed with clods."""
    if size <= 0:
        return []
    random, m = Random(3), Matrix.Scale(size, 4)
    parts = unlined(ball(m, "loam", (0, 0, -0.06), 1.3, tall=0.02) + ball(m, "pit", (0, 0, -0.03), 0.9, tall=0.02))
    if opening < 1:
        parts += ball(m, "soil", (0, 0, -0.5 * opening), 0.85, tall=0.65)
    for i in range(15):
        angle, out = tau * (i + random.uniform(-0.3, 0.3)) / 15, random.uniform(0.95, 1.15)
        parts += ball(m, "soil" if i % 3 else "loam", (out * cos(angle), out * sin(angle), 0),
                      random.uniform(0.18, 0.3), tall=0.8)
    return parts


def spray(paint: str, progress: float, count: int, radius: float) -> list[Part]:
    """Lumps that arc outwards as `progress` goes from 0 to 1."""
    random, parts = Random(5), []
    for i in range(count):
        angle, out, height = tau * (i + random.random()) / count, random.uniform(1.3, 2.1), random.uniform(0.9, 2)
        delay, size = random.uniform(0, 0.3), radius * random.uniform(0.6, 1.1)
        t = (progress - delay) / 0.7
        if 0 < t < 1:
            away = 0.4 + (out - 0.4) * t
            at = (away * cos(angle), away * sin(angle), 0.2 * (1 - t) + 4 * height * t * (1 - t))
            parts += ball(Matrix(), paint, at, size * (1 - 0.4 * t))
    return parts


def puddle(paint: str, size: float) -> list[Part]:
    if size <= 0:
        return []
    random, m = Random(8), Matrix.Scale(size, 4)
    parts = ball(m, paint, (0, 0, -0.04), 1.05, tall=0.03)
    for i in range(10):
        angle, out = tau * (i + random.random()) / 10, random.uniform(0.85, 1.6)
        parts += ball(m, paint, (out * cos(angle), out * sin(angle), -0.04), 0.85 - 0.45 * out, tall=0.08)
    return unlined(parts)
