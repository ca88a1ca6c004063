"""Fire and smoke, with soft alpha."""
from random import Random

import numpy as np

from .flat import FIRE, SMOKE, Flat, noise, slope


def burst(c: Flat, x: float, y: float, radius: float, seed: int) -> None:
    """A ragged star of fire."""
    chance = Random(seed)
    spikes = [chance.uniform(0.6, 1) if index % 2 else chance.uniform(0.42, 0.6) for index in range(22)]
    reach = np.interp(np.arctan2(c.y - y, c.x - x), np.linspace(0, 2 * np.pi, 22, endpoint=False), spikes,
                      period=2 * np.pi)
    heat = 1 - np.hypot(c.x - x, c.y - y) / radius / reach + 0.035 * noise(seed, 5, size=c.image.size)
    c.halo(x, y, radius * 1.1, "#ff9030", 0.9)
    c.paint(heat > 0, FIRE, 0.28 + heat * 1.1)


def smoke(c: Flat, x: float, y: float, radius: float, opacity: float, seed: int) -> None:
    depth = -c.disc(x, y, radius) / radius + 0.13 * noise(seed, 2 + radius / 2, size=c.image.size)
    level = 0.66 + 0.5 * slope(np.sqrt(np.clip(depth, 0, 1)) * radius)
    c.paint(depth > 0, SMOKE, level, np.ceil(np.clip(depth * 2.5, 0, 1) * 3) / 3 * opacity)


def fireball(frame: int) -> Flat:
    c = Flat((32, 32), (16, 16))
    far, angle = np.hypot(c.x, c.y), np.arctan2(c.y, c.x)
    heat = 1 - far / (11.5 + 2.2 * np.sin(5 * angle + far * 0.55 - frame * np.pi / 2)
                      + np.sin(3 * angle + frame * np.pi / 2))
    c.halo(0, 0, 17, "#ff7020", 1)
    c.paint(heat > 0, FIRE, 0.2 + heat * 1.15)
    return c


def explosion(frame: int) -> Flat:
    c, chance = Flat((96, 96), (48, 48)), Random(4)
    if not frame:
        burst(c, 0, 0, 30, 3)
        return c
    spread, size, heat, opacity = ((16, 17, 0.9, 1), (24, 19, 0.72, 1), (27, 18, 0.5, 1), (29, 16, 0.26, 0.8),
                                   (31, 13, 0, 0.45))[frame - 1]
    c.halo(0, 0, 47, "#ff7020", heat)
    ragged = noise(3, 6, size=(96, 96)) * 0.5 + noise(4, 13, size=(96, 96)) * 0.8
    billow = np.zeros(c.x.shape)
    for index in range(15):
        far = spread * (1 - index / 15 * (0.9 if frame < 4 else 0.5))
        x, y, radius = far * np.cos(index * 2.4), far * np.sin(index * 2.4) - frame / 2, size * chance.uniform(0.7, 1)
        billow += np.clip(1.2 - (np.hypot(c.x - x, c.y - y) / radius) ** 2, 0, 2) ** 2
    depth = np.sqrt(billow) + 0.2 * ragged - 0.5
    level = heat * (0.95 - np.hypot(c.x, c.y) / 75) + 0.3 * np.minimum(depth, 1) - 0.12 + 0.2 * slope(depth * 8)
    body = (depth > 0) & (billow > 0.02)
    c.paint(body, SMOKE, 0.33 + 0.35 * slope(depth * 7), opacity * np.where(depth < 0.2, 0.6, 1))
    c.paint(body & (level > 0.16 + 0.04 * frame * (frame > 3)), FIRE, level, opacity)
    for index in range(12):
        far = min(spread * chance.uniform(1.2, 1.5) + 6, 45)
        c.paint(c.disc(far * np.cos(index * 2.4), far * np.sin(index * 2.4), 1.7 - frame * 0.2) < 0, FIRE, 0.3 + heat)
    return c


def puff(frame: int) -> Flat:
    c = Flat((16, 16), (8, 8))
    smoke(c, 0, -frame / 4, (3.5, 5, 5.8, 6)[frame], (1, 0.9, 0.65, 0.3)[frame], 2)
    if frame == 0:
        burst(c, 0, 0, 6.5, 1)
    if frame == 1:
        for x, y in ((-5, -4), (4, -6), (5, 3), (-3, 5)):
            c.paint(c.disc(x + 0.5, y + 0.5, 0.6) < 0, FIRE, 0.7)
    return c
