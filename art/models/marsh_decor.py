"""Small things in the marsh."""
from math import cos, sin, tau

from mathutils import Matrix

from models.decor import blades
from shapes import Moment, Part, ball, place, tube, unlined

PAINT = {"blade": 0x7CB068, "dark": 0x54906C, "tip": 0xA8C474, "cattail": 0x9C6438, "pad": 0x78BC68,
         "petal": 0xFFC4DC, "gold": 0xFFD040, "stone": 0x98A8A0}
UNLIT = {"ink": 0x2C5448, "bank": 0x40685C, "water": 0x5C9CA4, "ripple": 0x9CD0CC}


def pool(*blobs: tuple[float, float, float]) -> list[Part]:
    """Water in (x, y, radius) rounds, inside a dark bank."""
    parts = []
    for x, y, radius in blobs:
        parts += ball(Matrix(), "bank", (x, y + 0.03, -0.06), radius + 0.1, tall=0.01)
        parts += ball(Matrix(), "water", (x, y, -0.03), radius, tall=0.01)
    return unlined(parts)


def glint(x: float, y: float, length: float) -> list[Part]:
    return unlined(tube(Matrix(), "ripple", (x, y, 0, 0.025), (x + length, y, 0, 0.025)))


def reeds(_: Moment) -> list[Part]:
    parts = pool((-0.1, 0, 0.6), (0.5, -0.3, 0.4)) + blades(-0.15, 0, 7, 0.95) + blades(0.6, -0.25, 4, 0.6)
    for x, lean, height in ((-0.35, -0.16, 1.3), (0, 0.03, 1.6), (0.35, 0.22, 1.2)):
        m = place((x, 0.1, 0), pitch=lean)
        parts += tube(m, "dark", (0, 0, 0, 0.03), (0, 0, height + 0.18, 0.015))
        parts += tube(m, "cattail", (0, 0, height - 0.35, 0.085), (0, 0, height - 0.05, 0.085))
    return parts


def puddle(_: Moment) -> list[Part]:
    parts = pool((-0.35, 0.1, 0.8), (0.5, -0.3, 0.65), (-0.1, -0.45, 0.6), (0.9, 0.8, 0.2))
    parts += glint(-0.75, 0.25, 0.5) + glint(-0.45, -0.05, 0.25) + glint(0.3, -0.5, 0.45)
    return parts + blades(-0.75, 0.8, 4, 0.5) + ball(Matrix(), "stone", (-0.85, -0.7, 0.03), 0.17, tall=0.7)


def lilies(_: Moment) -> list[Part]:
    parts = pool((-0.3, 0, 0.88), (0.42, -0.2, 0.78), (0.2, 0.4, 0.65)) + glint(-0.1, -0.65, 0.35)
    for x, y, radius, yaw in ((-0.55, -0.2, 0.42, -2), (0.7, -0.35, 0.32, -0.6), (0.15, 0.45, 0.42, 0)):
        m = place((x, y, 0.02), yaw)
        parts += ball(m, "pad", (0, 0, 0), radius, tall=0.06)
        parts += unlined(tube(m, "water", (0.05, 0, 0.02, 0.015), (radius, 0, -0.01, 0.075)))
    m = place((0.12, 0.42, 0.1))
    for count, out, height in ((8, 0.42, 0.14), (5, 0.22, 0.34)):
        for i in range(count):
            x, y = out * cos(tau * i / count), out * sin(tau * i / count)
            parts += tube(m, "petal", (0, 0, 0, 0.03), (0.6 * x, 0.6 * y, 0.4 * height, 0.08), (x, y, height, 0.01))
    return parts + unlined(ball(m, "gold", (0, -0.03, 0.24), 0.09))
