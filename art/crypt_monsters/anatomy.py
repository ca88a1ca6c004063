"""What the monsters share: skulls, bones, ribs, clawed hands, and the record of a kind."""
from dataclasses import dataclass
from math import cos, sin
from typing import Callable

from .solids import SIDES, WORLD, Array, Part, Point, aim, ball, mix, place, spike, tube

Clip = Callable[[int], list[Part]]  # The figure on a frame, counted from 0.


@dataclass(frozen=True)
class Kind:
    size: tuple[int, int]
    pivot: tuple[int, int]
    clips: tuple[Clip, ...]


def skull(m: Array, paint: str, eyes: str | None, gape: float) -> list[Part]:
    """About 14 wide and 19 tall. The brows slant hard, since a few pixels must carry the scowl."""
    jaw = m @ place((-0.5, 0, -3), pitch=0.12 + 0.6 * gape)
    parts = ball(m, paint, (-0.5, 0, 2.5), 7.6, 6.7, 6.8) + ball(m, paint, (4, 0, -3), 3.5, 3.7, 2.3)
    parts += ball(m, "void", (7, 0, -2), 0.9, 0.9, 1.3) + ball(jaw, "void", (3.2, 0, -1.8), 3.2, 3.5, 2.6)
    for s in SIDES:
        parts += ball(m, "void", (4.8, s * 3.1, 0.5), 2.4, 2.7, 2.6)
        if eyes:
            parts += ball(m, eyes, (6.8, s * 3.1, 0.2), 1.2, 1.35, 1.1)
        parts += tube(m, paint, (7.4, s * 0.6, 1.3, 0.9), (6.6, s * 3.4, 3.1, 1.15), (3.6, s * 6, 3.9, 0.9))
        parts += tube(m, paint, (0.5, s * 6, -0.8, 1), (4.2, s * 5.3, -2.5, 1.3), (6.2, s * 2.4, -2.9, 0.9))
        parts += tube(jaw, paint, (0, s * 5, 0.5, 1), (1.6, s * 4.5, -3.8, 1.2), (5.6, s * 2.5, -5, 1.2),
                      (6.8, 0, -5.2, 1.3))
        for turn in (0.26, 0.82, 1.4):
            x, y = 3.6 * cos(turn), s * 3.6 * sin(turn)
            parts += tube(m, "tooth", (3.7 + x, y, -4.4, 0.65), (3.7 + x, y, -6, 0.4), sides=5)
            parts += tube(jaw, "tooth", (3.6 + x, y * 0.9, -4.4, 0.6), (3.6 + x, y * 0.9, -3.4, 0.35), sides=5)
    return parts


def bone(paint: str, root: Point, tip: Point, radius: float) -> list[Part]:
    """A shaft with a knob at each end."""
    return tube(WORLD, paint, *[(*mix(root, tip, share), radius * girth) for share, girth in
                                ((0.04, 1.55), (0.22, 1), (0.75, 0.9), (0.96, 1.5))], steps=2)


def ribs(m: Array, paint: str) -> list[Part]:
    """A cage 20 tall that hangs from the joint, dark inside so that each rib shows."""
    parts = ball(m, "void", (0.3, 0, -9), 5, 7.4, 8.5) + tube(m, paint, (5, 0, -1, 1.5), (7.4, 0, -11, 1.1))
    for i, width in enumerate((7, 9.3, 10, 9.4, 7.6)):
        z, gap = -1.5 - 3.7 * i, max(0, i - 2) * 2.2
        parts += ball(m, paint, (-5.6, 0, z + 0.5), 1.9)
        for s in SIDES:
            parts += tube(m, paint, (-5, s, z + 1, 1), (-3.5, s * width * 0.8, z + 0.8, 1.05),
                          (2, s * width, z - 1, 1.05), (5.6, s * (width * 0.6 + gap / 3), z - 1.6, 1),
                          (6.6, s * (0.6 + gap), z - gap / 4, 0.8), sides=6)
    return parts


def hand(paint: str, wrist: Array, towards: Point, spread: float, size: float = 1) -> list[Part]:
    """A fist when `spread` is 0, and a splayed claw when it is 1."""
    m = aim(wrist, towards, (1, 0.1, -0.4)) @ place(size=size)
    parts = ball(m, paint, (0, 0, 1.6), 1.7, 2.4, 2.4)
    for y in (-1.6, 0, 1.6):
        knuckle = mix((2.2, y, 4), (0.2, y * 2, 6.4), spread)
        parts += tube(m, paint, (0, y, 3, 0.9), (*knuckle, 0.8),
                      (*mix((3, y, 1.5), (2.6, y * 2.5, 9.4), spread), 0.4), sides=6)
    return parts + spike(m, paint, (1, 1.6, 1), mix((3, 2, 3), (3, 5.5, 3.5), spread), 1)
