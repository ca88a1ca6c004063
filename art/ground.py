"""Pictures that lie flat on the ground: the grass tile and the tap marker."""
from math import radians, sin
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from catalog import CAMERA_PITCH

TILE = 512
ZOOM = 4  # Drawn this much larger, then reduced, for smooth edges.
DEEP, SUNNY = np.array((104.0, 168.0, 74.0)), np.array((146.0, 196.0, 88.0))
MARKER, MARKER_FRAMES = 64, 8
RIPPLES = ((0, 24), (3, 15))  # Each ring's first frame, and how many pixels it spreads.


def noise(seed: int, wavelength: float) -> NDArray[np.float64]:
    """Tiling noise of unit deviation. It has one band only: larger features would show the tile repeating."""
    white = np.random.default_rng(seed).standard_normal((TILE, TILE))
    frequency = np.fft.fftfreq(TILE, 1.0) * wavelength
    radius = np.hypot(frequency[None, :], frequency[:, None] * sin(radians(CAMERA_PITCH)))
    field = np.fft.ifft2(np.fft.fft2(white) * np.exp(-((radius - 1) / 0.4) ** 2)).real
    return np.asarray(field / field.std(), dtype=np.float64)


def blade(draw: ImageDraw.ImageDraw, x: float, y: float, height: float, lean: float, tone: float) -> None:
    """One curved blade rooted at (x, y), repeated across the tile's edges."""
    colour = tuple(int(channel) for channel in DEEP + (SUNNY - DEEP) * tone)
    half = 0.7 + height * 0.07
    shape = ((-half, 0), (0.35 * lean - 0.8 * half, -0.55 * height), (lean, -height),
             (0.35 * lean + 0.8 * half, -0.5 * height), (half, 0))
    for left in (x - TILE, x, x + TILE):
        for top in (y, y + TILE):
            draw.polygon([((left + dx) * ZOOM, (top + dy) * ZOOM) for dx, dy in shape], fill=colour)


def scatter(random: Random, spacing: int) -> list[tuple[float, float]]:
    """One point in each cell of a grid: random to the eye, without clumps that would give the tiling away."""
    cells = range(0, TILE, spacing)
    return [(x + random.random() * spacing, y + random.random() * spacing) for y in cells for x in cells]


def grass() -> Image.Image:
    random = Random(1)
    tones = 0.5 + 0.075 * noise(1, 110) + 0.07 * noise(2, 45)
    image = Image.fromarray((DEEP + (SUNNY - DEEP) * tones[..., None]).astype(np.uint8))
    image = image.resize((TILE * ZOOM, TILE * ZOOM), Image.Resampling.NEAREST)
    draw = ImageDraw.Draw(image)
    for x, y in scatter(random, 4):
        tone = tones[int(y), int(x)] + random.uniform(-0.16, 0.16)
        blade(draw, x, y, random.uniform(5, 9), random.uniform(-2, 3), tone)
    for x, y in scatter(random, 32) + scatter(random, 32):
        tone, height = tones[int(y), int(x)] + random.choice((-0.55, -0.4, 0.45)), random.uniform(6, 10)
        for side in (-1, 0, 1)[:random.choice((2, 3, 3))]:
            blade(draw, x + 2.6 * side, y, height * (1 - 0.25 * abs(side)), 3.5 * side + random.uniform(-1, 1.5), tone)
    return image.reduce(ZOOM)


def marker() -> Image.Image:
    """Two rings spread from the centre of each frame and fade."""
    axis = np.arange(MARKER) + 0.5 - MARKER / 2
    distance = np.hypot(axis[None, :], axis[:, None] / sin(radians(CAMERA_PITCH)))
    sheet = Image.new("RGBA", (MARKER * MARKER_FRAMES, MARKER))
    for frame in range(MARKER_FRAMES):
        for drop, colour, strength in ((2, (30, 84, 52), 0.45), (0, (255, 252, 214), 1)):  # A shadow, then the light.
            cover = np.zeros_like(distance)
            for start, spread in RIPPLES:
                age = (frame + 0.5 - start) / (MARKER_FRAMES - start)
                if age > 0:
                    radius = (1 - (1 - age) ** 2) * spread + 4
                    ring = np.clip((3.4 - 1.8 * age - np.abs(distance - radius)) / 1.4, 0, 1)
                    cover = np.maximum(cover, ring * min(1, 2 * (1.06 - age)))
            alpha = cover * strength * 255
            layer = Image.new("RGBA", (MARKER, MARKER), colour)
            layer.putalpha(Image.fromarray(np.where(alpha < 16, 0, alpha).astype(np.uint8)))
            sheet.alpha_composite(layer, (frame * MARKER, drop))
    return sheet
