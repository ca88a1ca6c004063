"""Small things in the queen's nest."""
from mathutils import Matrix

from shapes import Moment, Part, ball, place, stretch, tube, unlined

PAINT = {"bone": 0xDCD4BC, "stalk": 0xA8C4CC, "rock": 0x707890}
UNLIT = {"ink": 0x202434, "lit": 0xB8E8F8, "facet": 0x70B0E4, "dim": 0x4878BC, "spot": 0xE0FFF4}
GLOW = {"cap": (0x20A0A0, 0x40D4C0, 0x90F4DC)}


def bone(m: Matrix, half: float) -> list[Part]:
    parts = tube(m, "bone", (-half, 0, 0.08, 0.06), (half, 0, 0.08, 0.06))
    return parts + [part for x in (-half, half) for y in (-0.08, 0.08) for part in ball(m, "bone", (x, y, 0.08), 0.095)]


def bones(_: Moment) -> list[Part]:
    m = place((-0.45, 0, 0.3), -1.25, -0.35)
    parts = ball(m, "bone", (0, 0, 0.03), 0.36) + unlined(ball(m, "ink", (0.37, 0, -0.08), 0.045))
    for s in (-1, 0, 1):
        parts += tube(m, "bone", (0.25, s * 0.12, -0.14, 0.08), (0.3, s * 0.12, -0.3, 0.055))
    for s in (-1, 1):
        parts += unlined(ball(m, "ink", (0.26, s * 0.15, 0.06), 0.105))
    for i in range(3):  # Ribs.
        rib = place((0.3 + 0.27 * i, 0.45, 0), -0.5) @ Matrix.Scale(1 - 0.17 * i, 4)
        parts += tube(rib, "bone", (0, 0, 0, 0.07), (0.16, 0, 0.4, 0.06), (-0.08, 0, 0.75, 0.02))
    return parts + bone(place((0.5, -0.65, 0), 0.45), 0.38)


def fungi(_: Moment) -> list[Part]:
    parts = []
    for x, y, size, lean in ((-0.1, 0.3, 0.38, -0.1), (0.5, -0.1, 0.28, 0.3), (-0.55, -0.3, 0.24, -0.35),
                             (0.1, -0.7, 0.16, 0.1)):
        m = place((x, y, 0), pitch=lean) @ Matrix.Scale(size, 4)
        cap = m @ place((0, 0, 2.2)) @ stretch(1, 1, 0.65)
        parts += tube(m, "stalk", (0, 0, 0.1, 0.3), (0.2, 0, 1, 0.18), (0, 0, 2, 0.18)) + ball(cap, "cap", (0, 0, 0), 1)
        for yaw, tilt in ((0, 0.2), (-0.7, 1.05), (-2.2, 0.9)):
            parts += unlined(ball(cap @ place(yaw=yaw, pitch=tilt), "spot", (0, 0, 0.95), 0.17, tall=0.5))
    return parts


def facet(ring: int, turn: float) -> str:
    """The tip catches more light than the shaft."""
    return ("dim", "facet", "lit", "lit")[(turn > 0.4) + (turn > 0.65) + (ring > 1)]


def crystals(_: Moment) -> list[Part]:
    parts = []
    for x, y, size, lean in ((0, 0.2, 1.25, 0.08), (-0.3, 0, 0.85, -0.5), (0.3, -0.05, 0.9, 0.6), (0, -0.4, 0.5, -0.1),
                             (0.85, -0.6, 0.35, 0.3)):
        m = place((x, y, 0), pitch=lean) @ Matrix.Scale(size, 4)
        parts += tube(m, facet, (0, 0, -0.1, 0.14), (0, 0, 0.4, 0.17), (0, 0, 0.78, 0.19), (0, 0, 1.1, 0.005), steps=1)
    for x, y, size in ((-0.45, -0.35, 0.2), (0.4, -0.4, 0.16), (-0.85, -0.1, 0.13)):
        parts += ball(Matrix(), "rock", (x, y, 0.03), size, tall=0.7)
    return parts
