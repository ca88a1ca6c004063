"""What the acolyte and the lich both wear."""
from math import pi

import numpy as np

from .paint import PAINT
from .solids import WORLD, Array, Ints, Part, Pattern, aim, ball, bend, cloth, mix, surface, tube, unit


def hemmed(body: str, hem: str, start: float) -> Pattern:
    def pattern(along: Array, around: Array) -> Ints:
        return np.where(along > start, PAINT[hem], PAINT[body])

    return pattern


def sleeve(shoulder: Array, wrist: Array, side: int, body: str, cuff: str, droop: float) -> tuple[list[Part], Array]:
    """A bell sleeve whose underside hangs by `droop`, and the way that the forearm points."""
    elbow = bend(shoulder, wrist, 15, (-0.5, side * 0.8, -1))
    way, length = unit(wrist - elbow), float(np.linalg.norm(wrist - elbow)) - 1.5
    m = aim(elbow, way, (0.05, 0.05, -1))  # X points at the floor.
    bell, = cloth(m, body, (0, 0, 0, 4.4, 4.4), (0.5, 0, length / 2, 5, 4.8), (1.5, 0, length, 6, 5.4), sides=24)
    under = np.maximum(np.cos(np.linspace(-pi, pi, 25)), 0) ** 2
    points = bell.points.copy()
    points[..., 2] -= droop * under * np.linspace(0, 1, len(points))[:, None] ** 2
    parts = surface(WORLD, hemmed(body, cuff, 0.83), points) + ball(m, "void", (1, 0, length - 3), 4.4, 4, 1.5)
    parts += tube(WORLD, body, (*shoulder, 4.8), (*mix(shoulder, elbow, 0.5), 4.3), (*elbow, 4.5), sides=12)
    return parts, way
