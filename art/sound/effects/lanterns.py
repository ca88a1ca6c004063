"""Bomber's menus, rewards and jingles. Short cues keep to C, D, E, G and A, which all four pieces of music contain."""
from ..drums import block, cymbal, snare
from ..dsp import Wave, fade, mix, reverb, samples
from ..foley import bubble, knock, thump, whoosh
from ..instruments import bass, bassoon, bell, flute, harp, horn, lute, marimba, pad, theremin
from ..score import Score, hertz
from .cues import damp, run


def tick() -> Wave:
    return damp(mix((0, 1, knock(hertz("A5"), 0.05)), (0, 0.4, bubble(600, 0.04, 1.5))), 0.07)


def choose() -> Wave:
    return damp(mix((0, 0.5, bubble(390, 0.06)), (0, 1, run(marimba, "G5 C6", 0.07)), (0.07, 0.3, run(bell, "G6", 0))),
                0.36)


def coin() -> Wave:
    return damp(mix((0, 0.25, knock(3136, 0.03)), (0, 0.8, run(bell, "C6 G6", 0.05))), 0.3)


def upgrade() -> Wave:
    return damp(reverb(mix((0, 0.7, run(marimba, "C5 G5 E5 A5 G5 C6", 0.055)), (0, 0.4, bubble(260, 0.3, 4)),
                           (0.33, 0.45, run(bell, "E6 G6", 0.07))), 0.6, 0.25), 1.0)


def heal() -> Wave:
    return damp(reverb(mix((0, 0.6, run(harp, "C4 G4 E5 G5", 0.06)), (0.12, 0.35, run(flute, "G5 C6", 0.14, 0.16)),
                           (0, 0.4, bubble(330, 0.1))), 0.7, 0.3), 0.95)


def exit_open() -> Wave:
    """A latch lifts, and light spills out."""
    return damp(reverb(mix((0, 0.7, knock(440, 0.07)), (0.09, 0.6, thump(0.14, 220, 110)),
                           (0.1, 0.25, whoosh(0.7, (600, 4500), (0, 0.7, 1, 0), 340, 0.5)),
                           (0.16, 0.4, run(bell, "G5 A5 C6 D6 E6 G6", 0.08)),
                           (0.2, 0.25, run(pad, "C4 G4 D5", 0, 0.6))), 1.0, 0.35), 1.7)


def clear() -> Wave:
    score = Score("F G A Bb C D E", bars=2, steps=8, step_seconds=0.12)
    tune = "C5 F5 A5 F5 D5 G5 Bb5 G5 | C6 - E6 - F6:4"
    score.melody(marimba, 0, tune, -2)
    score.melody(flute, 0, tune, -9, octave=-1)
    score.backing(lute, 0, "F Gm | C F", "012:2 012:2 012:4", "A3", -12)
    score.melody(bass, 0, "F2:4 G2:4 | C3:2 C2:2 F2:4", -6)
    score.beat(block, range(1), "X.x.X.xx", -14)
    score.beat(cymbal, range(1, 2), ".X", -19)
    return fade(score.once(1.1).mean(0)[:samples(2.5)], 0.001, 0.5)


def win() -> Wave:
    """The opening of the garden's tune as a fanfare."""
    score = Score("F G A Bb C D E", bars=3, steps=8, step_seconds=0.15, swing=0.2)
    tune, chords = "C5 F5 - F5 A5 G5 F5 A5 | Bb5:2 D6 Bb5 C6 G5 C6 E6 | F6:6 -:2", "F | Bb C"
    score.melody(horn, 0, tune, -4, octave=-1)
    score.melody(marimba, 0, tune, -5)
    score.backing(lute, 0, chords, "012 - 012 012 012 - 012 012", "A3", -14)
    score.backing(horn, 2, "F", "012:6 -:2", "F3", -13)
    score.backing(bell, 2, "F", "- 0 1 2 3:4", "F5", -13, wet=0.6)
    score.bassline(bass, 0, f"{chords} | F", "0:4 0:4", -6)
    score.beat(snare, range(2), "x.oox.xx", -15)
    score.beat(cymbal, range(2, 3), "X", -15)
    return fade(score.once(1.5).mean(0)[:samples(4.0)], 0.001, 0.6)


def lose() -> Wave:
    """The bassoon trips downstairs, and a ghost has the last word."""
    score = Score("D E F G A Bb C#", bars=2, steps=8, step_seconds=0.19, swing=0.2)
    score.melody(bassoon, 0, "A3 F3 G3 E3 F3 D3 E3 C#3 | D3:3 - D2 -:3", -3)
    score.melody(theremin, 0, "-:4 Bb5:2 A5:2 | D5:5 -:3", -10, wet=0.6)
    score.backing(marimba, 0, "Dm A | Dm", "012:4 012:4", "A3", -14)
    return fade(score.once(1.2).mean(0)[:samples(3.3)], 0.001, 0.5)
