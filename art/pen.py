"""Flat toon drawing. A shape is its signed distance, in pixels: negative inside. `np.minimum` joins two shapes."""
from functools import reduce
from math import radians, sin
from typing import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from catalog import CAMERA_PITCH

Shape = NDArray[np.float64]
Point = Sequence[float]
Tones = tuple[int, int, int]  # Shade, middle and light.
FLAT = sin(radians(CAMERA_PITCH))  # How much the ground is foreshortened.
ZOOM = 3  # Drawn this much larger, then reduced.
INK = 0x1E1030


def join(*shapes: Shape) -> Shape:
    return reduce(np.minimum, shapes)


def within(shape: Shape, other: Shape) -> Shape:
    return np.asarray(np.maximum(shape, other))


def melt(softness: float, *shapes: Shape) -> Shape:
    """Joins shapes as drops of liquid do."""
    return np.asarray(-softness * reduce(np.logaddexp, [-shape / softness for shape in shapes]))


def shifted(shape: Shape, x: float, y: float) -> Shape:
    """The shape must keep clear of the canvas's edges."""
    return np.roll(shape, (round(y * ZOOM), round(x * ZOOM)), (0, 1))


def spline(knots: Sequence[Point], steps: int = 6) -> list[Point]:
    """Points along a Catmull-Rom curve."""
    k = np.array([knots[0], *knots, knots[-1]], dtype=np.float64)
    return [tuple(b + (c - a + (2 * a - 5 * b + 4 * c - d + (3 * (b - c) + d - a) * t) * t) * t / 2)
            for a, b, c, d in zip(k, k[1:], k[2:], k[3:]) for t in np.arange(steps) / steps] + [knots[-1]]


class Canvas:
    """Coordinates are pixels from `origin`, with y downwards."""

    def __init__(self, size: tuple[int, int], origin: Point) -> None:
        self.image = Image.new("RGBA", (size[0] * ZOOM, size[1] * ZOOM))
        self.x, self.y = np.meshgrid(*[(np.arange(side * ZOOM) + 0.5) / ZOOM - at for side, at in zip(size, origin)])

    def disc(self, x: float, y: float, radius: float, tall: float = 1) -> Shape:
        return np.asarray(np.hypot(self.x - x, (self.y - y) / tall) - radius)

    def line(self, *knots: Point) -> Shape:
        """Straight strokes through (x, y, radius) knots."""
        shape = self.disc(*knots[0])
        for (x, y, radius), (next_x, next_y, next_radius) in zip(knots, knots[1:]):
            dx, dy = next_x - x, next_y - y
            t = np.clip(((self.x - x) * dx + (self.y - y) * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
            away = np.hypot(self.x - x - t * dx, self.y - y - t * dy)
            shape = np.minimum(shape, away - radius - t * (next_radius - radius))
        return shape

    def curve(self, *knots: Point) -> Shape:
        return self.line(*spline(knots))

    def polygon(self, *corners: Point) -> Shape:
        ring = [*corners, corners[0]]
        inside = np.zeros(self.x.shape, dtype=bool)
        for (x, y), (next_x, next_y) in zip(ring, ring[1:]):
            if y != next_y:
                crossing = x + (self.y - y) * (next_x - x) / (next_y - y)
                inside ^= ((y > self.y) != (next_y > self.y)) & (self.x < crossing)
        return np.asarray(self.line(*[(x, y, 0) for x, y in ring]) * np.where(inside, -1, 1))

    def fill(self, shape: Shape, rgb: int, opacity: float = 1) -> None:
        layer = Image.new("RGBA", self.image.size, (rgb >> 16, rgb >> 8 & 255, rgb & 255))
        layer.putalpha(Image.fromarray((np.clip(0.5 - shape * ZOOM, 0, 1) * opacity * 255).astype(np.uint8)))
        self.image.alpha_composite(layer)

    def toon(self, shape: Shape, tones: Tones, depth: float = 2, outline: float = 1.4, ink: int = INK) -> None:
        """Outlined, and lit from the upper left like the models."""
        if outline:
            self.fill(shape - outline, ink)
        self.fill(shape, tones[0])
        lit = within(shape, shifted(shape, -0.6 * depth, -depth))
        self.fill(lit, tones[1])
        self.fill(within(lit, -shifted(shape, 0.4 * depth, 0.65 * depth)), tones[2])

    def finish(self, opacity: float = 1) -> Image.Image:
        """Faint pixels are dropped, so that frames trim tightly."""
        image = self.image.reduce(ZOOM)
        image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * opacity) * (alpha * opacity >= 12)))
        return image


def strip(draw: Callable[[Canvas, int], None], size: tuple[int, int], origin: Point, frames: int = 1,
          fade: tuple[float, ...] = ()) -> Image.Image:
    """One row of frames. `fade` is the opacity of the last ones."""
    sheet = Image.new("RGBA", (size[0] * frames, size[1]))
    for frame, opacity in enumerate((1,) * (frames - len(fade)) + fade):
        canvas = Canvas(size, origin)
        draw(canvas, frame)
        cell = canvas.finish(opacity)
        left, top, right, bottom = cell.getchannel("A").getbbox() or (1, 1, 1, 1)
        if not left or not top or right == size[0] or bottom == size[1]:
            print(f"warning: {draw.__name__} touches the edge of frame {frame}")
        sheet.paste(cell, (frame * size[0], 0))
    return sheet
