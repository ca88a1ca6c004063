"""Hydra's menus, rewards and jingles. Short cues keep to C, D and G, which all three pieces of music contain."""
from ..drums import cymbal, low_tom, snare
from ..dsp import Wave, fade, mix, reverb, samples
from ..foley import bubble, knock, puff, scatter, whoosh
from ..instruments import Instrument, bass, bell, flute, harp, horn, marimba, pad, timpani
from ..score import Score, hertz
from ..voice import cry


def run(instrument: Instrument, notes: str, gap: float, held: float = 0.1) -> Wave:
    return mix(*((index * gap, 1, instrument(hertz(note), held)) for index, note in enumerate(notes.split())))


def damp(wave: Wave, seconds: float) -> Wave:
    return fade(wave[:samples(seconds)], 0.0005, seconds * 0.6)


def tap() -> Wave:
    return damp(mix((0, 1, bubble(480, 0.09, 1.9)), (0, 0.15, knock(1170, 0.02)),
                    (0.01, 0.2, run(marimba, "G5", 0))), 0.12)


def menu_move() -> Wave:
    return damp(mix((0, 1, run(marimba, "D5", 0)), (0, 0.35, knock(hertz("D6"), 0.025))), 0.11)


def menu_choose() -> Wave:
    return damp(mix((0, 0.3, knock(hertz("D6"), 0.025)), (0, 1, run(marimba, "D5 G5", 0.075)),
                    (0.075, 0.35, run(bell, "G6", 0)), (0.075, 0.4, run(harp, "G4", 0))), 0.36)


def berry() -> Wave:
    """A munch, a gulp and a twinkle."""
    dry = mix((0, 0.5, scatter(0.05, 6, 900, 2600, 70)), (0.01, 0.9, bubble(280, 0.09, 2.4)),
              (0.08, 0.7, bubble(400, 0.09, 2.2)), (0.13, 0.45, run(bell, "G5 D6 G6", 0.07)))
    return damp(reverb(dry, 0.7, 0.25), 0.9)


def upgrade() -> Wave:
    return damp(reverb(mix((0, 0.6, run(harp, "G3 D4 G4 C5 D5 G5 C6", 0.055)),
                           (0, 0.25, whoosh(0.5, (700, 5000), (0, 0.5, 1, 0), 71)),
                           (0.38, 0.4, run(bell, "D6 G6 D6 G6", 0.09)),
                           (0.3, 0.3, run(pad, "G3 G4 D5", 0, 0.5))), 1.1, 0.35), 1.6)


def wave() -> Wave:
    """Drums and a hunting horn."""
    return reverb(mix((0, 0.7, low_tom(0)), (0.14, 0.5, low_tom(1)), (0.28, 0.7, run(timpani, "G2", 0)),
                      (0, 0.7, run(horn, "G3 G3", 0.14, 0.09)), (0.28, 0.7, run(horn, "D4 G3", 0.008, 0.55)),
                      (0.28, 0.25, run(horn, "G4", 0, 0.55)), (0.28, 0.12, puff(0.7, 2500, 6500, 72))), 1.0, 0.3)


def clear() -> Wave:
    score = Score("G A B C D E F#", bars=1, steps=12, step_seconds=0.11)
    tune = "G4 B4 D5 G5:2 D5 G5:6"
    score.melody(marimba, 0, tune, -2)
    score.melody(flute, 0, tune, -9)
    score.melody(bell, 0, "-:6 B5 D6 G6:4", -11)
    score.backing(horn, 0, "G", "-:3 012:2 - 012:6", "G3", -12)
    score.melody(bass, 0, "G2:3 D2:3 G2:6", -7)
    score.beat(cymbal, range(1), ".X", -19)
    return damp(score.once(1.2).mean(0), 2.3)


def win() -> Wave:
    """The opening of the meadow's tune as a fanfare."""
    score = Score("G A B C D E F#", bars=3, steps=6, step_seconds=0.14)
    tune, chords = "D4 G4 B4 D5:2 B4 | C5 D5 E5 D5 E5 F#5 | G5:6", "G | C D"
    score.melody(horn, 0, tune, -3)
    score.melody(marimba, 0, tune, -7, octave=1)
    score.backing(horn, 0, chords, "012:2 - 012:2 -", "G3", -14)
    score.bassline(bass, 0, chords, "0:3 0:3", -6)
    score.backing(horn, 2, "G", "0124:6", "G3", -12)
    score.backing(pad, 2, "G", "0123:6", "G3", -16)
    score.backing(bell, 2, "G", "0 1 2 3 2 3", "G5", -13, wet=0.6)
    score.melody(timpani, 0, "G2:6 | -:3 D3 D3 D3 | G2:6", -7)
    score.beat(snare, range(2), "x..ooox.oxxx", -15)
    score.beat(cymbal, range(2, 3), "X", -13)
    return fade(score.once(1.8).mean(0)[:samples(3.7)], 0.001, 0.6)


def lose() -> Wave:
    """A muted trombone's four sagging notes, over a cadence in G minor."""
    sighs = [(0.45 * index, 0.75, cry(seconds, vowels, (hertz(note), hertz(note)), (0.6, 1, 0.8, 0.4),
                                      trill=(6, wobble), air=0.02, seed=index))
             for index, (note, seconds, vowels, wobble) in enumerate((
                 ("D4", 0.42, "uao", 0), ("C4", 0.42, "uao", 0), ("A3", 0.42, "uao", 0), ("G3", 1.35, "uaaoaou", 0.4)))]
    return fade(reverb(mix(*sighs, (0, 0.2, run(harp, "G3 Bb3 G4", 0.03)), (0.45, 0.2, run(harp, "G3 C4 Eb4", 0.03, 0)),
                           (0.9, 0.2, run(harp, "F#3 A3 D4", 0.03, 0)), (0, 0.4, run(bass, "G2 C2 D2", 0.45, 0.38)),
                           (1.35, 0.13, run(pad, "G2 Bb3 D4", 0, 1.2)), (1.35, 0.45, run(timpani, "G2", 0)),
                           (2.75, 0.4, run(marimba, "G3", 0)), (2.75, 0.4, run(bass, "G1", 0, 0.3))),
                       1.3, 0.3)[:samples(3.6)], 0.001, 0.4)
