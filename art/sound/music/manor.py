"""A tiptoe in D minor, swung: the bassoon creeps and the bones answer, then a theremin swoons over them."""
from ..drums import block, castanet, kick, low_tom, shaker
from ..dsp import Wave
from ..instruments import bass, bassoon, church_bell, harpsichord, marimba, organ, theremin
from ..score import Score

A_CHORDS = "Dm | Dm | Gm | A | Dm | Bb | E A | Dm"
A_TUNE = """D3 - F3 - A3 G#3 A3 - | D4 - A3 F3 D3 -:3 | G3 - Bb3 - D4 C#4 D4 - | E4 - C#4 Bb3 A3 -:3 |
            D3 - F3 - A3 G#3 A3 - | F4 - D4 Bb3 F3 - Bb3 A3 | G#3 B3 E4 - G3 A3 C#4 - | D4 - A3 - D3 -:3"""
A_ANSWER = "-:5 G#5 A5 D6 | -:8 | -:5 Bb5 A5 E5 | -:8 | -:8 | -:8 | -:5 C#6 D6 -"
B_CHORDS = "Gm | Dm | A | Dm | Gm | Dm | Bb | A"
B_TUNE = """D5:2 Bb5:4 A5 G5 | A5:3 G#5 A5:2 F5:2 | E5:2 G5:3 F5 E5 C#5 | D5:2 F5:2 A4:3 - |
            D5:2 Bb5:3 C6 D6:2 | A5:3 G#5 A5:2 D5:2 | F5:2 Bb5:2 G#5:4 | A5:5 -:3"""


def compose() -> Wave:
    score = Score("D E F G G# A Bb B C C#", bars=16, steps=8, step_seconds=0.245, swing=0.3)
    chords = f"{A_CHORDS} | {B_CHORDS}"
    score.melody(bassoon, 0, A_TUNE, -3, -0.15, 0.2)
    score.melody(marimba, 0, A_TUNE, -8, 0.2, 0.2, octave=1)
    score.melody(marimba, 1, A_ANSWER, -5, 0.45)
    score.melody(theremin, 8, B_TUNE, -10, 0.1, 0.6)
    score.backing(harpsichord, 0, chords, "-:2 012:.6 -:3.4 012:.6 -:1.4", "A3", -12, 0.35)
    score.backing(bassoon, 8, B_CHORDS, "0 - 1 - 2 - 1 -", "D3", -11, -0.35, 0.2)
    score.backing(organ, 8, B_CHORDS, "012:8", "A3", -25, wet=0.6)
    score.bassline(bass, 0, chords, "0 -:3 2 -:3", -3)
    score.melody(church_bell, 8, "D4:8", -15, -0.4, 0.6)
    score.beat(kick, range(16), "X...x...", -11, wet=0.03)
    score.beat(block, range(16), "..X...Xo", -17, -0.45)
    score.beat(shaker, range(8, 16), "x.Xox.Xo", -21, 0.45)
    score.beat(castanet, range(3, 16, 4), ".....xxX", -15, 0.5)
    score.beat(low_tom, range(15, 16), "....x.xX", -13, -0.2)
    return score.loop(1.5)
