"""The seamless grounds beyond the meadow: marsh, wood and nest."""
from math import cos, sin, tau
from random import Random
from typing import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ground import TILE, ZOOM, noise, scatter
from pen import FLAT, Point

Colour = NDArray[np.float64]


def ramp(dark: Sequence[int], light: Sequence[int], tones: NDArray[np.float64]) -> Colour:
    return np.asarray(np.array(dark) + (np.array(light) - np.array(dark)) * tones[..., None])


def blend(under: Colour, over: Colour, cover: NDArray[np.float64]) -> Colour:
    return np.asarray(under + (over - under) * np.clip(cover, 0, 1)[..., None])


class Tile:
    """Marks are tints of the ground under them, and repeat across the edges."""

    def __init__(self, base: Colour) -> None:
        self.base = base
        self.image = Image.fromarray(base.astype(np.uint8)).resize((TILE * ZOOM,) * 2, Image.Resampling.NEAREST)
        self.draw = ImageDraw.Draw(self.image)

    def mark(self, x: float, y: float, corners: Sequence[Point], tint: Sequence[float]) -> None:
        colour = tuple(int(channel) for channel in self.base[int(y) % TILE, int(x) % TILE] + np.array(tint))
        for left in (x - TILE, x, x + TILE):
            for top in (y - TILE, y, y + TILE):
                self.draw.polygon([((left + dx) * ZOOM, (top + dy) * ZOOM) for dx, dy in corners], fill=colour)

    def blade(self, x: float, y: float, height: float, lean: float, tint: Sequence[float]) -> None:
        self.mark(x, y, ((-1.2, 0), (0.3 * lean - 1, -0.55 * height), (lean, -height),
                         (0.3 * lean + 1, -0.5 * height), (1.2, 0)), tint)

    def oval(self, x: float, y: float, long: float, wide: float, yaw: float, tint: Sequence[float],
             pointed: bool = False) -> None:
        """Lying on the ground."""
        outline = [(long * cos(a), wide * sin(a) * (abs(sin(a)) if pointed else 1)) for a in np.arange(12) * tau / 12]
        self.mark(x, y, [(u * cos(yaw) - v * sin(yaw), FLAT * (u * sin(yaw) + v * cos(yaw))) for u, v in outline], tint)

    def pebble(self, x: float, y: float, size: float) -> None:
        self.oval(x + 0.4, y + 1.1, 1.1 * size, size, 0, (-12, -12, -9))
        self.oval(x, y, size, size, 0, (11, 12, 13))

    def finish(self) -> Image.Image:
        return self.image.reduce(ZOOM)


def marsh() -> Image.Image:
    """Sedge between shallow pools."""
    random, wet = Random(2), 0.85 * noise(3, 150) + 0.4 * noise(4, 70) - 0.75
    base = ramp((78, 126, 98), (108, 150, 100), 0.5 + 0.1 * noise(5, 45) - 0.09 * (wet + 0.75))
    base = blend(base, np.array((72.0, 112.0, 96.0)), 0.7 * np.clip((wet + 0.22) * 8, 0, 1))
    water = ramp((72, 120, 118), (84, 138, 138), np.clip(np.roll(wet, 4, 0) * 14, 0, 1))
    tile = Tile(blend(base, water, wet * 22))
    for x, y in scatter(random, 4):
        if wet[int(y), int(x)] < -0.2:
            tone = random.uniform(-5, 5)
            tile.blade(x, y, random.uniform(4, 8), random.uniform(-2, 3), (tone, tone, 0.4 * tone))
    for x, y in scatter(random, 16):
        depth = wet[int(y), int(x)]
        if depth > 0.4 and random.random() < 0.6:
            tile.oval(x, y, random.uniform(3, 8), 1.1, 0, (18, 20, 22), pointed=True)
        elif depth < -0.1 and random.random() < (0.8 if depth > -0.4 else 0.25):
            tint, height = random.choice(((-14, -16, -8), (18, 17, 4))), random.uniform(7, 13)
            for side in (-1, 0, 1):
                tile.blade(x + 2.2 * side, y, height * (1 - 0.25 * abs(side)), 3 * side + random.uniform(-1, 1), tint)
    return tile.finish()


