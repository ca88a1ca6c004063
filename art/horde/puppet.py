"""A pen whose coordinates follow a joint, so that a limb is drawn once and then posed."""
from contextlib import contextmanager
from math import cos, sin
from typing import Iterator

import numpy as np
from PIL import Image

from pen import INK, ZOOM, Canvas, Point, Shape, Tones, join, spline, within


class Puppet(Canvas):
    """Draws on a layer of its own, and gathers the silhouette that `onto` outlines."""

    x: Shape
    y: Shape

    def __init__(self, canvas: Canvas, scale: float = 1) -> None:
        self.image = Image.new("RGBA", canvas.image.size)
        self.x, self.y, self.scale = canvas.x / scale, canvas.y / scale, scale
        self.silhouette: Shape = np.full(self.x.shape, 1e3)

    @contextmanager
    def at(self, x: float, y: float, turn: float = 0, wide: float = 1, tall: float = 1) -> Iterator[None]:
        """`turn` is clockwise, in radians."""
        outer = self.x, self.y
        dx, dy = self.x - x, self.y - y
        self.x, self.y = (dx * cos(turn) + dy * sin(turn)) / wide, (dy * cos(turn) - dx * sin(turn)) / tall
        yield
        self.x, self.y = outer

    def fill(self, shape: Shape, rgb: int, opacity: float = 1) -> None:
        super().fill(shape * self.scale, rgb, opacity)

    def toon(self, shape: Shape, tones: Tones, depth: float = 1.5, outline: float = 0.8, ink: int = INK) -> None:
        self.silhouette = join(self.silhouette, shape)
        super().toon(shape, tones, depth * self.scale, outline, ink)

    def onto(self, canvas: Canvas, outline: float = 1.4, rim: int | None = None) -> None:
        """The outer line is heavier than the inner ones, which keeps figures apart in a crowd."""
        if rim is not None:
            canvas.fill((self.silhouette - outline - 1.3) * self.scale, rim)
        canvas.fill((self.silhouette - outline) * self.scale, INK)
        canvas.image.alpha_composite(self.image)


def wash(c: Canvas, cover: Shape, rgb: int) -> None:
    """`cover` is each pixel's opacity, from 0 to 1."""
    Canvas.fill(c, (0.5 - cover) / ZOOM, rgb)


def glow(c: Canvas, x: float, y: float, radius: float, rgb: int, opacity: float) -> None:
    wash(c, opacity * np.clip(-c.disc(x, y, radius) / radius, 0, 1) ** 1.2, rgb)


def box(c: Canvas, x: float, y: float, half_width: float, half_height: float, corner: float = 0) -> Shape:
    dx, dy = np.abs(c.x - x) - half_width + corner, np.abs(c.y - y) - half_height + corner
    return np.asarray(np.hypot(np.maximum(dx, 0), np.maximum(dy, 0)) + np.minimum(np.maximum(dx, dy), 0) - corner)


def blob(c: Canvas, *knots: Point) -> Shape:
    """A smooth outline, with one corner at the first knot."""
    return c.polygon(*spline([*knots, knots[0]], 4)[:-1])


def twinkle(c: Canvas, x: float, y: float, size: float) -> Shape:
    return join(c.line((x - size, y, 0), (x, y, size / 4), (x + size, y, 0)),
                c.line((x, y - size, 0), (x, y, size / 4), (x, y + size, 0)))


def cross(c: Canvas, x: float, y: float, size: float) -> Shape:
    return join(*[c.line((x - size, y - s * size, 0.4 * size), (x + size, y + s * size, 0.4 * size)) for s in (-1, 1)])


def tongue(c: Canvas, x: float, y: float, radius: float, height: float, sway: float = 0) -> Shape:
    """A flame whose round base is centred on (x, y)."""
    return c.curve((x, y, radius), (x - 0.35 * sway, y - 0.5 * height, 0.6 * radius), (x + sway, y - height, 0.1))


def scowl(c: Canvas, x: float, y: float, radius: float, side: float, tall: float = 1.2) -> Shape:
    """An eye cut by its brow. `side` is -1 for the left of the pair and 1 for the right."""
    return within(c.disc(x, y, radius, tall), y - 0.55 * radius - 0.55 * side * (c.x - x) - c.y)
