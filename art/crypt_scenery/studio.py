"""Draws solids: marches rays through each part, then shades along colour ramps."""
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Sequence

import numpy as np
from PIL import Image

from cavern.land.pixels import Field, Ramp, blurred, moved
from pen import Point

from .flat import Flat, rgb
from .solids import Measure, Solid, column, length

FINE = 2  # Samples along a pixel's side.
SUN = column((-0.52, 0.62, 0.59))
FAR = -1e3


@dataclass(frozen=True)
class Finish:
    colours: Ramp
    gloss: float = 0.1
    metal: float = 0  # How much it mirrors a bright sky over a dark floor.
    glow: float = 0  # The share of its level that needs no light.
    grain: Measure | None = None  # Added to the level.


@dataclass(frozen=True)
class Part:
    solid: Solid
    finish: Finish
    matrix: Field = field(default_factory=lambda: np.eye(3))
    offset: Field = field(default_factory=lambda: np.zeros((3, 1)))


@dataclass(frozen=True)
class Lamp:
    at: Point
    colour: str
    reach: float
    power: float = 1


def turning(yaw: float = 0, pitch: float = 0, roll: float = 0) -> Field:
    """In degrees, and in this order: the far side turns left, the top leans away, and the top leans left."""
    (a, b, c), (d, e, f) = np.cos(np.radians([yaw, pitch, roll])), np.sin(np.radians([yaw, pitch, roll]))
    return np.asarray(np.array([[c, -f, 0], [f, c, 0], [0, 0, 1]]) @ np.array([[1, 0, 0], [0, b, e], [0, -e, b]])
                      @ np.array([[a, 0, d], [0, 1, 0], [-d, 0, a]]))


def posed(parts: Sequence[Part], at: Point = (0, 0, 0), turn: Point = (0, 0, 0), scale: float = 1) -> list[Part]:
    matrix = turning(*turn) * scale
    return [replace(part, matrix=matrix @ part.matrix, offset=matrix @ part.offset + column(at)) for part in parts]


def trace(part: Part, start: Field, way: Field, eye: float) -> tuple[Field, Field, Field]:
    """The rays that hit, and where, in the part's own space; and the normals there."""
    back = np.linalg.inv(part.matrix)
    start, way, solid = back @ (start - part.offset), back @ way, part.solid
    way = way / length(way) + 1e-12
    first, second = (solid.low - 0.5 - start) / way, (solid.high + 0.5 - start) / way
    run, end = np.maximum(np.minimum(first, second).max(0), -eye), np.maximum(first, second).min(0)
    live, hit = np.flatnonzero(run < end), np.zeros(run.shape, bool)
    for _ in range(70):
        gap = solid.distance(start[:, live] + way[:, live] * run[live])
        run[live] += gap * 0.8
        hit[live[gap < 0.06]] = True
        live = live[(gap >= 0.06) & (run[live] < end[live])]
        if not live.size:
            break
    p = start[:, hit] + way[:, hit] * run[hit]
    normal = part.matrix @ np.stack([solid.distance(p + column(step)) - solid.distance(p - column(step))
                                     for step in np.eye(3) * 0.2])
    return np.flatnonzero(hit), p, normal / (length(normal) + 1e-9)


def occlusion(depth: Field) -> Field:
    """Shadows and creases, judged from the depths alone."""
    shade = np.zeros(depth.shape)
    for step in (2, 4, 6, 9, 12):
        rise = moved(depth, round(step * 0.8), step) - depth - step * 0.95 / FINE
        shade = np.maximum(shade, np.clip(rise, 0, 1) * (rise < 22))
    crease = np.mean([np.clip((moved(depth, dx, dy) + moved(depth, -dx, -dy)) / 2 - depth, 0, 1.5)
                      for dx, dy in ((2, 0), (0, 2), (3, 3), (3, -3))], 0)
    return np.asarray(np.clip(blurred(shade, 1) * 0.3 + crease * 0.36, 0, 0.7))


