"""A skipping tune in F major over an oom-pah: marimba and flute, then a broader strain with the bassoon under it."""
from ..drums import block, high_tom, kick, shaker, snare
from ..dsp import Wave
from ..instruments import bass, bassoon, bell, flute, lute, marimba, pad
from ..score import Score

A_CHORDS = "F | F | Bb | C | F | Dm | Gm C | F"
A_TUNE = """C5 F5 - F5 A5 G5 F5 A5 | C6:2 A5 F5 - C5 D5 E5 | F5 D5 - D5 Bb5:2 A5 F5 | G5:2 E5 C5 G5:2 -:2 |
            C5 F5 - F5 A5 G5 F5 A5 | D6:2 A5 F5 - D5 F5 A5 | Bb5 A5 G5 D5 E5 G5 C6 E5 | F5:2 A5 C5 F5:2 -:2"""
B_CHORDS = "Bb | C | Am | Dm | Gm | F Dm | G | C"
B_TUNE = """D5:2 F5 Bb5 - Bb5 A5 Bb5 | G5:3 E5 C5:2 -:2 | C5:2 E5 A5 - A5 G5 A5 | F5:3 E5 D5:2 -:2 |
            D5 G5 Bb5 D6 - C6 Bb5 G5 | A5:2 C6 A5 F5:2 A5 F5 | G5 - B5 - D6 B5 G5 F5 | E5 G5 C6:2 - Bb5 G5 E5"""
B_UNDER = """F3:4 Bb3:2 D4:2 | E4:2 -:3 G3 A3 Bb3 | A3:4 C4:2 E4:2 | D4:2 -:3 F3 G3 A3 |
             Bb3:4 G3:4 | F3:2 A3:2 D4:2 C4:2 | B3:2 G3:2 B3:2 D4:2 | C4:2 G3:2 C3:2 -:2"""


def compose() -> Wave:
    score = Score("F G A Bb B C D E", bars=16, steps=8, step_seconds=0.225, swing=0.25)
    chords = f"{A_CHORDS} | {B_CHORDS}"
    score.melody(marimba, 0, A_TUNE, -2, -0.15)
    score.melody(flute, 0, A_TUNE, -14, 0.2)
    score.melody(flute, 8, B_TUNE, -7, 0.15)
    score.melody(bell, 8, B_TUNE, -16, -0.35, 0.4)
    score.melody(bassoon, 8, B_UNDER, -12, -0.3, 0.2)
    score.backing(lute, 0, chords, "-:2 012 - - 12 012 -", "A3", -13, 0.35, 0.2)
    score.backing(pad, 8, B_CHORDS, "012:4 012:4", "A3", -26, wet=0.5)
    score.bassline(bass, 0, chords, "0:1.5 -:2.5 2:1.5 -:1.5 0", -4)
    score.beat(kick, range(16), "X...x...", -10, wet=0.03)
    score.beat(snare, range(16), "..x...X.", -16, 0.1)
    score.beat(shaker, range(16), "xoXoxoXo", -21, 0.45)
    score.beat(block, range(1, 16, 2), ".....x.X", -17, -0.45)
    score.beat(high_tom, range(7, 16, 8), ".....oxX", -14, 0.2)
    return score.loop(1.2)
