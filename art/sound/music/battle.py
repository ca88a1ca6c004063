"""A galop in A minor: a jabbing tune, horns in the major, then the tune again with everyone."""
from ..chip import reed
from ..drums import block, cymbal, high_tom, kick, low_tom, shaker, snare
from ..dsp import Wave
from ..instruments import bass, flute, horn, lute, marimba
from ..score import Score

A_CHORDS = "Am | Am | F | G | Am | C | Dm E | Am"
A_TUNE = """A5 - E5 A5 - B5 C6 A5 | E5 A5 C6 E6 - D6 C6 B5 | A5 - F5 A5 - C6 A5 F5 | G5 D5 G5 B5 D6:2 B5 G5 |
            A5 - E5 A5 - B5 C6 A5 | G5 C6 E6 C6 - G5 E5 G5 | F5 A5 D6 F5 E5 G#5 B5 D6 | C6 B5 A5 E5 A5:2 -:2"""
B_CHORDS = "F | G | C | Am | Dm | Am | F | E"
B_TUNE = """A4:3 C5:3 F5:2 | D5:3 B4:3 G4:2 | G4 C5 E5 G5:3 F5 E5 | C5:3 B4 A4:3 - |
            D5:3 F5:3 A5:2 | E5:3 C5:3 A4:2 | A4 C5 F5 E5 F5 E5 D5 C5 | B4 - E5 - G#5:3 -"""


def compose() -> Wave:
    score = Score("A B C D E F G G#", bars=24, steps=8, step_seconds=0.165)
    chords = f"{A_CHORDS} | {B_CHORDS} | {A_CHORDS}"
    for bar in (0, 16):
        score.melody(marimba, bar, A_TUNE, -4, -0.2, 0.2)
        score.melody(reed, bar, A_TUNE, -9, 0.15, 0.2, octave=-1)
    score.melody(horn, 8, B_TUNE, -5, 0.1)
    score.melody(flute, 16, A_TUNE, -12, 0.3)
    score.backing(marimba, 8, B_CHORDS, "0 2 1 3 2 4 3 2", "A4", -13, -0.4)
    score.backing(lute, 0, chords, "- 012 - 012 - 012 - 012", "G3", -15, 0.4, 0.15)
    score.backing(horn, 16, A_CHORDS, "012 -:2 012 -:2 012 -", "E3", -15, -0.3)
    score.bassline(bass, 0, chords, "0 3 0 3 0 3 2 3", -5)
    score.beat(kick, range(24), "X.x.X.x.", -8, wet=0.03)
    score.beat(snare, range(24), "....X.......X..o", -11, 0.1)
    score.beat(shaker, range(24), "oXoXoXoX", -20, 0.45)
    score.beat(block, range(8, 16), "X..x..x.", -17, -0.45)
    score.beat(high_tom, range(7, 24, 8), "........Xxx.....", -12, 0.3)
    score.beat(low_tom, range(7, 24, 8), "............XxXx", -11, -0.3)
    score.beat(cymbal, range(0, 24, 8), "X", -17, 0.3)
    return score.loop(1.1)
