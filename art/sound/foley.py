"""The layers that effects and drums are built from. Each peaks at 1."""
from random import Random

import numpy as np

from .dsp import Wave, band, clock, curve, decay, fade, glide, mix, modes, noise, sine, sweep, unit, wander


def thump(seconds: float, start: float, end: float) -> Wave:
    """A falling tone, overdriven so that small speakers have harmonics to play."""
    pitch = end + (start - end) * np.exp(-7 * clock(seconds) / seconds)
    return unit(np.tanh(2.2 * sine(pitch) * decay(seconds)))


def puff(seconds: float, low: float, high: float, seed: int, attack: float = 0.002) -> Wave:
    return unit(band(noise(seconds, seed), low, high) * decay(seconds, attack))


def knock(pitch: float, seconds: float = 0.05) -> Wave:
    """Tooth, shell or wood."""
    return unit(modes(pitch, ((1, 1, seconds), (1.58, 0.5, seconds * 0.6), (2.71, 0.3, seconds * 0.4)), 0.0007))


def whoosh(seconds: float, pitches: tuple[float, ...], levels: tuple[float, ...], seed: int,
           octaves: float = 0.8) -> Wave:
    air = sweep(noise(seconds, seed), glide(seconds, *pitches), octaves)
    return unit(fade(air * curve(seconds, *levels), 0.004, seconds / 5))


def bubble(pitch: float, seconds: float = 0.07, rise: float = 2.0) -> Wave:
    return unit(sine(glide(seconds, pitch, pitch * rise)) * decay(seconds))


def scatter(seconds: float, count: int, low: float, high: float, seed: int, wet: bool = False) -> Wave:
    """Crumbs, or drops if wet, that thin out and fade."""
    random = Random(seed)
    grains = []
    for index in range(count):
        when = ((index + random.random()) / count) ** 1.5
        pitch = low * (high / low) ** random.random()
        grain = bubble(pitch, random.uniform(0.03, 0.07)) if wet else knock(pitch, random.uniform(0.008, 0.025))
        grains.append((when * seconds, random.uniform(0.4, 1) * (1 - 0.85 * when), grain))
    return unit(mix(*grains))


def rumble(seconds: float, high: float, levels: tuple[float, ...], seed: int) -> Wave:
    ground = band(band(noise(seconds, seed), 55, high), 40, high * 3) * (1 + 0.6 * wander(seconds, 30, seed))
    return unit(fade(ground * curve(seconds, *levels), 0.005, seconds / 4))


def flame(seconds: float, pitches: tuple[float, ...], levels: tuple[float, ...], seed: int) -> Wave:
    """A fluttering rush over a low roar, with embers."""
    rush = whoosh(seconds, pitches, levels, seed, 1.3) * (1 + 0.55 * wander(seconds, 45, seed + 1))
    return unit(mix((0, 1, rush), (0, 0.6, rumble(seconds, 240, levels, seed + 2)),
                    (seconds * 0.1, 0.3, scatter(seconds * 0.85, int(seconds * 36), 1300, 4200, seed + 3))))
