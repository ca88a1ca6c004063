"""A toccata in D minor: the Dies irae on organ over a running harpsichord, a whirling strain, then both with choir."""
from ..drums import cymbal, high_tom, kick, low_tom, shaker, snare, swell
from ..dsp import Wave
from ..instruments import bass, choir, church_bell, harpsichord, horn, marimba, organ, timpani
from ..score import Score

A_CHORDS = "Dm A | Dm | C | Dm | F | C Dm | Bb A | Dm"
CHANT = "F4:4 E4:4 | F4:4 D4:4 | E4:4 C4:4 | D4:4 D4:4 | F4:2 F4:2 G4:2 F4:2 | E4:2 C4:2 D4:4 | F4:4 E4:4 | D4:7 -"
B_CHORDS = "Gm | Dm | A | Dm | Gm | Dm | Bb | A"
B_TUNE = """G5 Bb5 A5 G5 D6:2 Bb5 G5 | F5 A5 G5 F5 D5:2 F5 A5 | E5 A5 C#6 A5 E5 G5 F5 E5 | F5 E5 D5 A4 D5:3 - |
            G5 Bb5 A5 G5 D6:2 C6 Bb5 | A5 D6 A5 F5 D5:2 F5 A5 | Bb5 A5 G5 F5 Bb5 F5 D5 F5 | E5 C#5 E5 G5 A5:3 -"""
RUNNING = " ".join(f"{digit}:.5" for digit in "3202320232024212")


def compose() -> Wave:
    score = Score("D E F G A Bb C C#", bars=24, steps=8, step_seconds=0.195)
    for bar in (0, 16):
        score.melody(organ, bar, CHANT, -6, -0.1, 0.45)
        score.melody(horn, bar, CHANT, -8, 0.2, octave=-1)
        score.backing(harpsichord, bar, A_CHORDS, RUNNING, "A3", -12, 0.4, 0.2)
        score.backing(timpani, bar, A_CHORDS, "0:3 0:3 0:2", "F2", -11, -0.15, from_root=True)
        for knell in (bar, bar + 4):
            score.melody(church_bell, knell, "D3:8", -10, -0.35, 0.6)
    score.melody(organ, 8, B_TUNE, -8, 0.1, 0.4)
    score.melody(marimba, 8, B_TUNE, -8, -0.35, octave=-1)
    score.backing(horn, 8, B_CHORDS, "012:2 - 012:2 - 012 -", "F3", -16, 0.3)
    score.backing(choir, 8, B_CHORDS, "012:8", "A3", -22, wet=0.6)
    score.melody(choir, 16, CHANT, -11, 0.1, 0.6, octave=1)
    score.backing(choir, 16, A_CHORDS, "012:4 012:4", "A3", -20, wet=0.6)
    score.bassline(bass, 0, f"{A_CHORDS} | {B_CHORDS} | {A_CHORDS}", "0 0:.5 0:.5 3 0 0 0:.5 0:.5 3 2", -5)
    score.beat(kick, range(24), "X...x..xX...x...", -7, wet=0.03)
    score.beat(snare, range(24), "....X.......X..o", -9, 0.1, 0.3)
    score.beat(shaker, range(24), "xoXoxoXoxoXoxoXo", -20, 0.45)
    score.beat(high_tom, range(3, 24, 4), "........X.xx....", -12, 0.3)
    score.beat(low_tom, range(3, 24, 4), "............XxXx", -11, -0.3)
    score.beat(swell, range(7, 24, 8), "...X....", -19, 0.2)
    score.beat(cymbal, range(0, 24, 8), "X", -15, 0.3)
    return score.loop(2.1)
