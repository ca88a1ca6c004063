"""A z-buffer renderer: orthographic, with cast shadows, banded ramps, dark creases, an outline and hard alpha."""
from dataclasses import dataclass
from math import radians

import numpy as np
from PIL import Image

from .paint import GLOSS, GLOWS, HOLE, INK, NAMES, RAMPS
from .solids import Array, Ints, Part, aim, unit, vec

ZOOM = 2  # Samples a pixel, each way.
TILT = radians(8)
SINK = 2.4  # The most that the floor in front of the pivot drops, since the engine's floor would hide any more.
LIGHT = unit(vec(-0.36, -0.68, 0.64))  # Nearly frontal, so that mirrored rows still look right.
FAR = 1e3
COLOURS = np.array([[(c >> 16, c >> 8 & 255, c & 255, 255) for c in ramp]
                    for ramp in (*RAMPS.values(), *GLOWS.values(), (INK,) * 5)], dtype=np.uint8)
SHINE = np.array([GLOSS.get(name, 0) for name in NAMES])


@dataclass(frozen=True)
class Mesh:
    points: Array
    normals: Array
    triangles: Ints
    paints: Ints


def weld(parts: list[Part]) -> Mesh:
    normals, triangles, paints, start = [], [], [], 0
    for part in parts:
        rings, sides, _ = part.points.shape
        normals.append(np.cross(*np.gradient(part.points, axis=(0, 1))).reshape(-1, 3))
        corner = (start + np.arange(rings - 1)[:, None] * sides + np.arange(sides - 1))[part.paints != HOLE, None]
        triangles += [corner + (0, 1, sides), corner + (1, sides + 1, sides)]
        paints += [part.paints[part.paints != HOLE]] * 2
        start += rings * sides
    return Mesh(np.concatenate([part.points.reshape(-1, 3) for part in parts]), unit(np.concatenate(normals)),
                np.concatenate(triangles), np.concatenate(paints))


def nearest(screen: Array, triangles: Ints, width: int, height: int) -> tuple[Ints, Ints, Array]:
    """Each covered pixel's index, its nearest triangle, and the weights of that triangle's corners."""
    x, y, z = screen.T[:, triangles.T]
    left, top = (np.maximum(np.ceil(v.min(axis=0)), 0).astype(int) for v in (x, y))
    wide = np.maximum(np.minimum(np.floor(x.max(axis=0)), width - 1).astype(int) - left + 1, 0)
    tall = np.maximum(np.minimum(np.floor(y.max(axis=0)), height - 1).astype(int) - top + 1, 0)
    ax, ay, bx, by = x[1] - x[0], y[1] - y[0], x[2] - x[0], y[2] - y[0]
    area = ax * by - ay * bx
    count = wide * tall * (np.abs(area) > 1e-9)
    # Every pixel of every triangle's box is tried at once, since a Python loop over triangles is far too slow.
    face = np.repeat(np.arange(len(count)), count)
    row, column = np.divmod(np.arange(len(face)) - (np.cumsum(count) - count)[face], wide[face])
    px, py = left[face] + column, top[face] + row
    dx, dy = px - x[0][face], py - y[0][face]
    u, v = (dx * by[face] - dy * bx[face]) / area[face], (dy * ax[face] - dx * ay[face]) / area[face]
    inside = np.flatnonzero((u >= -1e-6) & (v >= -1e-6) & (u + v <= 1 + 1e-6))
    face, pixel, u, v = face[inside], (py * width + px)[inside], u[inside], v[inside]
    weights = np.stack([1 - u - v, u, v], axis=1)
    order = np.argsort(pixel * FAR + (z.T[face] * weights).sum(axis=1))
    first = order[np.diff(pixel[order], prepend=-1) > 0]
    return pixel[first], face[first], weights[first]


def blend(values: Array, corners: Ints, weights: Array) -> Array:
    return np.asarray(np.einsum("ijk,ij->ik", values[corners], weights))


def sunlit(points: Array, triangles: Ints, seen: Array) -> Array:
    """1 for each of the points `seen` that the light reaches, else 0."""
    axes, side = aim((0, 0, 0), -LIGHT)[:3, :3], 256
    view, seen = points @ axes + (side / 2, side / 2, 0), seen @ axes + (side / 2, side / 2, 0)
    pixel, face, weights = nearest(view, triangles, side, side)
    depth = np.full(side * side, FAR)
    depth[pixel] = blend(view, triangles[face], weights)[:, 2]
    x, y = np.clip(np.rint(seen[:, :2]), 0, side - 1).astype(int).T
    return np.asarray(seen[:, 2] < depth[y * side + x] + 1.8, dtype=np.float64)


