"""The shapes that figures are made of. A figure faces +X, has +Y on its left, stands on z = 0 and is sized in pixels.

`shapes.py` does the like for Blender, and cannot be imported outside it.
"""
from dataclasses import dataclass, replace
from math import cos, pi, sin
from typing import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from pen import spline

from .paint import PAINT

Array = NDArray[np.float64]
Ints = NDArray[np.int64]
Point = Sequence[float] | Array
Pattern = Callable[[Array, Array], Ints]  # (along, around) -> paint. Along runs from 0 to 1, around from -pi to pi.
WORLD = np.eye(4)
SIDES = (-1, 1)  # Right, left.


@dataclass(frozen=True)
class Part:
    points: Array  # Rings of vertices; each ring ends where it began.
    paints: Ints  # One for each face.


def vec(*values: float) -> Array:
    return np.array(values, dtype=np.float64)


def unit(v: Point) -> Array:
    return np.asarray(v / (np.linalg.norm(v, axis=-1, keepdims=True) + 1e-9))


def mix(a: Point, b: Point, share: float) -> Array:
    return np.asarray(np.multiply(a, 1 - share) + np.multiply(b, share))


def place(at: Point = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0, size: float = 1) -> Array:
    """Positive pitch tips the nose down, and positive yaw turns it to the figure's left."""
    m = np.eye(4)
    m[:3, :3] = (np.array([[cos(yaw), -sin(yaw), 0], [sin(yaw), cos(yaw), 0], [0, 0, 1]])
                 @ np.array([[cos(pitch), 0, sin(pitch)], [0, 1, 0], [-sin(pitch), 0, cos(pitch)]])
                 @ np.array([[1, 0, 0], [0, cos(roll), -sin(roll)], [0, sin(roll), cos(roll)]])) * size
    m[:3, 3] = at
    return m


def aim(at: Point, up: Point, front: Point = (1, 0, 0)) -> Array:
    """A joint whose Z runs along `up`, with its X as near to `front` as that allows."""
    m, z = place(at), unit(up)
    y = unit(np.cross(z, front))
    m[:3, :3] = np.stack([np.cross(y, z), y, z], axis=1)
    return m


def spot(m: Array, points: Point) -> Array:
    return np.asarray(np.asarray(points) @ m[:3, :3].T + m[:3, 3])


def bend(root: Array, tip: Point, length: float, towards: Point) -> Array:
    """The elbow or knee between two bones of this length."""
    line = tip - root
    slack = max(length ** 2 - float(line @ line) / 4, 1) ** 0.5
    return np.asarray(root + line / 2 + unit(towards - unit(line) * (unit(line) @ towards)) * slack)


def moved(m: Array, parts: list[Part]) -> list[Part]:
    return [replace(part, points=spot(m, part.points)) for part in parts]


def surface(m: Array, paint: str | Pattern, points: Array) -> list[Part]:
    rings, sides = points.shape[0] - 1, points.shape[1] - 1
    if isinstance(paint, str):
        return [Part(spot(m, points), np.full((rings, sides), PAINT[paint]))]
    around, along = np.meshgrid((np.arange(sides) + 0.5) / sides * 2 * pi - pi, (np.arange(rings) + 0.5) / rings)
    return [Part(spot(m, points), paint(along, around))]


def lathe(m: Array, paint: str | Pattern, *rings: Point, sides: int = 16) -> list[Part]:
    """Turns (radius, z) rings about Z. With 4 sides and a squeezed joint it makes a blade."""
    radius, z = np.array(rings, dtype=np.float64).T[:, :, None]
    around = np.linspace(-pi, pi, sides + 1)
    return surface(m, paint, np.stack([radius * np.cos(around), radius * np.sin(around), z + 0 * around], axis=-1))


def squeeze(x: float, y: float, z: float) -> Array:
    return np.diag(vec(x, y, z, 1))