def render(parts: Sequence[Part], size: tuple[int, int], origin: Point, eye: float = 1e4,
           lamps: Sequence[Lamp] = (), daylight: float = 1) -> Flat:
    """The eye is in front of `origin`. The result has hard alpha, and the coordinates of its pixels."""
    x, y = np.meshgrid(*[(np.arange(side * FINE) + 0.5) / FINE - at for side, at in zip(size, origin)])
    start = np.stack([x.ravel(), -y.ravel(), np.zeros(x.size)])
    place, normal = np.full(start.shape, FAR), np.zeros(start.shape)
    owner, grain = np.full(x.size, -1), np.zeros(x.size)
    for index, part in enumerate(parts):
        corners = part.matrix @ np.array(list(product(*np.hstack([part.solid.low, part.solid.high])))).T + part.offset
        u, v = corners[:2] * eye / np.maximum(eye - corners[2], 1)
        rays = np.flatnonzero((x > u.min() - 1) & (x < u.max() + 1) & (-y > v.min() - 1) & (-y < v.max() + 1))
        hit, p, facing = trace(part, start[:, rays], start[:, rays] - column((0, 0, eye)), eye)
        world = part.matrix @ p + part.offset
        near = world[2] > place[2, rays[hit]]
        won = rays[hit][near]
        place[:, won], normal[:, won], owner[won] = world[:, near], facing[:, near], index
        grain[won] = part.finish.grain(p[:, near]) if part.finish.grain else 0
    clear = 1 - occlusion(place[2].reshape(x.shape)).ravel()
    colour = np.zeros(start.shape)
    for index, part in enumerate(parts):
        mine = np.flatnonzero(owner == index)
        colour[:, mine] = shade(part.finish, place[:, mine], normal[:, mine], clear[mine], grain[mine], lamps, daylight)
    pixels = np.vstack([np.clip(colour, 0, 255), (owner >= 0)[None] * 255]).T.reshape(*x.shape, 4)
    flat = Flat(size)
    flat.image = Image.fromarray(pixels.astype(np.uint8)).reduce(FINE)
    flat.image.putalpha(flat.image.getchannel("A").point(lambda alpha: 255 * (alpha > 120)))
    return flat


def shade(finish: Finish, place: Field, normal: Field, clear: Field, grain: Field, lamps: Sequence[Lamp],
          daylight: float) -> Field:
    mirror = 2 * normal[2] * normal - column((0, 0, 1))
    level = 0.17 + 0.56 * np.clip((normal * SUN).sum(0) * 0.85 + 0.15, 0, 1) ** 1.3
    sky = np.interp(mirror[1] * 0.75 - mirror[0] * 0.65, (-1, -0.55, -0.15, 0.1, 0.55, 1),
                    (0.5, 0.2, 0.3, 0.66, 0.9, 0.6))
    level += (sky - level) * finish.metal + finish.gloss * np.clip((mirror * SUN).sum(0), 0, 1) ** 10
    level = level * clear * (1 - finish.glow) + finish.glow * (0.25 + 0.6 * normal[2] ** 2) + grain
    colours = np.array([rgb(colour) for colour in finish.colours])
    base = colours[np.clip(level * len(colours), 0, len(colours) - 1).astype(int)].T
    if finish.glow:
        return np.asarray(base)
    # A cold rim parts the dark side from a dark wall.
    lit = (base + column((26, 36, 62)) * (normal[0] > 0.8) * clear ** 2) * daylight
    for lamp in lamps:
        way = column(lamp.at) - place
        fall = np.clip((way * normal).sum(0) / length(way) + 0.25, 0, 1) / (1 + (length(way) / lamp.reach) ** 2.5)
        lit += (base * 0.8 + 60 * clear) * rgb(lamp.colour)[:, None] / 255 * np.round(fall * lamp.power * 10) / 10
    return np.asarray(lit)