def wood() -> Image.Image:
    """Earth and moss under fallen leaves."""
    random, moss = Random(3), 0.8 * noise(6, 130) + 0.45 * noise(7, 50) + 0.15 * noise(8, 14)
    earth = ramp((122, 98, 66), (148, 120, 76), 0.5 + 0.1 * noise(9, 100) + 0.07 * noise(10, 30))
    tile = Tile(blend(earth, np.array((112.0, 122.0, 66.0)), 0.75 * np.clip(moss * 1.2, 0, 1)))
    for x, y in scatter(random, 4):
        tone = random.uniform(-5, 5)
        if moss[int(y), int(x)] > random.uniform(0.2, 1):
            tile.blade(x, y, random.uniform(3, 7), random.uniform(-2, 2), (tone, tone + 3, 0.4 * tone))
        elif random.random() < 0.4:
            tile.oval(x, y, random.uniform(3, 6), 2.6, random.uniform(0, tau), (tone, tone, 0.6 * tone), pointed=True)
    for x, y in scatter(random, 32) + scatter(random, 32):
        size, yaw = random.uniform(4.5, 7.5), random.uniform(0, tau)
        tile.oval(x, y + 1, size, size / 2, yaw, (-14, -14, -8), pointed=True)
        tile.oval(x, y, size, size / 2, yaw, random.choice(((22, 6, -4), (20, 16, 2), (12, -5, -5))), pointed=True)
    for x, y in scatter(random, 64):
        tile.pebble(x, y, random.uniform(1.8, 3))
    for x, y in scatter(random, 64):
        tile.oval(x, y, random.uniform(6, 12), 1.2, random.uniform(0, tau), (-17, -17, -11))
    return tile.finish()


def slabs(random: Random) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Tiling cells: each pixel's distance from a crack, and its cell's tone."""
    x, y = np.meshgrid(np.arange(TILE), np.arange(TILE))
    x, y = x + 1.2 * noise(11, 40), y + 0.8 * noise(12, 40)
    nearest, second, tones = np.full(x.shape, 1e9), np.full(x.shape, 1e9), np.zeros(x.shape)
    for row in range(10):
        for column in range(6):
            dx = (x - (column + row / 2 + 0.8 * random.random()) * TILE / 6) % TILE - TILE / 2
            dy = (y - (row + 0.8 * random.random()) * TILE / 10) % TILE - TILE / 2
            away = np.hypot(dx, dy / FLAT)
            tones = np.where(away < nearest, random.uniform(-1, 1), tones)
            nearest, second = np.minimum(nearest, away), np.minimum(second, np.maximum(nearest, away))
    return second - nearest, tones


def nest() -> Image.Image:
    """Cracked slate, strewn with silk."""
    random = Random(4)
    gap, tones = slabs(random)
    crack = np.clip((3.2 + 1.1 * noise(13, 90) - gap) / 2, 0, 1)
    tones = 0.5 + 0.09 * tones + 0.05 * noise(14, 60) + 0.03 * noise(15, 9)
    tile = Tile(ramp((88, 98, 116), (120, 130, 144), tones - 0.55 * crack + 0.25 * np.roll(crack, 2, 0)))
    for x, y in scatter(random, 16):
        tone = random.uniform(-7, 7)
        tile.oval(x, y, random.uniform(1, 3), 1.5, 0, (tone, tone, tone))
    for x, y in scatter(random, 64) + scatter(random, 64):
        tile.pebble(x, y, random.uniform(1.5, 3.5))
    for x, y in scatter(random, 128):
        yaw = random.uniform(0, tau)
        for fan in (-0.3, 0, 0.35):
            length = random.uniform(16, 30)
            tile.oval(x + length * cos(yaw + fan), y + FLAT * length * sin(yaw + fan), length, 0.8, yaw + fan,
                      (24, 24, 22))
    return tile.finish()
