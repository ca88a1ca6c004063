"""Horde's menus, rewards and jingles. Short cues keep to A, D and E, which both pieces of music contain."""
from ..drums import cymbal, swell
from ..dsp import Wave, fade, mix, reverb, samples
from ..foley import bubble, flame, knock, puff, rumble, thump, whoosh
from ..instruments import bass, bell, choir, church_bell, flute, harp, harpsichord, horn, organ, pad, timpani
from ..score import Score, hertz
from .cues import damp, run


def menu_move() -> Wave:
    return damp(mix((0, 1, run(harpsichord, "E5", 0)), (0, 0.3, knock(hertz("E6"), 0.025))), 0.11)


def menu_choose() -> Wave:
    return damp(mix((0, 1, run(harpsichord, "E5 A5", 0.07)), (0.07, 0.5, run(bell, "A6", 0))), 0.4)


def gem() -> Wave:
    return damp(mix((0, 1, run(bell, "E6", 0)), (0.035, 0.7, run(bell, "A6", 0))), 0.16)


def heart() -> Wave:
    return damp(reverb(mix((0, 0.7, thump(0.12, 130, 70)), (0.14, 0.6, thump(0.14, 150, 80)),
                           (0.05, 0.5, run(harp, "A4 D5 E5 A5", 0.06))), 0.7, 0.3), 0.9)


def magnet() -> Wave:
    return damp(reverb(mix((0, 0.6, whoosh(0.7, (300, 1200, 4500), (0.2, 0.7, 1, 0), 180, 0.25)),
                           (0, 0.4, bubble(220, 0.5, 4)), (0.2, 0.3, run(bell, "A5 D6 E6 A6 E6 A6", 0.07))), 0.7, 0.3),
                1.2)


def bomb() -> Wave:
    return reverb(mix((0, 0.8, puff(0.12, 400, 5000, 181)), (0, 1, thump(0.8, 170, 40)),
                      (0.005, 0.9, flame(1.3, (2200, 600, 300, 180), (1, 0.6, 0.3, 0.1, 0), 182)),
                      (0.05, 0.5, rumble(1.5, 190, (1, 0.6, 0.2, 0), 186))), 1.0, 0.3)


def level_up() -> Wave:
    return damp(reverb(mix((0, 0.6, run(harp, "A3 E4 A4 D5 E5 A5", 0.045)), (0.27, 0.4, run(bell, "E6 A6", 0.09)),
                           (0.15, 0.25, run(choir, "A3 E4 A4", 0, 0.45))), 1.0, 0.35), 1.4)


def hour() -> Wave:
    """The chapel's clock, far off."""
    return damp(reverb(run(church_bell, "E3 A2", 0.6), 1.8, 0.7), 3)


def win() -> Wave:
    """The night's tune, turned to the major, with birds."""
    score = Score("A B C# D E F# G#", bars=3, steps=8, step_seconds=0.16)
    tune, chords = "A4:2 C#5 E5 A5:3 G#5 | F#5:2 A5:2 G#5:2 B5:2 | A5:8", "A | D E | A"
    score.melody(horn, 0, tune, -4, octave=-1)
    score.melody(flute, 0, tune, -8)
    score.backing(harp, 0, chords, "0 1 2 3 4 3 2 3", "A3", -10)
    score.backing(choir, 0, chords, "012:4 012:4", "A3", -16)
    score.bassline(bass, 0, chords, "0:4 0:4", -7)
    score.melody(church_bell, 2, "A3:8", -9)
    score.beat(swell, range(1, 2), ".X..", -19)
    score.beat(cymbal, range(2, 3), "X", -16)
    birds = [(start, 0.07, bubble(2600 + 300 * (index % 3), 0.07, 1.35))
             for index, start in enumerate((3.1, 3.2, 3.3, 3.75, 3.83, 3.91, 3.99))]
    return fade(mix((0, 1, score.once(1.8).mean(0)), *birds)[:samples(4.7)], 0.001, 0.6)


def lose() -> Wave:
    """An organ sinks to A minor under a knell."""
    return fade(reverb(mix((0, 0.5, run(organ, "E5 D5 C5 B4", 0.36, 0.33)), (1.44, 0.3, run(organ, "A4 C4 E4", 0, 1.3)),
                           (0, 0.25, run(pad, "F3 A3", 0, 0.65)), (0.72, 0.25, run(pad, "E3 G#3", 0, 0.65)),
                           (1.44, 0.4, run(timpani, "A2", 0)), (1.44, 0.5, run(church_bell, "A2", 0))),
                       1.6, 0.4)[:samples(3.8)], 0.001, 0.7)