def samples(mesh: Mesh, turn: Array, size: tuple[int, int], pivot: tuple[int, int]) -> tuple[Ints, Array, Array]:
    """Paint, brightness and depth, with the samples of each pixel along the last axis."""
    points, normals = mesh.points @ turn[:3, :3].T, mesh.normals @ turn[:3, :3].T
    x, y, z = points.T
    sink = -y * np.sin(TILT)
    sink -= np.maximum(sink - SINK, 0) * np.clip(1 - z / 30, 0, 1)
    screen = np.stack([(pivot[0] + x) * ZOOM - 0.5, (pivot[1] + sink - np.maximum(z, 0) * np.cos(TILT)) * ZOOM - 0.5,
                       y - z * np.sin(TILT)], axis=1)
    pixel, face, weights = nearest(screen, mesh.triangles, size[0] * ZOOM, size[1] * ZOOM)
    corners, paint = mesh.triangles[face], mesh.paints[face]
    seen, normal = blend(points, corners, weights), unit(blend(normals, corners, weights))
    eye = vec(0, -np.cos(TILT), np.sin(TILT))
    normal *= np.sign(normal @ eye)[:, None]  # Cloth has two sides.
    facing = normal @ eye
    lit = sunlit(points, mesh.triangles[mesh.paints < len(RAMPS)], seen + normal * 0.6)
    light = 0.2 + 0.12 * facing + np.maximum(normal @ LIGHT, 0) ** 1.4 * (0.24 + 0.32 * lit)
    light += SHINE[paint] * (lit * np.maximum(normal @ unit(LIGHT + eye), 0) ** 24 - 0.16)
    light += 0.3 * np.maximum(normal @ unit(vec(0.9, 0.3, 0.3)), 0) ** 2  # A rim, to lift the shaded side off the wall.
    light = np.where(paint >= len(RAMPS), facing ** 2.5 * 0.92, light)
    layers = np.empty((3, size[0] * size[1] * ZOOM * ZOOM))
    layers[:] = vec(HOLE, 0, FAR)[:, None]
    layers[:, pixel] = paint, light, seen[:, 1]
    split = layers.reshape(3, size[1], ZOOM, size[0], ZOOM).transpose(0, 1, 3, 2, 4).reshape(3, size[1], size[0], -1)
    return split[0].astype(np.int64), split[1], split[2]


def photograph(mesh: Mesh, turn: Array, size: tuple[int, int], pivot: tuple[int, int]) -> Image.Image:
    paints, lights, depths = samples(mesh, turn, size, pivot)
    # A pixel takes the paint that most of its samples have. Glows win ties, so that eyes never blink out.
    votes = (paints[..., None] == paints[..., None, :]).sum(axis=-1) + 1.2 * (paints >= len(RAMPS))
    paint = np.take_along_axis(paints, (votes - 0.5 * (paints == HOLE)).argmax(axis=-1)[..., None], -1)[..., 0]
    agree = paints == paint[..., None]
    light, depth = (lights * agree).sum(axis=-1) / agree.sum(axis=-1), np.where(agree, depths, FAR).min(axis=-1)
    solid = (paint != HOLE) & (paint < len(RAMPS))
    blocker = np.where(solid, depth, FAR)
    crease, edge = np.zeros(paint.shape), np.zeros(paint.shape, dtype=bool)
    for step in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        back = (-step[0], -step[1])
        # A steep slope is no crease: only a break in the slope counts.
        slope = np.clip(np.roll(depth, back, (0, 1)) - depth, 0, 2)
        crease = np.maximum(crease, np.clip((depth - np.roll(blocker, step, (0, 1)) - slope - 1.3) / 3, 0, 1))
        edge |= np.roll(solid, step, (0, 1))
    band = np.clip((light - 0.36 * crease * solid) * 5, 0, 4).astype(int)
    # A lone pixel joins the band around it, which is cleaner to look at and makes smaller files.
    tone = paint * 5 + band
    around = np.stack([np.roll(tone, by, axis) for by in (-1, 1) for axis in (0, 1)])
    for other in around:
        lone = (around != tone).all(axis=0) & ((around == other).sum(axis=0) >= 2)
        band = np.where(lone & solid & (other // 5 == paint) & (np.abs(other - tone) == 1), other % 5, band)
    pixels = COLOURS[paint, band]  # HOLE indexes the last ramp, which is the outline's.
    pixels[(paint == HOLE) & ~edge] = 0
    return Image.fromarray(pixels)
