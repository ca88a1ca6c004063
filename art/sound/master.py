"""Measures loudness, and brings a sound to its level with clean ends."""
import numpy as np

from .dsp import RATE, Wave, band, fade, gain, samples, shape

CEILING = -7.0  # In dBFS. It leaves room for other sounds to play at once.


def k_weight(hertz: Wave) -> Wave:
    """Close to the ear's weighting in ITU-R BS.1770: a 4 dB shelf in the treble, and a cut in the deep bass."""
    treble = (hertz / 1682) ** 4
    return np.asarray(np.sqrt((1 + 2.51 * treble) / (1 + treble)) * hertz ** 2 / (hertz ** 2 + 38 ** 2))


def loudness(wave: Wave, loop: bool) -> float:
    """In LUFS, for one speaker, so that a mono sound played on both compares with a stereo one."""
    power = np.atleast_2d(shape(wave, k_weight, loop) ** 2).mean(0)
    window = samples(0.2)
    energy = np.cumsum(np.pad(power, window))
    mean = power.mean() if loop else (energy[window:] - energy[:-window]).max() / window
    return float(10 * np.log10(mean) - 0.691)


def limit(wave: Wave) -> Wave:
    """Ducks smoothly round each peak of a mono wave, which adds none of the harmonics that clipping would."""
    reach = samples(0.004)
    needed = np.pad(gain(CEILING) / np.maximum(np.abs(wave), gain(CEILING)), 2 * reach, constant_values=1)
    lowest = np.lib.stride_tricks.sliding_window_view(needed, 2 * reach + 1).min(1)
    window = np.hanning(2 * reach + 1)
    return np.asarray(wave * np.convolve(lowest, window / window.sum(), "valid"))


def finish_effect(wave: Wave, target: float) -> Wave:
    wave = band(wave, 35, 10000)
    wave = wave[:np.flatnonzero(np.abs(wave) > np.abs(wave).max() * gain(-56))[-1]]
    # The mean comes out as a broad hump, which leaves the ends at zero.
    hump = np.hanning(len(wave))
    for _ in range(4):  # Limiting costs some loudness, so close in on the target.
        wave = limit(wave * gain(target - loudness(wave, False)))
    wave = fade(wave, 0.0007, min(0.05, len(wave) / RATE / 6))
    return np.asarray(wave - hump * wave.sum() / hump.sum())


def finish_loop(wave: Wave, target: float) -> Wave:
    wave = band(wave, 35, 12000, loop=True)
    return wave * gain(target - loudness(wave, True))