def ball(m: Array, paint: str | Pattern, at: Point, *radii: float) -> list[Part]:
    """A sphere, or with three radii an ellipsoid."""
    x, y, z = radii * (3 // len(radii))
    rings = 5 if max(radii) < 2.5 else 10
    arcs = np.linspace(0.02, pi - 0.02, rings)
    return lathe(m @ place(at) @ squeeze(x, y, z), paint, *zip(np.sin(arcs), np.cos(arcs)), sides=rings * 3 // 2 + 1)


def tube(m: Array, paint: str | Pattern, *knots: Sequence[float], steps: int = 3, sides: int = 8) -> list[Part]:
    """Sweeps a round-ended tube through (x, y, z, radius) knots."""
    path = np.array(spline(knots, steps) if len(knots) > 2 else knots, dtype=np.float64)
    ahead = unit(np.gradient(path[:, :3], axis=0))
    across = np.eye(3)[np.abs(ahead).max(axis=0).argmin()]  # The axis that the path never runs along.
    rows = np.r_[0, 0, np.arange(len(path)), -1, -1]
    cap = np.r_[-1.55, -0.8, np.zeros(len(path)), 0.8, 1.55][:, None, None]
    path, ahead = path[rows, None], ahead[rows, None]
    up = unit(np.cross(ahead, across))
    around = np.linspace(-pi, pi, sides + 1)[None, :, None]
    out = up * np.cos(around) + np.cross(ahead, up) * np.sin(around)
    return surface(m, paint, path[..., :3] + (out * np.cos(cap) + ahead * np.sin(cap)) * path[..., 3:])


def spike(m: Array, paint: str, root: Point, tip: Point, radius: float) -> list[Part]:
    return tube(m, paint, (*root, radius), (*tip, 0.2), sides=6)


def cloth(m: Array, paint: str | Pattern, *rings: Sequence[float], folds: float = 0.1, tatters: float = 0,
          wave: float = 0, sides: int = 48) -> list[Part]:
    """Hangs through (x, y, z, depth, width) rings from the top down. `tatters` is the share torn from the hem."""
    path = np.array(spline(rings, 8))
    around = np.linspace(-pi, pi, sides + 1)
    torn = np.abs(np.sin(around * 6)) ** 0.8 * (0.7 + 0.3 * np.sin(around * 5 + 1))
    along = np.linspace(0, 1, 21)[:, None] * (1 - tatters * torn)
    x, y, z, depth, width = (np.interp(along, np.linspace(0, 1, len(path)), column) for column in path.T)
    swell = 1 + folds * (0.25 + 0.75 * along) * (np.sin(9 * around + 1.5 * np.sin(2 * along + wave) + 1.6)
                                                 + 0.5 * np.sin(4 * around + 4 * along - wave))
    return surface(m, paint, np.stack([x + depth * swell * np.cos(around), y + width * swell * np.sin(around), z], -1))


def flame(at: Point, paint: str, size: float, beat: float, tall: float = 1) -> list[Part]:
    """A ball of fire whose tongues rise, however the hand that holds it is turned."""
    if size <= 0:
        return []
    m = place(at, size=size)
    parts = ball(place(at), paint, (0, 0, 0), size)
    for i in range(6):
        x, y, lick = 0.55 * cos(i * 1.05 + beat), 0.55 * sin(i * 1.05 + beat), sin(2 * beat + i * 2.4)
        parts += tube(m, paint, (x, y, 0.1, 0.5), (x * 1.2 + 0.1 * lick, y * 1.2, 0.9 * tall, 0.3),
                      (x * 0.6 - 0.2 * lick, y * 0.8, (1.8 + 0.55 * lick) * tall, 0.03))
    return parts


def dropped(parts: list[Part], share: float, to: Point, turn: Point = (0, 0, 0)) -> list[Part]:
    """Tumbles parts by `turn` until they lie at `to`, whose z is the height of their lowest point."""
    share = min(max(share, 0), 1)
    points = np.concatenate([part.points.reshape(-1, 3) for part in parts])
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    yaw, pitch, roll = np.multiply(turn, share)
    tumble = place((0, 0, 0), yaw, pitch, roll) @ place(-centre)
    x, y, _ = mix(centre, to, share)
    low = spot(tumble, points)[:, 2].min()
    z = max(centre[2] + (to[2] - low - centre[2]) * share ** 2, -low * min(1, 4 * share))
    return moved(place((x, y, z)) @ tumble, parts)
