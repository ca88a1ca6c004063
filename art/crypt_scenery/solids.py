"""Solids as signed distances. X is right, Y is up, Z is towards the eye, and a unit is a pixel."""
from dataclasses import dataclass
from functools import reduce
from typing import Any, Callable, Sequence

import numpy as np

from cavern.land.pixels import Field
from pen import Point, melt, spline

Measure = Callable[[Field], Any]  # Takes rows of x, y and z, and gives a value for each point, or one for all.


def length(vectors: Field) -> Field:
    return np.asarray(np.sqrt((vectors * vectors).sum(0)))


def column(point: Point) -> Field:
    return np.array(point, float)[:, None]


def lumps(p: Field, size: float) -> Field:
    """Smooth noise of about -1 to 1."""
    x, y, z = p / size
    return np.asarray((np.sin(x + 1.7 * np.sin(y * 0.8 + z)) + np.sin(y * 1.2 + 1.9 * np.sin(z * 0.7 - x * 1.1))
                       + np.sin(z * 0.9 + 2 + 1.5 * np.sin(x * 1.3 + y * 0.6))) / 2.2)


@dataclass(frozen=True)
class Solid:
    distance: Measure
    low: Field  # The corners of a box round it.
    high: Field

    def __or__(self, other: "Solid") -> "Solid":
        return Solid(lambda p: np.minimum(self.distance(p), other.distance(p)),
                     np.minimum(self.low, other.low), np.maximum(self.high, other.high))

    def __sub__(self, other: "Solid") -> "Solid":
        return Solid(lambda p: np.maximum(self.distance(p), -other.distance(p)), self.low, self.high)

    def __and__(self, other: "Solid") -> "Solid":
        return Solid(lambda p: np.maximum(self.distance(p), other.distance(p)), self.low, self.high)

    def dented(self, depth: Measure) -> "Solid":
        return Solid(lambda p: self.distance(p) + depth(p), self.low - 2, self.high + 2)

    def rough(self, depth: float, size: float) -> "Solid":
        return self.dented(lambda p: depth * lumps(p, size))

    def at(self, x: float, y: float, z: float = 0) -> "Solid":
        by = column((x, y, z))
        return Solid(lambda p: self.distance(p - by), self.low + by, self.high + by)

    def mirrored(self) -> "Solid":
        """The right half, on both sides."""
        return Solid(lambda p: self.distance(np.stack([np.abs(p[0]), p[1], p[2]])),
                     np.vstack([-self.high[:1], self.low[1:]]), self.high)


def blend(softness: float, *solids: Solid) -> Solid:
    whole = reduce(Solid.__or__, solids)
    return Solid(lambda p: melt(softness, *[solid.distance(p) for solid in solids]),
                 whole.low - softness * 2, whole.high + softness * 2)


def ball(x: float, y: float, z: float, *radii: float) -> Solid:
    """One radius, or three."""
    middle, size = column((x, y, z)), column(radii)
    return Solid(lambda p: (length((p - middle) / size) - 1) * min(radii), middle - size, middle + size)


def block(middle: Point, half: Point, rounding: float = 1) -> Solid:
    def distance(p: Field) -> Field:
        out = np.abs(p - column(middle)) - column(half) + rounding
        return np.asarray(length(np.maximum(out, 0)) + np.minimum(out.max(0), 0) - rounding)
    return Solid(distance, column(middle) - column(half), column(middle) + column(half))


def rod(*knots: Point) -> Solid:
    """Straight lengths through (x, y, z, radius) knots."""
    k = np.array(knots, float)[..., None]

    def distance(p: Field) -> Field:
        nearest = np.full(p.shape[1], 1e9)
        for start, step in zip(k, np.diff(k, axis=0)):
            away = p - start[:3]
            t = np.clip((away * step[:3]).sum(0) / (step[:3] ** 2).sum(), 0, 1)
            nearest = np.minimum(nearest, length(away - t * step[:3]) - start[3] - t * step[3])
        return nearest
    return Solid(distance, (k[:, :3] - k[:, 3:]).min(0), (k[:, :3] + k[:, 3:]).max(0))


def bough(*knots: Point) -> Solid:
    return rod(*spline(knots, 3))


def inside(x: Field, y: Field, corners: Sequence[Point]) -> Field:
    """The signed distance to a polygon, at any points."""
    nearest, odd = np.full(x.shape, 1e9), np.zeros(x.shape, bool)
    for (ax, ay), (bx, by) in zip(corners, [*corners[1:], corners[0]]):
        dx, dy, u, v = bx - ax, by - ay, x - ax, y - ay
        t = np.clip((u * dx + v * dy) / (dx * dx + dy * dy), 0, 1)
        nearest = np.minimum(nearest, (u - t * dx) ** 2 + (v - t * dy) ** 2)
        if dy:
            odd ^= ((ay > y) != (by > y)) & (u < v * dx / dy)
    return np.asarray(np.sqrt(nearest) * np.where(odd, -1, 1))


def lathe(*profile: Point) -> Solid:
    """Turned round Y from (radius, y) corners, bottom first."""
    outline = [(-9, profile[0][1]), *profile, (-9, profile[-1][1])]
    wide, top = np.max(profile, 0)
    return Solid(lambda p: inside(np.hypot(p[0], p[2]), p[1], outline),
                 column((-wide, profile[0][1], -wide)), column((wide, top, wide)))


def hoop(y: float, radius: float, thick: float) -> Solid:
    wide = radius + thick
    return Solid(lambda p: np.hypot(np.hypot(p[0], p[2]) - radius, p[1] - y) - thick,
                 column((-wide, y - thick, -wide)), column((wide, y + thick, wide)))


def slab(half: float, bevel: float, *corners: Point) -> Solid:
    """An outline in X and Y, `half` thick on each side, with chamfered edges."""
    def distance(p: Field) -> Field:
        edge, face = inside(p[0], p[1], corners), np.abs(p[2]) - half
        return np.asarray(np.maximum(np.maximum(edge, face), (edge + face + bevel) * 0.707))
    return Solid(distance, column((*np.min(corners, 0), -half)), column((*np.max(corners, 0), half)))


def gem(radius: float, tall: float) -> Solid:
    """Six-sided, and pointed at both ends."""
    def distance(p: Field) -> Field:
        side = np.max([np.abs(p[0] * np.cos(a) + p[2] * np.sin(a)) for a in (0.25, 1.3, 2.35)], 0)
        return np.asarray(np.maximum(side - radius - p[1] * 0.08, side * 0.82 + (np.abs(p[1]) - tall) * 0.57))
    size = column((radius * 1.5, tall, radius * 1.5))
    return Solid(distance, -size, size)
