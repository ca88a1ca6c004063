"""A procession in D minor: the organ's march over pedals and side drum, then a higher strain with choir and horns."""
from ..drums import cymbal, kick, snare
from ..dsp import Wave
from ..instruments import choir, church_bell, horn, organ, timpani
from ..score import Score

A_CHORDS = "Dm | Bb | Gm | A | Dm | Eb | Gm A | Dm"
A_TUNE = """D4:3 D4 A4:3 G4 | F4:1.5 G4:.5 F4 E4 D4:4 | G4:3 G4 D5:3 Bb4 | A4:1.5 Bb4:.5 A4 G4 E4:4 |
            D4:3 D4 A4:3 F4 | G4:1.5 A4:.5 Bb4:2 Eb5:4 | D5:2 Bb4:2 A4:2 C#5:2 | D5:6 -:2"""
B_CHORDS = "Bb | F | Gm | Dm | Bb | Gm | Eb | A"
B_TUNE = """F5:3 F5 D5:2 Bb4:2 | C5:1.5 D5:.5 C5 Bb4 A4:4 | G5:3 G5 D5:2 Bb4:2 | D5:1.5 E5:.5 F5 E5 D5:4 |
            D5:2 F5:2 Bb5:3 A5 | G5:2 D5:2 Bb4:2 D5:2 | Eb5:3 G5 Bb5:2 G5:2 | E5:2 C#5:2 A4:3 -"""


def compose() -> Wave:
    score = Score("D Eb E F G A Bb C C#", bars=16, steps=8, step_seconds=0.29)
    chords = f"{A_CHORDS} | {B_CHORDS}"
    score.melody(organ, 0, A_TUNE, -6, -0.1, 0.5)
    score.melody(organ, 0, A_TUNE, -16, 0.3, 0.6, octave=1)
    score.melody(organ, 8, B_TUNE, -7, -0.1, 0.5)
    score.melody(horn, 8, B_TUNE, -10, 0.3, 0.5, octave=-1)
    score.backing(organ, 0, chords, "012:1.5 -:.5 012 - 012:1.5 -:.5 012 -", "D3", -19, 0.2, 0.5)
    score.backing(choir, 8, B_CHORDS, "012:8", "A3", -20, -0.2, 0.7)
    score.bassline(organ, 0, chords, "0:2 2:2 0:2 2:2", -11)
    score.backing(timpani, 0, chords, "0:4 0:4", "F2", -12, -0.2, from_root=True)
    for bar in (0, 7):
        score.melody(church_bell, bar, "D3:8", -11, -0.4, 0.7)
    score.beat(kick, range(16), "X...x...", -11, wet=0.1)
    score.beat(snare, range(0, 16, 2), "x...X..ox...X...", -14, 0.2, 0.4)
    score.beat(snare, range(1, 16, 2), "x...X..ox.ooXoxo", -14, 0.2, 0.4)
    score.beat(cymbal, range(0, 16, 4), "X", -20, 0.3)
    return score.loop(2.6)
