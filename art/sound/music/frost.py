"""A skaters' waltz in E minor and G major: a music box, a flute's strain, then both under falling crystals."""
from ..chip import crystal
from ..drums import cymbal, kick, shaker, swell
from ..dsp import Wave
from ..instruments import bass, bell, flute, harp, marimba, pad
from ..score import Score

OPENING_CHORDS = "Em | C | G | D | Em | Am"
OPENING = """B5:2 E6 B5 G5 B5 | C6:3 G5 E5:2 | D5 G5 B5:2 D6:2 | A5:3 G5 F#5:2 |
             B5:2 E6 B5 G5 B5 | C6:2 E6 C6 A5:2"""
A_CHORDS, LAST_CHORDS = f"{OPENING_CHORDS} | D | G", f"{OPENING_CHORDS} | B | Em"
A_TUNE, LAST_TUNE = f"{OPENING} | F#5 A5 D6:2 C6 A5 | G5:5 -", f"{OPENING} | B5 A5 F#5:2 D#5 F#5 | E5:4 -:2"
B_CHORDS = "C | D | Bm | Em | Am | G | C | B"
B_TUNE = """E5:4 G5:2 | F#5:2 A5:2 D6:2 | B5:3 A5 F#5:2 | G5:4 E5:2 |
            C5:2 E5:2 A5:2 | B5:3 A5 G5:2 | E5 G5 C6:2 B5 A5 | B5:4 -:2"""


def compose() -> Wave:
    score = Score("E F# G A B C D D#", bars=24, steps=6, step_seconds=0.21)
    chords = f"{A_CHORDS} | {B_CHORDS} | {LAST_CHORDS}"
    score.melody(bell, 0, A_TUNE, -6, 0.1, 0.5)
    score.melody(harp, 0, A_TUNE, -11, -0.2, octave=-1)
    score.melody(flute, 8, B_TUNE, -9, 0.1, 0.5)
    score.melody(bell, 16, LAST_TUNE, -7, 0.1, 0.5)
    score.melody(flute, 16, LAST_TUNE, -14, -0.2, 0.5, octave=-1)
    score.backing(marimba, 0, chords, "-:2 012:2 012:2", "G3", -18, 0.35)
    score.backing(harp, 8, B_CHORDS, "0 1 2 3 4 2", "G3", -14, -0.4)
    score.backing(crystal, 0, A_CHORDS, "-:4 3 2", "E6", -23, -0.6, 0.7)
    score.backing(crystal, 8, f"{B_CHORDS} | {LAST_CHORDS}", "-:3 4:.5 3:.5 2:.5 1:.5 0", "D6", -22, 0.6, 0.7)
    score.backing(pad, 0, chords, "012:6", "G3", -25, wet=0.5)
    score.bassline(bass, 0, chords, "0:4 - 2", -7)
    score.beat(kick, range(24), "X", -15, wet=0.03)
    score.beat(shaker, range(24), "o...X.o.X.oo", -22, -0.45, 0.3)
    score.beat(swell, range(7, 24, 8), ".X..", -25, 0.2)
    score.beat(cymbal, range(0, 24, 8), "X", -21, -0.2, 0.4)
    return score.loop(2.0)
