"""Modelling helpers. Every model is a list of round-ended tubes; it faces +X and stands on z = 0."""
from dataclasses import dataclass, replace
from math import cos, pi, sin, tau
from typing import Callable, Sequence

from mathutils import Matrix, Vector

SIDES = 16
Point = Sequence[float]
Pattern = Callable[[int, float], str]  # (ring, turn) -> paint. Turn is 0 on the underside and 1 on the spine.


@dataclass(frozen=True)
class Moment:
    """The frame to pose, counted from 0."""
    frame: float
    frames: int
    side_on: bool  # Facing screen left or right.

    @property
    def angle(self) -> float:
        """Goes once round the circle in a looping clip."""
        return tau * self.frame / self.frames

    def retimed(self, frames: int) -> "Moment":
        """The same point of a clip that was keyed for another number of frames."""
        return Moment(self.frame * (frames - 1) / (self.frames - 1), frames, self.side_on)

    def keyed(self, keys: dict[int, float]) -> float:
        """Interpolate between {frame: value} keys, holding the first and the last."""
        before = max((k for k in keys if k <= self.frame), default=min(keys))
        after = min((k for k in keys if k >= self.frame), default=max(keys))
        if before == after:
            return keys[before]
        return keys[before] + (keys[after] - keys[before]) * (self.frame - before) / (after - before)


@dataclass(frozen=True)
class Part:
    points: list[Vector]  # Rings of SIDES vertices.
    paints: list[str]  # One for the quad that follows each vertex.
    outlined: bool = True  # Parts without an outline cast no shadow either.
    shadowed: bool = True


@dataclass(frozen=True)
class Section:
    """A cross-section of a tube."""
    centre: Vector
    radius: float
    ahead: Vector
    up: Vector
    side: Vector


def place(at: Point = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0) -> Matrix:
    """Positive pitch tips the nose down."""
    turn = Matrix.Rotation(yaw, 4, "Z") @ Matrix.Rotation(pitch, 4, "Y") @ Matrix.Rotation(roll, 4, "X")
    return Matrix.Translation(at) @ turn


def stretch(x: float, y: float, z: float) -> Matrix:
    return Matrix.Diagonal((x, y, z, 1))


def sections(knots: Sequence[Point], steps: int) -> list[Section]:
    """Follow a Catmull-Rom spline through (x, y, z, radius) knots."""
    k = [Vector(knot) for knot in (knots[0], *knots, knots[-1])]
    path = [b + (c - a + (2 * a - 5 * b + 4 * c - d + (3 * (b - c) + d - a) * t) * t) * t / 2
            for a, b, c, d in zip(k, k[1:], k[2:], k[3:]) for t in (step / steps for step in range(steps))] + k[-1:]
    result, side = [], Vector((0, 1, 0.001))
    for i, point in enumerate(path):
        ahead = (path[min(i + 1, len(path) - 1)] - path[max(i - 1, 0)]).xyz.normalized()
        up = ahead.cross(side).normalized()
        side = up.cross(ahead)
        result.append(Section(point.xyz, point.w, ahead, up, side))
    return result


def tube(m: Matrix, paint: str | Pattern, *knots: Point, wide: float = 1, steps: int = 3) -> list[Part]:
    """Sweep a round-ended tube through (x, y, z, radius) knots, with `steps` rings from one to the next."""
    points, paints, rings = [], [], sections(knots, steps)
    for i, ring in enumerate(rings):
        caps = (-pi / 2, -1, -0.5, 0) if i == 0 else (0, 0.5, 1, pi / 2) if i == len(rings) - 1 else (0,)
        for cap in caps:
            for j in range(SIDES):
                out = ring.up * cos(tau * j / SIDES) + ring.side * wide * sin(tau * j / SIDES)
                points.append(m @ (ring.centre + (out * cos(cap) + ring.ahead * sin(cap)) * ring.radius))
                paints.append(paint if isinstance(paint, str) else paint(i, abs(1 - (2 * j + 1) / SIDES)))
    return [Part(points, paints)]


def ball(m: Matrix, paint: str, at: Point, radius: float, tall: float = 1) -> list[Part]:
    """A sphere, flattened when `tall` is under 1."""
    return tube(m @ place(at) @ stretch(radius, radius, radius * tall), paint,
                (-0.01, 0, 0, 1), (0.01, 0, 0, 1), steps=1)


def globe(m: Matrix, paint: str) -> list[Part]:
    """A unit sphere with more rings than a ball, for large forms."""
    arcs = [pi * (i + 0.1) / 16.2 for i in range(17)]
    return tube(m, paint, *[(-cos(arc), 0, 0, sin(arc)) for arc in arcs], steps=1)


def spike(m: Matrix, paint: str, root: Point, tip: Point, radius: float) -> list[Part]:
    return tube(m, paint, (*root, radius), (*tip, 0.008))


def shadowless(parts: list[Part]) -> list[Part]:
    return [replace(part, shadowed=False) for part in parts]


def unlined(parts: list[Part]) -> list[Part]:
    """For markings, and for things that lie flat on the ground."""
    return [replace(part, outlined=False) for part in parts]
