"""Small things on the floor of the wood."""
from math import cos, sin, tau
from random import Random

from mathutils import Matrix, Vector

from shapes import Moment, Part, Point, place, sections, stretch, tube, unlined

PAINT = {"rust": 0xC87038, "amber": 0xD8A044, "olive": 0xA09C48, "twig": 0x8C6440, "fern": 0x6CA850, "tip": 0x90C060,
         "cap": 0xD0603C, "stalk": 0xF0E0C4}
UNLIT = {"ink": 0x40301C, "silk": 0xE4E0D0}


def leaf(m: Matrix, paint: str) -> list[Part]:
    parts = tube(m @ stretch(1, 1, 0.2), paint, (-0.25, 0, 0, 0.05), (-0.05, 0, 0, 0.19), (0.38, 0, 0, 0.01))
    return parts + unlined(tube(m, "twig", (-0.42, 0, 0.02, 0.02), (0.18, 0, 0.04, 0.014)))


def leaves(_: Moment) -> list[Part]:
    random, parts = Random(3), []
    for i in range(7):
        angle, out = 2.4 * i, 0.38 * i ** 0.5
        m = place((0.95 * out * cos(angle), 1.1 * out * sin(angle), 0.14 + 0.01 * i), roll=0.35)
        parts += leaf(m @ place(yaw=random.uniform(0, tau)), ("rust", "amber", "rust", "olive", "amber")[i % 5])
    return parts


def web(_: Moment) -> list[Part]:
    """Strung between two twigs."""
    m = Matrix()
    parts = tube(m, "twig", (-0.75, 0, 0, 0.08), (-0.95, 0.1, 0.7, 0.06), (-0.8, 0.3, 1.45, 0.035))
    parts += tube(m, "twig", (0.8, -0.1, 0, 0.08), (0.95, 0.1, 0.65, 0.06), (0.85, 0.3, 1.3, 0.035))
    parts += spoke((0.93, 0.1, 0.55), (1.1, 0.1, 0.85), "twig", 0.04) + leaf(place((-0.35, -0.5, 0.1), 0.5), "rust")
    hub = Vector((0, 0.1, 0.7))
    ends = [Vector(end) for end in ((-0.8, 0.3, 1.4), (0, 0.3, 1.25), (0.85, 0.3, 1.27), (0.95, 0.1, 0.65),
                                    (0.8, -0.1, 0.05), (0, -0.1, 0), (-0.75, 0, 0.05), (-0.95, 0.1, 0.7))]
    for end, following in zip(ends, ends[1:] + ends[:1]):
        parts += unlined(spoke(hub, end, "silk", 0.018))
        for out in (0.35, 0.65, 0.95):
            parts += unlined(spoke(hub.lerp(end, out), hub.lerp(following, out), "silk", 0.014))
    return parts


def spoke(start: Point, end: Point, paint: str, radius: float) -> list[Part]:
    return tube(Matrix(), paint, (*start, radius), (*end, radius))


def toadstools(_: Moment) -> list[Part]:
    """They grow on a fallen branch."""
    parts = tube(Matrix(), "twig", (-0.95, -0.35, 0.12, 0.19), (0, -0.15, 0.12, 0.17), (0.95, 0.25, 0.1, 0.13))
    for x, y, size, lean in ((-0.3, 0.2, 0.4, -0.15), (0.35, 0.3, 0.3, 0.25), (0.45, -0.55, 0.22, 0.2)):
        m = place((x, y, 0), pitch=lean) @ Matrix.Scale(size, 4)
        parts += tube(m, "stalk", (0, 0, 0.1, 0.28), (0, 0, 1.8, 0.2))
        cap = m @ place((0, 0, 1.9)) @ stretch(1, 1, 0.5)
        parts += tube(cap, "cap", (0, 0, 0, 1), (0, 0, 0.7, 0.62), (0, 0, 1.5, 0.15))
    return parts + leaf(place((-0.45, -0.85, 0.08), 2.8), "amber")


def fern(_: Moment) -> list[Part]:
    parts = []
    for i in range(6):
        m = place(yaw=tau * i / 6 + 0.15)
        knots = ((0, 0, 0, 0.03), (0.3, 0, 0.5, 0.03), (0.72, 0, 0.68, 0.025), (1.12, 0, 0.5, 0.01))
        parts += tube(m, "fern", *knots)
        for step, ring in enumerate(sections(knots, 3)[3:]):
            for s in (-1, 1):
                tip = ring.centre + (ring.side * s + ring.ahead * 0.5) * (0.3 - 0.038 * step)
                parts += tube(m, "tip" if i % 2 else "fern", (*ring.centre, 0.065), (*tip, 0.025), steps=1)
    return parts
