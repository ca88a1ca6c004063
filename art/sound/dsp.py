"""Curves, oscillators, filters and mixing. Time is in seconds, pitch in hertz, and samples run along the last axis."""
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 44100
HIGHEST = 16000.0  # No oscillator makes a partial above this, so none aliases.


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Wave:
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def unit(wave: Wave) -> Wave:
    """Scaled to a peak of 1, so that the gains in a recipe compare."""
    return wave / float(np.abs(wave).max())


def curve(seconds: float, *values: float) -> Wave:
    """Passes through evenly spaced values."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def glide(seconds: float, *pitches: float) -> Wave:
    """A curve that moves evenly in octaves."""
    return np.exp(curve(seconds, *np.log(pitches)))


def fade(wave: Wave, attack: float, release: float) -> Wave:
    index = np.arange(wave.shape[-1])
    ramps = np.minimum(index / (attack * RATE), 1), np.minimum(index[::-1] / (release * RATE), 1)
    return np.asarray(wave * (np.sin(ramps[0] * np.pi / 2) * np.sin(ramps[1] * np.pi / 2)) ** 2)


def decay(seconds: float, attack: float = 0.002) -> Wave:
    """The envelope of something struck: it dies away over the whole time."""
    return fade(np.exp(-5 * clock(seconds) / seconds), attack, seconds / 4)


def noise(seconds: float, seed: int) -> Wave:
    return np.random.default_rng(seed).standard_normal(samples(seconds))


def wander(seconds: float, speed: float, seed: int) -> Wave:
    """A random curve within ±1 that turns `speed` times a second."""
    return curve(seconds, *np.random.default_rng(seed).uniform(-1, 1, int(seconds * speed) + 2))


def phase(pitch: Wave) -> Wave:
    return np.asarray(2 * np.pi * np.cumsum(pitch) / RATE)


def sine(pitch: Wave) -> Wave:
    return np.sin(phase(pitch))


def harmonics(pitch: Wave, strength: Callable[[int], Wave | float], top: float = HIGHEST) -> Wave:
    """The sum of the harmonics below `top`, numbered from 1."""
    angle, total = phase(pitch), np.zeros_like(pitch)
    for number in range(1, int(top / pitch.min()) + 1):
        under_top = np.clip((1 - number * pitch / top) * 10, 0, 1)
        # Spread phases keep the peaks low.
        total += strength(number) * under_top * np.sin(number * angle + 0.4 * number ** 2)
    return total


def modes(pitch: float, partials: Iterable[tuple[float, float, float]], attack: float = 0.002) -> Wave:
    """A struck object. Each partial is a ratio to the pitch, a gain and a time to ring."""
    return mix(*((0, level, np.sin(2 * np.pi * pitch * ratio * clock(ring)) * decay(ring, attack))
                 for ratio, level, ring in partials if pitch * ratio < HIGHEST))


def passband(hertz: Wave, low: float, high: float) -> Wave:
    """The gain of a filter that falls 12 dB an octave outside a band."""
    return np.asarray(1 / np.sqrt((1 + (low / np.maximum(hertz, 1e-3)) ** 4) * (1 + (hertz / high) ** 4)))


def shape(wave: Wave, response: Callable[[Wave], Wave], loop: bool = False) -> Wave:
    """Filters by a gain for each frequency. A loop is filtered round its seam."""
    length = wave.shape[-1]
    size = length if loop else 1 << (length + 4096).bit_length()
    spectrum = np.fft.rfft(wave, size) * response(np.fft.rfftfreq(size, 1 / RATE))
    return np.fft.irfft(spectrum, size)[..., :length]


def band(wave: Wave, low: float, high: float, loop: bool = False) -> Wave:
    return shape(wave, lambda hertz: passband(hertz, low, high), loop)


def sweep(wave: Wave, centre: Wave, octaves: float) -> Wave:
    """A band-pass filter whose centre moves."""
    size, hop = 512, 128
    window, padded = np.hanning(size), np.pad(wave, size)
    pitches = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / RATE), 1))
    total = np.zeros_like(padded)
    for start in range(0, len(padded) - size, hop):
        middle = centre[min(max(start - size // 2, 0), len(centre) - 1)]
        # Dividing by the root keeps white noise equally strong wherever the band is.
        response = np.exp(-((pitches - np.log2(middle)) / octaves) ** 2) / np.sqrt(middle)
        total[start:start + size] += np.fft.irfft(np.fft.rfft(padded[start:start + size] * window) * response) * window
    return total[size:-size]


def mix(*layers: tuple[float, float, Wave]) -> Wave:
    """Each layer is a start, a gain and a mono wave."""
    total = np.zeros(max(samples(start) + len(wave) for start, _, wave in layers))
    for start, level, wave in layers:
        total[samples(start):samples(start) + len(wave)] += level * wave
    return total


def echoes(wave: Wave, seconds: float, seed: int = 0) -> Wave:
    """The reverberation alone, `seconds` longer than the mono wave and about as strong. Its treble dies first."""
    time, white = clock(seconds), noise(seconds, seed)
    bands = ((200, 1200, 1.0), (1200, 3500, 0.7), (3500, 7000, 0.35))
    room = np.sum([band(white, low, high) * np.exp(-6.9 * time / (seconds * part)) for low, high, part in bands], 0)
    room = fade(room, 0.025, seconds / 4)
    length = len(wave) + len(room)
    size = 1 << length.bit_length()
    response = np.fft.rfft(room, size)
    middle = np.abs(response[400 * size // RATE:2000 * size // RATE])
    return np.fft.irfft(np.fft.rfft(wave, size) * response / np.sqrt(np.mean(middle ** 2)), size)[:length]


def reverb(wave: Wave, seconds: float, wet: float) -> Wave:
    return mix((0, 1, wave), (0, wet, echoes(wave, seconds)))
