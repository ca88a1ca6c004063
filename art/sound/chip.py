"""Cavern's band: the pulses, triangle and noise of a sound chip, without its aliasing, and the cave's echo."""
import numpy as np

from .dsp import RATE, Wave, band, clock, decay, fade, gain, glide, harmonics, mix, modes, noise, phase, unit
from .foley import knock, puff
from .instruments import vibrato
from .score import Score

TOP = 8000.0  # A raw pulse is tiring above this, and costly to encode.


def pulse(pitch: Wave, duty: float = 0.5) -> Wave:
    """The narrower the duty, the more nasal."""
    return unit(harmonics(pitch, lambda number: float(np.sin(np.pi * number * duty)) / number, TOP))


def triangle(pitch: Wave) -> Wave:
    """With more of its overtones than a true one, as a chip's coarse steps give, so small speakers can play it."""
    top = min(float(pitch.max()) * 16, TOP)
    return unit(harmonics(pitch, lambda number: (1 if number % 2 else 0.3) / float(number ** 1.6), top))


def chirp(seconds: float, *pitches: float, duty: float = 0.5) -> Wave:
    """A pulse that slides through the pitches as it fades."""
    return fade(pulse(glide(seconds, *pitches), duty) * np.exp(-2 * clock(seconds) / seconds), 0.003, seconds / 3)


def crunch(seconds: float, start: float, end: float, seed: int) -> Wave:
    """Noise that holds each value, and takes a new one at a gliding rate: the slower, the more gravelly."""
    ticks = (phase(glide(seconds, start, end)) / (2 * np.pi)).astype(int)
    values = np.sign(noise((ticks[-1] + 1) / RATE, seed))
    return unit(band(values[ticks], 70, 6000) * decay(seconds))


def echo(wave: Wave, gap: float = 0.13, level: float = 0.25) -> Wave:
    """Three returns from the cave's walls."""
    dull = band(wave, 250, 3000)
    return mix((0, 1, wave), *((gap * (index + 1), level * 0.4 ** index, dull) for index in range(3)))


def lead(pitch: float, held: float, duty: float) -> Wave:
    seconds = held + 0.04
    tone = pulse(vibrato(pitch, seconds, 14, 6), duty)
    return fade(tone * (0.55 + 0.45 * np.exp(-clock(seconds) / 0.12)), 0.004, 0.05)


def square(pitch: float, held: float) -> Wave:
    return lead(pitch, held, 0.5)


def reed(pitch: float, held: float) -> Wave:
    return lead(pitch, held, 0.25)


def blip(pitch: float, held: float) -> Wave:
    seconds = min(held, 0.2) + 0.1
    return pulse(np.full_like(clock(seconds), pitch), 0.18) * decay(seconds, 0.003)


def whistle(pitch: float, held: float) -> Wave:
    return fade(triangle(vibrato(pitch, held + 0.07, 16)), 0.02, 0.08)


def low(pitch: float, held: float) -> Wave:
    time = clock(held + 0.02)
    return fade(triangle(np.full_like(time, pitch)) * np.exp(-time / 0.7), 0.004, 0.03)


def crystal(pitch: float, held: float) -> Wave:
    return unit(modes(pitch, ((1, 1, 0.9), (3, 0.25, 0.35), (5, 0.08, 0.15))))


def tick(seed: int) -> Wave:
    return puff(0.035, 5000, 8000, seed)


def snap(seed: int) -> Wave:
    return unit(mix((0, 1, crunch(0.14, 9000, 5000, seed)), (0, 0.6, chirp(0.05, 260, 150))))


def anvil(seed: int) -> Wave:
    """Tuned to E, the fifth of the forge's key."""
    return unit(mix((0, 1, knock(1318.5, 0.28)), (0, 0.5, puff(0.02, 2000, 6000, seed))))


class Cave(Score):
    """Whatever is sent strongly to the room also comes back on the dotted eighth, from each side in turn."""

    def add(self, wave: Wave, step: float, level: float, pan: float, wet: float) -> None:
        super().add(wave, step, level, pan, wet / 2)
        if wet >= 0.3:
            dull = band(wave, 250, 3000) * wet * 0.7
            for index, side in enumerate((-0.7, 0.7, -0.4)):
                super().add(dull * gain(-7.5 * index), step + 1.5 * (index + 1), level, side, 0.4)


def sixteenths(digits: str) -> str:
    """A figure for `Score.backing`."""
    return " ".join(f"{digit}:.5" for digit in digits)
