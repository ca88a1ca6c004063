"""Pitched instruments. Each takes a pitch and how long the note is held; struck ones ring as long as they like."""
from collections.abc import Callable

import numpy as np

from .dsp import Wave, band, clock, fade, harmonics, mix, modes, noise, unit, wander
from .foley import puff

Instrument = Callable[[float, float], Wave]


def vibrato(pitch: float, seconds: float, cents: float, rate: float = 5.2) -> Wave:
    """It sets in late, as a player's does, so short notes stay plain."""
    time = clock(seconds)
    return np.asarray(pitch * 2 ** (cents / 1200 * np.clip(time / 0.3 - 0.5, 0, 1) * np.sin(2 * np.pi * rate * time)))


def string(pitch: float, held: float, ring: float, place: float, top: float) -> Wave:
    """Plucked at `place` along its length, and damped when the note ends."""
    time = clock(held + 0.09)

    def level(number: int) -> Wave:
        decay = np.exp(-time / ring * (1 + 0.45 * (number - 1)))
        return np.asarray(np.sin(np.pi * number * place) / number ** 1.2 * decay)

    tone = harmonics(np.full_like(time, pitch), level, top)
    return fade(unit(tone), 0.003, 0.09)


def harp(pitch: float, held: float) -> Wave:
    return string(pitch, held + 0.45, 0.42, 0.29, 6000)


def lute(pitch: float, held: float) -> Wave:
    return unit(mix((0, 1, string(pitch, held, 0.4, 0.14, 7500)), (0, 0.08, puff(0.025, 900, 3500, 1))))


def harpsichord(pitch: float, held: float) -> Wave:
    return unit(mix((0, 1, string(pitch, held, 0.7, 0.11, 8000)),
                    (0.004, 0.5, string(pitch / 2, held, 0.6, 0.09, 6000))))


def bass(pitch: float, held: float) -> Wave:
    return string(pitch, held, 0.6, 0.21, 1700)


def marimba(pitch: float, held: float) -> Wave:
    ring = 0.85 * (440 / pitch) ** 0.4
    bar = modes(pitch, ((1, 1, ring), (2, 0.07, ring / 2), (4, 0.3, ring / 4), (9.9, 0.06, ring / 12)))
    return unit(mix((0, 1, bar), (0, 0.12, puff(0.02, 400, 2000, 2))))


def bell(pitch: float, held: float) -> Wave:
    return unit(modes(pitch, ((1, 1, 1.3), (2, 0.22, 0.8), (3, 0.08, 0.4), (5.4, 0.06, 0.15))))


def church_bell(pitch: float, held: float) -> Wave:
    """A founder's partials: the hum an octave down, the minor third, the fifth, and the bright ones of the strike."""
    metal = modes(pitch, ((0.5, 0.45, 3.0), (1, 1, 2.6), (1.19, 0.55, 2.0), (1.5, 0.25, 1.4), (2, 0.8, 1.7),
                          (2.007, 0.3, 1.7), (3, 0.35, 0.9), (4.15, 0.2, 0.5), (5.43, 0.12, 0.3)))
    return unit(mix((0, 1, metal), (0, 0.4, puff(0.03, 600, 3000, 4))))


def organ(pitch: float, held: float) -> Wave:
    """Pipes at the pitch, and at the octaves and fifths above it."""
    stops = {1: 1.0, 2: 0.7, 3: 0.4, 4: 0.35, 6: 0.15, 8: 0.12}
    pipes = harmonics(vibrato(pitch, held + 0.08, 4, 6), lambda number: stops.get(number, 0.04), min(pitch * 10, 8000))
    return fade(unit(pipes), 0.02, 0.08)


def flute(pitch: float, held: float) -> Wave:
    seconds = held + 0.06
    tone = unit(harmonics(vibrato(pitch, seconds, 14), lambda number: 0.3 ** (number - 1), pitch * 6))
    air = unit(band(noise(seconds, int(pitch)), pitch * 1.5, pitch * 4))
    chiff = 0.035 + 0.25 * np.exp(-clock(seconds) / 0.035)
    return fade((tone + air * chiff) * (0.9 + 0.1 * wander(seconds, 6, int(pitch))), 0.03, 0.08)


def horn(pitch: float, held: float) -> Wave:
    """Brass brightens as it is blown harder."""
    seconds = held + 0.06
    time = clock(seconds)
    force = (1 - np.exp(-time / 0.03)) * (0.7 + 0.3 * np.exp(-time / 0.2))
    reach = 250 + (900 + 1.5 * pitch) * force
    tone = harmonics(vibrato(pitch, seconds, 10),
                     lambda number: np.asarray(np.exp(-number * pitch / reach) / number ** 0.6), 7000)
    return fade(unit(tone * force), 0.012, 0.08)


def ensemble(pitch: float, held: float, colour: Callable[[float], float]) -> Wave:
    """Three players slightly apart. The outer two are weaker, or the beats would cancel the note."""
    seconds = held + 0.35
    players = [level * harmonics(vibrato(pitch * 2 ** (cents / 1200), seconds, 7, rate),
                                 lambda number: colour(number * pitch) / number, 4500)
               for cents, rate, level in ((-7, 4.6, 0.45), (0, 5.1, 1), (6, 5.7, 0.45))]
    return fade(unit(np.sum(players, 0)), min(0.25, held / 2), 0.4)


def pad(pitch: float, held: float) -> Wave:
    return ensemble(pitch, held, lambda hertz: 1 / (1 + (hertz / 1100) ** 2))


def choir(pitch: float, held: float) -> Wave:
    peaks = ((650, 1.0), (1050, 0.9), (2700, 0.5))
    return ensemble(pitch, held, lambda hertz: 0.12 + sum(level / (1 + ((hertz - centre) / 130) ** 2)
                                                          for centre, level in peaks))


def timpani(pitch: float, held: float) -> Wave:
    skin = modes(pitch, ((1, 1, 1.0), (1.5, 0.5, 0.7), (2, 0.35, 0.55), (2.44, 0.18, 0.3), (2.9, 0.1, 0.2)))
    return unit(mix((0, 1, skin), (0, 0.5, puff(0.08, 80, 900, 3))))


def bassoon(pitch: float, held: float) -> Wave:
    """The reed's two formants stay put whatever the note."""
    def level(number: int) -> float:
        return sum(peak / (1 + ((number * pitch - centre) / 170) ** 2) for centre, peak in ((470, 1), (1150, 0.4)))

    tone = harmonics(vibrato(pitch, held + 0.04, 8), lambda number: level(number) + 0.3 / number, 4000)
    return fade(unit(tone), 0.015, 0.05)


def theremin(pitch: float, held: float) -> Wave:
    """It slides up to each note, and wavers."""
    seconds = held + 0.1
    slide = 2 ** (-np.exp(-clock(seconds) / 0.035) / 12)
    tone = harmonics(vibrato(pitch, seconds, 30, 6.2) * slide, lambda number: 0.22 ** (number - 1), pitch * 5)
    return fade(unit(tone), 0.05, 0.12)
