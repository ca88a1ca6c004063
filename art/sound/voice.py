"""The creatures' voices: a rough buzz heard through moving formants."""
import numpy as np

from .dsp import Wave, curve, fade, glide, harmonics, noise, sine, sweep, unit, wander

VOWELS = {"a": (760, 1200, 2600), "e": (520, 1850, 2550), "i": (310, 2250, 3000), "o": (480, 820, 2600),
          "u": (320, 720, 2400)}
FORMANTS = ((1.0, 0.16), (0.6, 0.1), (0.25, 0.08))  # Each one's gain, and its width as a part of its frequency.


def cry(seconds: float, vowels: str, pitches: tuple[float, ...], levels: tuple[float, ...], *, size: float = 1,
        growl: float = 0, trill: tuple[float, float] = (0, 0), air: float = 0.15, seed: int = 0) -> Wave:
    """Vowels, pitches and levels are each spread evenly over the time.

    `size` is the throat's, 1 for a person; `growl` goes from 0 to 1; `trill` is a rate and a depth in semitones.
    """
    semitones = trill[1] * sine(curve(seconds, trill[0], trill[0])) + (0.2 + growl) * wander(seconds, 70, seed)
    pitch = glide(seconds, *pitches) * 2 ** (semitones / 12)
    centres = [glide(seconds, *(VOWELS[vowel][index] / size for vowel in vowels)) for index in range(3)]

    def strength(number: int) -> Wave:
        peaks = [level / (1 + ((number * pitch / centre - 1) / width) ** 2)
                 for centre, (level, width) in zip(centres, FORMANTS)]
        return np.asarray((np.sum(peaks, 0) + 0.25 / number) / number ** 0.5)

    buzz = unit(harmonics(pitch, strength, 7000))
    # A growl is a second vibration an octave down, and a slow rattle.
    rough = (1 + 0.6 * growl * sine(pitch / 2)) * (1 + 0.55 * growl * sine(31 + 8 * wander(seconds, 9, seed + 1)))
    breath = unit(np.sum([level * sweep(noise(seconds, seed + 2), centre, 0.35)
                          for centre, (level, _) in zip(centres, FORMANTS)], 0))
    return unit(fade((buzz + 2 * air * breath) * rough * curve(seconds, *levels), 0.008, seconds / 5))
