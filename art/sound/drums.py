"""Unpitched percussion. Each takes a seed, so that repeated strokes differ."""
from collections.abc import Callable

from .dsp import Wave, mix, unit
from .foley import knock, puff, thump, whoosh

Drum = Callable[[int], Wave]


def kick(seed: int) -> Wave:
    return unit(mix((0, 1, thump(0.2, 150, 52)), (0, 0.2, puff(0.02, 500, 2500, seed))))


def snare(seed: int) -> Wave:
    return unit(mix((0, 0.55, thump(0.09, 260, 180)), (0, 1, puff(0.17, 900, 5500, seed))))


def low_tom(seed: int) -> Wave:
    return unit(mix((0, 1, thump(0.3, 165, 98)), (0, 0.4, puff(0.06, 200, 1800, seed))))


def high_tom(seed: int) -> Wave:
    return unit(mix((0, 1, thump(0.18, 270, 196)), (0, 0.4, puff(0.04, 400, 2600, seed))))


def shaker(seed: int) -> Wave:
    return puff(0.085, 4500, 8000, seed, 0.014)


def block(seed: int) -> Wave:
    return unit(mix((0, 1, knock(784, 0.07)), (0, 0.25, puff(0.012, 1000, 4000, seed))))


def castanet(seed: int) -> Wave:
    return unit(mix((0, 0.5, knock(1750, 0.02)), (0.009, 1, knock(2100, 0.03)),
                    (0.009, 0.6, puff(0.02, 1500, 5000, seed))))


def cymbal(seed: int) -> Wave:
    return unit(mix((0, 1, puff(1.7, 3200, 7500, seed, 0.006)), (0, 0.5, puff(0.5, 700, 3000, seed + 1))))


def swell(seed: int) -> Wave:
    return whoosh(0.95, (1500, 5500), (0, 0.1, 0.3, 0.6, 1), seed, 1.0)
