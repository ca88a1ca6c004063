"""Small things in the meadow, low enough to walk over."""
from math import cos, sin, tau
from random import Random

from mathutils import Matrix

from shapes import Moment, Part, ball, place, stretch, tube, unlined

PAINT = {"blade": 0x86C048, "dark": 0x5EA040, "tip": 0xACD45C, "clover": 0x5CB05C, "vein": 0xB0E0A0,
         "white": 0xFFFCF0, "blue": 0x90C4FF, "gold": 0xFFC830, "pink": 0xFFB0D0,
         "stone": 0xB8B8AC, "slate": 0x98A0A0, "cap": 0xE8A048, "stalk": 0xF8ECD0}
UNLIT = {"ink": 0x3C6C34}


def blades(x: float, y: float, count: int, height: float) -> list[Part]:
    """A fan of grass."""
    random, parts = Random(count), []
    for i in range(count):
        lean = (2 * i / (count - 1) - 1) * 0.75 + random.uniform(-0.1, 0.1)
        tall = height * random.uniform(0.8, 1.1) * (1 - 0.4 * abs(lean))
        m = place((x + 0.3 * lean * height, y + random.uniform(-0.12, 0.12), 0))
        parts += tube(m, ("blade", "tip", "dark")[i % 3], (0, 0, 0, 0.06), (0.25 * lean * height, 0, 0.55 * tall, 0.06),
                      (0.8 * lean * height, 0, tall, 0.008))
    return parts


def rosette(m: Matrix, paint: str, count: int, out: float, radius: float, narrow: float = 1) -> list[Part]:
    """A ring of flat petals or leaves."""
    return [part for i in range(count)
            for part in ball(m @ place(yaw=tau * i / count) @ stretch(1, narrow, 1), paint, (out, 0, 0), radius, 0.25)]


def flowers(_: Moment) -> list[Part]:
    parts = blades(-0.3, -0.2, 4, 0.45) + blades(0.45, 0.1, 3, 0.45)
    for x, y, z, paint in ((-0.75, 0, 0.35, "white"), (-0.1, 0.75, 0.5, "white"), (0.05, -0.55, 0.35, "white"),
                           (0.65, 0.6, 0.42, "blue"), (0.8, -0.65, 0.25, "white")):
        bloom = place((x, y, z), roll=0.55, pitch=0.25 * x)
        parts += tube(Matrix(), "dark", (0.85 * x, y + 0.05, 0, 0.025), (x, y + 0.05, z - 0.05, 0.025))
        parts += rosette(bloom, paint, 6, 0.15, 0.11, narrow=0.75) + unlined(ball(bloom, "gold", (0, 0, 0.02), 0.085))
    return parts


def tuft(_: Moment) -> list[Part]:
    return blades(-0.2, 0.1, 8, 0.85) + blades(0.62, -0.45, 5, 0.5)


def stones(_: Moment) -> list[Part]:
    parts = blades(-0.7, 0.3, 4, 0.5) + blades(0.3, 0.5, 3, 0.55)
    for x, y, yaw, size, paint in ((-0.25, 0.1, 0.3, 0.42, "stone"), (0.62, -0.25, -0.5, 0.26, "slate"),
                                   (0.05, -0.8, 0.2, 0.15, "stone"), (-0.85, -0.6, 2.4, 0.12, "slate")):
        m = place((x, y, 0), yaw) @ stretch(size, size, 0.7 * size)
        parts += tube(m, paint, (-0.35, 0, 0.2, 1), (0.6, 0.1, 0.05, 0.75))
    return parts


def mushrooms(_: Moment) -> list[Part]:
    parts = blades(-0.65, 0.2, 4, 0.45) + blades(0.55, 0.45, 3, 0.45)
    for x, y, size, lean in ((-0.15, 0.2, 0.42, -0.1), (0.55, -0.35, 0.3, 0.25), (-0.6, -0.6, 0.22, -0.25)):
        m = place((x, y, 0), pitch=lean, roll=-0.15) @ Matrix.Scale(size, 4)
        cap = m @ place((0, 0, 1.35)) @ stretch(1, 1, 0.55)
        parts += tube(m, "stalk", (0, 0, 0.15, 0.36), (0, 0, 1.2, 0.26)) + ball(cap, "cap", (0, 0, 0), 1)
        for yaw, tilt in ((0, 0.15), (-0.7, 0.95), (-2, 0.85), (2.9, 0.9), (1, 0.9)):
            parts += unlined(ball(cap @ place(yaw=yaw, pitch=tilt), "white", (0, 0, 0.95), 0.18, tall=0.5))
    return parts


def clover(_: Moment) -> list[Part]:
    random, parts = Random(2), []
    for i in range(9):
        angle, out = 2.4 * i, 0.36 * i ** 0.5  # A sunflower spiral spreads them evenly.
        m = place((0.95 * out * cos(angle), 1.15 * out * sin(angle), random.uniform(0.1, 0.22)), roll=0.45)
        m @= place(yaw=random.uniform(0, tau))
        parts += rosette(m, "clover" if i % 3 else "blade", 3, 0.145, 0.12)
        parts += unlined(rosette(m @ place((0, 0, 0.03)), "vein", 3, 0.06, 0.05, narrow=0.5))
    return parts + ball(Matrix(), "pink", (0.3, 0.35, 0.45), 0.12) + ball(Matrix(), "pink", (-0.55, -0.3, 0.36), 0.1)
